//! The results for inputs that could cost far more than their size suggests. The benchmarks have their times.

use fastrand::Rng;
use glam::Vec3;
use hitpair::Plane;

use crate::{
    common::{
        body::{Body, batch},
        specimens::sheet,
    },
    movers::{cuboid, describe, sphere},
    solids::{Block, Form, Mesh},
    stage::{Stage, Start, separation, world},
    tally::Tally,
};

/// Checks a ball that is 0.05 deep in a mesh, and whose way out is up.
fn check_resting_ball(mut stage: Stage) {
    let ball = sphere(0.5).at([0.0, 0.45, 0.0]);
    let push = stage.push(ball, None);
    assert!(push.distance(0.05 * Vec3::Y) < 1e-3, "{push}");
    assert_eq!(stage.cast(ball, Vec3::new(1.0, 0.01, 0.0), Start::SkipLeaving), None);
    let hit = stage.cast(ball, Vec3::NEG_Y, Start::SkipLeaving);
    assert!(hit.is_some_and(|hit| hit.distance == 0.0 && hit.normal[1] > 0.9999), "{hit:?}");
}

#[test]
fn a_mesh_at_scale_zero_pushes_and_stops_a_ball_as_a_point_does() {
    let (points, mut triangles) = sheet(71, |[x, z]| [x, 0.0, z]);
    triangles.truncate(10_000);
    let mut form = Form::mesh("point", &Mesh { points, triangles });
    form.bodies[0].scale = [0.0; 3];
    check_resting_ball(Stage::new(form));
}

#[test]
fn the_hub_of_a_fan_pushes_and_stops_a_ball_as_a_floor_does() {
    let rim = (0..10_000).map(|spoke| (spoke as f32 * 1e-4 * std::f32::consts::TAU).sin_cos());
    let points = rim.map(|(x, z)| [10.0 * x, 0.0, 10.0 * z]).chain([[0.0; 3]]).collect();
    let triangles = (0..10_000).map(|spoke| [10_000, spoke, (spoke + 1) % 10_000]).collect();
    check_resting_ball(Stage::new(Form::mesh("fan", &Mesh { points, triangles })));
}

#[test]
fn a_circle_in_the_middle_of_many_tiles_leaves_by_their_nearest_border() {
    let tiles = Block::new([0.0; 3], [158.0, 158.0, 0.0]).cut([158, 158, 1]);
    let (mut stage, circle) = (Stage::new(Form::tiles("tiles", &tiles)), sphere(0.5).at([79.25, 79.0, 0.0]));
    let contact = stage.contact(circle, Some(Plane::Xy));
    assert!((contact.depth - 79.25).abs() < 1e-3 && contact.normal[0] > 0.9999, "{contact:?}");
    let push = stage.push(circle, Some(Plane::Xy));
    assert!(push.distance(79.25 * Vec3::X) < 1e-3, "{push}");
}

#[test]
fn spheres_that_stand_on_a_level_mesh_are_pushed_by_its_buildings_as_by_boxes() {
    let (rng, ground) = (&mut Rng::with_seed(1), Block::new([0.0; 3], [200.0, 0.0, 200.0]));
    let building = |lot: &Block| Block::new(lot.min + Vec3::new(2.0, 0.0, 2.0), lot.max + Vec3::new(-2.0, 6.0, -2.0));
    let (buildings, mut town): (Vec<_>, _) = (ground.cut([20, 1, 20]).iter().map(building).collect(), Mesh::default());
    town.add_face(ground, 1, true, [100; 3]);
    buildings.iter().for_each(|&building| town.add_block(building, [1; 3]));

    // One sphere in each square of 2, which is too far from the others to push them. Their centres are in the streets.
    let mut crowd = Vec::new();
    for square in ground.cut([100, 1, 100]) {
        let at = square.min + Vec3::new(0.1 + 0.2 * rng.f32(), 0.49, 0.1 + 0.2 * rng.f32());
        if !buildings.iter().any(|building| at.cmpge(building.min).all() && at.cmple(building.max).all()) {
            crowd.push(sphere(0.5).at(at.into()));
        }
    }
    crowd.truncate(5000);
    let [by_mesh, by_boxes] = [Form::mesh("mesh", &town), Form::boxes("boxes", &buildings)].map(|form| {
        let mut stage = Stage::new(form);
        let ids = stage.world.add(&batch(&crowd)).unwrap().to_vec();
        stage.world.separate(&ids, &separation(Some(Plane::Xz))).unwrap().to_vec()
    });
    let mut tally = Tally::default();
    for ((body, push), &expected) in crowd.iter().zip(by_mesh).zip(&by_boxes) {
        let group = if expected == [0.0; 3] { "in the open" } else { "at a wall" };
        tally.check(group, Vec3::from(push).distance(expected.into()) < 1e-3, || {
            format!("{push:?} and not {expected:?}, for {}", describe(body))
        });
    }
    assert!(crowd.len() == 5000 && by_boxes.iter().filter(|&&push| push != [0.0; 3]).count() > 1000);
    tally.finish(1000);
}

#[test]
fn of_a_stack_of_long_planks_only_the_two_that_overlap_are_moved() {
    let plank = |index: u32| cuboid([0.1, 0.1, 5.0]).at([(index % 71) as f32 * 0.5, (index / 71) as f32 * 0.5, 0.0]);
    let mut planks: Vec<Body> = (0..5000).map(plank).collect();
    planks.push(planks[0].at([-0.18, 0.0, 3.0]));
    let mut world = world();
    let ids = world.add(&batch(&planks)).unwrap().to_vec();
    let pushes = world.separate(&ids, &separation(None)).unwrap();
    assert!(pushes[1..5000].iter().all(|&push| push == [0.0; 3]));
    for (push, expected) in [(pushes[0], 0.01 * Vec3::X), (pushes[5000], -0.01 * Vec3::X)] {
        assert!(expected.distance(push.into()) < 1e-4, "{push:?}");
    }
}

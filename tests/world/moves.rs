//! Moving bodies by displacements. Levels and crowds are in `tests/levels/crowds`.

use std::fmt::Write;

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{
    Bodies, BodyFlags, BodyId, Column, Event, FillRule, Geometry, Options, Plane, Queries, Separation, World,
};

use crate::{
    common::{
        back_ends,
        body::{Body, batch},
        hash::Hash,
        specimens::rectangle,
    },
    step,
};

const GOLDEN: u64 = 0xc770_9de3_d74a_fe6f;

fn ball(x: f32, y: f32) -> Body {
    Body::sphere([x, y, 0.0], 0.5)
}

/// A wall without thickness across the x axis.
fn wall(x: f32) -> Body {
    Body::cuboid([x, 0.0, 0.0], [0.0, 50.0, 50.0]).with(BodyFlags::STATIC)
}

fn world_of(bodies: &[Body]) -> (World, Vec<BodyId>) {
    let mut world = World::default();
    let ids = world.add(&batch(bodies)).unwrap().to_vec();
    (world, ids)
}

/// Moves the first bodies, one for each displacement. It must not matter whether the static ones have come to rest.
fn moves(bodies: &[Body], displacements: &[[f32; 3]], separation: Separation) -> Vec<[f32; 3]> {
    let [awake, resting] = [0, 3].map(|steps| {
        let (mut world, ids) = world_of(bodies);
        (0..steps).for_each(|_| _ = step(&mut world));
        world.move_bodies(&ids[..displacements.len()], displacements, &separation).unwrap().to_vec()
    });
    assert_eq!(awake, resting);
    awake
}

#[track_caller]
fn assert_near(moves: &[[f32; 3]], expected: &[[f32; 2]]) {
    let is_near = |(&found, &[x, y]): (&[f32; 3], &[f32; 2])| Vec3::from(found).distance(Vec3::new(x, y, 0.0)) < 2e-3;
    assert!(moves.len() == expected.len() && moves.iter().zip(expected).all(is_near), "{moves:?}");
}

const RIGHT: [f32; 3] = [10.0, 0.0, 0.0];

#[test]
fn a_free_body_goes_by_exactly_its_displacement_and_queries_see_it_there() {
    let (mut world, ids) = world_of(&[ball(0.1, 0.0), wall(-1.0)]);
    let count_at = |world: &World, x| {
        let mut count = 0;
        world.overlap(&Queries::points(&[[x, 0.2, 0.3]]), |_| count += 1).unwrap();
        count
    };
    assert_eq!(count_at(&world, 7.0), 0);
    assert_eq!(world.move_bodies(&ids[..1], &[[7.1, 0.2, 0.3]], &Separation::default()).unwrap(), [[7.1, 0.2, 0.3]]);
    assert_eq!(count_at(&world, 7.0), 1);
}

#[test]
fn a_body_stops_at_a_wall_and_slides_along_it_at_any_speed() {
    let all = Separation::default();
    for speed in [3.0, 1e3, 1e9, 1e18] {
        assert_near(&moves(&[ball(0.0, 0.0), wall(2.0)], &[[speed, 0.0, 0.0]], all), &[[1.5, 0.0]]);
    }
    assert_near(&moves(&[ball(0.0, 0.0), wall(2.0)], &[[30.0, 40.0, 0.0]], all), &[[1.5, 40.0]]);
    let from_afar = moves(&[ball(-1e5, 0.0), wall(2.0)], &[[1e7, 0.0, 0.0]], all);
    assert_eq!(from_afar, [[100_001.5, 0.0, 0.0]]);
}

#[test]
fn a_body_without_size_passes_no_wall_without_thickness() {
    let (mut world, ids) = world_of(&[Body::sphere([0.0; 3], 0.0), wall(2.0)]);
    let mut x = 0.0;
    for _ in 0..20 {
        x += world.move_bodies(&ids[..1], &[[1.5, 0.1, 0.0]], &Separation::default()).unwrap()[0][0];
    }
    assert!((1.999..=2.0).contains(&x), "{x}");
}

#[test]
fn only_solid_bodies_that_could_pair_stop_and_push_each_other() {
    let (all, mover, sensor) = (Separation::default(), ball(0.0, 0.0), BodyFlags::SENSOR);
    let passes = |mover: Body, obstacle: Body, separation| {
        let stopped = moves(&[mover, obstacle.at([3.0, 0.0, 0.0])], &[RIGHT], separation) != [RIGHT];
        let pushed = moves(&[mover, obstacle.at([0.6, 0.0, 0.0])], &[[0.0; 3]; 2], separation) != [[0.0; 3]; 2];
        assert_eq!(stopped, pushed);
        !stopped
    };
    for other in [mover, mover.with(BodyFlags::STATIC)] {
        assert!(!passes(mover, other, all));
        assert!(passes(mover.with(sensor), other, all) && passes(mover, other.with(other.flags | sensor), all));
        assert!(passes(Body { mask: 2, ..mover }, other, all) && passes(mover, Body { mask: 2, ..other }, all));
        assert!(passes(mover.with(BodyFlags::PASSIVE), other.with(other.flags | BodyFlags::PASSIVE), all));
        assert!(passes(Body { owner: 4, ..mover }, Body { owner: 4, ..other }, all));
        assert!(passes(mover, Body { layers: 2, ..other }, all.layers(1)));
        assert!(passes(mover, Body { layers: 2, ..other }, all.layers(2)));
    }
    let (mut world, ids) = world_of(&[mover, wall(2.0)]);
    world.ignore(&[Event { a: ids[0], b: ids[1] }], true).unwrap();
    assert_eq!(world.move_bodies(&ids[..1], &[RIGHT], &all).unwrap(), [RIGHT]);
}

#[test]
fn the_sensor_flag_is_saved_and_matters_to_no_event_or_separation() {
    let (mut world, ids) = world_of(&[ball(0.0, 0.0).with(BodyFlags::SENSOR), ball(0.6, 0.0)]);
    assert_eq!(step(&mut world), [1, 0, 0]);
    let (mut other, mut snapshot) = (World::default(), Vec::new());
    world.save(&mut snapshot).unwrap();
    other.restore(&snapshot).unwrap();
    assert_eq!(other.move_bodies(&ids, &[[0.0; 3]; 2], &Separation::default()).unwrap(), [[0.0; 3]; 2]);
    assert_near(other.separate(&ids, &Separation::default()).unwrap(), &[[-0.2, 0.0], [0.2, 0.0]]);
}

#[test]
fn an_immovable_member_is_not_in_its_own_way() {
    let square = Geometry::from_outlines(&rectangle([-0.5; 2], [0.5; 2]), &[4], FillRule::EvenOdd, 0.0).unwrap();
    let in_space = Separation::default().weights(&[f32::INFINITY]);
    for body in [ball(0.0, 0.0), Body::cuboid([0.0; 3], [0.5; 3]), Body::of(&square, [0.0; 3])] {
        for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(<[f32; 3]>::from) {
            assert_eq!(moves(&[body], &[way], in_space), [way]);
            assert_eq!(moves(&[body], &[way], in_space.plane(Plane::Xy)), [[way[0], way[1], 0.0]]);
        }
    }
}

#[test]
fn an_immovable_member_stops_the_others_pushes_them_aside_and_is_stopped_by_walls() {
    let settings = Separation::default().weights(&[1.0, f32::INFINITY]);
    assert_near(
        &moves(&[ball(0.0, 0.0), ball(3.0, 0.0)], &[RIGHT, [1.0, 0.0, 0.0]], settings),
        &[[3.0, 0.0], [1.0, 0.0]],
    );
    assert_near(
        &moves(&[ball(1.0, 0.0), ball(0.0, 0.0)], &[[0.0; 3], [0.3, 0.0, 0.0]], settings),
        &[[0.3, 0.0], [0.3, 0.0]],
    );
    assert_near(
        &moves(&[ball(0.0, 5.0), ball(0.0, 0.0), wall(2.0)], &[[0.0; 3], RIGHT], settings),
        &[[0.0; 2], [1.5, 0.0]],
    );
}

#[test]
fn a_body_that_is_squeezed_against_a_wall_stays_on_its_side() {
    let ram = Body::cuboid([-3.0, 0.0, 0.0], [2.0, 5.0, 5.0]);
    for obstacle in [wall(0.5), wall(0.5).with(BodyFlags::empty())] {
        let ((mut world, ids), mut x) = (world_of(&[ball(0.0, 0.0), ram, obstacle]), 0.0);
        for number in 0..40 {
            world.update(&ids[1..2], &Bodies::new(1).positions(&[[0.1 * number as f32 - 3.0, 0.0, 0.0]])).unwrap();
            x += world.move_bodies(&ids[..1], &[[0.0; 3]], &Separation::default()).unwrap()[0][0];
            assert!(x < 0.01, "{x} in step {number}");
        }
    }
}

#[test]
fn the_bodies_of_an_owner_move_as_one_and_its_sensors_follow() {
    let part = |x, y| Body { owner: 7, ..ball(x, y) };
    let bodies = [part(5.0, 0.0).with(BodyFlags::SENSOR), part(0.0, 0.0), part(1.0, 3.0), wall(3.0)];
    assert_near(&moves(&bodies, &[RIGHT, [0.0; 3], [0.0; 3]], Separation::default()), &[[1.5, 0.0]; 3]);
    let pushed = moves(&[bodies[0], bodies[1], ball(0.6, 0.0)], &[[0.0; 3]; 3], Separation::default());
    assert_near(&pushed, &[[-0.2, 0.0], [-0.2, 0.0], [0.2, 0.0]]);
}

#[test]
fn a_displacement_that_is_not_valid_counts_as_zero_and_the_others_go_on() {
    let bodies = [ball(0.0, 0.0), ball(0.0, 2.0), ball(0.0, 4.0), ball(0.0, 6.0), wall(-5.0), ball(f32::NAN, 0.0)];
    let displacements = [[1.0, f32::NAN, 0.0], [f32::INFINITY, 0.0, 0.0], [2e18, 0.0, 0.0], RIGHT, RIGHT, RIGHT];
    assert_eq!(
        moves(&bodies, &displacements, Separation::default()),
        [[0.0; 3], [0.0; 3], [0.0; 3], RIGHT, [0.0; 3], RIGHT]
    );
}

#[test]
fn a_plane_drops_the_part_of_a_displacement_across_it_and_floors_stop_nothing() {
    let floor = Body::cuboid([0.0, -1.45, 0.0], [50.0, 1.0, 50.0]).with(BodyFlags::STATIC);
    let found = moves(&[ball(0.0, 0.0), floor, wall(2.0)], &[[5.0, -3.0, 0.0]], Separation::default().plane(Plane::Xz));
    assert_near(&found, &[[1.5, 0.0]]);
}

#[test]
fn a_body_that_starts_inside_something_comes_out_and_can_still_move() {
    let tile = |at: usize| Body::cuboid([(at % 5) as f32 - 2.0, (at / 5) as f32 - 2.0, 0.0], [0.5, 0.5, 0.0]);
    let polygon = Geometry::from_outlines(&rectangle([-2.5; 2], [2.5; 2]), &[4], FillRule::EvenOdd, 0.0).unwrap();
    let block = Body::cuboid([0.0; 3], [2.5; 3]);
    for solid in [Vec::from_iter((0..25).map(tile)), vec![Body::of(&polygon, [0.0; 3])], vec![block]] {
        for body in [
            ball(0.3, 1.2),
            Body::cuboid([0.3, 1.2, 0.0], [0.5, 0.5, 0.0]),
            Body::of(&polygon, [0.3, 1.2, 0.0]).scaled([0.2; 3]),
        ] {
            let (mut world, ids) = world_of(&[body]);
            world.add(&batch(&solid).flags(Column::repeat(&BodyFlags::STATIC))).unwrap();
            let settings = Separation::default().plane(Plane::Xy);
            assert_near(world.move_bodies(&ids, &[[0.0; 3]], &settings).unwrap(), &[[0.0, 1.8]]);
            assert_near(world.move_bodies(&ids, &[[0.5, -0.5, 0.0]], &settings).unwrap(), &[[0.5, 0.0]]);
        }
    }
}

#[test]
fn a_polygon_stops_a_body_that_falls_onto_its_inside() {
    let polygon = Geometry::from_outlines(&rectangle([-9.0; 2], [9.0; 2]), &[4], FillRule::EvenOdd, 0.0).unwrap();
    let bodies = [Body::sphere([-20.0, 0.0, 20.5], 0.5), Body::of(&polygon, [0.0; 3]).with(BodyFlags::STATIC)];
    let [by] = moves(&bodies, &[[24.0, 0.0, -24.0]], Separation::default())[..] else { unreachable!() };
    assert!(Vec3::from(by).distance(Vec3::new(24.0, 0.0, -20.0)) < 2e-3, "{by:?}");
}

#[test]
fn a_body_comes_to_rest_in_corners_and_in_a_doorway_that_is_too_narrow() {
    let side = |angle: f32| {
        let turn = Quat::from_rotation_z(angle);
        Body::cuboid((turn * Vec3::NEG_X * 5.0).into(), [5.0, 0.0, 1.0]).turned(turn.into())
    };
    let post = |y: f32| Body::cuboid([0.0, y, 0.0], [0.5; 3]);
    let traps = [
        [side(0.15), side(-0.15)],
        [side(0.8), side(-0.8)],
        [side(1.3), side(-1.3)],
        [post(0.9), post(-0.9)],
        [ball(0.0, 0.9), ball(0.0, -0.9)],
    ];
    for (trap, far) in traps.into_iter().flat_map(|trap| [(trap, 0.0), (trap, 2000.0)]) {
        let place = |body: Body| body.at((Vec3::from(body.position) + Vec3::new(far, far, 0.0)).into());
        let (mut world, ids) =
            world_of(&[ball(-4.5, 0.1), trap[0].with(BodyFlags::STATIC), trap[1].with(BodyFlags::STATIC)].map(place));
        for number in 0..100 {
            let by =
                world.move_bodies(&ids[..1], &[[0.2, 0.01, 0.0]], &Separation::default().plane(Plane::Xy)).unwrap()[0];
            let events = step(&mut world);
            assert!(
                number < 60 || (by == [0.0; 3] && events == [0, 2, 0]),
                "{by:?} and {events:?} in {trap:?} at {far}"
            );
        }
    }
}

#[test]
fn a_body_that_slides_around_a_pillar_never_loses_touch() {
    for (pillar, far) in [ball(0.0, 0.0), Body::capsule([0.0; 3], 1.0, 2.0), Body::cuboid([0.0; 3], [1.0; 3])]
        .into_iter()
        .flat_map(|it| [(it, 0.0), (it, 2000.0)])
    {
        let (middle, mut at) = (Vec3::new(far, 0.0, far), Vec3::new(far + 4.0, 0.0, far));
        let (mut world, ids) =
            world_of(&[ball(0.0, 0.0).at(at.into()), pillar.at(middle.into()).with(BodyFlags::STATIC)]);
        let (mut totals, mut way) = ([0; 3], 0.0);
        for _ in 0..400 {
            let inwards = (middle - at).normalize();
            let wish = 0.1 * inwards + 0.05 * inwards.cross(Vec3::Y);
            let by = Vec3::from(
                world.move_bodies(&ids[..1], &[wish.to_array()], &Separation::default().plane(Plane::Xz)).unwrap()[0],
            );
            (at, way) = (at + by, way + by.length());
            totals.iter_mut().zip(step(&mut world)).for_each(|(total, count)| *total += count);
        }
        assert!(totals[0] == 1 && totals[2] == 0 && way > 2.5, "{totals:?} in {way} around {pillar:?} at {far}");
    }
}

#[test]
fn a_rest_depth_is_left_between_members_and_at_walls() {
    let settings = Separation::default().rest_depth(0.1);
    assert_near(&moves(&[ball(0.0, 0.0), wall(2.0)], &[RIGHT], settings), &[[1.55, 0.0]]);
    assert_near(&moves(&[ball(0.0, 0.0), ball(0.6, 0.0)], &[[0.0; 3]; 2], settings), &[[-0.15, 0.0], [0.15, 0.0]]);
}

#[test]
fn a_wall_that_is_added_moved_or_made_solid_stops_a_body_that_was_in_the_open() {
    let (mut world, ids) =
        world_of(&[ball(0.0, 0.0), wall(90.0), wall(0.7).with(BodyFlags::STATIC | BodyFlags::SENSOR)]);
    let is_stopped = |world: &mut World| {
        (0..3).for_each(|_| _ = step(world));
        let by = world.move_bodies(&ids[..1], &[[0.3, 0.0, 0.0]], &Separation::default()).unwrap()[0];
        world.update(&ids[..1], &Bodies::new(1).positions(&[[0.0; 3]])).unwrap();
        by[0] < 0.25
    };
    let settles = |world: &mut World| assert!((0..30).all(|_| !is_stopped(world)));
    settles(&mut world);
    let added = wall(0.7).add_to(&mut world);
    assert!(is_stopped(&mut world));
    world.update(&[added], &Bodies::new(1).layers(&[2])).unwrap();
    world.update(&ids[..1], &Bodies::new(1).masks(&[1])).unwrap();
    settles(&mut world);
    world.update(&ids[..1], &Bodies::new(1).masks(&[3])).unwrap();
    assert!(is_stopped(&mut world));
    world.remove(&[added]).unwrap();
    settles(&mut world);
    world.update(&ids[2..], &Bodies::new(1).flags(&[BodyFlags::STATIC])).unwrap();
    assert!(is_stopped(&mut world));
}

#[test]
fn a_move_that_fails_changes_nothing() {
    let mut world = World::new(Options::default().max_pairs(2));
    let ids = world.add(&batch(&[0.0, 2.0, 4.0, 6.0].map(|x| ball(x, 0.0)))).unwrap().to_vec();
    let (before, all) = (world.state_hash(), Separation::default());
    let mut message = |ids: &[BodyId], displacements: &[[f32; 3]], separation: Separation| {
        let message = world.move_bodies(ids, displacements, &separation).unwrap_err().to_string();
        assert_eq!(world.state_hash(), before);
        message
    };
    assert!(message(&ids, &[0.0, -2.0, -4.0, -6.0].map(|x| [x + 1.0, 0.0, 0.0]), all).contains("pairs"));
    assert!(message(&ids, &[RIGHT; 3], all).contains("displacements"));
    assert!(message(&[ids[0]; 2], &[RIGHT; 2], all).contains("repeated"));
    assert!(message(&ids, &[RIGHT; 4], all.rest_depth(f32::NAN)).contains("rest_depth is NaN"));
}

/// A crowd among tiles, with some capsules, owners and immovable bodies.
fn crowd_among_tiles(options: Options) -> (World, Vec<BodyId>, Vec<f32>) {
    let (mut world, rng) = (World::new(options), &mut Rng::with_seed(3));
    let tile =
        |at: usize| Body::cuboid([(at % 40) as f32, 6.0 * (at / 40) as f32, 0.0], [0.5; 3]).with(BodyFlags::STATIC);
    world.add(&batch(&Vec::from_iter((0..280).filter(|at| at % 9 != 0).map(tile)))).unwrap();
    let mut agent = |index: u64| {
        let at = [40.0 * rng.f32(), 36.0 * rng.f32(), 0.0];
        let body = if index.is_multiple_of(7) { Body::capsule(at, 0.2, 0.3) } else { Body::sphere(at, 0.4) };
        Body { owner: if index < 20 { 1 + index / 2 } else { 0 }, ..body }
    };
    let ids = world.add(&batch(&Vec::from_iter((0..1200).map(&mut agent)))).unwrap().to_vec();
    let weights = (0..ids.len()).map(|index| if index % 100 == 99 { f32::INFINITY } else { 1.0 }).collect();
    (world, ids, weights)
}

fn play(world: &mut World, ids: &[BodyId], weights: &[f32], steps: std::ops::Range<u64>) -> Vec<[f32; 3]> {
    let mut all = Vec::new();
    for number in steps {
        let rng = &mut Rng::with_seed(number);
        let mut wish = || [0.1, if rng.u8(..50) == 0 { 9.0 * rng.f32() } else { -0.08 }, 0.0];
        let wishes: Vec<_> = ids.iter().map(|_| wish()).collect();
        all.extend(world.move_bodies(ids, &wishes, &Separation::default().plane(Plane::Xy).weights(weights)).unwrap());
        step(world);
    }
    all
}

#[test]
fn a_rolled_back_crowd_repeats_exactly() {
    let (mut world, ids, weights) = crowd_among_tiles(Options::default());
    play(&mut world, &ids, &weights, 0..25);
    let (mut snapshot, mut other) = (Vec::new(), World::default());
    world.save(&mut snapshot).unwrap();
    let (first, hash) = (play(&mut world, &ids, &weights, 25..50), world.state_hash());
    for world in [&mut world, &mut other] {
        world.restore(&snapshot).unwrap();
        assert!(play(world, &ids, &weights, 25..50) == first && world.state_hash() == hash);
    }
}

#[test]
fn the_golden_hash_of_moves() {
    for options in back_ends() {
        let ((mut world, ids, weights), mut hash) = (crowd_among_tiles(options), Hash::default());
        write!(hash, "{:?}", play(&mut world, &ids, &weights, 0..12)).unwrap();
        assert_eq!(hash.0, GOLDEN, "{:#x} with {options:?}", hash.0);
    }
}

#[test]
fn a_level_mesh_is_a_floor_also_to_a_body_whose_centre_is_in_it() {
    let corners = [[-20.0, 0.0, -20.0], [20.0, 0.0, -20.0], [20.0, 0.0, 20.0], [-20.0, 0.0, 20.0]];
    let mesh = Geometry::from_triangles(&corners, &[[0, 2, 1], [0, 3, 2]]).unwrap();
    let (floor, level) = (Body::of(&mesh, [0.0; 3]).with(BodyFlags::STATIC), Separation::default().plane(Plane::Xz));
    for position in [0.0, 1e-6, 1e-4, -1e-4, 0.01].into_iter().flat_map(|y| [[3.0, y, 1.0], [2.0, y, 2.0]]) {
        for body in [Body::sphere(position, 0.5), Body::capsule(position, 0.5, 0.5), Body::cuboid(position, [0.5; 3])] {
            let went = Vec3::from(moves(&[body, floor], &[[0.1, 0.0, 0.0]], level)[0]);
            assert!(went.distance(Vec3::X * 0.1) < 1e-5, "{body:?} went {went}");
            let (mut world, ids) = world_of(&[body, floor]);
            assert_eq!(world.separate(&ids[..1], &level).unwrap(), [[0.0; 3]], "{body:?}");
        }
    }
}

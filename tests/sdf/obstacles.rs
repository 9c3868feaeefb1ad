//! Shapes that count as land.

use fastrand::Rng;
use glam::{Quat, Vec2};
use hitpair::{Bodies, Budget, BudgetOptions, Column, Props, Sdf, Shape, World};

use crate::{distances, flat, heights::Heights, lift, packed, sample, sample_at};

fn open_sea() -> Sdf {
    Heights::new(101, 101, |_| -1.0).sdf()
}

#[test]
fn an_obstacle_counts_in_the_very_next_sample_and_texture() {
    let (mut sdf, point) = (open_sea(), Vec2::new(50.0, 40.0));
    let (before, revision) = (packed(&sdf, 30.0), sdf.info().revision);
    let ids = sdf.add_obstacles(&Bodies::spheres(&[[45.0, 99.0, 40.0]], &[2.0])).unwrap();
    assert_eq!((sample_at(&sdf, point).distance, sample_at(&sdf, point).normal), (3.0, [1.0, 0.0, 0.0]));
    assert!(sdf.info().revision > revision && packed(&sdf, 30.0)[40 * 101 + 50] == [140, 205, 255, 128]);
    sdf.update_obstacles(&ids, &Bodies::new(1).positions(&[[50.0, 0.0, 41.5]])).unwrap();
    assert_eq!((sample_at(&sdf, point).distance, sample_at(&sdf, point).normal), (-0.5, [0.0, 0.0, -1.0]));
    sdf.remove_obstacles(&ids).unwrap();
    assert!(packed(&sdf, 30.0) == before && sdf.info().obstacles == 0);
}

#[test]
fn circles_capsules_boxes_and_the_shore_give_the_least_of_their_distances() {
    let (mut sdf, mut rng) = (Heights::round_island(101, Vec2::splat(30.0), 15.0).sdf(), Rng::with_seed(8));
    let points: Vec<_> = (0..3000).map(|_| [rng.f32() * 100.0, 0.0, rng.f32() * 100.0]).collect();
    let mut expected: Vec<_> = sample(&sdf, &points).iter().map(|sample| sample.distance).collect();
    for shape in [Shape::SPHERE, Shape::CAPSULE, Shape::BOX].repeat(12) {
        let (centre, half) = (Vec2::new(rng.f32(), rng.f32()) * 110.0 - 5.0, Vec2::new(rng.f32(), rng.f32()) * 6.0);
        // A capsule's y lies along the turned x.
        let (angle, lying) = (rng.f32() * 7.0, Quat::from_rotation_z(std::f32::consts::FRAC_PI_2));
        let rotation = Quat::from_rotation_y(-angle) * if shape == Shape::CAPSULE { lying } else { Quat::IDENTITY };
        let (position, half_extents, rotation) = ([lift(centre)], [[half.x, half.x, half.y]], [rotation.to_array()]);
        let body = Bodies::spheres(&position, Column::repeat(&half.y)).shapes(Column::repeat(&shape));
        sdf.add_obstacles(&body.half_extents(&half_extents).rotations(&rotation)).unwrap();
        for (expected, &point) in expected.iter_mut().zip(&points) {
            let local = Vec2::from_angle(-angle).rotate(flat(point) - centre).abs();
            *expected = expected.min(match shape {
                Shape::SPHERE => local.length() - half.y,
                Shape::CAPSULE => local.with_x((local.x - half.x).max(0.0)).length() - half.y,
                _ if local.cmplt(half).all() => (local - half).max_element(),
                _ => local.distance(local.min(half)),
            });
        }
    }
    for (sample, expected) in sample(&sdf, &points).into_iter().zip(expected) {
        assert!((sample.distance - expected).abs() < 1e-3, "{sample:?} is not {expected}");
    }
    for (distance, [r, g, ..]) in distances(&sdf).into_iter().zip(packed(&sdf, 40.0)) {
        assert!((f32::from(u16::from_be_bytes([r, g])) - 32768.0 - distance / 40.0 * 32767.0).abs() < 0.6);
    }
}

#[test]
fn a_bad_batch_names_its_index_and_changes_nothing() {
    let mut sdf = open_sea();
    let ids = sdf.add_obstacles(&Bodies::spheres(&[[10.0; 3], [20.0; 3], [30.0; 3]], Column::repeat(&1.0))).unwrap();
    sdf.remove_obstacles(&ids[2..]).unwrap();
    let before = (distances(&sdf), sdf.info());
    let bad = Bodies::spheres(&[[50.0; 3]; 2], &[1.0, -1.0]);
    let errors = [
        sdf.add_obstacles(&bad).unwrap_err(),
        sdf.update_obstacles(&ids[..2], &bad).unwrap_err(),
        sdf.update_obstacles(&ids[1..], &Bodies::new(2).radii(&[5.0; 2])).unwrap_err(),
        sdf.remove_obstacles(&[ids[0], ids[0]]).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("[1]")), "{errors:?}");
    assert!((distances(&sdf), sdf.info()) == before);
}

#[test]
fn a_field_and_its_obstacles_follow_an_origin_shift() {
    let mut sdf = Heights::islands(64, 64, 9).sdf();
    let ids = sdf.add_obstacles(&Bodies::spheres(&[[20.0; 3]], &[4.0])).unwrap();
    let before = distances(&sdf);
    sdf.shift_origin([10_000.0, 5.0, -10_000.0]).unwrap();
    assert!(sdf.info().origin == [-10_000.0, 10_000.0] && distances(&sdf) == before);
    sdf.update_obstacles(&ids, &Bodies::new(1).radii(&[5.0])).unwrap();
    assert!(sample_at(&sdf, Vec2::new(-9980.0, 10_020.0)).distance <= -5.0);
}

#[test]
fn the_ids_of_obstacles_bodies_and_props_are_never_taken_for_each_other() {
    let (mut sdf, mut world, mut budget) =
        (open_sea(), World::default(), Budget::new(BudgetOptions::default()).unwrap());
    let ball = Bodies::spheres(&[[0.0; 3]], &[1.0]);
    let prop = budget.add_props(&Props::new(1).positions(&[[0.0; 3]])).unwrap();
    let ids = [sdf.add_obstacles(&ball).unwrap()[0], world.add(&ball).unwrap()[0], prop[0]];
    let removed = ids
        .map(|id| [sdf.remove_obstacles(&[id]), world.remove(&[id]), budget.remove_props(&[id])].map(|it| it.is_ok()));
    assert_eq!(removed, [[true, false, false], [false, true, false], [false, false, true]]);
}

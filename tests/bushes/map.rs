//! Tiles, batches, origin shifts and errors.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{BushMap, Column, Dodge, DodgeSide, Walkers};

use crate::{FRAME, RADIUS, first, map_of, next};

/// Points on a square 100 wide.
fn scatter(rng: &mut Rng, count: usize) -> Vec<[f32; 3]> {
    (0..count).map(|_| [100.0 * rng.f32(), 0.0, 100.0 * rng.f32()]).collect()
}

fn velocities(rng: &mut Rng, count: usize) -> Vec<[f32; 3]> {
    (0..count).map(|_| (Quat::from_rotation_y(6.3 * rng.f32()) * Vec3::Z * 8.0 * rng.f32()).into()).collect()
}

#[test]
fn each_walker_of_a_batch_is_told_of_the_bush_that_it_would_touch_first() {
    let rng = &mut Rng::with_seed(3);
    let (bushes, positions, velocities) = (scatter(rng, 1500), scatter(rng, 1000), velocities(rng, 1000));
    let (mut map, mut dodges) = (BushMap::default(), vec![Dodge::default(); 1000]);
    map.set_tile(0, &bushes, Column::repeat(&0.4)).unwrap();
    map.dodge(&mut dodges, &Walkers::new(&positions, &velocities, Column::repeat(&RADIUS)), FRAME).unwrap();
    for ((position, velocity), dodge) in positions.into_iter().zip(velocities).zip(&dodges) {
        let (position, velocity) = (Vec3::from(position).as_dvec3(), Vec3::from(velocity).as_dvec3());
        let times = bushes.iter().filter_map(|&bush| {
            let way = Vec3::from(bush).as_dvec3() - position;
            let (a, b, c) = (velocity.length_squared(), way.dot(velocity), way.length_squared() - 0.65 * 0.65);
            (b > 0.0 && b * b > a * c).then(|| ((b - (b * b - a * c).sqrt()) / a).max(0.0) as f32)
        });
        let time = times.filter(|&time| time <= 1.0).fold(f32::INFINITY, f32::min);
        assert!(dodge.time == time || (dodge.time - time).abs() < 1e-4, "{dodge:?} at {position}, and not {time}");
        assert_eq!(dodge.side == DodgeSide::NONE, time.is_infinite());
    }
    assert!((200..800).contains(&dodges.iter().filter(|dodge| dodge.side == DodgeSide::NONE).count()));
}

#[test]
fn the_answers_do_not_depend_on_how_bushes_are_split_into_tiles_and_a_warm_call_allocates_nothing() {
    // The denser thicket has clusters of more bushes than are gone round as one.
    for count in [3000, 15_000] {
        let rng = &mut Rng::with_seed(4);
        let (bushes, positions, velocities) = (scatter(rng, count), scatter(rng, 300), velocities(rng, 300));
        let walkers = Walkers::new(&positions, &velocities, Column::repeat(&RADIUS));
        let [whole, split] = [count, 170].map(|size| {
            let (mut map, mut dodges) = (BushMap::default(), vec![Dodge::default(); 300]);
            bushes.chunks(size).for_each(|tile| map.set_tile(rng.u64(..), tile, Column::repeat(&0.3)).unwrap());
            map.dodge(&mut dodges, &walkers, FRAME).unwrap();
            assert_eq!(allocation_counter::measure(|| map.dodge(&mut dodges, &walkers, FRAME).unwrap()).count_total, 0);
            dodges
        });
        assert_eq!(whole, split);
    }
}

#[test]
fn tiles_can_be_added_replaced_and_removed() {
    let mut map = map_of(&[[0.2, 3.0, 0.5]]);
    map.set_tile(u64::MAX, &[[-0.2, 0.0, 1.0]], &[0.1]).unwrap();
    assert_eq!(first(&map).bush[2], 1.0);
    map.set_tile(u64::MAX, &[[1e9, 0.0, 1e9]], &[0.1]).unwrap();
    assert_eq!(first(&map).bush[2], 3.0);
    assert!(map.remove_tile(0) && !map.remove_tile(0));
    assert_eq!(first(&map).side, DodgeSide::NONE);
    map.set_tile(u64::MAX, &[], &[]).unwrap();
    assert!(!map.remove_tile(u64::MAX));
}

#[test]
fn a_walker_sets_its_own_look_ahead_and_ignores_bushes_on_another_floor() {
    let (map, mut dodges) = (map_of(&[[0.0, 6.0, 0.5]]), [Dodge::default(); 4]);
    let positions = [[0.0; 3], [0.0; 3], [0.0, 3.0, 0.0], [0.0, 3.0, 0.0]];
    let walkers = Walkers::new(&positions, Column::repeat(&[0.0, f32::NAN, 4.0]), Column::repeat(&RADIUS));
    map.dodge(&mut dodges, &walkers.look_aheads(&[1.0, 2.0, 2.0, 2.0]).heights(&[2.0, 2.0, 2.0, 4.0]), FRAME).unwrap();
    assert_eq!(dodges.map(|dodge| dodge.side.sign()), [0, 1, 0, 1]);
}

#[test]
fn a_dodge_goes_on_through_a_shift_of_10_km_and_later_tiles_are_in_the_new_coordinates() {
    let (mut map, shift) = (map_of(&[[0.125, 3.0, 0.5]]), Vec3::new(10_000.0, 50.0, -10_000.0));
    let held = next(&map, Dodge::default(), Vec3::X * 0.25, Vec3::Z * 4.0);
    let before = next(&map, held, Vec3::ZERO, Vec3::Z * 4.0);
    map.shift_origin(shift.into()).unwrap();
    let mut after = next(&map, held, -shift, Vec3::Z * 4.0);
    after.bush = (Vec3::from(after.bush) + shift).into();
    assert!(after == before && after.side == DodgeSide::RIGHT, "{after:?}");
    assert_eq!(first(&map).side, DodgeSide::NONE);
    map.set_tile(1, &[[0.25, 0.0, 2.0]], &[0.5]).unwrap();
    assert_eq!(first(&map).bush, [0.25, 0.0, 2.0]);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let (mut map, mut dodges) = (map_of(&[[0.0, 3.0, 0.5]]), [Dodge::default(); 2]);
    let walkers = Walkers::new(&[[0.0; 3], [f32::NAN; 3]], Column::repeat(&[0.0, 0.0, 4.0]), &[RADIUS; 2]);
    for (result, words) in [
        (map.set_tile(0, &[[0.0; 3], [f32::NAN; 3]], &[1.0; 2]), "positions[1] is [NaN"),
        (map.set_tile(0, &[[0.0; 3]; 2], &[1.0, -1.0]), "radii[1] is -1"),
        (map.set_tile(0, &[[0.0; 3]; 2], &[1.0]), "radii has 1 values, but 2"),
        (map.shift_origin([f32::INFINITY; 3]), "the new origin"),
        (map.dodge(&mut dodges, &walkers.look_aheads(&[1.0, -2.0]), FRAME), "walkers.look_aheads[1] is -2"),
        (map.dodge(&mut dodges, &walkers.heights(&[f32::NAN; 2]), FRAME), "walkers.heights[0] is NaN"),
        (map.dodge(&mut dodges, &walkers, -1.0), "seconds is -1"),
        (map.dodge(&mut dodges[..1], &walkers, FRAME), "walkers.positions has 2 values, but 1"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(dodges, [Dodge::default(); 2]);
    map.dodge(&mut dodges, &walkers, FRAME).unwrap();
    assert_eq!(
        dodges.map(|dodge| dodge.side),
        [DodgeSide::RIGHT, DodgeSide::NONE],
        "a walker that is nowhere spoils no other"
    );
}

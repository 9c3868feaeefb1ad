//! Which side is chosen, and that it does not flicker.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{BushMap, Dodge, DodgeSide};

use crate::{FRAME, RADIUS, first, map_of, next};

/// The sides, without repeats, of a walker that goes up the z axis while its heading is off by some degrees.
fn sides(map: &BushMap, remembers: bool, mut degrees: impl FnMut(f32) -> f32) -> Vec<DodgeSide> {
    let (mut dodge, mut sides) = (Dodge::default(), vec![DodgeSide::NONE]);
    for time in (0..300).map(|frame| frame as f32 * FRAME) {
        let velocity = Quat::from_rotation_y(degrees(time).to_radians()) * Vec3::Z * 4.0;
        dodge = next(map, if remembers { dodge } else { Dodge::default() }, Vec3::Z * (4.0 * time - 8.0), velocity);
        sides.push(dodge.side);
    }
    sides.dedup();
    sides
}

#[test]
fn a_walker_is_sent_the_shorter_way_round_and_told_how_soon_and_how_far() {
    let dodge = first(&map_of(&[[0.45, 3.0, 0.5]]));
    assert_eq!((dodge.side, dodge.bush), (DodgeSide::LEFT, [0.45, 0.0, 3.0]));
    assert!((dodge.time - 0.6).abs() < 1e-6 && (dodge.offset - 0.3).abs() < 1e-6, "{dodge:?}");
    assert_eq!(first(&map_of(&[[-0.45, 3.0, 0.5]])).side, DodgeSide::RIGHT);
    assert_eq!(first(&map_of(&[[0.0, 3.0, 0.5]])).side, DodgeSide::RIGHT, "head-on");
    assert_eq!(next(&map_of(&[[3.0, 0.45, 0.5]]), Dodge::default(), Vec3::ZERO, Vec3::X * 4.0).side, DodgeSide::RIGHT);
}

#[test]
fn a_bush_that_is_beside_behind_or_too_far_ahead_is_not_dodged() {
    for bush in [[0.76, 3.0, 0.5], [0.0, -0.1, 0.5], [0.0, 4.76, 0.5]] {
        let dodge = first(&map_of(&[bush]));
        assert_eq!((dodge.side, dodge.time, dodge.offset), (DodgeSide::NONE, f32::INFINITY, 0.0), "{bush:?}");
    }
}

#[test]
fn bushes_that_cannot_be_passed_between_are_gone_round_together() {
    // The nearest is to the left, but the rest of its hedge is to the right.
    let dodge = first(&map_of(&[[-0.1, 3.0, 0.3], [0.9, 3.0, 0.3], [1.9, 3.0, 0.3]]));
    assert!(dodge.side == DodgeSide::LEFT && (dodge.offset - 0.65).abs() < 1e-6, "{dodge:?}");
    assert_eq!(
        first(&map_of(&[[-0.1, 3.0, 0.3], [1.01, 3.0, 0.3]])).side,
        DodgeSide::RIGHT,
        "a gap that is wide enough"
    );
}

#[test]
fn a_jittering_or_swaying_heading_gets_one_dodge_for_a_bush_or_a_cluster() {
    let (mut rng, mut flickers_without_memory) = (Rng::with_seed(1), 0);
    for scene in 0..600 {
        let mut bushes = vec![[(rng.f32() - 0.5) * 0.1, 0.0, 0.1 + 0.5 * rng.f32()]];
        for _ in 0..scene % 6 {
            let ([x, z, radius], angle) = (bushes[rng.usize(0..bushes.len())], rng.f32() * 6.3);
            bushes.push([x + (radius + 0.4) * angle.cos(), z + 0.3 * angle.sin(), 0.3]);
        }
        let (map, rate, phase) = (map_of(&bushes), 2.0 + 20.0 * rng.f32(), 6.3 * rng.f32());
        let mut degrees =
            |time: f32| if scene % 5 < 2 { 24.0 * (rng.f32() - 0.5) } else { 12.0 * (rate * time + phase).sin() };
        let told = sides(&map, true, &mut degrees);
        // A first guess that turns out to be twice as long as the other way may be put right, once.
        let way = |sign: f32| bushes.iter().map(|[x, _, radius]| sign * x + radius + RADIUS).fold(0.0, f32::max);
        let (short, long) = (way(-1.0).min(way(1.0)), way(-1.0).max(way(1.0)));
        let shorter = if way(-1.0) == short { DodgeSide::LEFT } else { DodgeSide::RIGHT };
        let put_right =
            long > 2.0 * short && told.iter().filter(|&&side| side != DodgeSide::NONE).skip(1).eq([&shorter]);
        assert!(told.len() == 3 || put_right, "scene {scene}: {told:?} for {bushes:?}");
        assert_eq!(told.last(), Some(&DodgeSide::NONE));
        flickers_without_memory += usize::from(sides(&map, false, &mut degrees).len() > 3);
    }
    assert!(flickers_without_memory > 400, "{flickers_without_memory}");
}

#[test]
fn a_walker_that_follows_its_dodges_touches_no_bush_and_keeps_each_side_for_a_fifth_of_a_second() {
    let mut rng = Rng::with_seed(2);
    let mut bushes = Vec::new();
    for row in 1..200 {
        for _ in 0..6 {
            let (x, z) = (30.0 * (rng.f32() - 0.5), 6.0 * row as f32);
            bushes.extend((0..rng.usize(1..4)).map(|index| [x + 0.5 * index as f32, z + 0.4 * rng.f32(), 0.3]));
        }
    }
    let (map, mut position, mut dodge, mut held, mut dodges) = (map_of(&bushes), Vec3::ZERO, Dodge::default(), 0, 0);
    while position.z < 1200.0 {
        let before = dodge.side;
        dodge = next(&map, dodge, position, Vec3::Z * 3.0);
        if dodge.side != before {
            assert!(before == DodgeSide::NONE || held >= 12, "{before:?} lasted {held} frames, at {position}");
            (held, dodges) = (0, dodges + usize::from(dodge.side != DodgeSide::NONE));
        }
        held += 1;
        position += Vec3::new(dodge.side.sign() as f32 * dodge.offset.min(4.0 * FRAME), 0.0, 3.0 * FRAME);
        let touched =
            bushes.iter().find(|&&[x, z, radius]| position.distance(Vec3::new(x, 0.0, z)) < radius + RADIUS - 0.01);
        assert_eq!(touched, None, "at {position}");
    }
    assert!(dodges > 30, "{dodges}");
}

#[test]
fn each_bush_of_a_slalom_gets_its_own_side() {
    let map = map_of(&[[-0.4, -3.0, 0.3], [0.4, 0.0, 0.3], [-0.4, 3.0, 0.3]]);
    assert_eq!(
        sides(&map, true, |_| 0.0),
        [DodgeSide::NONE, DodgeSide::RIGHT, DodgeSide::LEFT, DodgeSide::RIGHT, DodgeSide::NONE]
    );
}

#[test]
fn a_walker_that_really_steers_the_other_way_or_stops_is_let_go() {
    let map = map_of(&[[0.0, 2.0, 1.0]]);
    let after = |frames: usize, velocity: Vec3| {
        (0..frames).fold(first(&map), |dodge, _| next(&map, dodge, Vec3::ZERO, velocity)).side
    };
    let leftwards = Vec3::new(-3.0, 0.0, 4.0);
    assert_eq!(
        [after(0, leftwards), after(10, leftwards), after(14, leftwards)],
        [DodgeSide::RIGHT, DodgeSide::RIGHT, DodgeSide::LEFT]
    );
    assert_eq!([after(14, Vec3::ZERO), after(14, Vec3::NEG_Z)], [DodgeSide::NONE; 2]);
}

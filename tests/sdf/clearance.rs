//! The distance that a boat keeps from the shore, and when it gives that up.

use glam::Vec2;
use hitpair::{Boat, BoatStatus, Bodies, Column, Helm, Sdf};

use crate::{flat, heights::Heights, lift, sample_at};

const RADIUS: f32 = 1.0;

/// The boat after each step at 50 Hz, until it is within a metre of its goal. It fails if that takes too long.
fn sail(sdf: &Sdf, [start, goal]: [Vec2; 2], clearance: f32, speed: impl Fn(f32) -> f32) -> Vec<Boat> {
    let mut track = vec![Boat::new(lift(start), lift(goal - start))];
    while let Some(&boat) = track.last().filter(|boat| flat(boat.position).distance(goal) > 1.0) {
        let (way, distance) = (goal - flat(boat.position)).normalize_and_length();
        let (mut boats, velocity, clearance) = ([boat], [lift(way * speed(distance))], [clearance]);
        sdf.steer(&mut boats, &Helm::new(&velocity, &[RADIUS]).clearances(&clearance), 0.02).unwrap();
        track.push(boats[0]);
        assert!(track.len() < 5000, "{boat:?}");
    }
    track
}

fn least_gap(sdf: &Sdf, track: &[Boat]) -> f32 {
    assert!(track.iter().all(|boat| !boat.status.contains(BoatStatus::TOUCHING)));
    track.iter().map(|boat| sample_at(sdf, flat(boat.position)).distance - RADIUS).fold(f32::MAX, f32::min)
}

#[test]
fn a_boat_keeps_its_clearance_from_an_island_or_an_obstacle_in_its_way() {
    let island = Heights::round_island(500, Vec2::splat(250.0), 100.0).sdf();
    let mut open_sea = Heights::new(500, 500, |_| -1.0).sdf();
    open_sea.add_obstacles(&Bodies::spheres(&[[250.0; 3]], &[3.0])).unwrap();
    // By default it is the radius plus half the turning radius.
    for (sdf, aside) in [(&island, 0.0), (&island, 40.0), (&island, 102.0), (&open_sea, 0.0), (&open_sea, 5.0)] {
        for (given, expected) in [(0.0, 5.0), (2.0, 2.0), (30.0, 30.0)] {
            let track = sail(sdf, [50.0, 450.0].map(|x| Vec2::new(x, 250.0 + aside)), given, |_| 8.0);
            let gap = least_gap(sdf, &track);
            assert!((0.75 * expected..1.6 * expected).contains(&gap), "{gap} for {given}, {aside} aside");
            assert!(track[1..].iter().all(|boat| boat.speed > 7.9));
        }
    }
}

#[test]
fn a_boat_keeps_its_clearance_although_its_direction_is_noisy() {
    let (sdf, mut rng) = (Heights::round_island(500, Vec2::splat(250.0), 100.0).sdf(), fastrand::Rng::with_seed(1));
    let mut gap_with = |degrees: f32| {
        let mut track = vec![Boat::new([50.0, 0.0, 240.0], [1.0, 0.0, 0.0])];
        for step in 0..3000 {
            let way = (Vec2::new(450.0, 250.0) - flat(track[step].position)).normalize();
            let way = Vec2::from_angle((2.0 * rng.f32() - 1.0) * degrees.to_radians()).rotate(way);
            let mut boats = [track[step]];
            sdf.steer(&mut boats, &Helm::new(&[lift(way * 8.0)], &[RADIUS]), 0.02).unwrap();
            track.push(boats[0]);
        }
        assert!(track[3000].position[0] > 400.0, "{:?} with {degrees} degrees", track[3000]);
        least_gap(&sdf, &track)
    };
    let gaps = [0.0, 0.1, 0.5, 2.0].map(&mut gap_with);
    assert!(gaps.iter().all(|&gap| gap > 0.9 * gaps[0]), "{gaps:?}");
}

#[test]
fn a_boat_that_starts_along_a_shore_eases_away_from_it() {
    let sdf = Heights::new(300, 100, |at| 20.0 - at.y).sdf();
    let (mut boats, mut gaps) = ([Boat::new([10.0, 0.0, 21.5], [1.0, 0.0, 0.0])], Vec::new());
    for _ in 0..1000 {
        sdf.steer(&mut boats, &Helm::new(&[[8.0, 0.0, 0.0]], &[RADIUS]), 0.02).unwrap();
        assert!(boats[0].heading[0] > 0.8, "{:?}", boats[0]);
        gaps.push(boats[0].position[2] - 20.0 - RADIUS);
    }
    assert!(gaps.is_sorted() && (5.0..8.0).contains(&gaps[999]), "{}", gaps[999]);
}

#[test]
fn a_boat_takes_the_middle_of_a_strait_that_is_narrower_than_its_clearance() {
    for (half_width, bend) in [(2.0, 0.0), (4.0, 0.0), (4.0, 6.0)] {
        let middle = |x: f32| 100.0 + bend * ((x - 100.0) / 25.0).sin();
        let sdf =
            Heights::new(300, 200, |at| ((at.y - middle(at.x)).abs() - half_width).min(50.0 - (at.x - 150.0).abs()));
        let sdf = sdf.sdf();
        let track = sail(&sdf, [Vec2::new(40.0, 99.5), Vec2::new(260.0, 100.5)], 0.0, |_| 8.0);
        assert!(track.len() < 1600 && least_gap(&sdf, &track) > 0.3 * (half_width - RADIUS), "{}", track.len());
    }
}

#[test]
fn a_boat_gives_up_its_clearance_to_reach_a_goal_at_a_quay() {
    let (sdf, goal) = (Heights::new(400, 200, |at| 20.0 - at.y).sdf(), Vec2::new(200.0, 22.0));
    for start in [Vec2::new(200.0, 120.0), Vec2::new(130.0, 90.0), Vec2::new(100.0, 24.0)] {
        let slowing = sail(&sdf, [start, goal], 0.0, |distance| (0.5 * distance).min(8.0));
        assert!(least_gap(&sdf, &slowing) > 0.5 && slowing.len() < 1000, "{} steps from {start}", slowing.len());
        // At full speed it can only come alongside, which may take a turn.
        assert!(sail(&sdf, [start, goal], 0.0, |_| 8.0).len() < 2000);
    }
}

#[test]
fn a_boat_turns_out_of_a_narrowing_bay_without_touching_it() {
    let sdf = Heights::new(300, 200, |at| ((at.y - 100.0).abs() - 0.15 * (220.0 - at.x)).min(at.x - 100.0)).sdf();
    let (mut boats, mut deepest) = ([Boat::new([60.0, 0.0, 101.0], [1.0, 0.0, 0.0])], 0f32);
    let helm = Helm::new(&[[8.0, 0.0, 0.0]], &[RADIUS]);
    while deepest < 150.0 || boats[0].position[0] > 100.0 {
        sdf.steer(&mut boats, &helm, 0.02).unwrap();
        assert!(!boats[0].status.contains(BoatStatus::TOUCHING) && boats[0].position[2] < 150.0, "{:?}", boats[0]);
        assert!(!boats[0].status.contains(BoatStatus::STUCK) || boats[0].heading[0] < 0.0, "{:?}", boats[0]);
        deepest = deepest.max(boats[0].position[0]);
    }
}

#[test]
fn a_negative_or_nan_clearance_is_an_error_that_names_it_and_moves_no_boat() {
    let sdf = Heights::new(100, 100, |_| -1.0).sdf();
    let before = [20.0, 50.0].map(|x| Boat::new([x, 0.0, 50.0], [0.0, 0.0, 1.0]));
    for (clearance, words) in [(-1.0, "helm.clearances[1] is -1"), (f32::NAN, "helm.clearances[1] is NaN")] {
        let (mut boats, clearances) = (before, [1.0, clearance]);
        let helm = Helm::new(Column::repeat(&[0.0, 0.0, 2.0]), &[1.0; 2]).clearances(&clearances);
        assert!(sdf.steer(&mut boats, &helm, 1.0).unwrap_err().to_string().starts_with(words) && boats == before);
    }
}

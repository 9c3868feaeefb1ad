//! Boats among each other.

use fastrand::Rng;
use glam::Vec2;
use hitpair::{Boat, BoatStatus, Bodies, Column, Helm, Sdf};
use parry3d_f64::{math::Pose, query::distance, shape::Segment};

use crate::{flat, heights::Heights, lift};

/// Boats that each make for a goal, and stop there.
#[derive(Clone, Default)]
struct Fleet {
    boats: Vec<Boat>,
    goals: Vec<Vec2>,
    speeds: Vec<f32>,
    radii: Vec<f32>,
    half_lengths: Vec<f32>,
    look_ahead: Option<f32>,
}

impl Fleet {
    fn add(&mut self, [start, goal]: [Vec2; 2], speed: f32, [radius, half_length]: [f32; 2]) {
        self.boats.push(Boat::new(lift(start), lift((goal - start).normalize_or(Vec2::X))));
        self.goals.push(goal);
        self.speeds.push(speed);
        self.radii.push(radius);
        self.half_lengths.push(half_length);
    }

    fn has_arrived(&self, index: usize) -> bool {
        flat(self.boats[index].position).distance(self.goals[index]) < 5.0
    }

    fn step(&mut self, sdf: &Sdf, seconds: f32) {
        let velocity = |index: usize| {
            let way = (self.goals[index] - flat(self.boats[index].position)).normalize_or_zero();
            lift(way * if self.has_arrived(index) { 0.0 } else { self.speeds[index] })
        };
        let velocities = Vec::from_iter((0..self.boats.len()).map(velocity));
        let helm = Helm::new(&velocities, &self.radii).half_lengths(&self.half_lengths);
        let helm = self.look_ahead.as_ref().map_or(helm, |look_ahead| helm.look_aheads(Column::repeat(look_ahead)));
        sdf.steer(&mut self.boats, &helm, seconds).unwrap();
    }

    /// Gives up after `seconds`. Returns the least gap on the way.
    fn sail_until_first_arrives(&mut self, sdf: &Sdf, seconds: f32) -> f32 {
        let mut least = f32::MAX;
        for _ in 0..(seconds / 0.05) as usize {
            if self.has_arrived(0) {
                break;
            }
            self.step(sdf, 0.05);
            least = least.min(self.least_gap());
        }
        least
    }

    /// Between any two hulls, if that is below 10.
    fn least_gap(&self) -> f32 {
        let keel = |index: usize| {
            let (at, half) =
                (flat(self.boats[index].position), flat(self.boats[index].heading) * self.half_lengths[index]);
            let [a, b] = [-1.0, 1.0].map(|end| (at.as_dvec2() + half.as_dvec2() * end).extend(0.0).to_array().into());
            Segment::new(a, b)
        };
        let length = |index: usize| self.radii[index] + self.half_lengths[index];
        let pairs = (0..self.boats.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let apart = |a: usize, b: usize| flat(self.boats[a].position).distance(flat(self.boats[b].position));
        let gap = |(a, b)| {
            let between = distance(&Pose::IDENTITY, &keel(a), &Pose::IDENTITY, &keel(b)).unwrap();
            between.distance as f32 - self.radii[a] - self.radii[b]
        };
        pairs.filter(|&(a, b)| apart(a, b) < length(a) + length(b) + 10.0).map(gap).fold(10.0, f32::min)
    }

    fn has(&self, status: BoatStatus) -> bool {
        self.boats.iter().any(|boat| boat.status.intersects(status))
    }
}

fn open_sea() -> Sdf {
    Heights::new(300, 300, |_| -1.0).sdf()
}

#[test]
fn two_boats_that_would_meet_at_any_angle_keep_clear_and_arrive() {
    let (sdf, middle) = (open_sea(), Vec2::splat(150.0));
    for hull in [[1.0, 0.0], [1.5, 6.5]] {
        for (degrees, speed) in (10..=180).step_by(10).map(|it| (it, 8.0)).chain([(0, 4.0), (90, 4.0), (180, 1.0)]) {
            let mut fleet = Fleet::default();
            for (way, speed) in [(Vec2::X, 8.0), (Vec2::from_angle((degrees as f32).to_radians()), speed)] {
                fleet.add([middle - way * 12.0 * speed, middle + way * 12.0 * speed], speed, hull);
            }
            for step in 0..1450 {
                fleet.step(&sdf, 0.02);
                let gap = fleet.least_gap();
                assert!(gap > 0.5 && !fleet.has(BoatStatus::STUCK), "{hull:?} at {degrees}: {gap} in step {step}");
            }
            assert!(fleet.has_arrived(0) && fleet.has_arrived(1), "{hull:?} at {degrees}: {:?}", fleet.boats);
        }
    }
}

#[test]
fn fifty_boats_sail_for_two_minutes_and_keep_clear() {
    let (sdf, rng, mut fleet) = (open_sea(), &mut Rng::with_seed(3), Fleet::default());
    let mut anywhere = || Vec2::new(rng.f32(), rng.f32()) * 300.0;
    for index in 0..50 {
        let start = Vec2::new((index % 7) as f32, (index / 7) as f32) * 40.0;
        fleet.add([start, anywhere()], 5.0 + (index % 4) as f32, [1.2, (index % 3) as f32 * 2.0]);
    }
    let (mut arrivals, mut bumps) = (0, 0);
    for _ in 0..6000 {
        fleet.step(&sdf, 0.02);
        assert!(
            fleet.least_gap() >= 0.0 && !fleet.has(BoatStatus::TOUCHING | BoatStatus::STUCK),
            "{:?}",
            fleet.boats.iter().find(|boat| boat.status.bits() > 1)
        );
        bumps += fleet.boats.iter().filter(|boat| boat.status.contains(BoatStatus::BUMPING)).count();
        for index in 0..50 {
            if fleet.has_arrived(index) {
                (fleet.goals[index], arrivals) = (anywhere(), arrivals + 1);
            }
        }
    }
    assert!(arrivals > 180 && bumps < 300, "{arrivals} arrivals, and {bumps} steps with a bump");
}

#[test]
fn hulls_never_overlap_in_a_harbour_however_blind_their_boats_or_long_their_steps() {
    let basin = |at: Vec2| {
        (at.x - 150.0)
            .min((at.distance(Vec2::new(190.0, 150.0)) - 25.0).min((at.y - 150.0).abs().max(at.x - 180.0) - 7.0))
    };
    for (look_ahead, seconds, shift) in
        [(None, 0.05, 0.0), (Some(0.0), 0.05, 0.0), (Some(0.0), 3.0, 0.0), (None, 0.2, 6e4)]
    {
        let (mut sdf, mut fleet) = (Heights::new(300, 300, basin).sdf(), Fleet { look_ahead, ..Fleet::default() });
        sdf.shift_origin([-shift, 0.0, 0.0]).unwrap();
        for index in 0..80 {
            let start = Vec2::new(shift + (index % 8) as f32 * 16.0, 70.0 + (index / 8) as f32 * 16.0);
            let hull = [0.5 + (index % 3) as f32 * 0.6, (index % 4) as f32];
            fleet.add([start, Vec2::new(shift + 200.0, 150.0)], 4.0 + (index % 5) as f32, hull);
        }
        let mut least = f32::MAX;
        for step in 0..(90.0 / seconds) as usize {
            fleet.step(&sdf, seconds);
            least = least.min(fleet.least_gap());
            assert!(least >= 0.0 && !fleet.has(BoatStatus::AGROUND), "{least} in step {step} of {seconds} s");
        }
        let inside = fleet.boats.iter().filter(|boat| boat.position[0] - shift > 160.0).count();
        assert!(least < 0.2 && inside > 10, "{inside} are inside, at least {least} apart");
    }
}

#[test]
fn boats_that_start_in_one_place_part() {
    let (sdf, middle) = (open_sea(), Vec2::splat(150.0));
    for count in [2, 3, 5, 8, 20, 60] {
        for half_lengths in [[0.0, 3.0], [0.0, 0.0], [2.0, 2.0], [10.0, 10.0]] {
            let mut fleet = Fleet::default();
            (0..count).for_each(|index| fleet.add([middle; 2], 0.0, [1.5, half_lengths[index % 2]]));
            (0..200).for_each(|_| fleet.step(&sdf, 0.02));
            assert!(fleet.least_gap() >= 0.0, "{count} of {half_lengths:?}: {}", fleet.least_gap());
            let room = 5.0 * (count as f32 * (1.5 + half_lengths[1])).sqrt();
            assert!(fleet.boats.iter().all(|boat| flat(boat.position).distance(middle) < room));
        }
    }
}

#[test]
fn a_dinghy_that_starts_inside_a_ship_leaves_it_where_it_is() {
    let (sdf, middle) = (open_sea(), Vec2::splat(150.0));
    for hulls in [[[8.0, 30.0], [1.0, 1.0]], [[1.0, 1.0], [8.0, 30.0]]] {
        let mut fleet = Fleet::default();
        hulls.into_iter().for_each(|hull| fleet.add([middle; 2], 0.0, hull));
        (0..50).for_each(|_| fleet.step(&sdf, 0.02));
        let ship = fleet.boats[usize::from(hulls[1][0] > 1.0)];
        assert!(fleet.least_gap() >= 0.0 && flat(ship.position) == middle, "{:?}", fleet.boats);
    }
}

#[test]
fn a_boat_sails_round_one_at_rest_however_that_lies() {
    let (sdf, middle) = (open_sea(), Vec2::splat(150.0));
    for (hull, resting) in [([1.5, 2.0], [1.5, 2.0]), ([4.0, 16.0], [4.0, 16.0]), ([1.0, 1.0], [8.0, 40.0])] {
        for (degrees, aside) in (0..180).step_by(15).flat_map(|degrees| [(degrees, 0.0), (degrees, 2.0)]) {
            for speed in [2.0, 8.0] {
                let mut fleet = Fleet::default();
                fleet.add([-120.0, 120.0].map(|x| middle + Vec2::new(x, aside)), speed, hull);
                fleet.add([middle; 2], 0.0, resting);
                fleet.boats[1].heading = lift(Vec2::from_angle((degrees as f32).to_radians()));
                let gap = fleet.sail_until_first_arrives(&sdf, 400.0 / speed);
                assert!(gap > 0.0 && fleet.has_arrived(0), "{hull:?} at {speed} and {degrees}: {:?}", fleet.boats);
            }
        }
    }
}

#[test]
fn a_boat_overtakes_one_that_is_only_a_little_slower_and_keeps_its_speed() {
    let sdf = open_sea();
    for (speed, aside) in [(4.0, 0.0), (5.7, 0.0), (6.0, 0.5), (7.0, 2.0)] {
        let mut fleet = Fleet::default();
        fleet.add([0.0, 1e4].map(|x| Vec2::new(x, 150.0)), 8.0, [1.5, 2.0]);
        fleet.add([30.0, 1e4].map(|x| Vec2::new(x, 150.0 + aside)), speed, [1.5, 2.0]);
        for step in 0..3000 {
            fleet.step(&sdf, 0.02);
            assert!(fleet.boats[0].speed > 7.0 && fleet.least_gap() > 1.0, "{:?} in step {step}", fleet.boats);
        }
        assert!(fleet.boats[0].position[0] > fleet.boats[1].position[0] + 20.0, "{:?}", fleet.boats);
    }
}

#[test]
fn two_boats_pass_in_a_strait_that_has_room_for_their_hulls_but_not_for_their_clearance() {
    for (width, speed) in [(9.0, 0.0), (9.0, 8.0), (11.0, 8.0)] {
        let sdf = Heights::new(400, 200, |at| ((at.y - 100.0).abs() - 0.5 * width).min(100.0 - (at.x - 200.0).abs()));
        let (sdf, mut fleet) = (sdf.sdf(), Fleet::default());
        fleet.add([50.0, 350.0].map(|x| Vec2::new(x, 100.0)), 8.0, [1.5, 2.0]);
        let other = if speed > 0.0 { [350.0, 50.0].map(|x| Vec2::new(x, 100.0)) } else { [Vec2::new(200.0, 102.5); 2] };
        fleet.add(other, speed, [1.5, 2.0]);
        let gap = fleet.sail_until_first_arrives(&sdf, 45.0);
        assert!(gap >= 0.0 && fleet.has_arrived(0), "{width} wide: {:?}", fleet.boats);
    }
}

#[test]
fn boats_that_all_cross_one_point_hardly_bump_and_arrive() {
    let (sdf, middle) = (open_sea(), Vec2::splat(150.0));
    for count in [3, 8, 16, 24, 30, 40] {
        let (mut fleet, mut bumps) = (Fleet::default(), 0);
        for index in 0..count {
            let way = Vec2::from_angle(std::f32::consts::TAU * index as f32 / count as f32) * 140.0;
            fleet.add([middle + way, middle - way], 8.0, [1.5, 2.0]);
        }
        for _ in 0..4500 {
            fleet.step(&sdf, 0.02);
            bumps += fleet.boats.iter().filter(|boat| boat.status.contains(BoatStatus::BUMPING)).count();
        }
        let is_rare = 1000 * bumps < 4500 * count;
        assert!(is_rare && (0..count).all(|index| fleet.has_arrived(index)), "{bumps} bumps among {count}");
    }
}

#[test]
fn a_fleet_that_is_rolled_back_repeats_exactly_on_any_field_and_allocates_nothing() {
    let (heights, rng, mut fleet) = (Heights::islands(300, 300, 2), &mut Rng::with_seed(1), Fleet::default());
    for _ in 0..200 {
        fleet.add([(); 2].map(|()| Vec2::new(rng.f32(), rng.f32()) * 300.0), 6.0, [1.0, 2.0]);
    }
    let sdf = heights.sdf();
    (0..100).for_each(|_| fleet.step(&sdf, 0.05));
    let [first, again, elsewhere] = [&sdf, &sdf, &heights.sdf()].map(|sdf| {
        let mut copy = fleet.clone();
        (0..100).for_each(|_| copy.step(sdf, 0.05));
        copy.boats
    });
    assert!(first == again && first == elsewhere && first != fleet.boats);
    let helm = Helm::new(Column::repeat(&[1.0, 0.0, 0.0]), &fleet.radii);
    let mut frames = || (0..20).for_each(|_| sdf.steer(&mut fleet.boats, &helm, 0.05).unwrap());
    frames();
    assert_eq!(allocation_counter::measure(frames).count_total, 0);
}

#[test]
fn a_boat_ignores_the_obstacle_and_the_boat_that_it_carries_and_another_boat_does_not() {
    let (mut sdf, at) = (open_sea(), [150.0, 0.0, 150.0]);
    sdf.add_obstacles(&Bodies::spheres(&[at], &[6.0]).owners(&[7])).unwrap();
    let mut boats = [at, at, [154.0, 0.0, 150.0]].map(|at| Boat::new(at, [1.0, 0.0, 0.0]));
    sdf.steer(&mut boats, &Helm::new(&[[0.0; 3]; 3], &[1.0; 3]).owners(&[7, 7, 8]), 0.02).unwrap();
    assert!(boats[..2].iter().all(|boat| boat.position == at && boat.status.is_empty()), "{boats:?}");
    assert!(boats[2].position[0] > 156.9 && boats[2].status == BoatStatus::AGROUND, "{boats:?}");
}

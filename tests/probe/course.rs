//! The seeded obstacle course.

use std::collections::HashMap;

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{ProbeOptions, Shape, Traversal, Verdict};

use crate::{
    oracle::{Expected, NEAR_RANGE, Obstacle, RADIUS},
    stage::{Stage, assert_near, findings, probes},
};

struct Approach {
    obstacle: Obstacle,
    expected: Expected,
    stage: Stage,
    direction: Vec3,
}

/// Each obstacle stands anywhere within a kilometre, faces any way, and is met at up to 70 degrees from head-on.
fn course(seed: u64, count: usize) -> impl Iterator<Item = Approach> {
    let mut rng = Rng::with_seed(seed);
    (0..count).filter_map(move |kind| {
        let (obstacle, mut stage) = (Obstacle::random(&mut rng, kind), Stage::default());
        stage.at = (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5) * 1000.0;
        stage.turn = Quat::from_rotation_y(rng.f32() * 6.3);
        obstacle.build(&mut stage);
        let direction = Quat::from_rotation_y((rng.f32() - 0.5) * 140f32.to_radians()) * Vec3::Z;
        Some(Approach { obstacle, expected: obstacle.expected()?, stage, direction })
    })
}

impl Approach {
    /// Where the feet are when the character has `gap` to go until its capsule is level with the obstacle's front.
    fn feet(&self, gap: f32) -> Vec3 {
        let feet = Vec3::NEG_Z * RADIUS - self.direction * gap;
        feet.with_y(self.obstacle.ground(feet.z))
    }

    fn check(&self, gap: f32, found: &Traversal) {
        let (expected, context) =
            (self.expected, format!("{:?} at {gap}, {}: {found:?}", self.obstacle, self.direction));
        // The round foot of a capsule passes over the front of a low or leaning obstacle before it touches.
        let may_be_clear = gap + RADIUS / self.direction.z > NEAR_RANGE;
        let verdict = match found.verdict {
            Verdict::CLEAR if may_be_clear => return,
            _ if gap > NEAR_RANGE + 0.01 => Verdict::CLEAR,
            _ => expected.verdict,
        };
        assert_eq!(found.verdict, verdict, "{context}");
        let close = |actual: f32, wanted: f32| assert!((actual - wanted).abs() < 0.03, "not {wanted}: {context}");
        if verdict != Verdict::CLEAR {
            close(Vec3::from(found.wall_normal).distance(self.stage.turn * Vec3::NEG_Z), 0.0);
            assert!((gap - 0.01..=gap + RADIUS / self.direction.z).contains(&found.distance), "{context}");
        }
        if let Some([z, height]) = expected.ledge {
            let ledge = self.stage.local(found.ledge);
            assert!((z - 0.03..z + 0.06).contains(&ledge.z), "the ledge is at {ledge}: {context}");
            close(ledge.y, height);
            close(found.height, height);
            close(found.depth, expected.depth);
            close(found.headroom, expected.headroom);
        }
        if let Some([y, past]) = expected.landing {
            let landing = self.stage.local(found.landing);
            close(landing.y, y);
            assert!(landing.z > past, "it lands at {landing}: {context}");
        }
    }
}

#[test]
fn verdicts_on_the_course_equal_the_always_on_tiers_and_those_that_the_geometry_dictates() {
    let ([mut tiered, mut dense], mut seen) = (probes(ProbeOptions::default()), HashMap::new());
    for approach in course(6, 1600) {
        for gap in (0..24).map(|step| 0.011 * (step * step) as f32) {
            let [found, always] = [&mut tiered, &mut dense]
                .map(|probe| approach.stage.run(probe, approach.feet(gap), approach.direction));
            assert_eq!(findings(found), findings(always), "{:?} at {gap}", approach.obstacle);
            approach.check(gap, &found);
        }
        *seen.entry(approach.expected.verdict).or_insert(0) += 1;
    }
    assert!(seen.len() == 5 && seen.values().all(|&count| count >= 50), "{seen:?}");
    assert!(seen.values().sum::<i32>() > 1350, "{seen:?}");
}

#[test]
fn another_engine_that_answers_the_casts_gets_the_same_verdicts_in_ten_rounds_at_most() {
    let [mut probe, _] = probes(ProbeOptions::default());
    for approach in course(7, 400) {
        for gap in [0.0, 0.4, 2.5] {
            let (feet, direction) = (approach.feet(gap), approach.direction);
            let (found, rounds) = approach.stage.run_in_parry(&mut probe, feet, direction);
            approach.check(gap, &found);
            let own = approach.stage.run(&mut probe, feet, direction);
            assert!(own.verdict == found.verdict && rounds <= 10, "{own:?}, {found:?} in {rounds} rounds");
            assert_near(own.distance, found.distance, 0.01);
        }
    }
}

#[test]
fn the_tiers_hide_nothing_from_characters_of_any_build_among_random_clutter() {
    let (mut rng, mut obstructed) = (Rng::with_seed(8), 0);
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    for scene in 0..150 {
        let mut stage = Stage::default();
        let gradient = between(-0.6, 0.6);
        stage.ramp([-20.0, -20.0 * gradient], [20.0, 20.0 * gradient]);
        for index in 0..60 {
            let (z, size) = (between(-8.0, 8.0), between(0.1, 1.0).powi(3));
            let centre = [between(-8.0, 8.0), gradient * z + between(-0.5, 2.5), z];
            let turn = Quat::from_euler(glam::EulerRot::XYZ, between(0.0, 6.3), between(0.0, 6.3), 0.0);
            let shape = [Shape::BOX, Shape::CAPSULE, Shape::SPHERE][index % 3];
            stage.add(shape, centre, [size, between(0.01, 1.0), between(0.01, 1.0)], turn);
        }
        let options = ProbeOptions::default().radius(between(0.15, 0.45)).height(between(1.2, 2.4));
        let [mut tiered, mut dense] = probes(options.near_range(between(0.5, 3.0)).min_height(between(0.03, 0.25)));
        for _ in 0..100 {
            let (z, direction) = (between(-6.0, 6.0), Quat::from_rotation_y(between(0.0, 6.3)) * Vec3::Z);
            let feet = Vec3::new(between(-6.0, 6.0), gradient * z + between(0.0, 1.0).powi(8), z);
            let [found, always] = [&mut tiered, &mut dense].map(|probe| stage.run(probe, feet, direction));
            assert_eq!(findings(found), findings(always), "scene {scene}, at {feet} towards {direction}");
            obstructed += usize::from(found.verdict != Verdict::CLEAR);
        }
    }
    assert!((3000..12_000).contains(&obstructed), "{obstructed}");
}

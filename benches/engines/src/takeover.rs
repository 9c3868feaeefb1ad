//! The part of a physics step that stays with Unity when Hitpair has taken its trigger pairs over.
//!
//! The layer matrix is applied after the broad phase, so PhysX still moves every shape and finds the pairs of AABBs.
//! The takeover adds an overlap query, by which it finds the colliders. Unity's filter shader is not published, so
//! both ways of dropping a pair are timed. None of Unity's own work around PhysX is here, such as turning hits into
//! managed objects.

use fastrand::Rng;
use physx_sys::PxBroadPhaseType;

use crate::{
    common::scenes,
    physx::is_trigger_site,
    physx_scene::{BodyDescription, BodyKind, Filter, Geometry, PhysXScene},
    race::{time, within_rounding},
};

/// In metres a step.
const SPEED: f32 = 0.1;
const WARM_UP_FRAMES: usize = 5;
const TIMED_FRAMES: usize = 50;
const QUERY_HALF_SIZE: f32 = 1e6;
/// Sweep and prune is Unity's default, and automatic box pruning is a project setting.
const BROAD_PHASES: [(&str, PxBroadPhaseType::Enum); 2] =
    [("SAP", PxBroadPhaseType::eSAP), ("ABP", PxBroadPhaseType::eABP)];

/// Bodies that travel in straight lines.
#[derive(Clone)]
struct Level {
    /// The moving ones come first.
    bodies: Vec<BodyDescription>,
    /// Bodies without one are never given a pose, as Unity passes on only the transforms that changed.
    velocities: Vec<[f32; 3]>,
}

impl Level {
    fn lattice(velocities: Vec<[f32; 3]>) -> Self {
        let lattice = scenes::lattice();
        let describe = |(&position, &radius)| sphere(position, radius, is_trigger_site(position));
        Self { bodies: lattice.positions.iter().zip(&lattice.radii).map(describe).collect(), velocities }
    }

    fn triggers_among_solids(rng: &mut Rng) -> Self {
        let mut anywhere = || scenes::point_in(rng, [[0.0; 3], [400.0, 2.0, 400.0]]);
        let mut bodies: Vec<_> = (0..10).map(|_| sphere(anywhere(), 3.0, true)).collect();
        let velocities = (0..bodies.len()).map(|turn| turn as f32).map(|a| [a.cos() * SPEED, 0.0, a.sin() * SPEED]);
        let (velocities, geometry) = (velocities.collect(), Geometry::Cube { half_size: 0.5 });
        let solid = |_| BodyDescription { kind: BodyKind::Static, geometry, ..sphere(anywhere(), 0.0, false) };
        bodies.extend((0..20_000).map(solid));
        Self { bodies, velocities }
    }

    fn advance(&mut self) {
        for (body, velocity) in self.bodies.iter_mut().zip(&self.velocities) {
            body.position = [0, 1, 2].map(|axis| body.position[axis] + velocity[axis]);
        }
    }

    /// The overlaps of a trigger with a plain shape, by brute force.
    fn count_pairs(&self) -> usize {
        let (triggers, plain): (Vec<&BodyDescription>, Vec<_>) = self.bodies.iter().partition(|body| body.is_trigger);
        triggers.iter().map(|trigger| plain.iter().filter(|other| touches(trigger, other)).count()).sum()
    }
}

fn sphere(position: [f32; 3], radius: f32, is_trigger: bool) -> BodyDescription {
    let geometry = Geometry::Sphere { radius };
    BodyDescription {
        kind: BodyKind::Kinematic,
        position,
        geometry,
        is_trigger,
        is_queried: true,
        filter: Filter::Report,
    }
}

/// Takes each shape as a cube with a radius around it.
fn touches(a: &BodyDescription, b: &BodyDescription) -> bool {
    let [(half_a, radius_a), (half_b, radius_b)] = [a, b].map(|body| match body.geometry {
        Geometry::Sphere { radius } => (0.0, radius),
        Geometry::Cube { half_size } => (half_size, 0.0),
    });
    let gap = |axis: usize| ((a.position[axis] - b.position[axis]).abs() - half_a - half_b).max(0.0);
    (0..3).map(|axis| gap(axis).powi(2)).sum::<f32>() <= (radius_a + radius_b).powi(2)
}

#[derive(Clone, Copy)]
struct Setup {
    filter: Filter,
    /// Stock PhysX kills a pair of two triggers before the shader sees it, which flatters a suppressed checkerboard.
    /// Between plain shapes that are kinematic or static it suppresses every pair, so those are timed as well.
    has_triggers: bool,
    has_query: bool,
}

const SETUPS: [(&str, Setup); 5] = [
    ("Reported", Setup { filter: Filter::Report, has_triggers: true, has_query: false }),
    ("eKILL", Setup { filter: Filter::Kill, has_triggers: true, has_query: false }),
    ("eSUPPRESS", Setup { filter: Filter::Suppress, has_triggers: true, has_query: false }),
    ("eSUPPRESS, plain shapes", Setup { filter: Filter::Suppress, has_triggers: false, has_query: false }),
    ("eSUPPRESS and the query", Setup { filter: Filter::Suppress, has_triggers: true, has_query: true }),
];

struct Run {
    setup: Setup,
    scene: PhysXScene,
    step_times: Vec<f64>,
    query_times: Vec<f64>,
}

impl Run {
    fn new(level: &Level, broad_phase: PxBroadPhaseType::Enum, setup: Setup) -> Self {
        let mut scene = PhysXScene::new(broad_phase);
        for &body in &level.bodies {
            let is_trigger = body.is_trigger && setup.has_triggers;
            scene.add(BodyDescription { filter: setup.filter, is_trigger, ..body });
        }
        Self { setup, scene, step_times: Vec::new(), query_times: Vec::new() }
    }

    fn frame(&mut self, level: &Level) {
        time(&mut self.step_times, || {
            for (number, body) in level.bodies[..level.velocities.len()].iter().enumerate() {
                self.scene.set_position(number, body.position);
            }
            // The takeover asks just before the step, so the query first refits the BVH to the new poses.
            if self.setup.has_query {
                let found = time(&mut self.query_times, || self.scene.overlap_cube(QUERY_HALF_SIZE));
                assert_eq!(found, level.bodies.len(), "the query missed shapes");
            }
            self.scene.step();
        });
    }
}

pub fn print() {
    let (rng, sites) = (&mut Rng::with_seed(2020), scenes::lattice().positions.len());
    let own_ways = (0..sites).map(|_| scenes::direction(rng).map(|part| part * SPEED)).collect();
    let levels = [
        ("lattice, moving as one", Level::lattice(vec![[0.6 * SPEED, 0.0, 0.8 * SPEED]; sites])),
        ("lattice, each sphere going its own way", Level::lattice(own_ways)),
        ("lattice, standing still", Level::lattice(Vec::new())),
        ("10 moving triggers among 20,000 static solids", Level::triggers_among_solids(rng)),
    ];
    println!(
        "PhysX's whole step at {SPEED} a step, in ms: the mean of {TIMED_FRAMES} frames, and the worst in brackets.\n"
    );
    println!("| Scene | Broad phase | Mean pairs | {} | The query in that |", SETUPS.map(|setup| setup.0).join(" | "));
    println!("|---|---|{}", "--:|".repeat(SETUPS.len() + 2));
    for (name, level) in levels {
        for (broad_phase_name, broad_phase) in BROAD_PHASES {
            println!("| {name} | {broad_phase_name} | {} |", measure(level.clone(), broad_phase).join(" | "));
        }
    }
}

/// Returns the figures of one row.
fn measure(mut level: Level, broad_phase: PxBroadPhaseType::Enum) -> Vec<String> {
    let mut runs = SETUPS.map(|(_, setup)| Run::new(&level, broad_phase, setup));
    let mut pairs = Vec::new();
    for frame in 0..WARM_UP_FRAMES + TIMED_FRAMES {
        level.advance();
        (0..runs.len()).for_each(|turn| runs[(frame + turn) % SETUPS.len()].frame(&level));
        let expected = level.count_pairs();
        for Run { setup, scene, .. } in &runs {
            let is_right = match setup.filter {
                Filter::Report => within_rounding(&[expected, scene.overlaps]),
                Filter::Suppress | Filter::Kill => scene.overlaps == 0,
            };
            assert!(is_right, "PhysX has {} of {expected} pairs in frame {frame}", scene.overlaps);
        }
        pairs.push(expected);
    }
    let mean_pairs = pairs[WARM_UP_FRAMES..].iter().sum::<usize>() / TIMED_FRAMES;
    let queries = runs.iter().filter(|run| run.setup.has_query).map(|run| &run.query_times);
    let times = runs.iter().map(|run| &run.step_times).chain(queries);
    [mean_pairs.to_string()].into_iter().chain(times.map(|times| mean_and_worst(&times[WARM_UP_FRAMES..]))).collect()
}

fn mean_and_worst(times: &[f64]) -> String {
    let (mean, worst) = (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
    format!("{mean:.2} ({worst:.2})")
}

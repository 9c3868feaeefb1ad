//! When PhysX reports a trigger's Enter and Exit. The takeover must send its messages in the same steps.

use physx_sys::PxBroadPhaseType;

use crate::physx_scene::{BodyDescription, BodyKind, Filter, Geometry, PhysXScene, Reports, STEP_SECONDS};

const RADIUS: f32 = 0.5;
/// The visitor crosses the trigger along x. No multiple of the stride brings it near to just touching.
const START: f32 = -2.1;
const STRIDE: f32 = 0.25;
const CROSSING_STEPS: usize = 20;
/// Five times as long as a resting body takes to fall asleep.
const RESTING_STEPS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Velocity,
    KinematicTarget,
    PoseWrite,
}

/// A change to the visitor, which is the body with this number.
type Change = fn(&mut PhysXScene, usize);

pub fn print() {
    print_delays();
    print_changes();
}

/// A scene with a static trigger at the origin, and a visitor.
fn scene_with_visitor(kind: BodyKind, x: f32, is_trigger: bool) -> (PhysXScene, usize) {
    let mut scene = PhysXScene::new(PxBroadPhaseType::eSAP);
    let trigger = BodyDescription {
        kind: BodyKind::Static,
        position: [0.0; 3],
        geometry: Geometry::Sphere { radius: RADIUS },
        is_trigger: true,
        is_queried: true,
        filter: Filter::Report,
    };
    scene.add(trigger);
    let visitor = scene.add(BodyDescription { kind, position: [x, 0.0, 0.0], is_trigger, ..trigger });
    (scene, visitor)
}

fn print_delays() {
    println!("Steps from the first that ends with the body inside, or outside again, to the report:\n");
    println!("| Body | Moved by | Enter | Exit | Found from the poses before integration |\n|---|---|--:|--:|---|");
    for (name, kind, motion) in [
        ("dynamic | its velocity", BodyKind::Dynamic, Motion::Velocity),
        ("kinematic | a kinematic target", BodyKind::Kinematic, Motion::KinematicTarget),
        ("kinematic | a pose written before the step", BodyKind::Kinematic, Motion::PoseWrite),
        ("dynamic | a pose written before the step", BodyKind::Dynamic, Motion::PoseWrite),
    ] {
        let steps = cross(kind, motion);
        let [reported, ended] = [|step: &Step| step.is_reported, |step: &Step| step.ends_inside].map(|is_inside| {
            let enter = steps.iter().position(is_inside).expect("the visitor enters");
            let stay = steps[enter..].iter().position(|step| !is_inside(step)).expect("the visitor leaves");
            [enter, enter + stay].map(|step| step as isize)
        });
        let is_before = steps.iter().all(|step| step.is_reported == step.starts_inside);
        let (enter, exit) = (reported[0] - ended[0], reported[1] - ended[1]);
        println!("| {name} | {enter} | {exit} | {} |", if is_before { "yes" } else { "no" });
        assert!(is_before || motion != Motion::Velocity, "the takeover assumes that triggers precede integration");
    }
}

struct Step {
    starts_inside: bool,
    ends_inside: bool,
    /// Whether there has been an Enter and no Exit by the end of the step.
    is_reported: bool,
}

fn cross(kind: BodyKind, motion: Motion) -> Vec<Step> {
    let (mut scene, visitor) = scene_with_visitor(kind, START, false);
    let is_inside = |scene: &PhysXScene| scene.position(visitor)[0].abs() < 2.0 * RADIUS;
    let take_step = |number: usize| {
        let next = [START + STRIDE * number as f32, 0.0, 0.0];
        match motion {
            Motion::Velocity => scene.set_velocity(visitor, [STRIDE / STEP_SECONDS, 0.0, 0.0]),
            Motion::KinematicTarget => scene.set_kinematic_target(visitor, next),
            Motion::PoseWrite => scene.set_position(visitor, next),
        }
        let starts_inside = is_inside(&scene);
        scene.step();
        Step { starts_inside, ends_inside: is_inside(&scene), is_reported: scene.overlaps == 1 }
    };
    (1..=CROSSING_STEPS).map(take_step).collect()
}

fn print_changes() {
    println!(
        "\n| A dynamic body rests in a trigger, and | Reports in the next step | In the one after |\n|---|---|---|"
    );
    for (name, is_trigger) in [("has just been added", false), ("has just been added, and is a trigger too", true)] {
        print_next_steps(name, &mut scene_with_visitor(BodyKind::Dynamic, 0.0, is_trigger).0);
    }
    let leave: Change = |scene, body| scene.set_position(body, [START, 0.0, 0.0]);
    let suppress: Change = |scene, body| scene.set_filter(body, Filter::Suppress);
    let kill: Change = |scene, body| scene.set_filter(body, Filter::Kill);
    let report: Change = |scene, body| scene.set_filter(body, Filter::Report);
    let step: Change = |scene, _| _ = scene.step();
    let (detach, attach): (Change, Change) = (PhysXScene::detach_shape, PhysXScene::attach_shape);
    let reset: Change = PhysXScene::reset_filtering;
    let cases: [(&str, &[Change]); 11] = [
        ("has fallen asleep, with no report meanwhile", &[fall_asleep]),
        ("has fallen asleep, and is then moved out", &[fall_asleep, leave]),
        ("its shape is removed", &[detach]),
        ("its shape is removed and put back", &[detach, attach]),
        ("its filtering is reset", &[reset]),
        ("its filter data turns to eSUPPRESS", &[suppress]),
        ("its filter data turns to eSUPPRESS, with a reset", &[suppress, reset]),
        ("its filter data turns to eKILL", &[kill]),
        ("its filter data turns back from eSUPPRESS", &[suppress, step, report]),
        ("its filter data turns back from eKILL", &[kill, step, report]),
        ("its filter data turns back from eKILL, with a reset", &[kill, step, report, reset]),
    ];
    for (name, changes) in cases {
        let (mut scene, visitor) = scene_with_visitor(BodyKind::Dynamic, 0.0, false);
        assert_eq!(scene.step().enters, 1);
        changes.iter().for_each(|change| change(&mut scene, visitor));
        print_next_steps(name, &mut scene);
    }
}

fn fall_asleep(scene: &mut PhysXScene, body: usize) {
    (0..RESTING_STEPS).for_each(|_| assert_eq!(scene.step(), Reports::default()));
    assert!(scene.is_sleeping(body));
}

fn print_next_steps(name: &str, scene: &mut PhysXScene) {
    println!("| {name} | {} | {} |", describe(scene.step()), describe(scene.step()));
}

fn describe(Reports { enters, exits, removals }: Reports) -> String {
    let kinds = [("Exit", exits - removals), ("Exit flagged as a removed shape", removals), ("Enter", enters)];
    let names: Vec<_> = kinds.into_iter().flat_map(|(name, count)| std::iter::repeat_n(name, count)).collect();
    if names.is_empty() { "none".into() } else { names.join(" and ") }
}

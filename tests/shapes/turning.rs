//! Swung blades against dense substeps.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{Bodies, BodyFlags, BodyId, EventKind, World};

use crate::{
    common::{
        body::{Body, batch},
        screw::between,
        specimens::random_geometry,
    },
    near, world_of,
};

const TURNING: BodyFlags = BodyFlags::SWEPT.union(BodyFlags::TURNING);
const SUBSTEPS: usize = 1000;

fn swing(world: &mut World, blade: BodyId, to: Body) -> Vec<(BodyId, f32)> {
    world.update(&[blade], &Bodies::new(1).positions(&[to.position]).rotations(&[to.rotation])).unwrap();
    world.step().unwrap();
    let enters = world.events(EventKind::Enter);
    enters.iter().zip(enters.details()).map(|(event, detail)| (event.a.max(event.b), detail.time)).collect()
}

/// The blade is 2 long, and a graze within a thousandth of that may go either way.
#[test]
fn a_swung_blade_enters_what_dense_substeps_find() {
    let (rng, mut seen) = (&mut Rng::with_seed(1), [0; 2]);
    for case in 0..36 {
        let blade = [Body::capsule([0.0; 3], 0.97, 0.03), Body::cuboid([0.0; 3], [0.1, 1.0, 0.01])][case % 2];
        let (frame, arm) =
            (Quat::from_array(Body::random(rng, 1.0).rotation).normalize(), 1.0 + rng.f32() * (case % 3) as f32);
        let (angle, climb) =
            ([170.0, 60.0, rng.f32() * 170.0][rng.usize(..3)].to_radians(), rng.f32() * (case % 2) as f32);
        let pose = |share: f32| {
            let turn = frame * Quat::from_rotation_z(angle * share);
            Body {
                mask: 1,
                layers: 2,
                ..blade.at((turn * Vec3::new(0.0, arm, climb * share)).into()).turned(turn.into())
            }
        };
        let targets = (0..24).map(|_| {
            let body = if rng.u32(..3) == 0 {
                random_geometry(rng, 3.0).scaled([0.3, -0.2, 0.3])
            } else {
                Body::random(rng, 3.0)
            };
            let at = Vec3::from(pose(rng.f32() * 1.2 - 0.1).position) + Vec3::from(body.position) - 1.5;
            let flags = if rng.bool() { BodyFlags::STATIC } else { BodyFlags::empty() };
            Body {
                mask: 2,
                flags,
                radius: 0.3 * body.radius,
                half_extents: body.half_extents.map(|it| 0.3 * it),
                ..body.at(at.into())
            }
        });
        let targets: Vec<_> = targets.filter(|target| pose(0.0).contact(*target).depth < -0.002).collect();
        let mut world = world_of(&[]);
        let (id, ids) = (pose(0.0).with(TURNING).add_to(&mut world), world.add(&batch(&targets)).unwrap().to_vec());
        world.step().unwrap();
        let enters = swing(&mut world, id, pose(1.0));
        let step = ((arm + 1.0) * angle + climb) / SUBSTEPS as f32;
        for (&target, other) in targets.iter().zip(ids) {
            let (entered, mut substep, mut nearest, mut first) =
                (enters.iter().find(|enter| enter.0 == other), 0, f32::MIN, None);
            while substep <= SUBSTEPS && first.is_none() {
                let depth = pose(substep as f32 / SUBSTEPS as f32).contact(target).depth;
                (nearest, first) = (nearest.max(depth), (depth > 0.002).then_some(substep as f32 / SUBSTEPS as f32));
                substep += 1.max((-depth / step) as usize);
            }
            assert!(
                first.is_none_or(|first| entered.is_some_and(|enter| enter.1 <= first)),
                "{entered:?} {first:?} {target:?}"
            );
            if let Some(&(_, time)) = entered {
                let (contact, impact) = (pose(time).contact(target), world.impact(id, other).unwrap());
                assert!(contact.depth.abs() < 0.002 && nearest > -0.002 - step, "{contact:?} {target:?}");
                assert!(
                    [pose(time), target]
                        .iter()
                        .all(|body| body.contact(Body::sphere(impact.point, 0.002)).depth >= 0.0)
                );
            }
            seen[usize::from(entered.is_some())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 40), "{seen:?}");
}

#[test]
fn a_ball_on_a_chain_follows_its_arc_only_with_the_flag_and_not_after_a_teleport() {
    let (start, end) =
        (Body::sphere([2.0, 0.0, 0.0], 0.1), Body::sphere([0.0, 2.0, 0.0], 0.1).turned([0.0, 0.0, 1.0, 1.0]));
    let [on_arc, on_chord] = [between(&start, &end, 0.5), Body::sphere([1.0, 1.0, 0.0], 0.1)];
    for (flags, teleports, expected) in [
        (TURNING, false, Some(0)),
        (BodyFlags::SWEPT, false, Some(1)),
        (BodyFlags::TURNING, false, None),
        (TURNING, true, None),
    ] {
        let mut world = world_of(&[]);
        let [ball, targets @ ..] = [start.with(flags), on_arc, on_chord].map(|body| body.add_to(&mut world));
        if teleports {
            world.teleport(&[ball], &batch(&[end.with(flags)])).unwrap();
        }
        let entered: Vec<_> = swing(&mut world, ball, end).iter().map(|enter| enter.0).collect();
        assert_eq!(entered, Vec::from_iter(expected.map(|target: usize| targets[target])));
        if expected == Some(0) {
            assert!(near(world.impact(ball, targets[0]).unwrap().normal, [-0.671, 0.742, 0.0], 2e-3));
        }
        assert!(swing(&mut world, ball, end).is_empty() && world.events(EventKind::Stay).is_empty());
    }
}

#[test]
fn a_blade_that_turns_out_of_a_body_exits_it_and_one_that_spins_in_place_enters() {
    let mut world = world_of(&[]);
    let blade = Body::capsule([0.0; 3], 1.0, 0.05).with(TURNING);
    let [id, _, crossed] = [blade, Body::sphere([0.0, 1.0, 0.0], 0.1), Body::sphere([-0.7, 0.7, 0.0], 0.1)]
        .map(|body| body.add_to(&mut world));
    world.step().unwrap();
    let enters = swing(&mut world, id, blade.turned([0.0, 0.0, -1.0, -1.0]));
    assert!(enters.len() == 1 && enters[0].0 == crossed && (0.39..0.42).contains(&enters[0].1), "{enters:?}");
    assert_eq!([EventKind::Stay, EventKind::Exit].map(|kind| world.events(kind).len()), [0, 1]);
}

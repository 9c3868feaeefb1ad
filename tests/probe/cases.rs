//! Single situations that must come out right.

use glam::{Quat, Vec3};
use hitpair::{Bodies, Grid, ProbeOptions, ProbeScene, ProbeTier, Shape, Terrain, Verdict};

use crate::stage::{Stage, assert_near, probes};

#[test]
fn a_wire_is_found_at_any_height_and_a_thin_pole_anywhere_across_the_body() {
    for height in (11..179).map(|centimetres| centimetres as f32 / 100.0) {
        let mut stage = Stage::flat();
        stage.rail(1.0, height, 0.001);
        assert_ne!(stage.look(Vec3::ZERO).verdict, Verdict::CLEAR, "a wire at {height}");
    }
    for x in (-40..=40).map(|centimetres| centimetres as f32 / 100.0) {
        let mut stage = Stage::flat();
        stage.add(Shape::CAPSULE, [x, 0.0, 1.0], [0.001, 5.0, 0.0], Quat::IDENTITY);
        let expected = if x.abs() < 0.285 { Verdict::BLOCKED } else { Verdict::CLEAR };
        assert_eq!(stage.look(Vec3::ZERO).verdict, expected, "a pole at {x}");
    }
}

#[test]
fn a_crate_that_drops_just_ahead_is_found_in_the_next_update_even_if_it_overlaps_the_character() {
    for gap in [1.2, 0.6, 0.31, 0.3, 0.2] {
        let (mut stage, [mut probe, _]) = (Stage::flat(), probes(ProbeOptions::default()));
        assert_eq!(stage.run(&mut probe, Vec3::ZERO, Vec3::Z).tier, ProbeTier::FAR);
        stage.add(Shape::BOX, [0.0, 0.3, gap + 0.3], [0.3; 3], Quat::IDENTITY);
        let found = stage.run(&mut probe, Vec3::ZERO, Vec3::Z);
        assert_eq!(found.verdict, Verdict::VAULT, "{gap} ahead");
        assert_near(found.height, 0.6, 1e-3);
    }
}

#[test]
fn a_wall_that_the_character_leans_on_hides_nothing_ahead() {
    let mut stage = Stage::flat();
    stage.add(Shape::BOX, [0.8, 2.0, 0.0], [0.5, 2.0, 20.0], Quat::IDENTITY);
    assert_eq!(stage.look(Vec3::ZERO).verdict, Verdict::CLEAR);
    stage.rail(1.0, 1.0, 0.02);
    assert_eq!(stage.look(Vec3::ZERO).verdict, Verdict::VAULT);
}

#[test]
fn the_characters_own_bodies_and_masked_layers_are_passed_over() {
    let (mut stage, [mut probe, _]) = (Stage::flat(), probes(ProbeOptions::default()));
    let shield_and_smoke =
        Bodies::spheres(&[[0.0, 1.0, 0.6], [0.0, 1.0, 1.2]], &[0.2; 2]).owners(&[7, 0]).layers(&[1, 2]);
    stage.world.add(&shield_and_smoke).unwrap();
    let scene = ProbeScene::default().world(&stage.world);
    let mut distance = |scene| probe.run([0.0; 3], [0.0, 0.0, 1.0], &scene).unwrap().distance;
    assert_near(distance(scene), 0.12, 0.02);
    assert_near(distance(scene.owner(7)), 0.72, 0.02);
    assert_eq!(distance(scene.owner(7).mask(1)), f32::INFINITY);
}

#[test]
fn stairs_are_steps_all_the_way_up_and_clear_all_the_way_down_under_a_ceiling() {
    let (riser, tread, mut stage) = (0.18, 0.27, Stage::flat());
    for step in (0..12).map(|step| step as f32) {
        stage.slab([step * tread, 9.0], [step * riser, (step + 1.0) * riser]);
    }
    stage.ramp([0.0, 2.6], [12.0 * tread, 2.6 + 12.0 * riser]);
    let [mut probe, _] = probes(ProbeOptions::default());
    for z in (-100..260).map(|centimetres| centimetres as f32 / 100.0 + 0.005) {
        // The capsule rests on a tread, or on the edge of the next.
        let on_edge = |step: f32| (step + 1.0) * riser - 0.3 + (0.09 - (step * tread - z).max(0.0).powi(2)).sqrt();
        let feet = Vec3::new(0.0, (0..12).map(|step| on_edge(step as f32)).fold(0.0, f32::max), z);
        assert_eq!(stage.look(feet).verdict, Verdict::STEP, "up at {z}");
        assert_eq!(stage.run(&mut probe, feet, Vec3::NEG_Z).verdict, Verdict::CLEAR, "down at {z}");
    }
}

#[test]
fn a_log_is_vaulted_by_its_highest_point_and_a_boulder_is_climbed() {
    let mut stage = Stage::flat();
    stage.rail(1.3, 0.3, 0.3);
    let log = stage.look(Vec3::ZERO);
    assert!(log.verdict == Verdict::VAULT && log.landing[2] > 1.8, "{log:?}");
    assert_near(log.height, 0.6, 0.01);
    stage.add(Shape::SPHERE, [0.0, 0.0, 12.5], [1.5; 3], Quat::IDENTITY);
    assert_eq!(stage.look([0.0, 0.0, 10.0]).verdict, Verdict::CLIMB);
}

#[test]
fn a_vault_needs_room_on_the_way_and_where_it_lands() {
    let verdict = |more: &dyn Fn(&mut Stage)| {
        let mut stage = Stage::flat();
        stage.slab([1.0, 1.2], [0.0, 1.0]);
        more(&mut stage);
        stage.look(Vec3::ZERO).verdict
    };
    assert_eq!(verdict(&|stage| stage.slab([2.0, 3.0], [0.0, 3.0])), Verdict::VAULT);
    assert_eq!(verdict(&|stage| stage.slab([1.6, 3.0], [0.0, 3.0])), Verdict::BLOCKED, "a wall close behind");
    assert_eq!(verdict(&|stage| stage.slab([1.7, 3.0], [1.75, 3.0])), Verdict::BLOCKED, "a low ceiling behind");
    let slit = |stage: &mut Stage| {
        for x in [-1.2, 1.2] {
            stage.add(Shape::BOX, [x, 2.0, 1.15], [1.0, 1.0, 0.05], Quat::IDENTITY);
        }
    };
    assert_eq!(verdict(&slit), Verdict::BLOCKED, "a gap narrower than the body");
}

#[test]
fn a_ledge_that_is_too_high_from_the_ground_can_be_climbed_from_a_jump() {
    let mut stage = Stage::flat();
    stage.slab([1.0, 4.0], [0.0, 2.8]);
    let (standing, jumping) = (stage.look(Vec3::ZERO), stage.look(Vec3::Y * 0.8));
    assert_eq!((standing.verdict, jumping.verdict), (Verdict::BLOCKED, Verdict::CLIMB));
    assert_near(standing.height, 2.8, 1e-3);
    assert_near(jumping.height, 2.0, 1e-3);
}

#[test]
fn a_wall_just_past_the_top_of_a_ramp_or_across_a_crack_is_found() {
    let mut stage = Stage::default();
    stage.ramp([-4.0, -2.8], [0.0; 2]);
    stage.slab([0.0, 0.3], [-1.0, 0.0]);
    stage.slab([0.5, 9.0], [-1.0, 0.0]);
    stage.slab([1.0, 1.1], [0.0, 0.5]);
    let found = stage.look([0.0, -0.3, -0.5]);
    assert_eq!(found.verdict, Verdict::VAULT);
    assert_near(found.height, 0.5, 1e-3);
}

#[test]
fn a_terrain_and_a_world_are_probed_together() {
    // Level ground, a cliff 2 high from z = 4 to 5, and a plateau.
    let heights: Vec<f32> = (0..81).map(|at| if at / 9 < 5 { 0.0 } else { 2.0 }).collect();
    let (mut terrain, mut stage, [mut probe, _]) = (Terrain::default(), Stage::default(), probes(Default::default()));
    terrain.set_tile(0, &Grid::new(&heights, 9, 9)).unwrap();
    stage.slab([2.0, 2.1], [-1.0, 1.0]);
    let scene = ProbeScene::default().world(&stage.world).terrain(&terrain);
    let [fence, cliff] = [1.0, 3.0].map(|z| probe.run([4.3, 0.0, z], [0.0, 0.0, 1.0], &scene).unwrap());
    assert_eq!((fence.verdict, cliff.verdict), (Verdict::VAULT, Verdict::CLIMB));
    assert_near(fence.landing[1], 0.0, 1e-3);
    assert_near(Vec3::from(cliff.ledge).distance(Vec3::new(4.3, 2.0, 5.0)), 0.0, 0.05);
}

#[test]
fn a_shift_of_10_km_between_rounds_or_after_the_last_moves_the_result_and_changes_nothing_else() {
    let shift = Vec3::new(10_000.0, 0.0, -10_000.0);
    let [before, after] = [Vec3::ZERO, -shift].map(|at| {
        let mut stage = Stage::default();
        stage.at = at;
        stage.slab([-9.0, 9.0], [-1.0, 0.0]);
        stage.slab([1.0, 1.5], [0.0, 1.0]);
        stage
    });
    let [mut probe, _] = probes(ProbeOptions::default());
    let (expected, rounds) = before.run_in_parry(&mut probe, Vec3::ZERO, Vec3::Z);
    for shift_after in 0..=rounds {
        probe.begin([0.0; 3], [0.0, 0.0, 1.0]).unwrap();
        for round in 0..=rounds {
            if round == shift_after {
                probe.shift_origin(shift.into()).unwrap();
            }
            let stage = if round < shift_after { &before } else { &after };
            let hits: Vec<_> = probe.casts().iter().map(|cast| stage.cast_in_parry(cast)).collect();
            assert_eq!(probe.answer(&hits).is_ok(), round < rounds);
        }
        let found = probe.result().unwrap();
        assert_eq!(found.verdict, Verdict::VAULT);
        assert_near(after.local(found.ledge).distance(expected.ledge.into()), 0.0, 0.01);
        assert_near(after.local(found.landing).distance(expected.landing.into()), 0.0, 0.01);
        assert!(probe.trace().0.iter().all(|cast| after.local(cast.origin).length() < 9.0));
    }
}

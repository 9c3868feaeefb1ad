//! What the probe costs where there is nothing to find.

use fastnoise_lite::FastNoiseLite;
use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{Grid, ProbeOptions, ProbeScene, ProbeTier, Queries, Terrain, Verdict};

use crate::stage::{Stage, findings, probes};

const SIDE: usize = 257;

/// Hills that are about `width` across, sampled every metre.
fn hills(height: f32, width: f32) -> Terrain {
    let mut noise = FastNoiseLite::with_seed(5);
    noise.set_frequency(Some(1.0 / width));
    let heights: Vec<_> =
        (0..SIDE * SIDE).map(|at| height * noise.get_noise_2d((at % SIDE) as f32, (at / SIDE) as f32)).collect();
    let mut terrain = Terrain::default();
    terrain.set_tile(0, &Grid::new(&heights, SIDE as _, SIDE as _)).unwrap();
    terrain
}

/// Where a capsule rests at a place, and how steep the ground is there, in degrees.
fn stand(terrain: &Terrain, x: f32, z: f32) -> (Vec3, f32) {
    let (from, mut found) = ([[x, 99.0, z]], None);
    terrain.cast(&Queries::points(&from).directions(&[[0.0, -1.0, 0.0]]), |hit| found = Some(hit)).unwrap();
    let hit = found.unwrap();
    (Vec3::from(hit.point) + Vec3::Y * 0.3 * (1.0 / hit.normal[1] - 1.0), hit.normal[1].acos().to_degrees())
}

#[test]
fn on_flat_and_rolling_ground_it_makes_at_most_a_tenth_of_the_casts_of_an_always_on_near_tier() {
    let (mut rng, [mut tiered, mut dense]) = (Rng::with_seed(3), probes(ProbeOptions::default()));
    for (height, width, steepest) in
        [(0.0, 50.0, 0.0), (2.0, 60.0, 10.0), (12.0, 120.0, 30.0), (4.0, 40.0, 30.0), (1.5, 18.0, 25.0)]
    {
        let (terrain, mut casts, mut slope) = (hills(height, width), [0, 0], 0f32);
        let scene = ProbeScene::default().terrain(&terrain);
        for _ in 0..2000 {
            let (feet, degrees) = stand(&terrain, 10.0 + 236.0 * rng.f32(), 10.0 + 236.0 * rng.f32());
            let direction = Quat::from_rotation_y(rng.f32() * 6.3) * Vec3::Z;
            let found = [&mut tiered, &mut dense].map(|it| it.run(feet.into(), direction.into(), &scene).unwrap());
            assert!(found.iter().all(|found| found.verdict == Verdict::CLEAR), "at {feet}: {found:?}");
            (casts, slope) = ([0, 1].map(|probe| casts[probe] + found[probe].casts), slope.max(degrees));
        }
        println!("hills {height} by {width}, up to {slope:.0} degrees: {casts:?} casts");
        assert!(slope >= steepest && 10 * casts[0] <= casts[1], "{casts:?} casts, on slopes of up to {slope}");
    }
}

#[test]
fn on_rugged_terrain_the_tiers_hide_nothing() {
    let (mut rng, [mut tiered, mut dense]) = (Rng::with_seed(4), probes(ProbeOptions::default()));
    let (terrain, mut obstructed) = (hills(2.5, 12.0), 0);
    for _ in 0..5000 {
        let (feet, _) = stand(&terrain, 10.0 + 236.0 * rng.f32(), 10.0 + 236.0 * rng.f32());
        let (direction, scene) =
            (Quat::from_rotation_y(rng.f32() * 6.3) * Vec3::Z, ProbeScene::default().terrain(&terrain));
        let [found, always] =
            [&mut tiered, &mut dense].map(|it| it.run(feet.into(), direction.into(), &scene).unwrap());
        assert_eq!(findings(found), findings(always), "at {feet} towards {direction}");
        obstructed += usize::from(found.verdict != Verdict::CLEAR);
    }
    assert!(obstructed > 200, "{obstructed}");
}

#[test]
fn the_tiers_wake_in_turn_as_a_wall_comes_closer() {
    let mut stage = Stage::flat();
    stage.slab([0.0, 0.2], [0.0, 3.0]);
    let look = |gap: f32| {
        let found = stage.look([0.0, 0.0, -gap]);
        (found.tier, found.verdict, (found.warning * 10.0).round() / 10.0)
    };
    assert_eq!(look(8.0), (ProbeTier::FAR, Verdict::CLEAR, f32::INFINITY));
    assert_eq!(look(5.0), (ProbeTier::FAR, Verdict::CLEAR, 5.0));
    assert_eq!(look(2.5), (ProbeTier::MIDDLE, Verdict::CLEAR, 2.5));
    assert_eq!(look(1.5), (ProbeTier::NEAR, Verdict::BLOCKED, 1.5));
    assert_eq!(stage.look([0.0, 0.0, -8.0]).casts, 5);
}

#[test]
fn a_probe_allocates_nothing_after_it_is_made() {
    let mut stage = Stage::flat();
    stage.slab([0.0, 0.7], [0.0, 1.0]);
    let [mut probe, _] = probes(ProbeOptions::default());
    // The world builds its trees on the first cast.
    stage.look([0.0, 0.0, -1.0]);
    let mut verdicts = [Verdict::BLOCKED; 2];
    let look = || verdicts = [-9.0, -1.0].map(|z| stage.run(&mut probe, Vec3::Z * z, Vec3::Z).verdict);
    assert_eq!(allocation_counter::measure(look).count_total, 0);
    assert_eq!(verdicts, [Verdict::CLEAR, Verdict::VAULT]);
}

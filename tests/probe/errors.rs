//! What bad settings and bad hits get.

use fastrand::Rng;
use glam::Vec3;
use hitpair::{Probe, ProbeHit, ProbeOptions, Result, Verdict};

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_bad_setting_is_named() {
    let options = ProbeOptions::default();
    for (options, words) in [
        (options.far_range(2.0), "options.far_range is 2, but must not be below options.middle_range, which is 3"),
        (options.near_range(4.0), "below options.near_range, which is 4"),
        (options.near_range(-1.0), "options.near_range is -1"),
        (options.radius(f32::NAN), "options.radius is NaN"),
        (options.max_drop(f32::INFINITY), "options.max_drop is inf"),
        (options.step_height(1.5), "options.vault_height is 1.2"),
        (options.climb_height(1.0), "options.climb_height is 1"),
        (options.min_height(0.5), "below options.min_height"),
        (options.max_slope(90.0), "options.max_slope is 90"),
        (options.height(0.6), "options.height is 0.6"),
        (options.crouch_height(2.0), "options.crouch_height is 2"),
        (options.radius(0.01), "over 50 times options.radius"),
    ] {
        assert_says(Probe::new(options), words);
    }
}

#[test]
fn a_refused_call_leaves_the_round_waiting() {
    let mut probe = Probe::new(ProbeOptions::default()).unwrap();
    assert_says(probe.answer(&[]), "begin an update");
    assert_eq!(probe.result(), None);
    probe.begin([0.0; 3], [1.0, 0.0, 0.0]).unwrap();
    let (waiting, miss, up) = (probe.casts().to_vec(), ProbeHit::default(), [0.0, 1.0, 0.0]);
    assert_says(probe.begin([f32::NAN; 3], [1.0; 3]), "feet is [NaN");
    assert_says(probe.begin([0.0; 3], up), "direction is [0.0, 1.0, 0.0]");
    assert_says(probe.shift_origin([f32::NAN; 3]), "the new origin");
    assert_says(probe.answer(&[miss]), "hits has 1 values, but 3 casts");
    assert_says(probe.answer(&[miss, miss, ProbeHit::new(-1.0, [0.0; 3], up)]), "hits[2].distance is -1");
    assert_says(probe.answer(&[miss, miss, ProbeHit::new(1.0, [f32::NAN; 3], up)]), "hits[2].point");
    assert_says(probe.answer(&[ProbeHit::new(1.0, [0.0; 3], [0.0; 3]), miss, miss]), "hits[0].normal");
    assert_eq!((probe.casts(), probe.result()), (&waiting[..], None));
    probe.answer(&[miss; 3]).unwrap();
    probe.answer(&[miss; 2]).unwrap();
    assert_eq!(probe.result().unwrap().verdict, Verdict::CLEAR);
}

#[test]
fn hits_that_fit_no_geometry_still_end_in_a_result_without_a_nan() {
    let (mut rng, mut probe) = (Rng::with_seed(1), Probe::new(ProbeOptions::default()).unwrap());
    for update in 0..20_000 {
        let feet = [[0.0; 3], [1e7; 3], [-1e18; 3]][update % 3];
        let (misses, spread) = (rng.f32(), [0.1, 1.0, 1e17][rng.usize(0..3)]);
        probe.begin(feet, [1.0, 0.0, 0.3]).unwrap();
        for _ in 0..10 {
            let hit = |cast: &hitpair::ProbeCast| {
                let normal = Vec3::new(rng.f32() - 0.5, rng.f32() - 0.2, rng.f32() - 0.5).normalize();
                let hit = ProbeHit::new(
                    rng.f32() * spread * cast.max_distance.min(9.0),
                    cast.origin.map(|at| at.clamp(-1e18, 1e18)),
                    normal.into(),
                );
                if rng.f32() < misses { ProbeHit::default() } else { hit }
            };
            let hits: Vec<_> = probe.casts().iter().map(hit).collect();
            assert_eq!(probe.answer(&hits).is_ok(), !hits.is_empty());
        }
        let found = probe.result().unwrap();
        assert!(!format!("{found:?}").contains("NaN"), "{found:?}");
    }
}

//! The fuzzer's targets on random bytes. `HITPAIR_FUZZ_SEEDS=first..end` runs other seeds.

use std::{panic::catch_unwind, time::Instant};

#[test]
fn arbitrary_calls_keep_every_rule() {
    let range = std::env::var("HITPAIR_FUZZ_SEEDS").unwrap_or("0..3000".into());
    let (first, end) = range.split_once("..").expect("HITPAIR_FUZZ_SEEDS is first..end");
    let fails = |&seed: &u64| {
        let mut bytes = vec![0; 12_000];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        let start = Instant::now();
        let failed = catch_unwind(|| hitpair_stress::run(&bytes)).is_err();
        if failed || start.elapsed().as_secs() > 0 {
            println!("seed {seed} took {:?}", start.elapsed());
        }
        failed
    };
    let failed: Vec<u64> = (first.parse().unwrap()..end.parse().unwrap()).filter(fails).take(40).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

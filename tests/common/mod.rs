//! What the test suites share.
#![allow(dead_code, reason = "each suite uses its own part")]

pub mod body;
pub mod crowd;
pub mod data;
pub mod hash;
pub mod screw;
pub mod specimens;

use hitpair::{Options, SimdLevel};
use proptest::test_runner::{Config, RngSeed};

/// Every SIMD level on one thread, and the best on several. ThreadSanitizer is slow, and needs only one of the latter.
/// So is an emulator, which is there for the SIMD levels.
pub fn back_ends() -> Vec<Options> {
    if std::env::var_os("HITPAIR_SANITIZED").is_some_and(|sanitizer| sanitizer == "thread") {
        return vec![Options::default().threads(3)];
    }
    let levels = SimdLevel::available().map(|level| Options::default().simd(level).threads(1));
    let counts = if std::env::var_os("HITPAIR_EMULATED").is_some() { &[3][..] } else { &[2, 3, 8] };
    levels.chain(counts.iter().map(|&threads| Options::default().threads(threads))).collect()
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` or `PROPTEST_CASES` asks for others.
pub fn seeded(cases: u32) -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    let unset = |name| std::env::var_os(name).is_none();
    Config {
        cases: if unset("PROPTEST_CASES") { cases } else { config.cases },
        rng_seed: if unset("PROPTEST_RNG_SEED") { RngSeed::Fixed(2020) } else { config.rng_seed },
        max_shrink_iters: 64,
        ..config
    }
}

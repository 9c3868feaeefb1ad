//! One solid gives the same contacts, pushes and casts in every form that it can be built in.
//!
//! Each test tries 100 bodies at each site. `PROPTEST_CASES` can ask for more.

mod concave;
mod convex;
mod heights;
mod sites;

use fastrand::Rng;

/// For each case, whether it lies on round numbers, as every other one does.
fn cases() -> impl Iterator<Item = bool> {
    (0..crate::common::seeded(100).cases.max(100)).map(|case| case % 2 == 0)
}

/// A value from `low` to `high`. A round-numbered one is a multiple of a quarter, and most often of a half.
fn between(rng: &mut Rng, low: f32, high: f32, is_round_numbered: bool) -> f32 {
    let (value, step) = (low + (high - low) * rng.f32(), [1.0, 0.5, 0.25][rng.usize(..3)]);
    if is_round_numbered { ((value / step).round() * step).clamp(low, high) } else { value }
}

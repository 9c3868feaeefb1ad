//! Sequences of calls to the C ABI that any bytes describe. The buffers are valid, and the values are anything.
#![allow(unsafe_code, missing_docs, reason = "it calls the C ABI, and only its own tests use it")]

mod bodies;
mod budget;
mod bushes;
pub mod calls;
mod finder;
mod geometries;
mod grids;
mod input;
mod levels;
mod probe;
mod sdf;
mod terrain;
mod world;

use input::Input;

/// The first byte chooses one of these. The first two take geometries.
pub const TARGETS: [fn(&mut Input); 8] =
    [finder::run, world::run, sdf::run, terrain::run, budget::run, probe::run, bushes::run, levels::run];

/// Panics if a call breaks a rule.
pub fn run(bytes: &[u8]) {
    if let [target, rest @ ..] = bytes {
        let (mut input, target) = (Input::new(rest), usize::from(*target) % TARGETS.len());
        if target < 2 && input.any() {
            input.geometries = (0..4).filter_map(|_| geometries::make(&mut input)).collect();
        }
        TARGETS[target](&mut input);
    }
}

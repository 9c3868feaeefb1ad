//! The entry point for libFuzzer, which `cargo xtask fuzz` builds.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hitpair_stress::run(bytes));

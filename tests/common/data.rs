//! Real terrain and levels, from the folder that `HITPAIR_TEST_DATA` names. The tests that need them are marked as
//! ignored, and `cargo xtask test` includes them if the variable is set.

use std::path::Path;

pub fn read(name: &str) -> Vec<u8> {
    let folder = std::env::var_os("HITPAIR_TEST_DATA").expect("HITPAIR_TEST_DATA names the folder of real terrain");
    let path = Path::new(&folder).join(name);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

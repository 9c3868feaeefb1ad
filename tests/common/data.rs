//! Real terrain, from the folder that `HITPAIR_TEST_DATA` names.

use std::{io::Write, path::Path};

/// The file's bytes. Without the variable it says that the test was skipped, and gives `None`.
pub fn read(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("HITPAIR_TEST_DATA") else {
        // Not `eprintln!`, whose output the test runner hides.
        writeln!(std::io::stderr(), "skipped: HITPAIR_TEST_DATA does not name a folder with {name}").ok();
        return None;
    };
    let path = Path::new(&folder).join(name);
    Some(std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

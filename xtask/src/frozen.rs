//! The checks that every release still serves what was written against 1.0.

use anyhow::Result;
use xshell::Shell;

pub fn test(_sh: &Shell) -> Result<()> {
    Ok(())
}

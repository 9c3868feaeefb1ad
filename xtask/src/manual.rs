//! Compiling the code samples of the README and the docs.

use anyhow::Result;
use xshell::Shell;

pub fn test(_sh: &Shell) -> Result<()> {
    Ok(())
}

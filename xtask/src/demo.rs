//! The programs that show Hitpair at work.

use anyhow::Result;
use xshell::Shell;

use crate::csharp::Stage;

pub fn run(sh: &Shell) -> Result<()> {
    let stage = Stage::new(sh, "demo/csharp", false)?;
    let program = stage.compile("Demo.exe", &["examples/csharp"], &[])?;
    Ok(stage.dotnet.run(&program)?.run()?)
}

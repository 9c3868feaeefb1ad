//! The comparison with the rivals.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    csharp::{self, Stage},
    project,
};

/// The rivals are built for this very CPU. Hitpair is loaded as users get it: the default build, for any CPU.
pub fn run(sh: &Shell, rows: &[String]) -> Result<()> {
    let (plugin, target) = (project::build_plugin(sh)?, project::target().join("native"));
    cmd!(sh, "cargo bench --bench table --target-dir {target} -- {rows...}")
        .env("RUSTFLAGS", "-C target-cpu=native")
        .env("HITPAIR_LIBRARY", plugin)
        .run()?;
    if rows.is_empty() || rows.iter().any(|row| "triggers".contains(row)) {
        let stage = Stage::new(sh, "bench/csharp", false)?;
        stage.dotnet.run(&csharp::bench_program(&stage, &stage.components()?)?)?.run()?;
    }
    Ok(())
}

//! The comparison with the rivals.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    csharp::{self, Stage},
    project,
};

/// The rivals are built for this very CPU. Hitpair is loaded as users get it: the default build, for any CPU.
pub fn run(sh: &Shell, rows: &[String], engines: bool) -> Result<()> {
    let (plugin, target) = (project::build_plugin(sh)?, project::target().join("native"));
    let settings = [("RUSTFLAGS", "-C target-cpu=native".into()), ("HITPAIR_LIBRARY", plugin)];
    if engines {
        let target = target.with_file_name("engines");
        let run = cmd!(
            sh,
            "cargo run --release --manifest-path benches/engines/Cargo.toml --target-dir {target} -- {rows...}"
        );
        // PhysX's build otherwise insists on clang.
        let compiler = (cfg!(target_os = "linux") && sh.var_os("CXX").is_none()).then_some(("CXX", "g++"));
        return Ok(run.envs(settings).envs(compiler).run()?);
    }
    cmd!(sh, "cargo bench -p hitpair-benches --bench table --target-dir {target} -- {rows...}").envs(settings).run()?;
    if rows.is_empty() || rows.iter().any(|row| "triggers".contains(row)) {
        let stage = Stage::new(sh, "bench/csharp", false)?;
        stage.dotnet.run(&csharp::bench_program(&stage, &stage.components()?)?)?.run()?;
    }
    Ok(())
}

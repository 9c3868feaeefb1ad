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
    // The rivals take minutes to compile, and the table of components needs none of them.
    let is_of_components = |row: &String| ["components", "triggers"].iter().any(|table| row.starts_with(table));
    if rows.is_empty() || !rows.iter().all(is_of_components) {
        let table = cmd!(sh, "cargo bench -p hitpair-benches --bench table --target-dir {target} -- {rows...}");
        table.envs(settings).run()?;
    }
    if rows.is_empty() || rows.iter().any(is_of_components) {
        let stage = Stage::new(sh, "bench/csharp", false)?;
        stage.dotnet.run(&csharp::bench_program(&stage, &stage.components()?)?)?.args(rows).run()?;
    }
    Ok(())
}

//! The comparison with the rivals.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    csharp::{self, Stage},
    project,
};

/// Release 1.0.0.
const RELEASE: &str = "372eed6";

/// The rivals are built for this very CPU. Hitpair is loaded as users get it: as the package ships it, for any CPU.
pub fn run(sh: &Shell, rows: &[String], engines: bool) -> Result<()> {
    let (plugin, target) = (project::build_shipped_plugin(sh)?, project::target().join("native"));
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
        let wants_release = rows.iter().any(|row| row.starts_with("release"));
        let baseline = wants_release.then(|| build_release(sh)).transpose()?;
        table.envs(settings).envs(baseline.map(|library| ("HITPAIR_BASELINE", library))).run()?;
    }
    if rows.is_empty() || rows.iter().any(is_of_components) {
        let stage = Stage::shipped(sh, "bench/csharp")?;
        stage.dotnet.run(&csharp::bench_program(&stage, &stage.components()?)?)?.args(rows).run()?;
    }
    Ok(())
}

/// Builds the last release from the repository's history, and returns its library.
fn build_release(sh: &Shell) -> Result<PathBuf> {
    let folder = project::target().join(format!("release-{RELEASE}"));
    if !folder.exists() {
        cmd!(sh, "git clone --quiet --no-checkout . {folder}").run()?;
    }
    let _inside = sh.push_dir(&folder);
    cmd!(sh, "git checkout --quiet --detach {RELEASE}").run()?;
    cmd!(sh, "cargo build --release -p hitpair --lib --target-dir target").run()?;
    Ok(project::plugin_in(&folder.join("target/release")))
}

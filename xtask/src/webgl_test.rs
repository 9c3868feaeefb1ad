//! Links the WebGL library with an old Emscripten, as Unity does, and runs the C tests on it in Node.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::{
    c, cross, frozen,
    platforms::{Outcome, Platform, inspect},
    project, tools,
};

/// Debian 12 and Ubuntu 24.04 both have Emscripten 3.1.6, which is older than that of Unity 2022.2.
pub fn run(sh: &Shell) -> Result<()> {
    tools::debian(sh, &["emscripten"])?;
    cross::install(sh)?;
    let Outcome::Built(library, _) = Platform::Webgl.build(sh)? else { bail!("no Rust can build for WebGL") };
    inspect::check(sh, Platform::Webgl, &library)?;
    let (program, strict) = (project::fresh_folder(sh, "webgl")?.join("program.js"), c::STRICT);
    let build = |source: &str| {
        // Unity's builds optimise the linked module, which is where unknown features are refused. It takes long, so
        // only the program that calls every function is optimised.
        let level = if source == c::PROGRAMS[0] { "-O2" } else { "-O0" };
        let settings = ["-sALLOW_MEMORY_GROWTH", "-sMAXIMUM_MEMORY=4GB", "-sNODERAWFS", "-sEXIT_RUNTIME"];
        cmd!(sh, "/usr/bin/emcc -std=c99 {strict...} {level} {settings...} -Iinclude {source} {library} -o {program}")
            // A Node that is not Debian's own does not look for Debian's modules.
            .env("NODE_PATH", "/usr/share/nodejs")
            .run()?;
        // Where `fetch` exists, this Emscripten's loader would try it on a file's path.
        Ok(cmd!(sh, "node --eval 'globalThis.fetch = undefined; require(process.argv[1])' {program}"))
    };
    frozen::run_c(sh, build)?;
    c::PROGRAMS.into_iter().try_for_each(|source| Ok(build(source)?.run()?))
}

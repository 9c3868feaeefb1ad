//! The C tests and example, compiled against the header and run against the plugin.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell};

use crate::project::{self, HOST};

/// The programs, each of which exits with 0 if all is well.
pub const PROGRAMS: [&str; 2] = ["tests/c/abi.c", "examples/pairs.c"];
pub const STRICT: [&str; 6] = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"];

/// The names of the functions that the header declares.
pub fn functions(sh: &Shell) -> Result<BTreeSet<String>> {
    let header = sh.read_file("include/hitpair.h")?;
    // A declaration starts in the first column, with its return type. Comments and further parameters do not.
    let declarations = header.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names = declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    let names = BTreeSet::from_iter(names.map(String::from));
    ensure!(!names.is_empty(), "the header declares no function");
    Ok(names)
}

/// The host's compiler, with warnings as errors, and whether it is Microsoft's.
fn compiler(sh: &Shell, cpp: bool) -> Result<(Cmd<'_>, bool)> {
    let tool =
        cc::Build::new().cargo_metadata(false).host(HOST).target(HOST).opt_level(1).cpp(cpp).try_get_compiler()?;
    let command = sh.cmd(tool.path()).envs(tool.get_envs()).arg("-Iinclude");
    Ok(match (tool.is_like_msvc(), cpp) {
        (true, _) => (command.args(["-nologo", "-W4", "-WX", if cpp { "-TP" } else { "-TC" }]), true),
        (false, true) => (command.args(STRICT).args(["-std=c++11", "-xc++"]), false),
        (false, false) => (command.args(STRICT).arg("-std=c99"), false),
    })
}

pub fn test(sh: &Shell) -> Result<()> {
    let (plugin, folder) = (project::build_plugin(sh)?, project::fresh_folder(sh, "c")?);
    for (source, cpp) in PROGRAMS.map(|source| (source, false)).into_iter().chain([("examples/pairs.c", true)]) {
        program(sh, &plugin, &folder, source, cpp, &[])?.run()?;
    }
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let unload = folder.join("unload");
        compiler(sh, false)?.0.args(["tests/c/unload.c", "-pthread", "-ldl", "-o"]).arg(&unload).run()?;
        sh.cmd(unload).arg(plugin).run()?;
    }
    Ok(())
}

/// Compiles a program into `folder`, with `libraries` and the plugin, and returns the command that runs it.
pub fn program<'a>(
    sh: &'a Shell,
    plugin: &Path,
    folder: &Path,
    source: &str,
    cpp: bool,
    libraries: &[&str],
) -> Result<Cmd<'a>> {
    sh.copy_file(plugin, folder)?;
    let program = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
    let (compile, microsoft) = compiler(sh, cpp)?;
    let (out, dir) = (program.display(), folder.display());
    let link = match microsoft {
        true => vec![format!("-Fe{out}"), format!("-Fo{out}.obj"), "-link".into(), format!("{}.lib", plugin.display())],
        false => vec![format!("-o{out}"), format!("-L{dir}"), "-lhitpair".into(), format!("-Wl,-rpath,{dir}")],
    };
    compile.arg(source).args(link).args(libraries).run()?;
    Ok(sh.cmd(program).env_remove("LD_LIBRARY_PATH"))
}

pub fn shared_library(sh: &Shell, source: &str, output: &Path) -> Result<()> {
    let (compile, microsoft) = compiler(sh, false)?;
    let out = output.display();
    let options = match microsoft {
        true => ["-LD".into(), format!("-Fo{out}.obj"), format!("-Fe{out}")],
        false => ["-shared".into(), "-fPIC".into(), format!("-o{out}")],
    };
    Ok(compile.arg(source).args(options).run()?)
}

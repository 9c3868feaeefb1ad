//! The C# assemblies, and their tests.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::{
    c,
    dotnet::{Assembly, Dotnet},
    project::{self, sources},
};

/// A folder that holds the plugin and the C# core, in which programs are compiled and run.
pub struct Stage<'a> {
    pub dotnet: Dotnet<'a>,
    pub folder: PathBuf,
    pub core: PathBuf,
    lint: bool,
}

impl<'a> Stage<'a> {
    pub fn new(sh: &'a Shell, name: &str, lint: bool) -> Result<Self> {
        Self::with(sh, name, lint, &project::root().join("unity"), &project::build_plugin(sh)?)
    }

    /// Takes the core from any copy of the package.
    pub fn with(sh: &'a Shell, name: &str, lint: bool, package: &Path, plugin: &Path) -> Result<Self> {
        let (dotnet, folder) = (Dotnet::find(sh)?, project::fresh_folder(sh, name)?);
        sh.copy_file(plugin, &folder)?;
        let sources = sources(&["Runtime/Core", "Runtime/Native"].map(|part| package.join(part)), "cs")?;
        let core =
            dotnet.compile(&folder, &Assembly { name: "Hitpair.Core.dll", sources, lint, ..Default::default() })?;
        Ok(Self { dotnet, folder, core, lint })
    }

    /// Compiles the sources below `folders` against the core and `references`.
    pub fn compile(&self, name: &str, folders: &[impl AsRef<Path>], references: &[&PathBuf]) -> Result<PathBuf> {
        let references = references.iter().copied().chain([&self.core]).cloned().collect();
        let assembly = Assembly { name, sources: sources(folders, "cs")?, references, lint: self.lint, defines: &[] };
        self.dotnet.compile(&self.folder, &assembly)
    }
}

pub fn check_format(sh: &Shell) -> Result<()> {
    Dotnet::find(sh)?.check_format(&["unity/", "tests/", "examples/"])
}

pub fn test(sh: &Shell) -> Result<()> {
    let stage = Stage::new(sh, "csharp", true)?;
    let tests = stage.compile("Tests.exe", &["tests/csharp"], &[])?;
    stage.dotnet.run(&tests)?.run()?;
    let demo = stage.compile("Demo.exe", &["examples/csharp"], &[])?;
    stage.dotnet.run(&demo)?.arg("--quick").run()?;
    test_bad_libraries(sh, &stage, &demo)
}

/// Runs a program without the plugin, and with one that is too old, and reads what it is told.
fn test_bad_libraries(sh: &Shell, stage: &Stage, program: &Path) -> Result<()> {
    let folder = project::fresh_folder(sh, "csharp-bad-library")?;
    sh.copy_file(&stage.core, &folder)?;
    sh.copy_file(program, folder.join("Program.exe"))?;
    let expect = |advice: &str| {
        // `cargo run` puts its own build folders, which may hold the plugin, on the search path.
        let run = stage.dotnet.run(&folder.join("Program.exe"))?.env_remove("LD_LIBRARY_PATH");
        let said = run.env_remove("DYLD_FALLBACK_LIBRARY_PATH").ignore_status().read_stderr()?;
        ensure!(said.contains("HitpairException") && said.contains(advice), "expected \"{advice}\", but got: {said}");
        Ok(())
    };
    expect("could not be loaded")?;
    c::shared_library(sh, "tests/c/old_library.c", &folder.join(format!("{DLL_PREFIX}hitpair{DLL_SUFFIX}")))?;
    expect("restart the editor")
}

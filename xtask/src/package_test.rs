//! Builds the desktop platforms that Linux can run, and uses the package as it is delivered.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    c, cross,
    csharp::Stage,
    frozen, meta,
    package::{self, Build, DROP_IN, NAME},
    platforms::Platform::{Linux, Windows},
    project::{self, files},
    shaders, tools,
};

pub fn run(sh: &Shell) -> Result<()> {
    tools::debian(sh, &["gcc-mingw-w64-x86-64-win32", "wine", "wine64", "binutils"])?;
    cross::install(sh)?;
    cross::install_zigbuild(sh)?;
    let folder = package::assemble(sh, &Build { only: vec![Windows, Linux], prebuilt: None })?;
    let notices = sh.read_file(folder.join("Third Party Notices.md"))?;
    ensure!(notices.contains("## rayon v") && !notices.contains("## proptest"), "the notices list the wrong crates");
    check_glibc(sh, &folder.join(Linux.asset()))?;
    test_on_linux(sh, &folder.join(Linux.asset()))?;
    test_under_wine(sh, &folder.join(Windows.asset()))?;

    let [tarball, zipped] = package::write_archives(&folder)?;
    let outside = sh.create_temp_dir()?;
    let outside = outside.path();
    cmd!(sh, "tar -xzf {tarball} -C {outside}").run()?;
    run_lattice(sh, &outside.join("package"))?;
    zip::ZipArchive::new(std::fs::File::open(zipped)?)?.extract(outside.join("dropped-in/Assets/Plugins"))?;
    run_lattice(sh, &outside.join("dropped-in").join(DROP_IN))?;
    shaders::compile_samples(sh, &outside.join("dropped-in"), DROP_IN)?;
    test_upm_branch(sh, &folder, outside)?;
    test_install(sh, &folder, &outside.join("game"))
}

fn run_lattice(sh: &Shell, package: &Path) -> Result<()> {
    meta::check(sh, package)?;
    let stage = Stage::with(sh, "package-test", false, package, &package.join(Linux.asset()))?;
    let demo = stage.compile("Demo.exe", &["examples/csharp"], &[])?;
    Ok(stage.dotnet.run(&demo)?.arg("--quick").env_remove("LD_LIBRARY_PATH").run()?)
}

fn check_glibc(sh: &Shell, library: &Path) -> Result<()> {
    let versions = cmd!(sh, "readelf --version-info {library}").read()?;
    let minors = versions
        .split("GLIBC_2.")
        .skip(1)
        .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok());
    let newest = minors.max().context("the Linux library names no glibc version")?;
    ensure!(newest <= 17, "the Linux library needs glibc 2.{newest}");
    Ok(())
}

fn test_on_linux(sh: &Shell, library: &Path) -> Result<()> {
    let folder = project::fresh_folder(sh, "package-test-c")?;
    frozen::check_exports(sh, library)?;
    frozen::run_c(sh, |source| c::program(sh, library, &folder, source, false, &[]))
}

fn test_under_wine(sh: &Shell, library: &Path) -> Result<()> {
    let (folder, strict) = (project::fresh_folder(sh, "wine")?, c::STRICT);
    sh.copy_file(library, &folder)?;
    let gcc = || cmd!(sh, "x86_64-w64-mingw32-gcc -std=c99 {strict...} -Iinclude");
    gcc()
        .args(["-shared", "tests/c/wine_random.c", "-ladvapi32", "-o"])
        .arg(folder.join("bcryptprimitives.dll"))
        .run()?;
    let build = |source: &str| {
        let program = folder.join("program.exe");
        gcc().arg(source).arg(library).arg("-o").arg(&program).run()?;
        Ok(cmd!(sh, "wine {program}").env("WINEPREFIX", tools::folder("wine")).env("WINEDEBUG", "-all"))
    };
    frozen::run_c(sh, build)?;
    c::PROGRAMS.into_iter().try_for_each(|source| Ok(build(source)?.run()?))
}

fn test_upm_branch(sh: &Shell, package: &Path, outside: &Path) -> Result<()> {
    let (repository, clone) = (outside.join("repository"), outside.join("clone"));
    cmd!(sh, "git init -q -b main {repository}").run()?;
    cmd!(sh, "git -C {repository} config user.name Hitpair").run()?;
    cmd!(sh, "git -C {repository} config user.email hitpair@example.com").run()?;
    package::commit_to_upm(sh, package, &repository)?;
    package::commit_to_upm(sh, package, &repository)?;
    cmd!(sh, "git clone -q -b upm file://{repository} {clone}").run()?;
    ensure!(cmd!(sh, "git -C {clone} rev-list --count HEAD").read()? == "2", "the branch upm lost its history");
    sh.remove_path(clone.join(".git"))?;
    ensure!(files(&clone)?.len() == files(package)?.len(), "the branch upm does not have every file");
    run_lattice(sh, &clone)
}

fn test_install(sh: &Shell, package: &Path, game: &Path) -> Result<()> {
    sh.create_dir(game.join("Assets"))?;
    ensure!(package::check_project(sh, game).is_err(), "a folder without ProjectSettings passed for a project");
    sh.create_dir(game.join("ProjectSettings"))?;
    package::check_project(sh, game)?;
    let installed = game.join("Packages").join(NAME);
    sh.write_file(installed.join("Edited.cs"), "")?;
    package::place(sh, package, game)?;
    ensure!(game.join("Library/Hitpair/replaced-1/Edited.cs").exists(), "the old package was not kept");
    shaders::compile_samples(sh, game, &format!("Packages/{NAME}"))?;
    run_lattice(sh, &installed)
}

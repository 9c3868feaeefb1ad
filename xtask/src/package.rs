//! The Unity package: as a folder, a tarball, a zip and a git branch, and installed in a project.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{
    meta::{self, asset_name},
    notices,
    platforms::{Outcome, Platform, inspect},
    project::{self, files, root},
};

pub const NAME: &str = "com.hitpair.core";
/// Where the zip belongs in a project.
pub const DROP_IN: &str = "Assets/Plugins/Hitpair";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args, Default)]
pub struct Build {
    /// Builds only these platforms, and fails if one of them cannot be built
    #[arg(long, value_delimiter = ',')]
    pub only: Vec<Platform>,
    /// Takes the libraries that this folder has, laid out as in Runtime/Plugins, instead of building them
    #[arg(long)]
    pub prebuilt: Option<PathBuf>,
}

pub fn run(sh: &Shell, build: &Build, upm_branch: bool) -> Result<()> {
    let package = assemble(sh, build)?;
    for archive in write_archives(&package)? {
        println!("Wrote {}", archive.display());
    }
    if upm_branch {
        commit_to_upm(sh, &package, &root())?;
        println!("Committed the package to the branch upm. Publish it with `git push origin upm`.");
    }
    Ok(())
}

/// Builds the libraries, lays the package out in `target/dist/package`, and says what it has.
pub fn assemble(sh: &Shell, build: &Build) -> Result<PathBuf> {
    let manifest = sh.read_file("unity/package.json")?;
    ensure!(manifest.contains(&format!(r#""version": "{VERSION}""#)), "unity/package.json is not at version {VERSION}");
    let prebuilt = build.prebuilt.as_ref().map(std::path::absolute).transpose()?;
    ensure!(prebuilt.as_ref().is_none_or(|folder| folder.is_dir()), "--prebuilt does not name a folder");
    let package = project::fresh_folder(sh, "dist/package")?;
    copy_tree(sh, &root().join("unity"), &package)?;
    copy_tree(sh, &root().join("docs"), &package.join("Documentation~"))?;
    sh.copy_file("LICENSE", package.join("LICENSE.md"))?;
    sh.copy_file("CHANGELOG.md", &package)?;
    sh.write_file(package.join("Third Party Notices.md"), notices::write(sh)?)?;

    let mut report = Vec::new();
    for &platform in if build.only.is_empty() { Platform::value_variants() } else { &build.only } {
        let given =
            prebuilt.as_ref().map(|folder| folder.join(platform.asset().trim_start_matches("Runtime/Plugins/")));
        let name = platform.name();
        match given
            .filter(|library| library.exists())
            .map_or_else(|| platform.build(sh), |library| Ok(Outcome::Built(library, None)))?
        {
            Outcome::Built(library, limit) => {
                add_library(sh, &package, platform, &library)?;
                report.push(format!(
                    "{name:15} included{}",
                    limit.map_or(String::new(), |limit| format!(", but {limit}"))
                ));
            }
            Outcome::Skipped(advice) => {
                ensure!(build.only.is_empty(), "{name} cannot be built: {advice}");
                report.push(format!("{name:15} skipped: {advice}"));
            }
        }
    }
    meta::write_missing(sh, &package)?;
    meta::check(sh, &package)?;
    println!("\n{}\n", report.join("\n"));
    Ok(package)
}

fn add_library(sh: &Shell, package: &Path, platform: Platform, library: &Path) -> Result<()> {
    let settings = platform.settings(&inspect::check(sh, platform, library)?);
    let add = |asset: &str, bytes: &[u8]| {
        sh.write_file(package.join(asset).with_added_extension("meta"), meta::for_plugin(asset, &settings))?;
        sh.write_file(package.join(asset), bytes)
    };
    add(platform.asset(), &fs::read(library)?)?;
    if platform == Platform::Ios {
        add("Runtime/Plugins/iOS/PrivacyInfo.xcprivacy", include_bytes!("../PrivacyInfo.xcprivacy"))?;
    }
    Ok(())
}

pub fn copy_tree(sh: &Shell, from: &Path, to: &Path) -> Result<()> {
    files(from)?.iter().try_for_each(|file| Ok(sh.write_file(to.join(file.strip_prefix(from)?), fs::read(file)?)?))
}

/// Writes the tarball for the package manager and the zip for `Assets/Plugins`, beside the package's folder.
pub fn write_archives(package: &Path) -> Result<[PathBuf; 2]> {
    let [tarball, zipped] =
        ["tgz", "zip"].map(|extension| package.with_file_name(format!("{NAME}-{VERSION}.{extension}")));
    let mut tar =
        tar::Builder::new(flate2::write::GzEncoder::new(File::create(&tarball)?, flate2::Compression::default()));
    let mut zip = zip::ZipWriter::new(File::create(&zipped)?);
    tar.mode(tar::HeaderMode::Deterministic);
    for file in files(package)? {
        let name = asset_name(package, &file)?;
        tar.append_path_with_name(&file, format!("package/{name}"))?;
        // Under Assets a manifest means nothing, and the tests would join the project's own.
        if !name.starts_with("package.json") && !name.starts_with("Tests") {
            zip.start_file(format!("Hitpair/{name}"), zip::write::SimpleFileOptions::default())?;
            zip.write_all(&if name.ends_with(".shader") {
                // A shader can name an include in another folder only by its path in the project.
                fs::read_to_string(file)?.replace(&format!("Packages/{NAME}"), DROP_IN).into_bytes()
            } else {
                fs::read(file)?
            })?;
        }
    }
    tar.into_inner()?.finish()?;
    zip.finish()?;
    Ok([tarball, zipped])
}

/// Makes the package the root of a new commit on `upm`, without touching the work tree or its index.
pub fn commit_to_upm(sh: &Shell, package: &Path, repository: &Path) -> Result<()> {
    let git_folder = cmd!(sh, "git -C {repository} rev-parse --absolute-git-dir").read()?;
    let checked_out = cmd!(sh, "git -C {repository} branch --show-current").read()?;
    ensure!(checked_out != "upm", "the branch upm is checked out; switch to another first");
    let index = project::fresh_folder(sh, "dist/upm")?.join("index");
    let git = || {
        cmd!(sh, "git -C {package} --git-dir {git_folder} --work-tree . -c core.autocrlf=false")
            .env("GIT_INDEX_FILE", &index)
    };
    git().args(["add", "--all", "--force"]).quiet().run()?;
    let tree = git().arg("write-tree").read()?;
    let parent = git().args(["rev-parse", "--verify", "--quiet", "refs/heads/upm"]).read().ok();
    let parent = parent.iter().flat_map(|parent| ["-p", parent]);
    let commit = git().args(["commit-tree", &tree, "-m", &format!("Hitpair {VERSION}")]).args(parent).read()?;
    Ok(git().args(["update-ref", "refs/heads/upm", &commit]).quiet().run()?)
}

pub fn install(sh: &Shell, project: &Path, build: &Build) -> Result<()> {
    check_project(sh, project)?;
    place(sh, &assemble(sh, build)?, project)
}

pub fn check_project(sh: &Shell, project: &Path) -> Result<()> {
    for folder in ["Assets", "ProjectSettings"] {
        ensure!(
            project.join(folder).is_dir(),
            "{} is not a Unity project: it has no {folder} folder",
            project.display()
        );
    }
    let dropped_in = project.join(DROP_IN);
    ensure!(
        !sh.path_exists(&dropped_in),
        "{} holds Hitpair from the zip; remove it first, or there would be two",
        dropped_in.display()
    );
    Ok(())
}

/// Embeds the package in a project. One that is there already is moved aside, not deleted, in case it was edited.
pub fn place(sh: &Shell, package: &Path, project: &Path) -> Result<()> {
    let (incoming, installed) =
        (project.join("Library/Hitpair/incoming"), sh.create_dir(project.join("Packages"))?.join(NAME));
    sh.remove_path(&incoming)?;
    copy_tree(sh, package, &incoming)?;
    if installed.exists() {
        let mut names = (1..).map(|number| incoming.with_file_name(format!("replaced-{number}")));
        let aside = names.find(|path| !path.exists()).expect("the numbers do not end");
        fs::rename(&installed, &aside).context("cannot replace the installed package; close the Unity editor first")?;
        println!(
            "The old package is now in {}. If the editor is open, restart it to load the new library.",
            aside.display()
        );
    }
    fs::rename(&incoming, &installed)?;
    println!("Installed {NAME} {VERSION} in {}", installed.display());
    Ok(())
}

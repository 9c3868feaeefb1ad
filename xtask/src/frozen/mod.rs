//! The checks that every build still serves what was written against a release. See docs/compatibility.md.

mod header;
mod list;
mod package;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::CommandFactory;
use xshell::{Cmd, Shell, cmd};

pub use self::header::Header;
use self::list::List;
use crate::{
    c,
    csharp::Stage,
    dotnet::{Assembly, Dotnet},
    meta,
    project::{self, files, root},
};

const FOLDER: &str = "tests/frozen";
/// Each client is given this path.
const STORED_FIELD: &str = "tests/frozen/1.0/island.rgba";

/// The lists that need no build.
pub fn source_lists(sh: &Shell) -> Result<Vec<List>> {
    let header = Header::read(sh)?;
    Ok(vec![checksums(sh)?, header.names(), header.layouts(), package::guids(sh)?, package::shader(sh)?, commands()])
}

pub fn append_csharp(sh: &Shell) -> Result<()> {
    csharp_lists(sh, &Assemblies::new(sh)?)?.iter().try_for_each(|list| list.append(sh))
}

/// The Rust clients are the test target `frozen`, and the step `generated` checks the lists that need no build.
pub fn test(sh: &Shell) -> Result<()> {
    let (plugin, folder) = (project::build_plugin(sh)?, project::fresh_folder(sh, "frozen-c")?);
    check_exports(sh, &plugin)?;
    run_c(sh, |source| c::program(sh, &plugin, &folder, source, false, &[]))?;
    let assemblies = Assemblies::new(sh)?;
    csharp_lists(sh, &assemblies)?.iter().try_for_each(|list| list.check(sh))?;
    for release in releases(sh)? {
        assemblies.program(&format!("{release}/Client.cs"))?.arg(STORED_FIELD).run()?;
    }
    Ok(())
}

/// Runs each release's C client, and has the compiler confirm the layouts. `build` compiles a source for some platform
/// and returns the command that runs it.
pub fn run_c<'a>(sh: &Shell, build: impl Fn(&str) -> Result<Cmd<'a>>) -> Result<()> {
    for release in releases(sh)? {
        build(&format!("{release}/client.c"))?.arg(STORED_FIELD).run()?;
    }
    // The steps for other platforms run meanwhile, so each call has a folder of its own.
    let folder = sh.create_temp_dir()?;
    let source = folder.path().join("layouts.c");
    sh.write_file(&source, Header::read(sh)?.layout_program())?;
    Ok(build(&source.to_string_lossy())?.run()?)
}

/// An ELF library must export the header's functions and nothing else. Elsewhere, linking the clients shows the first.
pub fn check_exports(sh: &Shell, library: &Path) -> Result<()> {
    if !cfg!(target_os = "linux") {
        return Ok(());
    }
    let (symbols, header) = (cmd!(sh, "nm -D --defined-only {library}").read()?, Header::read(sh)?);
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.split(' ').next_back()).collect();
    let declared: BTreeSet<_> = header.function_names().collect();
    let (missing, extra): (Vec<_>, Vec<_>) =
        (declared.difference(&exported).collect(), exported.difference(&declared).collect());
    ensure!(missing.is_empty(), "{} does not export {missing:?}", library.display());
    ensure!(extra.is_empty(), "{} exports {extra:?}, which the header does not declare", library.display());
    Ok(())
}

/// The folders that are named after a version, relative to the project.
fn releases(sh: &Shell) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for path in sh.read_dir(FOLDER)? {
        let name = meta::asset_name(&root().join(FOLDER), &path)?;
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            found.push(format!("{FOLDER}/{name}"));
        }
    }
    ensure!(!found.is_empty(), "{FOLDER} has no release");
    Ok(found)
}

fn checksums(sh: &Shell) -> Result<List> {
    let mut list = List::new("checksums");
    for release in releases(sh)? {
        for path in files(&root().join(release))? {
            let mut crc = flate2::Crc::new();
            crc.update(&sh.read_binary_file(&path)?);
            let name = meta::asset_name(&root().join(FOLDER), &path)?;
            list.add(format!("{name}: {} bytes, CRC-32 {:08x}", crc.amount(), crc.sum()));
        }
    }
    Ok(list)
}

fn commands() -> List {
    fn add(list: &mut List, path: &str, command: &clap::Command) {
        list.add(path.into());
        for argument in command.get_arguments() {
            let name = argument.get_long().map_or(format!("<{}>", argument.get_id()), |long| format!("--{long}"));
            list.add(format!("{path} {name}"));
        }
        for inner in command.get_subcommands() {
            add(list, &format!("{path} {}", inner.get_name()), inner);
        }
    }
    let mut list = List::new("commands");
    add(&mut list, "cargo xtask", &crate::Command::command());
    list
}

fn csharp_lists(sh: &Shell, assemblies: &Assemblies) -> Result<Vec<List>> {
    let listing = assemblies.program(&format!("{FOLDER}/Members.cs"))?.args(&Assemblies::NAMES[1..]);
    listing.arg(&assemblies.folder).run()?;
    let read = |name| {
        let mut list = List::new(name).written_by("cargo xtask generate --csharp");
        sh.read_file(assemblies.folder.join(format!("{name}.txt")))?.lines().for_each(|line| list.add(line.into()));
        Ok(list)
    };
    ["csharp", "serialized"].into_iter().map(read).collect()
}

/// A folder with the plugin and the package's assemblies.
struct Assemblies<'a> {
    dotnet: Dotnet<'a>,
    folder: PathBuf,
}

impl<'a> Assemblies<'a> {
    const NAMES: [&'static str; 4] = ["StandIn.dll", "Hitpair.Core.dll", "Hitpair.Unity.dll", "Hitpair.Editor.dll"];

    /// Takes those of the step `csharp` if no source has changed since.
    fn new(sh: &'a Shell) -> Result<Self> {
        let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
        let built = Self::NAMES.map(|name| project::target().join("csharp").join(name));
        let sources = project::sources(&["unity", "tests/csharp"], "cs")?;
        // A folder's time shows a file that was removed.
        let newest = sources.iter().flat_map(|source| source.ancestors().take(3)).filter_map(modified).max();
        if built.iter().all(|assembly| modified(assembly) > newest) {
            let folder = project::fresh_folder(sh, "frozen")?;
            built.into_iter().chain([project::build_plugin(sh)?]).try_for_each(|file| sh.copy_file(file, &folder))?;
            return Ok(Self { dotnet: Dotnet::find(sh)?, folder });
        }
        let stage = Stage::new(sh, "frozen", false)?;
        stage.compile("Hitpair.Editor.dll", &["unity/Editor"], &stage.components()?)?;
        Ok(Self { dotnet: stage.dotnet, folder: stage.folder })
    }

    /// Compiles a source against the core alone, and returns the command that runs it.
    fn program(&self, source: &str) -> Result<Cmd<'a>> {
        let (sources, references) = (vec![root().join(source)], vec![self.folder.join("Hitpair.Core.dll")]);
        let assembly = Assembly { name: "Program.exe", sources, references, ..Default::default() };
        Ok(self.dotnet.run(&self.dotnet.compile(&self.folder, &assembly)?)?.env_remove("LD_LIBRARY_PATH"))
    }
}

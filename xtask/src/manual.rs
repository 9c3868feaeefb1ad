//! The README and the docs: their code samples compile as printed, their programs run, and their links lead somewhere.

mod context;
mod page;

use std::{env::consts::EXE_EXTENSION, path::Path};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use self::{
    context::Source,
    page::{Language, Page},
};
use crate::{c, csharp::Stage, project, shaders};

pub fn test(sh: &Shell) -> Result<()> {
    let pages = Page::read_all(sh)?;
    let sources = context::write_sources(sh, &pages, &project::fresh_folder(sh, "manual")?)?;
    let of = |language| sources.iter().filter(move |source| source.language == language);
    let plugin = project::build_plugin(sh)?;
    of(Language::Rust).try_for_each(|source| source.check(|| rust(sh, &plugin, source)))?;
    of(Language::C).try_for_each(|source| source.check(|| c(sh, &plugin, source)))?;
    csharp(sh, &plugin, of(Language::CSharp))?;
    if which::which("glslangValidator").is_ok() {
        hlsl(sh, &sources)?;
    } else {
        eprintln!("The HLSL samples are left to the step \"shaders\", which installs glslang");
    }
    page::check_links(&pages)
}

/// The HLSL samples alone, for a step that has made sure of glslang.
pub fn test_shaders(sh: &Shell) -> Result<()> {
    hlsl(sh, &context::write_sources(sh, &Page::read_all(sh)?, &project::fresh_folder(sh, "manual")?)?)
}

impl Source<'_> {
    /// `build` compiles the source and, if it is a program, returns what it printed. The page must quote that.
    fn check(&self, build: impl FnOnce() -> Result<Option<String>>) -> Result<()> {
        let name = &self.page.name;
        let printed = build().with_context(|| format!("a sample of {name} fails, as {}", self.path.display()))?;
        if let Some(printed) = printed {
            let is_quoted =
                !printed.is_empty() && self.page.quotes.iter().any(|quote| quote.lines().eq(printed.lines()));
            ensure!(is_quoted, "{} prints {printed:?}, which {name} does not quote as code", self.path.display());
        }
        Ok(())
    }
}

/// Compiles against the library that was built beside the plugin, so that Cargo builds nothing more.
fn rust(sh: &Shell, plugin: &Path, source: &Source) -> Result<Option<String>> {
    let (library, dependencies) = (plugin.with_file_name("libhitpair.rlib"), plugin.with_file_name("deps"));
    let (path, output) = (&source.path, source.path.with_extension("out").with_added_extension(EXE_EXTENSION));
    let kind: &[_] = if source.is_program { &[] } else { &["--crate-type=lib", "--emit=metadata"] };
    cmd!(sh, "rustc --edition=2024 -Dwarnings --extern hitpair={library} -L dependency={dependencies}")
        .args(kind)
        .args([path, Path::new("-o"), &output])
        .run()?;
    Ok(source.is_program.then(|| sh.cmd(&output).read()).transpose()?)
}

fn c(sh: &Shell, plugin: &Path, source: &Source) -> Result<Option<String>> {
    let folder = source.path.parent().context("the source is in no folder")?;
    let run = c::program(sh, plugin, folder, &source.path.to_string_lossy(), false, &[])?;
    Ok(source.is_program.then(|| run.read()).transpose()?)
}

/// Programs get the core alone, as they would without Unity. All the other samples make one assembly.
fn csharp<'a>(sh: &Shell, plugin: &Path, sources: impl Iterator<Item = &'a Source<'a>>) -> Result<()> {
    let stage = Stage::with(sh, "manual-csharp", false, &project::root().join("unity"), plugin)?;
    let (programs, fragments): (Vec<_>, Vec<_>) = sources.partition(|source| source.is_program);
    let fragments: Vec<_> = fragments.iter().map(|source| &source.path).collect();
    stage.compile("Manual.dll", &fragments, &stage.components()?)?;
    programs.iter().try_for_each(|source| {
        source.check(|| Ok(Some(stage.dotnet.run(&stage.compile("Program.exe", &[&source.path], &[])?)?.read()?)))
    })
}

fn hlsl(sh: &Shell, sources: &[Source]) -> Result<()> {
    let mut shaders = sources.iter().filter(|source| source.language == Language::Hlsl);
    shaders.try_for_each(|source| source.check(|| shaders::compile_vertex(sh, &source.path).map(|()| None)))
}

//! Reads a library before it is packaged, and refuses one that its platform could not link or load.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, bail, ensure};
use goblin::{
    Object,
    elf::{self, Elf},
    mach::{self, Mach, MachO},
    pe,
};
use xshell::Shell;

use super::{Cpu, Platform, android::PAGE_SIZE};
use crate::c;

/// A library, or the part of a universal one that is for one CPU.
#[derive(Default)]
pub struct Part {
    cpu: Option<Cpu>,
    exports: BTreeSet<String>,
    /// What it cannot do without. They are read only from ELF and from Apple's archives.
    pub imports: BTreeSet<String>,
    /// The least alignment of an ELF library's segments.
    page_size: Option<u64>,
}

/// Returns the CPUs that the library has code for.
pub fn check(sh: &Shell, platform: Platform, library: &Path) -> Result<Vec<Cpu>> {
    let check = || check_parts(platform, &read(&sh.read_binary_file(library)?)?, &c::functions(sh)?);
    check().with_context(|| format!("{} will not do for {}", library.display(), platform.name()))
}

fn check_parts(platform: Platform, parts: &[Part], functions: &BTreeSet<String>) -> Result<Vec<Cpu>> {
    let cpus = Vec::from_iter(BTreeSet::from_iter(parts.iter().filter_map(|part| part.cpu)));
    let is_half = platform == Platform::Macos && matches!(cpus[..], [Cpu::Arm64 | Cpu::X64]);
    ensure!(is_half || cpus == platform.cpus(), "it has code for {cpus:?}, and should have {:?}", platform.cpus());
    for part in parts {
        if let Some(name) = functions.difference(&part.exports).next() {
            bail!("it lacks {name}, so it is not from this version");
        }
        match platform {
            Platform::Ios | Platform::IosSimulator => {
                if let Some(name) = part.exports.difference(functions).next() {
                    bail!("{name} is global, and could clash with another plugin's");
                }
            }
            Platform::AndroidArm64 | Platform::AndroidX64 => {
                ensure!(part.page_size >= Some(PAGE_SIZE), "it is not aligned for pages of {PAGE_SIZE} bytes");
            }
            _ => {}
        }
    }
    Ok(cpus)
}

pub fn read(bytes: &[u8]) -> Result<Vec<Part>> {
    Ok(vec![match Object::parse(bytes)? {
        Object::Mach(Mach::Fat(universal)) => {
            let parts = universal.iter_arches().map(|part| read(part?.slice(bytes)));
            return Ok(parts.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
        }
        Object::Mach(Mach::Binary(library)) => read_mach_o(&library)?,
        Object::Elf(library) => read_elf(&library),
        Object::PE(library) => Part {
            cpu: match library.header.coff_header.machine {
                pe::header::COFF_MACHINE_X86_64 => Some(Cpu::X64),
                pe::header::COFF_MACHINE_ARM64 => Some(Cpu::Arm64),
                _ => None,
            },
            exports: library.exports.iter().filter_map(|export| Some(export.name?.into())).collect(),
            ..Default::default()
        },
        Object::Archive(archive) => {
            let members = archive.summarize();
            let exports = members.iter().flat_map(|(_, _, symbols)| symbols);
            let is_ours = |symbols: &[&str]| symbols.iter().any(|name| name.ends_with("hitpair_version"));
            let (name, ..) = members.iter().find(|(.., symbols)| is_ours(symbols)).context("it is not Hitpair")?;
            let object = archive.extract(name, bytes)?;
            let part = match object.starts_with(b"\0asm") {
                true => Part { cpu: Some(Cpu::Wasm), ..Default::default() },
                false => read_mach_o(&MachO::parse(object, 0)?)?,
            };
            Part { exports: exports.map(|name| c_name(name)).collect(), ..part }
        }
        _ => bail!("it is not a library"),
    }])
}

fn read_elf(library: &Elf) -> Part {
    let names = |wanted: fn(&elf::Sym) -> bool| {
        let symbols = library.dynsyms.iter().filter(|it| it.st_bind() == elf::sym::STB_GLOBAL && wanted(it));
        symbols.filter_map(|symbol| Some(library.dynstrtab.get_at(symbol.st_name)?.into())).collect()
    };
    let segments = library.program_headers.iter().filter(|segment| segment.p_type == elf::program_header::PT_LOAD);
    Part {
        cpu: match library.header.e_machine {
            elf::header::EM_X86_64 => Some(Cpu::X64),
            elf::header::EM_AARCH64 => Some(Cpu::Arm64),
            elf::header::EM_ARM => Some(Cpu::Armv7),
            _ => None,
        },
        exports: names(|symbol| symbol.st_shndx != 0),
        imports: names(|symbol| symbol.st_shndx == 0),
        page_size: segments.map(|segment| segment.p_align).min(),
    }
}

fn read_mach_o(library: &MachO) -> Result<Part> {
    let cpu = match library.header.cputype {
        mach::cputype::CPU_TYPE_X86_64 => Some(Cpu::X64),
        mach::cputype::CPU_TYPE_ARM64 => Some(Cpu::Arm64),
        _ => None,
    };
    let mut part = Part { cpu, ..Default::default() };
    for symbol in library.symbols() {
        let (name, symbol) = symbol?;
        if symbol.is_global() {
            (if symbol.is_undefined() { &mut part.imports } else { &mut part.exports }).insert(c_name(name));
        }
    }
    Ok(part)
}

/// Apple's platforms put an underscore before each name.
fn c_name(symbol: &str) -> String {
    symbol.strip_prefix('_').unwrap_or(symbol).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(platform: Platform, cpu: Cpu, exports: &[&str], page_size: u64) -> Result<Vec<Cpu>, String> {
        let exports = exports.iter().map(|&name| name.into()).collect();
        let part = Part { cpu: Some(cpu), exports, page_size: Some(page_size), ..Default::default() };
        check_parts(platform, &[part], &["hitpair_version".into()].into()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_library_for_another_cpu_or_version_or_with_small_pages_or_rusts_symbols_is_refused() {
        let ours = ["hitpair_version"];
        assert_eq!(check(Platform::Macos, Cpu::X64, &ours, 0), Ok(vec![Cpu::X64]));
        assert_eq!(check(Platform::AndroidArm64, Cpu::Arm64, &ours, 16_384), Ok(vec![Cpu::Arm64]));
        for (refusal, words) in [
            (check(Platform::Windows, Cpu::Arm64, &ours, 0), "should have [X64]"),
            (check(Platform::IosSimulator, Cpu::Arm64, &ours, 0), "should have [Arm64, X64]"),
            (check(Platform::Linux, Cpu::X64, &[], 0), "lacks hitpair_version"),
            (check(Platform::AndroidX64, Cpu::X64, &ours, 4096), "not aligned"),
            (check(Platform::Ios, Cpu::Arm64, &[ours[0], "rust_eh_personality"], 0), "rust_eh_personality is global"),
        ] {
            assert!(refusal.as_ref().is_err_and(|said| said.contains(words)), "{refusal:?}");
        }
    }
}

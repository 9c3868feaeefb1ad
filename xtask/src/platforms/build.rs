//! Building one platform's library, with whichever toolchain is there.

use std::{
    env::consts::OS,
    path::{Path, PathBuf},
};

use anyhow::Result;
use xshell::{Cmd, Shell};

use super::{Platform, android};
use crate::{
    cross::{Rust, find_zigbuild},
    project::{self, HOST},
};

pub enum Outcome {
    /// The library, and anything that its user should know.
    Built(PathBuf, Option<&'static str>),
    /// What to install.
    Skipped(String),
}

/// The Emscripten of any Unity before 6000.5 knows neither WebAssembly's exceptions nor its later instructions. The
/// standard library that Rust ships uses both, so it is built again with these.
const PLAIN_WASM: &str = "-Ctarget-cpu=mvp -Cpanic=abort";

impl Platform {
    pub fn build(self, sh: &Shell) -> Result<Outcome> {
        let limit = match (self.build_portable(sh)?, self) {
            (Outcome::Skipped(_), Self::Linux) if Self::host() == Some(self) => {
                "it needs this machine's glibc or a later one; cargo-zigbuild would build for 2.17"
            }
            (Outcome::Skipped(_), Self::Macos) if Self::host() == Some(self) => {
                "it is for this machine's CPU only; `rustup target add aarch64-apple-darwin x86_64-apple-darwin`"
            }
            (outcome, _) => return Ok(outcome),
        };
        Ok(Outcome::Built(project::build_shipped_plugin(sh)?, Some(limit)))
    }

    fn build_portable(self, sh: &Shell) -> Result<Outcome> {
        let rust = match self {
            Self::Webgl => Rust::with_source(sh).ok_or("run `rustup component add rust-src`".into()),
            _ => Rust::find(sh, self.targets()).ok_or(format!("run `rustup target add {}`", self.targets().join(" "))),
        };
        let (rust, linker) = match (rust, self.find_linker(sh)) {
            (Ok(rust), Ok(linker)) => (rust, linker),
            (rust, linker) => {
                let advice = Vec::from_iter(rust.err().into_iter().chain(linker.err().map(String::from)));
                return Ok(Outcome::Skipped(advice.join(", and ")));
            }
        };
        let mut parts = Vec::new();
        for target in self.targets() {
            parts.push(self.build_for(sh, &rust, &linker, target)?);
        }
        Ok(Outcome::Built(if parts.len() == 1 { parts.remove(0) } else { join(sh, &parts)? }, None))
    }

    /// The error says what to install.
    fn find_linker(self, sh: &Shell) -> Result<Linker, &'static str> {
        let zig = || find_zigbuild().map(Linker::Zig).ok_or("run `pip install ziglang cargo-zigbuild`");
        match self {
            Self::Windows | Self::WindowsArm64 if HOST.ends_with("-msvc") => {
                let found = cc::windows_registry::find_tool(self.targets()[0], "link.exe");
                found.map(|_| Linker::Default).ok_or("install Visual Studio's C++ build tools for this CPU")
            }
            Self::Windows if OS != "windows" && which::which("x86_64-w64-mingw32-gcc").is_err() => {
                Err("install MinGW-w64 (Debian's gcc-mingw-w64-x86-64-win32, or Homebrew's mingw-w64)")
            }
            Self::Macos if OS != "macos" => zig(),
            Self::Linux | Self::WindowsArm64 => zig(),
            Self::AndroidArm64 | Self::AndroidArmv7 | Self::AndroidX64 => android::find_clang(sh)
                .map(Linker::Ndk)
                .ok_or("install Unity's Android module, or an NDK (r23 or later) and set ANDROID_NDK_HOME"),
            Self::Windows | Self::Macos | Self::Ios | Self::IosSimulator | Self::Webgl => Ok(Linker::Default),
        }
    }

    fn build_for(self, sh: &Shell, rust: &Rust, linker: &Linker, target: &str) -> Result<PathBuf> {
        let extension = self.asset().rsplit('.').next().expect("a split has a part");
        let kind = if extension == "a" { "staticlib" } else { "cdylib" };
        // Only the subcommand `rustc` can leave out the rlib, without which Cargo does not apply LTO.
        let subcommand = ["rustc", "--package=hitpair"];
        let cargo = match linker {
            Linker::Zig(bin) => rust.run(sh, &bin.join("cargo-zigbuild"), &subcommand, std::slice::from_ref(bin))?,
            Linker::Default | Linker::Ndk(_) => rust.cargo(sh, &subcommand, &[])?,
        };
        let glibc = if self == Self::Linux { ".2.17" } else { "" };
        let cargo = cargo.args(["--lib", "--profile=dist", "--crate-type", kind, &format!("--target={target}{glibc}")]);
        self.with_options(cargo, linker, target).run()?;

        let file = if extension == "dll" { "hitpair" } else { "libhitpair" };
        let library = rust.target_folder().join(target).join("dist").join(file).with_extension(extension);
        if matches!(self, Self::Ios | Self::IosSimulator) { hide_symbols(sh, rust, &library) } else { Ok(library) }
    }

    fn with_options<'a>(self, cargo: Cmd<'a>, linker: &Linker, target: &str) -> Cmd<'a> {
        match linker {
            Linker::Ndk(clang) => cargo.arg("--").args(android::ndk_options(clang, target)),
            _ if self == Self::Webgl => cargo.arg("--no-default-features").env("RUSTFLAGS", PLAIN_WASM),
            // Players then need no Visual C++ runtime.
            _ if target.ends_with("-msvc") => cargo.args(["--", "-Ctarget-feature=+crt-static"]),
            _ => cargo,
        }
    }
}

enum Linker {
    /// The one that Rust chooses. A static library needs none.
    Default,
    /// The folder of `cargo-zigbuild`.
    Zig(PathBuf),
    /// The NDK's `clang`.
    Ndk(PathBuf),
}

/// Makes all but Hitpair's functions local. `rust_eh_personality` would otherwise clash with any other Rust plugin's.
fn hide_symbols(sh: &Shell, rust: &Rust, archive: &Path) -> Result<PathBuf> {
    let hidden = archive.with_file_name("libhitpair-hidden.a");
    // Xcode has no use for the bitcode that Rust's own objects carry.
    let options = ["--wildcard", "--keep-global-symbol=_hitpair_*", "--remove-section=__LLVM,__bitcode"];
    rust.tool(sh, "rust-objcopy")?.args(options).args([archive, &hidden]).run()?;
    Ok(hidden)
}

/// Writes a universal binary beside the first of its parts.
fn join(sh: &Shell, parts: &[PathBuf]) -> Result<PathBuf> {
    let (mut writer, whole) = (fat_macho::FatWriter::new(), parts[0].with_file_name("universal"));
    for part in parts {
        writer.add(sh.read_binary_file(part)?)?;
    }
    writer.write_to_file(&whole)?;
    Ok(whole)
}

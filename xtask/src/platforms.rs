//! The platforms that the package has a binary for, and how each is built.

use std::{
    env::consts::OS,
    path::{Path, PathBuf},
};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    cross::{Rust, find_zigbuild},
    meta::PluginSettings,
    project::{self, HOST},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Platform {
    Windows,
    Linux,
    Macos,
    AndroidArm64,
    AndroidArmv7,
    Ios,
    Webgl,
}

pub enum Outcome {
    /// The library, and anything that its user should know.
    Built(PathBuf, Option<&'static str>),
    /// What to install.
    Skipped(String),
}

pub const MAC_TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

impl Platform {
    pub fn host() -> Option<Self> {
        match (OS, HOST.starts_with("x86_64")) {
            ("windows", true) => Some(Self::Windows),
            ("linux", true) => Some(Self::Linux),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        }
    }

    /// Where the library goes in the package.
    pub fn asset(self) -> &'static str {
        match self {
            Self::Windows => "Runtime/Plugins/Windows/x86_64/hitpair.dll",
            Self::Linux => "Runtime/Plugins/Linux/x86_64/libhitpair.so",
            Self::Macos => "Runtime/Plugins/macOS/libhitpair.dylib",
            Self::AndroidArm64 => "Runtime/Plugins/Android/arm64-v8a/libhitpair.so",
            Self::AndroidArmv7 => "Runtime/Plugins/Android/armeabi-v7a/libhitpair.so",
            Self::Ios => "Runtime/Plugins/iOS/libhitpair.a",
            Self::Webgl => "Runtime/Plugins/WebGL/libhitpair.a",
        }
    }

    pub fn settings(self) -> PluginSettings {
        let (platform, settings, editor): (_, &[_], _) = match self {
            Self::Windows => ("Standalone: Win64", &["CPU: x86_64"], Some("Windows")),
            Self::Linux => ("Standalone: Linux64", &["CPU: x86_64"], Some("Linux")),
            Self::Macos => ("Standalone: OSXUniversal", &["CPU: AnyCPU"], Some("OSX")),
            Self::AndroidArm64 => ("Android: Android", &["CPU: ARM64", "Is16KbAligned: true"], None),
            Self::AndroidArmv7 => ("Android: Android", &["CPU: ARMv7"], None),
            Self::Ios => ("iPhone: iOS", &["CPU: ARM64"], None),
            Self::Webgl => ("WebGL: WebGL", &[], None),
        };
        PluginSettings { platform, settings, editor }
    }

    pub fn target(self) -> &'static str {
        match self {
            Self::Windows if OS == "windows" => HOST,
            Self::Windows => "x86_64-pc-windows-gnu",
            Self::Linux => "x86_64-unknown-linux-gnu",
            Self::Macos => "universal2-apple-darwin",
            Self::AndroidArm64 => "aarch64-linux-android",
            Self::AndroidArmv7 => "armv7-linux-androideabi",
            Self::Ios => "aarch64-apple-ios",
            Self::Webgl => "wasm32-unknown-emscripten",
        }
    }

    pub fn build(self, sh: &Shell) -> Result<Outcome> {
        let outcome = self.build_portable(sh)?;
        if matches!(outcome, Outcome::Built(..)) || Self::host() != Some(self) {
            return Ok(outcome);
        }
        let limit = match self {
            Self::Linux => "it needs this machine's glibc or a later one; cargo-zigbuild would build for 2.17",
            _ => "it is for this machine's CPU only; `rustup target add aarch64-apple-darwin x86_64-apple-darwin`",
        };
        Ok(Outcome::Built(project::build_shipped_plugin(sh)?, Some(limit)))
    }

    fn build_portable(self, sh: &Shell) -> Result<Outcome> {
        let target = self.target();
        let targets = if self == Self::Macos { &MAC_TARGETS[..] } else { &[target] };
        let skip = |advice: &str| Ok(Outcome::Skipped(advice.into()));
        let Some(rust) = Rust::find(sh, targets) else {
            return skip(&format!("run `rustup target add {}`", targets.join(" ")));
        };
        let file = Path::new(self.asset()).file_name().expect("an asset has a name");
        let output = |target: &str| rust.target_folder().join(target).join("dist").join(file);
        let cargo = |target: &str, kind: &str| {
            anyhow::Ok(rust.cargo(sh, &["rustc", "--package=hitpair"], &[])?.args([
                "--lib",
                "--profile",
                "dist",
                "--target",
                target,
                "--crate-type",
                kind,
            ]))
        };
        match self {
            Self::Windows if OS == "windows" => {
                cargo(target, "cdylib")?.args(["--", "-Ctarget-feature=+crt-static"]).run()?
            }
            Self::Windows if which::which("x86_64-w64-mingw32-gcc").is_err() => {
                return skip("install MinGW-w64 (on Debian, gcc-mingw-w64-x86-64-win32)");
            }
            Self::Windows => cargo(target, "cdylib")?.run()?,
            Self::Macos if OS == "macos" => {
                MAC_TARGETS.into_iter().try_for_each(|target| anyhow::Ok(cargo(target, "cdylib")?.run()?))?;
                let (halves, whole) = (MAC_TARGETS.map(output), output(target));
                sh.create_dir(whole.parent().expect("it is in a folder"))?;
                cmd!(sh, "lipo -create {halves...} -output {whole}").run()?;
            }
            Self::Linux | Self::Macos => {
                let Some(zig) = find_zigbuild() else { return skip("run `pip install ziglang cargo-zigbuild`") };
                // Only `rustc` can leave out the rlib, as LTO needs, and only `zigbuild` can join the halves for macOS.
                let (subcommand, target, kinds): (_, _, &[_]) = match self {
                    Self::Linux => ("rustc", format!("{target}.2.17"), &["--crate-type", "cdylib"]),
                    _ => ("zigbuild", target.into(), &[]),
                };
                rust.run(sh, &zig.join("cargo-zigbuild"), &[subcommand, "--package=hitpair"], &[zig])?
                    .args(["--lib", "--profile", "dist", "--target", &target])
                    .args(kinds)
                    .run()?;
            }
            Self::AndroidArm64 | Self::AndroidArmv7 => {
                let Some(clang) = find_ndk_clang(sh) else {
                    return skip("install Unity's Android module, or an NDK (r23 or later) and set ANDROID_NDK_HOME");
                };
                let level =
                    if self == Self::AndroidArm64 { "aarch64-linux-android21" } else { "armv7a-linux-androideabi21" };
                let options = [format!("-Clinker={}", clang.display()), format!("-Clink-arg=--target={level}")];
                cargo(target, "cdylib")?.arg("--").args(options).arg("-Clink-arg=-Wl,-z,max-page-size=16384").run()?;
            }
            Self::Ios => cargo(target, "staticlib")?.run()?,
            Self::Webgl => cargo(target, "staticlib")?.arg("--no-default-features").run()?,
        }
        Ok(Outcome::Built(output(target), None))
    }
}

/// The compiler of the NDK that a variable names, or else of the newest editor that Unity Hub has installed.
fn find_ndk_clang(sh: &Shell) -> Option<PathBuf> {
    let named = ["ANDROID_NDK_HOME", "ANDROID_NDK_ROOT"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let home = std::env::home_dir().unwrap_or_default();
    let hubs = [
        home.join("Unity/Hub/Editor"),
        "/Applications/Unity/Hub/Editor".into(),
        "C:/Program Files/Unity/Hub/Editor".into(),
    ];
    let editors = hubs.into_iter().flat_map(|hub| sh.read_dir(hub).unwrap_or_default().into_iter().rev());
    let bundled = editors.flat_map(|editor| {
        ["Editor/Data", "."].map(|data| editor.join(data).join("PlaybackEngines/AndroidPlayer/NDK"))
    });
    // Rust links libunwind, which older NDKs lack.
    let is_recent = |ndk: &PathBuf| {
        let properties = sh.read_file(ndk.join("source.properties")).unwrap_or_default();
        let revision = properties.lines().find_map(|line| line.strip_prefix("Pkg.Revision")?.split(['=', '.']).nth(1));
        revision.and_then(|major| major.trim().parse::<u32>().ok()).is_some_and(|major| major >= 23)
    };
    let toolchains = named
        .chain(bundled)
        .filter(is_recent)
        .flat_map(|ndk| sh.read_dir(ndk.join("toolchains/llvm/prebuilt")).unwrap_or_default());
    toolchains
        .map(|toolchain| toolchain.join("bin/clang").with_extension(std::env::consts::EXE_EXTENSION))
        .find(|clang| clang.exists())
}

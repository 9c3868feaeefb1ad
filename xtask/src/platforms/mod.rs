//! The platforms that the package has a binary for, and how Unity is to import each.

pub mod android;
mod build;
pub mod inspect;

use std::env::consts::{ARCH, OS};

use clap::ValueEnum;

pub use self::build::Outcome;
use crate::{meta::PluginSettings, project::HOST};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Platform {
    Windows,
    WindowsArm64,
    Linux,
    Macos,
    AndroidArm64,
    AndroidArmv7,
    #[value(name = "android-x86_64")]
    AndroidX64,
    Ios,
    IosSimulator,
    Webgl,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cpu {
    Arm64,
    Armv7,
    X64,
    Wasm,
}

impl Platform {
    /// The one that an editor on this machine loads.
    pub fn host() -> Option<Self> {
        match (OS, ARCH) {
            ("windows", "x86_64") => Some(Self::Windows),
            ("windows", "aarch64") => Some(Self::WindowsArm64),
            ("linux", "x86_64") => Some(Self::Linux),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        }
    }

    /// As `--only` takes it.
    pub fn name(self) -> String {
        self.to_possible_value().expect("no platform is hidden").get_name().into()
    }

    /// Where the library goes in the package.
    pub fn asset(self) -> &'static str {
        match self {
            Self::Windows => "Runtime/Plugins/Windows/x86_64/hitpair.dll",
            Self::WindowsArm64 => "Runtime/Plugins/Windows/ARM64/hitpair.dll",
            Self::Linux => "Runtime/Plugins/Linux/x86_64/libhitpair.so",
            Self::Macos => "Runtime/Plugins/macOS/libhitpair.dylib",
            Self::AndroidArm64 => "Runtime/Plugins/Android/arm64-v8a/libhitpair.so",
            Self::AndroidArmv7 => "Runtime/Plugins/Android/armeabi-v7a/libhitpair.so",
            Self::AndroidX64 => "Runtime/Plugins/Android/x86_64/libhitpair.so",
            Self::Ios => "Runtime/Plugins/iOS/libhitpair.a",
            // An importer has no setting for the SDK, so PlayerLibraries.cs chooses between the two by this name.
            Self::IosSimulator => "Runtime/Plugins/iOS/libhitpair_simulator.a",
            Self::Webgl => "Runtime/Plugins/WebGL/libhitpair.a",
        }
    }

    /// Rust's targets. Where there are two, the library holds both.
    pub fn targets(self) -> &'static [&'static str] {
        let has_msvc = HOST.ends_with("-msvc");
        match self {
            Self::Windows if has_msvc => &["x86_64-pc-windows-msvc"],
            Self::Windows => &["x86_64-pc-windows-gnu"],
            Self::WindowsArm64 if has_msvc => &["aarch64-pc-windows-msvc"],
            Self::WindowsArm64 => &["aarch64-pc-windows-gnullvm"],
            Self::Linux => &["x86_64-unknown-linux-gnu"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::AndroidArmv7 => &["armv7-linux-androideabi"],
            Self::AndroidX64 => &["x86_64-linux-android"],
            Self::Ios => &["aarch64-apple-ios"],
            Self::IosSimulator => &["aarch64-apple-ios-sim", "x86_64-apple-ios"],
            Self::Webgl => &["wasm32-unknown-emscripten"],
        }
    }

    fn cpus(self) -> &'static [Cpu] {
        match self {
            Self::Windows | Self::Linux | Self::AndroidX64 => &[Cpu::X64],
            Self::WindowsArm64 | Self::AndroidArm64 | Self::Ios => &[Cpu::Arm64],
            Self::Macos | Self::IosSimulator => &[Cpu::Arm64, Cpu::X64],
            Self::AndroidArmv7 => &[Cpu::Armv7],
            Self::Webgl => &[Cpu::Wasm],
        }
    }

    /// For a library that has code for `cpus`.
    pub fn settings(self, cpus: &[Cpu]) -> PluginSettings {
        let (platform, settings, editor): (_, &[_], _) = match (self, cpus) {
            (Self::Windows, _) => ("Standalone: Win64", &["CPU: x86_64"], Some("Windows")),
            (Self::WindowsArm64, _) => ("Standalone: Win64", &["CPU: ARM64"], Some("Windows")),
            (Self::Linux, _) => ("Standalone: Linux64", &["CPU: x86_64"], Some("Linux")),
            (Self::Macos, [Cpu::Arm64]) => ("Standalone: OSXUniversal", &["CPU: ARM64"], Some("OSX")),
            (Self::Macos, [Cpu::X64]) => ("Standalone: OSXUniversal", &["CPU: x86_64"], Some("OSX")),
            (Self::Macos, _) => ("Standalone: OSXUniversal", &["CPU: AnyCPU"], Some("OSX")),
            (Self::AndroidArm64, _) => ("Android: Android", &["CPU: ARM64", "Is16KbAligned: true"], None),
            (Self::AndroidArmv7, _) => ("Android: Android", &["CPU: ARMv7"], None),
            (Self::AndroidX64, _) => ("Android: Android", &["CPU: X86_64", "Is16KbAligned: true"], None),
            (Self::Ios, _) => ("iPhone: iOS", &["CPU: ARM64"], None),
            (Self::IosSimulator, _) => ("iPhone: iOS", &["CPU: AnyCPU"], None),
            (Self::Webgl, _) => ("WebGL: WebGL", &[], None),
        };
        // An editor that does not know one of these CPUs takes it for another, and would find two libraries for that.
        let gives_way = matches!(self, Self::WindowsArm64 | Self::AndroidX64);
        PluginSettings { platform, settings, editor, gives_way }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::meta::for_plugin;

    #[test]
    fn the_workflow_builds_and_packages_every_platform() {
        let workflow = include_str!("../../../.github/workflows/ci.yml");
        let all = Vec::from_iter(Platform::value_variants().iter().map(|platform| platform.name()));
        assert!(workflow.contains(&format!("PLATFORMS: {}\n", all.join(","))));
        let built = workflow.lines().filter_map(|line| line.trim().strip_prefix("platforms: "));
        assert_eq!(BTreeSet::from_iter(built.flat_map(|list| list.split(','))), all.iter().map(|it| &**it).collect());
    }

    #[test]
    fn a_mac_library_is_labelled_with_the_cpus_that_it_has() {
        let meta = |cpus| for_plugin("libhitpair.dylib", &Platform::Macos.settings(cpus));
        assert_eq!(meta(&[Cpu::Arm64, Cpu::X64]).matches("CPU: AnyCPU").count(), 2);
        assert_eq!(meta(&[Cpu::Arm64]).matches("CPU: ARM64").count(), 2);
        assert_eq!(meta(&[Cpu::X64]).matches("CPU: x86_64").count(), 2);
    }
}

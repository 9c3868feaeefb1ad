//! Finding Android's NDK, and linking with it.

use std::path::{Path, PathBuf};

use xshell::Shell;

/// Devices from Android 15 may have pages of this size, and load no library that is laid out for smaller ones.
pub const PAGE_SIZE: u64 = 16_384;
/// Android 5.
const API_LEVEL: u32 = 21;

/// Options for rustc, which any linker takes.
pub fn page_options() -> [String; 2] {
    ["-Clink-arg=-z".into(), format!("-Clink-arg=max-page-size={PAGE_SIZE}")]
}

/// Options for rustc. The link fails on an import that the oldest supported Android lacks.
pub fn ndk_options(clang: &Path, target: &str) -> impl Iterator<Item = String> {
    let target = format!("-Clink-arg=--target={}{API_LEVEL}", target.replace("armv7-", "armv7a-"));
    [format!("-Clinker={}", clang.display()), target, "-Clink-arg=-Wl,--no-undefined".into()]
        .into_iter()
        .chain(page_options())
}

/// The compiler of the NDK that a variable names, or else of the newest editor that Unity Hub has installed.
pub fn find_clang(sh: &Shell) -> Option<PathBuf> {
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

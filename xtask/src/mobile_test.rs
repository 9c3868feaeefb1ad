//! Builds the Android and iOS libraries as far as Linux can without their SDKs, and reads what they import and export.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use xshell::Shell;

use crate::{
    cross::{self, Rust},
    platforms::{Outcome, Platform, android, inspect},
    project,
};

/// What the library may import on Android: functions that Bionic has had since API level 21, and the NDK's unwinder.
const ANDROID_IMPORTS: &str = include_str!("../android-imports.txt");

/// The C functions for which Apple wants a reason, and the category under which a privacy manifest gives it.
const REQUIRED_REASONS: [(&str, &str); 3] = [
    ("FileTimestamp", "stat fstat fstatat lstat getattrlist getattrlistat getattrlistbulk fgetattrlist"),
    ("SystemBootTime", "mach_absolute_time"),
    ("DiskSpace", "statfs statvfs fstatfs fstatvfs"),
];

pub fn run(sh: &Shell) -> Result<()> {
    cross::install(sh)?;
    // Nothing here runs the code, and it compiles several times faster so.
    let _unoptimised = sh.push_env("CARGO_PROFILE_DIST_OPT_LEVEL", "0");
    check_android(sh)?;
    check_ios(sh)
}

/// Rust's own linker and empty system libraries stand in for the NDK, which leaves every import unresolved.
fn check_android(sh: &Shell) -> Result<()> {
    let (platform, system) = (Platform::AndroidArm64, project::fresh_folder(sh, "android-system")?);
    for name in ["c", "m", "dl", "log", "unwind"] {
        sh.write_file(system.join(format!("lib{name}.a")), "!<arch>\n")?;
    }
    let target = platform.targets()[0];
    let rust = Rust::find(sh, &[target]).context("no Rust can build for Android")?;
    rust.cargo(sh, &["rustc", "--package=hitpair"], &[])?
        .args(["--lib", "--profile=dist", "--crate-type=cdylib", "--target", target, "--", "-Clinker=rust-lld", "-L"])
        .arg(system)
        .args(android::page_options())
        .run()?;
    let library = rust.target_folder().join(target).join("dist/libhitpair.so");
    inspect::check(sh, platform, &library)?;
    let known = BTreeSet::from_iter(ANDROID_IMPORTS.split_whitespace().map(String::from));
    for part in inspect::read(&sh.read_binary_file(library)?)? {
        let new = Vec::from_iter(part.imports.difference(&known));
        ensure!(new.is_empty(), "if Android has {new:?} from API level 21, add them to xtask/android-imports.txt");
    }
    Ok(())
}

fn check_ios(sh: &Shell) -> Result<()> {
    let Outcome::Built(library, _) = Platform::Ios.build(sh)? else { bail!("no Rust can build for iOS") };
    inspect::check(sh, Platform::Ios, &library)?;
    let manifest = sh.read_file("xtask/PrivacyInfo.xcprivacy")?;
    for part in inspect::read(&sh.read_binary_file(library)?)? {
        // Nothing else in the archive can be linked now, so the system must have all that is imported.
        let is_rusts = |name: &&String| name.contains("rust") || name.starts_with("_ZN") || name.starts_with("_R");
        if let Some(name) = part.imports.iter().find(is_rusts) {
            bail!("the iOS library needs {name}, which is not in it");
        }
        for (category, functions) in REQUIRED_REASONS {
            let is_used = functions.split(' ').any(|name| part.imports.contains(name));
            ensure!(is_used == manifest.contains(category), "the privacy manifest is wrong about {category}");
        }
    }
    Ok(())
}

//! The package's "Third Party Notices.md": the licence of each crate that is linked into the libraries.

use std::{collections::BTreeSet, fmt::Write, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

const INTRODUCTION: &str = "# Third party notices

Hitpair's native libraries contain the crates below, and Rust's standard library. That is copyright the Rust Project
Contributors, under the MIT or Apache-2.0 licence: <https://github.com/rust-lang/rust/blob/HEAD/COPYRIGHT>.
";

pub fn write(sh: &Shell) -> Result<String> {
    let tree =
        cmd!(sh, "cargo tree -p hitpair -e normal,no-proc-macro --target=all --prefix=none --color=never").read()?;
    // Each line is like `glam v0.34.0`, and the first is Hitpair's own.
    let linked: BTreeSet<_> = tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata: Value = serde_json::from_str(&cmd!(sh, "cargo metadata --format-version=1").read()?)?;
    let packages = metadata["packages"].as_array().context("Cargo lists no packages")?;

    let mut notices = String::from(INTRODUCTION);
    for name in linked {
        let is_named = |package: &&Value| format!("{} v{}", text(package, "name"), text(package, "version")) == name;
        let package = packages.iter().find(is_named).with_context(|| format!("Cargo does not describe {name}"))?;
        write!(notices, "\n## {name}\n\n{}, from <{}>.\n", text(package, "license"), text(package, "repository"))?;
        let folder = Path::new(text(package, "manifest_path")).parent().context("a manifest has no folder")?;
        let licences = Vec::from_iter(sh.read_dir(folder)?.into_iter().filter(|file| is_licence(file)));
        ensure!(!licences.is_empty(), "{name} has no licence file to quote");
        for file in licences {
            write!(notices, "\n````text\n{}\n````\n", sh.read_file(file)?.trim_end())?;
        }
    }
    Ok(notices)
}

fn text<'a>(package: &'a Value, key: &str) -> &'a str {
    package[key].as_str().unwrap_or_default()
}

fn is_licence(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    file.is_file() && ["LICENSE", "NOTICE"].iter().any(|start| name.starts_with(start))
}

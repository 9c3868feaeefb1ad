//! Installing missing tools from Debian or conda-forge, or saying how to.

use std::{env::consts::OS, fs::File, path::PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

/// Where conda-forge environments go. It is outside the checkout, so that clones share it.
pub fn folder(name: &str) -> PathBuf {
    let home = || std::env::home_dir().map(|home| home.join(".cache").join("hitpair"));
    let tools = std::env::var_os("HITPAIR_TOOLS").map(PathBuf::from).or_else(home);
    tools.unwrap_or_else(|| crate::project::target().join("tools")).join(name)
}

/// Keeps any other run from installing the same thing, until the file is dropped.
fn take_turn(sh: &Shell, name: &str) -> Result<File> {
    let file = File::create(sh.create_dir(folder("locks"))?.join(name))?;
    file.lock()?;
    Ok(file)
}

/// Installs whichever of these Debian packages are missing.
pub fn debian(sh: &Shell, packages: &[&str]) -> Result<()> {
    let _turn = take_turn(sh, "debian")?;
    let format = "--showformat=${db:Status-Status}";
    let installed = |package: &str| {
        cmd!(sh, "dpkg-query --show {format} {package}")
            .quiet()
            .ignore_stderr()
            .read()
            .is_ok_and(|is| is == "installed")
    };
    let missing: Vec<_> = packages.iter().copied().filter(|package| !installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let succeeds = |command: xshell::Cmd| command.quiet().ignore_stderr().read().ok();
    let is_root = succeeds(cmd!(sh, "id -u")).is_some_and(|user| user == "0");
    if which::which("apt-get").is_err() || !is_root && succeeds(cmd!(sh, "sudo -n true")).is_none() {
        bail!("tools are missing. {}", how_to_install(OS, &missing));
    }
    eprintln!("Installing from Debian: {}", missing.join(" "));
    let run_as = if is_root { "env" } else { "sudo" };
    cmd!(sh, "{run_as} apt-get -qq update").run()?;
    cmd!(sh, "{run_as} DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends {missing...}")
        .ignore_stdout()
        .run()?;
    Ok(())
}

/// What a user of `system` can do to get these Debian packages.
fn how_to_install(system: &str, packages: &[&str]) -> String {
    match (system, packages) {
        ("macos", ["mono-devel"]) => "Run:\n  brew install mono".into(),
        ("windows", ["mono-devel"]) => {
            "Run this, and put Mono's bin folder on PATH:\n  winget install Mono.Mono".into()
        }
        ("linux", _) => format!("On Debian or Ubuntu, run:\n  sudo apt-get install {}", packages.join(" ")),
        _ => format!("This step runs only on Debian or Ubuntu, since it needs {}.", packages.join(", ")),
    }
}

/// The line that installs a .NET SDK on this system.
pub fn dotnet_line() -> &'static str {
    match OS {
        "windows" => "winget install Microsoft.DotNet.SDK.8",
        "macos" => "brew install --cask dotnet-sdk",
        _ => "sudo apt-get install dotnet-sdk-8.0    # on Ubuntu; otherwise see https://dotnet.microsoft.com/download",
    }
}

/// The folder of a conda-forge environment with these packages, which is made on first use.
pub fn conda_forge(sh: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let (_turn, folder) = (take_turn(sh, "conda-forge")?, folder(name));
    let is_there = |package: &&str| {
        let prefix =
            format!("{}-{}", package.split('=').next().unwrap_or(package), package.split('=').nth(1).unwrap_or(""));
        let records = sh.read_dir(folder.join("conda-meta")).unwrap_or_default();
        records.iter().filter_map(|record| record.file_name()?.to_str()).any(|record| record.starts_with(&prefix))
    };
    if packages.iter().all(is_there) {
        return Ok(folder);
    }
    let list = packages.join(" ");
    let installer = ["micromamba", "mamba", "conda"].into_iter().find_map(|name| which::which(name).ok());
    let installer = installer.with_context(|| {
        format!(
            "tools are missing, and so is an installer for conda-forge. With micromamba or conda, run:\n  \
             micromamba create -p {} -c conda-forge {list}",
            folder.display()
        )
    })?;
    eprintln!("Installing from conda-forge into {}: {list}", folder.display());
    sh.remove_path(&folder)?;
    cmd!(sh, "{installer} create -y -p {folder} --override-channels -c conda-forge {packages...}")
        .ignore_stdout()
        .run()?;
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_is_told_of_its_own_package_manager() {
        for (system, manager) in [("linux", "apt-get"), ("macos", "brew"), ("windows", "winget")] {
            assert!(how_to_install(system, &["mono-devel"]).contains(&format!("{manager} install")));
        }
        assert!(how_to_install("windows", &["qemu-user"]).contains("only on Debian"));
    }
}

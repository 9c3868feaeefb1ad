//! Every check, in the order that fails soonest.

use std::{fs::File, process::Command, time::Instant};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    c, cross, csharp, frozen, fuzz, generate, manual, package_test,
    project::{self, TESTED},
    shaders, tools,
};

type Step = (&'static str, fn(&Shell) -> Result<()>);

const QUICK: &[Step] = &[
    ("format", format),
    ("generated", generate::check),
    ("clippy", clippy),
    ("rust", |sh| Ok(cmd!(sh, "cargo test {TESTED...}").run()?)),
    ("c", c::test),
    ("csharp", csharp::test),
    ("frozen", frozen::test),
    ("manual", manual::test),
];

const HEAVY: &[Step] = &[
    ("clippy-benches", clippy_benches),
    ("shaders", shaders::test),
    ("aot", csharp::test_aot),
    ("no-threads", |sh| Ok(cmd!(sh, "cargo test -p hitpair --no-default-features --test finder").run()?)),
    ("sanitizers", fuzz::short),
    ("workflow", workflow),
];

/// These spend most of their time in one compiler thread and share no build with the others, so they run beside them.
const CROSS: &[Step] = &[("package", package_test::run), ("arm64", cross::test_arm64), ("arm32", cross::test_arm32)];

pub fn run(sh: &Shell, all: bool, names: &[String]) -> Result<()> {
    let known: Vec<_> = QUICK.iter().chain(HEAVY).chain(CROSS).map(|&(name, _)| name).collect();
    for name in names {
        ensure!(known.contains(&name.as_str()), "there is no step \"{name}\"; the steps are {}", known.join(", "));
    }
    if !names.is_empty() {
        let steps = QUICK.iter().chain(HEAVY).chain(CROSS);
        return run_each(sh, steps.filter(|(name, _)| names.iter().any(|wanted| wanted == name)));
    }
    if !all {
        return run_each(sh, QUICK);
    }
    let log = sh.create_dir(project::target())?.join("cross.log");
    let (file, steps) = (File::create(&log)?, CROSS.iter().map(|step| step.0));
    let mut beside = Command::new(std::env::current_exe()?)
        .arg("test")
        .args(steps)
        .stdout(file.try_clone()?)
        .stderr(file)
        .spawn()?;
    eprintln!("The steps for other platforms run meanwhile, and write to {}", log.display());
    run_each(sh, QUICK.iter().chain(HEAVY)).inspect_err(|_| drop(beside.kill()))?;
    let status = beside.wait()?;
    eprint!("{}", String::from_utf8_lossy(&sh.read_binary_file(log)?));
    ensure!(status.success(), "a step for another platform failed");
    Ok(())
}

fn run_each<'a>(sh: &Shell, steps: impl IntoIterator<Item = &'a Step>) -> Result<()> {
    for (name, step) in steps {
        eprintln!("\n== {name}");
        let start = Instant::now();
        step(sh).with_context(|| format!("the step \"{name}\" failed"))?;
        eprintln!("== {name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn format(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo fmt --check --manifest-path benches/engines/Cargo.toml").run()?;
    csharp::check_format(sh)
}

fn clippy(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo clippy {TESTED...} --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy -p hitpair --no-default-features -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo doc -p hitpair --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?)
}

fn clippy_benches(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy -p hitpair-benches -p hitpair-demos --all-targets --bench table -- -D warnings").run()?)
}

fn workflow(sh: &Shell) -> Result<()> {
    let bin = tools::conda_forge(sh, "actionlint", &["actionlint", "shellcheck"])?.join("bin");
    cmd!(sh, "{bin}/actionlint -shellcheck {bin}/shellcheck .github/workflows/ci.yml").run()?;
    Ok(cmd!(sh, "{bin}/shellcheck .ci/run").run()?)
}

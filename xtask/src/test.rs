//! Every check, in the order that fails soonest.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{c, cross, csharp, generate, package_test, shaders, tools};

type Step = (&'static str, fn(&Shell) -> Result<()>);

const QUICK: &[Step] = &[
    ("format", format),
    ("generated", generate::check),
    ("clippy", clippy),
    ("rust", |sh| Ok(cmd!(sh, "cargo test --workspace").run()?)),
    ("c", c::test),
    ("csharp", csharp::test),
];

const HEAVY: &[Step] = &[
    ("shaders", shaders::test),
    ("aot", csharp::test_aot),
    ("no-threads", |sh| Ok(cmd!(sh, "cargo test --no-default-features --test finder").run()?)),
    ("arm64", cross::test_arm64),
    ("package", package_test::run),
    ("workflow", workflow),
];

pub fn run(sh: &Shell, all: bool, names: &[String]) -> Result<()> {
    let known: Vec<_> = QUICK.iter().chain(HEAVY).map(|&(name, _)| name).collect();
    for name in names {
        ensure!(known.contains(&name.as_str()), "there is no step \"{name}\"; the steps are {}", known.join(", "));
    }
    let steps = QUICK.iter().chain(if all || !names.is_empty() { HEAVY } else { &[] });
    for (name, step) in steps.filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name)) {
        eprintln!("\n== {name}");
        let start = Instant::now();
        step(sh).with_context(|| format!("the step \"{name}\" failed"))?;
        eprintln!("== {name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn format(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    csharp::check_format(sh)
}

fn clippy(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --bench table -- -D warnings").run()?;
    cmd!(sh, "cargo clippy --no-default-features -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo doc --no-deps").env("RUSTDOCFLAGS", "-D warnings").run()?)
}

fn workflow(sh: &Shell) -> Result<()> {
    let bin = tools::conda_forge(sh, "actionlint", &["actionlint", "shellcheck"])?.join("bin");
    cmd!(sh, "{bin}/actionlint -shellcheck {bin}/shellcheck .github/workflows/ci.yml").run()?;
    Ok(cmd!(sh, "{bin}/shellcheck .ci/run").run()?)
}

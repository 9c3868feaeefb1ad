//! `cargo xtask`: the commands that build, test and show Hitpair, and fetch the tools that they need.

mod bench;
mod c;
mod csharp;
mod demo;
mod dotnet;
mod generate;
mod project;
mod test;
mod tools;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, tests and shows Hitpair")]
enum Command {
    /// Builds the plugin and calls it from a C# program
    Demo,
    /// Runs the linters and the Rust, C and C# tests
    Test {
        /// Adds the checks that need heavy tools
        #[arg(long)]
        all: bool,
        /// Runs only the steps with these names
        steps: Vec<String>,
    },
    /// Times Hitpair and its rivals in turn, and prints the tables of docs/benchmarks.md
    Bench {
        /// Keeps only the rows whose table or scene name contains one of these
        rows: Vec<String>,
    },
    /// Rewrites the generated files
    Generate,
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn run(command: Command) -> Result<()> {
    let sh = project::shell()?;
    match command {
        Command::Demo => demo::run(&sh),
        Command::Test { all, steps } => test::run(&sh, all, &steps),
        Command::Bench { rows } => bench::run(&sh, &rows),
        Command::Generate => generate::write(&sh),
    }
}

//! The programs that show Hitpair at work.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    csharp::{self, Stage},
    project,
};

#[derive(clap::Subcommand)]
pub enum Demo {
    /// Sails boats through islands, and draws the field and their tracks
    Sailing {
        /// A RAW heightmap or an SRTM .hgt file to sail through, in place of generated islands
        heights: Option<PathBuf>,
        /// In the file's own units
        #[arg(long, requires = "heights", allow_negative_numbers = true)]
        sea_level: Option<f32>,
    },
    /// Runs a character through 100,000 props, and draws its path, the active colliders and the probe's tiers
    OpenWorld,
    /// Drops spheres and cubes on a terrain, prints how many fit in a frame, and draws the pile
    Pile,
    /// Plays the Survivors sample on a stand-in for Unity, prints where a step's time goes, and draws the crowd
    Survivors,
}

pub fn run(sh: &Shell, demo: Option<Demo>) -> Result<()> {
    match demo {
        None => {
            let stage = Stage::shipped(sh, "demo/csharp")?;
            let program = stage.compile("Demo.exe", &["examples/csharp"], &[])?;
            Ok(stage.dotnet.run(&program)?.run()?)
        }
        Some(Demo::Sailing { heights, sea_level }) => {
            let heights = heights.map(std::path::absolute).transpose()?.map(|path| path.display().to_string());
            example(sh, "sailing", heights.into_iter().chain(sea_level.map(|level| level.to_string())).collect())
        }
        Some(Demo::OpenWorld) => example(sh, "open_world", Vec::new()),
        Some(Demo::Pile) => example(sh, "pile", Vec::new()),
        Some(Demo::Survivors) => {
            let stage = Stage::shipped(sh, "demo/survivors")?;
            let shapes = stage.folder.join("shapes.txt");
            stage.dotnet.run(&csharp::survivors_program(&stage, &stage.components()?)?)?.arg(&shapes).run()?;
            example(sh, "survivors", vec![shapes.display().to_string()])
        }
    }
}

fn example(sh: &Shell, name: &str, arguments: Vec<String>) -> Result<()> {
    let pictures = project::target().join("demo");
    Ok(cmd!(sh, "cargo run --release --package hitpair-demos --bin {name} -- {arguments...}")
        .env("HITPAIR_PICTURES", pictures)
        .run()?)
}

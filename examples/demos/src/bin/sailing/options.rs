//! The sailing demo's arguments. `cargo xtask demo sailing` takes the same.

use std::path::PathBuf;

#[derive(clap::Parser, Default)]
pub struct Options {
    /// A RAW heightmap or an SRTM .hgt file to sail through, in place of generated islands
    pub heights: Option<PathBuf>,
    /// In the file's own units
    #[arg(long, requires = "heights", allow_negative_numbers = true)]
    pub sea_level: Option<f32>,
    /// The type of a sample. Without it, that is i16 in an .hgt file, and u16 or u8 in any other, as its size allows
    #[arg(long, requires = "heights", value_parser = ["u8", "u16", "i16", "f32"])]
    pub format: Option<String>,
    /// The samples along x and z, if the map is not square
    #[arg(long, requires = "heights", num_args = 2, value_names = ["WIDTH", "HEIGHT"], action = clap::ArgAction::Set)]
    pub size: Vec<u16>,
    /// A sample's most significant byte is first, as it always is in an .hgt file
    #[arg(long, requires = "heights")]
    pub big_endian: bool,
}

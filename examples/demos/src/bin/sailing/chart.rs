//! The heights to sail through: generated islands, or a file.

use std::{fmt, path::Path};

use anyhow::{Context, Result};
use fastnoise_lite::{FastNoiseLite, FractalType};
use hitpair::{Grid, GridFormat, GroundSample, Terrain};

use crate::options::Options;

pub const ADVICE: &str = "give its layout with --format, --size and --big-endian";

/// Each with its name, and the bytes of a sample.
const FORMATS: [(&str, GridFormat, usize); 4] =
    [("u16", GridFormat::U16, 2), ("u8", GridFormat::U8, 1), ("i16", GridFormat::I16, 2), ("f32", GridFormat::F32, 4)];

/// Samples that are one unit apart.
pub struct Chart {
    bytes: Vec<u8>,
    format: GridFormat,
    is_big_endian: bool,
    is_srtm: bool,
    pub size: [usize; 2],
    pub sea_level: f32,
    /// Neighbouring samples differ nearly as much as distant ones, as they do when a file is read in the wrong layout.
    pub is_noise: bool,
}

impl Chart {
    pub fn islands() -> Self {
        const SIDE: usize = 1024;
        let mut noise = FastNoiseLite::with_seed(3);
        noise.set_frequency(Some(0.004));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(5));
        let heights = (0..SIDE * SIDE).map(|sample| noise.get_noise_2d((sample % SIDE) as f32, (sample / SIDE) as f32));
        let bytes = heights.flat_map(f32::to_le_bytes).collect();
        let (format, size) = (GridFormat::F32, [SIDE; 2]);
        Self { bytes, format, is_big_endian: false, is_srtm: false, size, sea_level: 0.3, is_noise: false }
    }

    pub fn read(path: &Path, options: &Options) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let is_srtm = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hgt"));
        Self::decode(bytes, is_srtm, options).with_context(|| format!("cannot use {}", path.display()))
    }

    /// These files have no header, but no number is both a square and twice one.
    fn decode(bytes: Vec<u8>, is_srtm: bool, options: &Options) -> Result<Self> {
        let named = options.format.as_deref().or(is_srtm.then_some("i16"));
        let mut formats =
            FORMATS.into_iter().filter(|(name, ..)| named.map_or(name.starts_with('u'), |it| it == *name));
        let layout = formats.find_map(|(_, format, each)| {
            let size = match options.size[..] {
                [width, height] => [width, height].map(usize::from),
                _ => [(bytes.len() / each).isqrt(); 2],
            };
            (size[0].min(size[1]) > 1 && size[0] * size[1] * each == bytes.len()).then_some((format, size))
        });
        let (format, size) = layout.with_context(|| format!("its {} bytes fit no format; {ADVICE}", bytes.len()))?;
        let is_big_endian = is_srtm || options.big_endian;
        let mut chart = Self { bytes, format, is_big_endian, is_srtm, size, sea_level: 0.0, is_noise: false };
        let mut heights = chart.heights().with_context(|| format!("as {chart} it has no heights; {ADVICE}"))?;

        let change = |apart: usize| {
            heights.iter().zip(&heights[apart..]).map(|(a, b)| f64::from(a - b).abs()).sum::<f64>()
                / (heights.len() - apart) as f64
        };
        chart.is_noise = change(1).max(change(size[0])) > 0.4 * change(size[1] / 3 * size[0] + size[0] / 3 + 1);
        // The sea of an SRTM file is a flat 0. A RAW file does not say where its sea is, so this covers two thirds.
        let rank = heights.len() * 2 / 3;
        let flood =
            *heights.select_nth_unstable_by(rank, f32::total_cmp).1 + if format == GridFormat::F32 { 0.0 } else { 0.5 };
        chart.sea_level = options.sea_level.unwrap_or(if is_srtm { 0.5 } else { flood });
        Ok(chart)
    }

    pub fn grid(&self) -> Grid<'_> {
        let grid = Grid::from_bytes(&self.bytes, self.format, self.size[0], self.size[1]);
        grid.big_endian(self.is_big_endian).flipped(self.is_srtm).voids(true)
    }

    fn heights(&self) -> Result<Vec<f32>> {
        let ([width, height], mut terrain) = (self.size, Terrain::default());
        terrain.set_tile(0, &self.grid())?;
        let places: Vec<_> = (0..width * height).map(|at| [(at % width) as f32, 0.0, (at / width) as f32]).collect();
        let mut samples = vec![GroundSample::default(); places.len()];
        terrain.sample(&places, &mut samples)?;
        Ok(samples.iter().map(|sample| sample.height).collect())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let order = if self.is_big_endian { "big" } else { "little" };
        write!(out, "{} x {} {order}-endian samples of {:?}", self.size[0], self.size[1], self.format)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[test]
    fn a_file_is_known_by_its_size() {
        let kind = |size, is_srtm| {
            Chart::decode(vec![0; size], is_srtm, &Options::default()).map(|chart| (chart.format, chart.size[0]))
        };
        assert_eq!(kind(33 * 33, false).unwrap(), (GridFormat::U8, 33));
        assert_eq!(kind(2 * 33 * 33, false).unwrap(), (GridFormat::U16, 33));
        assert_eq!(kind(2 * 121 * 121, true).unwrap(), (GridFormat::I16, 121));
        for (size, is_srtm) in [(0, false), (1, false), (2 * 33 * 33 + 1, false), (33 * 33, true)] {
            assert!(
                kind(size, is_srtm).unwrap_err().to_string().starts_with(&format!("its {size} bytes fit no format"))
            );
        }
    }

    #[test]
    fn a_file_in_another_layout_is_noise_until_the_options_name_that() {
        let hills = |width: usize| {
            (0..65_536)
                .map(move |at| 3e4 + 2e4 * ((at % width) as f32 / 47.0).sin() * ((at / width) as f32 / 29.0).cos())
        };
        let files: [(Vec<u8>, &str); 3] = [
            (hills(256).flat_map(|height| (height as u16).to_be_bytes()).collect(), "--big-endian"),
            (hills(256).flat_map(f32::to_le_bytes).collect(), "--format f32"),
            (hills(512).flat_map(|height| (height as u16).to_le_bytes()).collect(), "--size 512 128"),
        ];
        for (bytes, words) in files {
            let options = Options::parse_from(["sailing", "file"].into_iter().chain(words.split(' ')));
            assert!(Chart::decode(bytes.clone(), false, &Options::default()).unwrap().is_noise, "{words}");
            assert!(!Chart::decode(bytes, false, &options).unwrap().is_noise, "{words}");
        }
    }
}

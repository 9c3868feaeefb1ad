//! The heights to sail through: generated islands, or a file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use fastnoise_lite::{FastNoiseLite, FractalType};
use hitpair::{Grid, GridFormat};

/// A square of samples, one unit apart.
pub struct Chart {
    bytes: Vec<u8>,
    format: GridFormat,
    is_srtm: bool,
    pub side: usize,
    pub sea_level: f32,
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
        Self { bytes, format: GridFormat::F32, is_srtm: false, side: SIDE, sea_level: 0.3 }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let is_srtm = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("hgt"));
        Self::decode(bytes, is_srtm).with_context(|| format!("cannot use {}", path.display()))
    }

    /// Neither format has a header, but no number is both a square and twice one.
    fn decode(bytes: Vec<u8>, is_srtm: bool) -> Result<Self> {
        let side = |size: usize| {
            Some((bytes.len() / size).isqrt()).filter(|&side| side > 1 && side * side * size == bytes.len())
        };
        let (format, side, sea_level) = match (is_srtm, side(2), side(1)) {
            // The sea is a flat 0 there.
            (true, Some(side), _) => (GridFormat::I16, side, 0.5),
            (true, None, _) => {
                bail!("its {} bytes fit no format: an .hgt file is a square of 16-bit samples", bytes.len())
            }
            (false, Some(side), _) => {
                (GridFormat::U16, side, flood(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes)))
            }
            (false, _, Some(side)) => (GridFormat::U8, side, flood(bytes.iter().copied().map(u16::from))),
            _ => bail!("its {} bytes fit no format: a RAW file is a square of 8-bit or 16-bit samples", bytes.len()),
        };
        Ok(Self { bytes, format, is_srtm, side, sea_level })
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::from_bytes(&self.bytes, self.format, self.side, self.side).big_endian(self.is_srtm).flipped(self.is_srtm)
    }
}

/// A RAW file does not say where its sea is, so this covers two thirds of it.
fn flood(heights: impl Iterator<Item = u16>) -> f32 {
    let mut heights: Vec<_> = heights.collect();
    let rank = heights.len() * 2 / 3;
    f32::from(*heights.select_nth_unstable(rank).1) + 0.5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_size() {
        let kind = |size, is_srtm| Chart::decode(vec![0; size], is_srtm).map(|chart| (chart.format, chart.side));
        assert_eq!(kind(33 * 33, false).unwrap(), (GridFormat::U8, 33));
        assert_eq!(kind(2 * 33 * 33, false).unwrap(), (GridFormat::U16, 33));
        assert_eq!(kind(2 * 1201 * 1201, true).unwrap(), (GridFormat::I16, 1201));
        for (size, is_srtm) in [(0, false), (1, false), (2 * 33 * 33 + 1, false), (33 * 33, true)] {
            assert!(
                kind(size, is_srtm).unwrap_err().to_string().starts_with(&format!("its {size} bytes fit no format"))
            );
        }
    }
}

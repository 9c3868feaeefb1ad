//! The ground that the tests build their fields from.

use std::io::{Cursor, Read};

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec2;
use hitpair::{Grid, Sdf, SdfOptions, Terrain};

use crate::common::data;

/// The first sample is at the origin.
#[derive(Clone, Debug)]
pub struct Heights {
    pub values: Vec<f32>,
    pub width: usize,
    pub height: usize,
    pub spacing: Vec2,
    pub sea_level: f32,
}

impl Heights {
    /// The sea is at 0, and samples are 1 apart.
    pub fn new(width: usize, height: usize, mut ground: impl FnMut(Vec2) -> f32) -> Self {
        let values =
            (0..width * height).map(|at| ground(Vec2::new((at % width) as f32, (at / width) as f32))).collect();
        Self { values, width, height, spacing: Vec2::ONE, sea_level: 0.0 }
    }

    pub fn round_island(side: usize, centre: Vec2, radius: f32) -> Self {
        Self::new(side, side, |at| radius - at.distance(centre))
    }

    /// About a fifth is land.
    pub fn islands(width: usize, height: usize, seed: i32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed);
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(5));
        Self::new(width, height, |at| noise.get_noise_2d(at.x, at.y) - 0.25)
    }

    /// An SRTM tile, whose sea is a flat 0. Its samples are three seconds of arc apart.
    fn srtm(bytes: &[u8], spacing: Vec2) -> Self {
        let rows = bytes.as_chunks().0.chunks(1201).rev();
        let values = rows.flatten().map(|&sample| i16::from_be_bytes(sample).into()).collect();
        Self { values, width: 1201, height: 1201, spacing, sea_level: 0.5 }
    }

    pub fn gothenburg() -> Self {
        Self::srtm(&data::read("N57E011.hgt"), Vec2::new(49.8, 92.7))
    }

    /// Its voids are NaN.
    pub fn riviera() -> Self {
        let mut archive = zip::ZipArchive::new(Cursor::new(data::read("N43E007.hgt.zip"))).unwrap();
        let mut bytes = Vec::new();
        archive.by_index(0).unwrap().read_to_end(&mut bytes).unwrap();
        let mut heights = Self::srtm(&bytes, Vec2::new(67.2, 92.7));
        heights.values.iter_mut().filter(|height| **height == -32768.0).for_each(|height| *height = f32::NAN);
        heights
    }

    /// The terrain with cliffs, then the terraced one with the sea between two terraces and exactly on one.
    pub fn unity_exports() -> [Self; 3] {
        let (cliffs, terraces) = (data::read("unity_fpe_513_u16.raw"), data::read("unity_fof_513_u8.raw"));
        let export = |values, sea_level| Self {
            values,
            width: 513,
            height: 513,
            spacing: Vec2::splat(2000.0 / 512.0),
            sea_level,
        };
        let cliffs: Vec<_> = cliffs
            .as_chunks()
            .0
            .iter()
            .map(|&sample| f32::from(u16::from_le_bytes(sample)) * 600.0 / 65536.0)
            .collect();
        let terraces: Vec<_> = terraces.into_iter().map(f32::from).collect();
        let mean = cliffs.iter().sum::<f32>() / cliffs.len() as f32;
        [export(cliffs, mean), export(terraces.clone(), 4.5), export(terraces, 4.0)]
    }

    pub fn at(&self, x: usize, z: usize) -> f32 {
        self.values[z * self.width + x]
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::new(&self.values, self.width, self.height).spacing(self.spacing.x, self.spacing.y)
    }

    pub fn sdf(&self) -> Sdf {
        Sdf::from_heights(&self.grid(), self.sea_level, SdfOptions::default()).unwrap()
    }

    /// Cut into tiles of up to `cells` by `cells`, which share their borders.
    pub fn terrain(&self, cells: usize) -> Terrain {
        let mut terrain = Terrain::default();
        for z in (0..self.height - 1).step_by(cells) {
            for x in (0..self.width - 1).step_by(cells) {
                let (width, height) = ((self.width - x).min(cells + 1), (self.height - z).min(cells + 1));
                let part = Self::new(width, height, |at| self.at(x + at.x as usize, z + at.y as usize));
                let tile = Self { spacing: self.spacing, ..part };
                let grid = tile.grid().origin(x as f32 * self.spacing.x, z as f32 * self.spacing.y);
                terrain.set_tile((z * self.width + x) as u64, &grid).unwrap();
            }
        }
        terrain
    }
}

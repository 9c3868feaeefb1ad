//! The ground that the tests build their fields from.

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

    /// Three seconds of arc at that latitude are about 50 m from east to west, and 93 m from north to south.
    pub fn gothenburg() -> Option<Self> {
        let bytes = data::read("N57E011.hgt")?;
        let rows = bytes.as_chunks().0.chunks(1201).rev();
        let values = rows.flatten().map(|&sample| i16::from_be_bytes(sample).into()).collect();
        Some(Self { values, width: 1201, height: 1201, spacing: Vec2::new(50.0, 93.0), sea_level: 0.5 })
    }

    /// The terrain with cliffs, then the terraced one with the sea between two terraces and exactly on one.
    pub fn unity_exports() -> Option<[Self; 3]> {
        let (cliffs, terraces) = (data::read("unity_fpe_513_u16.raw")?, data::read("unity_fof_513_u8.raw")?);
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
        Some([export(cliffs, mean), export(terraces.clone(), 4.5), export(terraces, 4.0)])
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

//! Square height fields, as Hitpair and as parry3d hold them.

use fastrand::Rng;
use hitpair::{Grid, Terrain};
use parry3d_f64::{
    math::Vector,
    shape::{HeightField, HeightFieldCellStatus},
    utils::Array2,
};

use crate::common::data;

pub struct Land {
    pub cells: usize,
    pub spacing: [f32; 2],
    pub heights: Vec<f32>,
}

impl Land {
    /// Noise with slopes of up to 80°, on oblong cells whose number is no power of two.
    pub fn rough() -> Self {
        let (rng, cells) = (&mut Rng::with_seed(1), 90);
        let height = |index: usize| (index % 91).abs_diff(40) as f32 * 0.3 + rng.f32() * rng.f32() * 4.0;
        Self { cells, spacing: [0.75, 1.25], heights: (0..91 * 91).map(height).collect() }
    }

    /// Unity's exports: one with cliffs, and one with terraces.
    pub fn real() -> [Self; 2] {
        let (cliffs, terraces) = (data::read("unity_fpe_513_u16.raw"), data::read("unity_fof_513_u8.raw"));
        let cliffs = cliffs.as_chunks().0.iter().map(|&pair| f32::from(u16::from_le_bytes(pair)) * (600.0 / 65536.0));
        let terraces = terraces.iter().map(|&byte| f32::from(byte) * (600.0 / 256.0));
        [cliffs.collect(), terraces.collect()].map(|heights| Self { cells: 512, spacing: [2000.0 / 512.0; 2], heights })
    }

    pub fn terrain(&self) -> Terrain {
        self.tiled(self.cells, [0.0; 2])
    }

    /// In tiles of `side` cells, whose places are rounded as a game would round them.
    pub fn tiled(&self, side: usize, corner: [f32; 2]) -> Terrain {
        let (mut terrain, count, [dx, dz]) = (Terrain::default(), self.cells / side, self.spacing);
        for key in 0..count * count {
            let (x, z) = (key % count * side, key / count * side);
            let rows = self.heights.chunks(self.cells + 1).skip(z).take(side + 1);
            let heights: Vec<_> = rows.flat_map(|row| &row[x..=x + side]).copied().collect();
            let grid = Grid::new(&heights, side + 1, side + 1).spacing(dx, dz);
            terrain.set_tile(key as u64, &grid.origin(corner[0] + x as f32 * dx, corner[1] + z as f32 * dz)).unwrap();
        }
        terrain
    }

    /// It is centred on the origin.
    pub fn parry(&self) -> HeightField {
        let side = self.cells + 1;
        let heights = Array2::from_fn(side, side, |z, x| f64::from(self.heights[z * side + x]));
        let mut field = HeightField::new(heights, 2.0 * self.centre() + Vector::Y);
        field.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
        field
    }

    pub fn centre(&self) -> Vector {
        Vector::new(self.spacing[0].into(), 0.0, self.spacing[1].into()) * (0.5 * self.cells as f64)
    }

    /// A sample that is at least `margin` cells from the border.
    pub fn vertex(&self, rng: &mut Rng, margin: usize) -> [f32; 3] {
        let [x, z] = [(); 2].map(|()| rng.usize(margin..=self.cells - margin));
        [x as f32 * self.spacing[0], self.heights[z * (self.cells + 1) + x], z as f32 * self.spacing[1]]
    }

    /// A point so far over the ground, and eight cells from the border.
    pub fn point(&self, terrain: &Terrain, rng: &mut Rng, clearance: f32) -> [f32; 3] {
        let [x, z] = self.spacing.map(|spacing| (8.0 + rng.f32() * (self.cells - 16) as f32) * spacing);
        [x, crate::sample(terrain, x, z).height + clearance, z]
    }
}

/// Any direction, often nearly level.
pub fn direction(rng: &mut Rng) -> [f32; 3] {
    let [x, y, z] = [(); 3].map(|()| rng.f32() * 2.0 - 1.0);
    [x, y * [1.0, 0.1, 0.01][rng.usize(..3)], z]
}

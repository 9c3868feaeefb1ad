//! One grid of heights, split into triangles as Unity does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::{DVec2, IVec2, Vec2};

use crate::{
    base::{Grid, Result, grid::GridFrame, origin::Origin},
    bvh::rects::Rect,
};

/// A tile reaches this share of a cell beyond its border, so that rounding leaves no crack between neighbours.
pub const SEAM: f64 = 1.0 / 256.0;

/// Positions are in the terrain's fixed coordinates.
#[derive(Debug)]
pub struct Tile {
    pub key: u64,
    /// No other tile, past or present, has the same.
    pub serial: u64,
    pub corner: DVec2,
    pub spacing: DVec2,
    /// What to add to a height.
    pub base: f64,
    /// Along x and z. There is one more sample.
    pub cells: IVec2,
    heights: Vec<f32>,
}

impl Tile {
    pub fn new(key: u64, grid: &Grid, origin: Origin) -> Result<Self> {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let (heights, GridFrame { width, height, origin: [x, z], .. }) = (grid.read_heights()?, grid.frame);
        Ok(Self {
            key,
            serial: SERIALS.fetch_add(1, Relaxed),
            corner: origin.fixed_xz([x, 0.0, z]),
            spacing: Vec2::from_array(grid.frame.spacing).as_dvec2(),
            base: origin.0.y,
            cells: IVec2::new(width as i32, height as i32) - 1,
            heights,
        })
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            min: self.corner - SEAM * self.spacing,
            max: self.corner + (self.cells.as_dvec2() + SEAM) * self.spacing,
        }
    }

    #[inline(always)]
    pub fn row(&self, z: i32) -> &[f32] {
        let width = self.cells.x as usize + 1;
        &self.heights[z as usize * width..][..width]
    }

    /// The heights of a cell: near left, near right, far left, far right.
    #[inline(always)]
    pub fn corners(&self, cell: IVec2) -> [f64; 4] {
        let width = self.cells.x as usize + 1;
        let corners = &self.heights[cell.y as usize * width + cell.x as usize..][..width + 2];
        [corners[0].into(), corners[1].into(), corners[width].into(), corners[width + 1].into()]
    }

    /// The cell that is nearest to a position in cells, and how far into it the nearest point is.
    #[inline(always)]
    pub fn locate(&self, at: DVec2) -> (IVec2, DVec2) {
        let at = at.max(DVec2::ZERO).min(self.cells.as_dvec2());
        let cell = at.as_ivec2().min(self.cells - 1);
        (cell, at - cell.as_dvec2())
    }

    /// The height within a cell, and the rise across the cell along x and z there. The diagonal is from near left to
    /// far right.
    #[inline(always)]
    pub fn surface(&self, cell: IVec2, within: DVec2) -> (f64, DVec2) {
        let [a, b, c, d] = self.corners(cell);
        // Indexing takes the place of a branch that cannot be predicted.
        let rise = [DVec2::new(d - c, c - a), DVec2::new(b - a, d - b)][usize::from(within.x >= within.y)];
        (a + rise.dot(within), rise)
    }
}

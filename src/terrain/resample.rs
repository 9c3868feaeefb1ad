//! The heights of many tiles on one regular lattice, a row at a time.

use std::sync::Arc;

use glam::DVec2;

use super::{Tile, tile::SEAM};
use crate::base::MAX_MAGNITUDE;

/// It holds its tiles, so it can work on another thread while the terrain changes.
#[derive(Debug, Default)]
pub struct Resampler {
    pub tiles: Vec<Arc<Tile>>,
    /// The first sample, in the terrain's fixed coordinates.
    pub corner: DVec2,
    pub spacing: DVec2,
    /// The height that becomes 0.
    pub base: f64,
}

impl Resampler {
    /// Where there is no tile, the ground is as low as it can be.
    #[inline(always)]
    pub fn read_row(&self, z: usize, row: &mut [f32]) {
        row.fill(-MAX_MAGNITUDE);
        for tile in &self.tiles {
            // In the tile's cells.
            let start = (self.corner + DVec2::Y * (z as f64 * self.spacing.y) - tile.corner) / tile.spacing;
            let (step, last) = (self.spacing.x / tile.spacing.x, tile.cells.as_dvec2());
            let first = libm::ceil((-SEAM - start.x) / step).max(0.0) as usize;
            let end = (libm::floor((last.x + SEAM - start.x) / step) + 1.0).min(row.len() as f64) as usize;
            if first >= end || !(-SEAM..=last.y + SEAM).contains(&start.y) {
                continue;
            }
            let (out, lift) = (&mut row[first..end], (tile.base - self.base) as f32);
            let raise = |out: &mut f32, height: f32| *out = if height + lift > *out { height + lift } else { *out };
            let at = |index: usize| DVec2::new(start.x + (first + index) as f64 * step, start.y);
            let sample = (at(0) + 0.5).as_ivec2();
            let drift = (at(0) - sample.as_dvec2()).abs().max_element() + (step - 1.0).abs() * out.len() as f64;
            if drift <= SEAM {
                for (out, &height) in out.iter_mut().zip(&tile.row(sample.y)[sample.x as usize..]) {
                    raise(out, height);
                }
            } else {
                for (index, out) in out.iter_mut().enumerate() {
                    let (cell, within) = tile.locate(at(index));
                    raise(out, tile.surface(cell, within).0 as f32);
                }
            }
        }
    }
}

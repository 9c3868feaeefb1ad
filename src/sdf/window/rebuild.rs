//! The build of a window's next field, in slices of about equal cost.

use super::Plan;
use crate::{
    base::{
        Result, buffer,
        simd::{SimdLevel, dispatch},
    },
    sdf::build::{Contour, Lattice, Measurer, TILE},
    terrain::{Resampler, Tiles},
};

/// Half of them trace the shore, and half measure distances. Either pass can be most of the work.
pub const SLICES: usize = 32;

/// Its buffers serve one rebuild after another.
#[derive(Debug, Default)]
pub struct Rebuild {
    pub texels: Vec<f32>,
    heights: Resampler,
    contour: Contour,
    rows: Vec<f32>,
    measurer: Measurer,
    max_distance: f32,
    simd: SimdLevel,
}

impl Rebuild {
    pub fn prepare(&mut self, plan: &Plan, tiles: &Tiles, simd: SimdLevel) -> Result<()> {
        self.contour.begin(Lattice::new(&plan.frame, plan.margin))?;
        let heights = &mut self.heights;
        (heights.corner, heights.spacing, heights.base) = (plan.area.min, plan.spacing, plan.sea_level);
        heights.tiles.clear();
        buffer::reserve(&mut heights.tiles, tiles.all.len())?;
        tiles.touching(&plan.area, |tile| heights.tiles.push(tile.clone()));
        (self.max_distance, self.simd) = (plan.max_distance, simd);
        Ok(())
    }

    /// The slices must run in order. Each takes tasks from all over the window, so that a long coast is shared out.
    pub fn run(&mut self, slice: usize) -> Result<()> {
        const PASS: usize = SLICES / 2;
        let (lattice, heights, level) = (self.contour.lattice, &self.heights, self.simd);
        let size = lattice.texels[0];
        if slice < PASS {
            for (index, band) in self.contour.bands.iter_mut().enumerate().skip(slice).step_by(PASS) {
                band.trace(level, &lattice, index, 0.0, &mut self.rows, |z, row| {
                    dispatch!(level, _simd => heights.read_row(z, row));
                    Ok(())
                })?;
            }
            // The first rebuilds touch fresh memory, which costs as much as several slices.
            buffer::reserve(&mut self.texels, size * size)?;
            buffer::scratch(&mut self.texels, size * size * (slice + 1) / PASS)?;
            return Ok(());
        }
        if slice == PASS {
            self.heights.tiles.clear();
            self.contour.finish()?;
        }
        for (z, strip) in self.texels[..size * size].chunks_mut(TILE * size).enumerate() {
            for x in ((slice + 5 * z) % PASS..size.div_ceil(TILE)).step_by(PASS) {
                self.measurer.fill(level, &self.contour, self.max_distance, [x, z], strip)?;
            }
        }
        Ok(())
    }
}

//! The distances of one tile of texels. It is halved again and again, with ever fewer candidates, down to squares of
//! eight by eight that are measured against each one that is left.

use glam::{DVec2, Vec2};

use super::{
    Contour,
    candidates::{Candidates, Square},
    leaves::Leaves,
};
use crate::{
    base::{Result, simd::*},
    bvh::rects::Rect,
};

/// The side of a tile, in texels. One word holds a row of its land bits.
pub const TILE: usize = 64;

/// The scratch of one thread: a list for each size of square.
#[derive(Debug, Default)]
pub struct Measurer {
    lists: [Candidates; 3],
    leaves: Leaves,
}

impl Measurer {
    /// Fills the tile with these indices, in `strip`, which starts at its first row.
    pub fn fill(
        &mut self,
        level: SimdLevel,
        contour: &Contour,
        cap: f32,
        tile: [usize; 2],
        strip: &mut [f32],
    ) -> Result<()> {
        let (lattice, first) = (&contour.lattice, tile.map(|index| index * TILE));
        let size = [0, 1].map(|axis| TILE.min(lattice.texels[axis] - first[axis]));
        let stride = lattice.texels[0].max(2);
        let mut tile = Tile {
            texels: &mut strip[first[0]..],
            stride,
            size,
            land: std::array::from_fn(|z| if z < size[1] { contour.land(first[0], first[1] + z) } else { 0 }),
            corner: Vec2::new(first[0] as f32, first[1] as f32),
            step: lattice.step,
            unit: lattice.unit,
            cap,
            slack: lattice.step.length_squared(),
        };
        dispatch!(level, simd => tile.fill(simd, contour, self))
    }
}

struct Tile<'a> {
    texels: &'a mut [f32],
    stride: usize,
    /// How much of the tile is within the field.
    size: [usize; 2],
    land: [u64; TILE],
    /// The indices of the first texel.
    corner: Vec2,
    step: Vec2,
    unit: f32,
    cap: f32,
    /// The squared length of the longest segment that a cell can hold.
    slack: f32,
}

/// Runs `$body` for each quarter of the square at `$at` that needs measuring, with its candidates in `$list`. A macro,
/// since recursion would leave the function that has the CPU's instructions enabled.
macro_rules! quarters {
    ($tile:ident, $simd:ident, $side:expr, $at:expr, $from:ident => $quarter:ident, $list:ident => $body:expr) => {
        let centres = [$tile.centre($at, $side), $tile.centre($at.map(|texel| texel + $side), $side)];
        for (index, pivot) in $from.pivots($simd, centres[0], centres[1]).into_iter().enumerate() {
            let $quarter = [$at[0] + (index & 1) * $side, $at[1] + (index >> 1) * $side];
            if $quarter[0] < $tile.size[0] && $quarter[1] < $tile.size[1] {
                let centre = Vec2::new(centres[index & 1].x, centres[index >> 1].y);
                let square = Square { centre, size: $tile.step * ($side - 1) as f32, pivot };
                $list.narrow($simd, $from, &square, $tile.slack)?;
                $body;
            }
        }
    };
}

impl Tile<'_> {
    #[inline(always)]
    fn centre(&self, at: [usize; 2], side: usize) -> Vec2 {
        (self.corner + Vec2::new(at[0] as i32 as f32, at[1] as i32 as f32) + 0.5 * (side - 1) as f32) * self.step
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, contour: &Contour, scratch: &mut Measurer) -> Result<()> {
        let Measurer { lists: [whole, half, quarter], leaves } = scratch;
        if !self.gather(simd, contour, whole)? {
            for z in (0..self.size[1]).step_by(LANES) {
                for x in (0..self.size[0]).step_by(LANES) {
                    self.store(simd, [x, z], [f32x8::splat(simd, f32::INFINITY); LANES]);
                }
            }
            return Ok(());
        }
        quarters!(self, simd, 32, [0usize; 2], whole => large, half => {
            quarters!(self, simd, 16, large, half => middle, quarter => {
                leaves.sort(simd, quarter, self.centre(middle, 1), self.step, self.slack)?;
                for leaf in 0..4 {
                    let at = [middle[0] + (leaf & 1) * LANES, middle[1] + (leaf >> 1) * LANES];
                    if at[0] < self.size[0] && at[1] < self.size[1] {
                        self.store(simd, at, leaves.measure(simd, leaf));
                    }
                }
            });
        });
        Ok(())
    }

    /// Lists the candidates of the whole tile. Returns false if no shore is within the cap of it.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, contour: &Contour, list: &mut Candidates) -> Result<bool> {
        let (centre, size) = (self.centre([0; 2], TILE), self.step * (TILE - 1) as f32);
        let (middle, half) = (centre.as_dvec2(), 0.5 * size.as_dvec2());
        let reach = f64::from(self.cap) / f64::from(self.unit) + half.length() + 1.0;
        let (_, Some(pivot)) = contour.tree.search(
            middle,
            (reach * reach, None),
            |&(best, _), rect| rect.gap(middle).length_squared() < best,
            #[inline(always)]
            |(best, pivot), block| {
                // Every eighth end gives a pivot that is nearly as good.
                for &[x, z, ..] in contour.block(block).iter().step_by(8) {
                    let squared = Vec2::new(x, z).as_dvec2().distance_squared(middle);
                    if pivot.is_none() || squared < *best {
                        (*best, *pivot) = (squared.min(*best), Some(Vec2::new(x, z)));
                    }
                }
            },
        ) else {
            return Ok(false);
        };

        let (square, corners) = (Square { centre, size, pivot }, [middle - half, middle + half]);
        let excess = |rect: &Rect, corner: DVec2| {
            let (gap, to_pivot) = (rect.gap(corner), corner - pivot.as_dvec2());
            gap * gap - to_pivot * to_pivot
        };
        list.len = 0;
        contour.tree.search(
            middle,
            Ok(()),
            |_, rect| excess(rect, corners[0]).min(excess(rect, corners[1])).element_sum() <= self.slack.into(),
            #[inline(always)]
            |result: &mut Result<()>, block| {
                if let Err(error) = list.gather(simd, contour.block(block), &square, self.slack) {
                    *result = Err(error);
                }
            },
        )?;
        list.seal(simd);
        Ok(true)
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, simd: S, [x, z]: [usize; 2], squared: [f32x8<S>; LANES]) {
        let bits = u32x8::load_array(simd, [1, 2, 4, 8, 16, 32, 64, 128]);
        let width = self.size[0] - x;
        for (row, squared) in (z..self.size[1]).zip(squared) {
            let distances = (squared.sqrt() * self.unit).min(self.cap);
            let is_land = (bits & (self.land[row % TILE] >> x) as u32).simd_eq(bits);
            // Land is below zero however close the shore is.
            let signed = is_land.select(-distances.max(f32::MIN_POSITIVE), distances);
            let out = &mut self.texels[row * self.stride + x..];
            if width >= LANES {
                signed.store_slice(&mut out[..LANES]);
            } else {
                out[..width].copy_from_slice(&signed.to_array()[..width]);
            }
        }
    }
}

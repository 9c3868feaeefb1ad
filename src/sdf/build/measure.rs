//! The distances of one tile of texels. It is halved again and again, with ever fewer candidates, down to squares of
//! eight by eight that are measured against each one that is left.

use glam::{DVec2, Vec2};

use super::{
    Contour,
    candidates::{Candidates, Square},
};
use crate::{Result, rects::Rect, simd::*};

/// The side of a tile, in texels. One word holds a row of its land bits.
pub const TILE: usize = 64;

/// The scratch of one thread: a list for each size of square.
#[derive(Debug, Default)]
pub struct Measurer([Candidates; 4]);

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
            slack: 0.25 * lattice.step.length_squared(),
        };
        dispatch!(level, simd => tile.fill(simd, contour, &mut self.0))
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
    /// The squared half length of the longest segment that a cell can hold.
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
    fn fill<S: Simd>(&mut self, simd: S, contour: &Contour, lists: &mut [Candidates; 4]) -> Result<()> {
        let [whole, half, quarter, leaf] = lists;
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
                quarters!(self, simd, 8, middle, quarter => small, leaf => {
                    let squared = self.measure(simd, small, leaf);
                    self.store(simd, small, squared)
                });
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

    /// The squared distances of eight rows of eight texels.
    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, at: [usize; 2], list: &Candidates) -> [f32x8<S>; LANES] {
        let (first, step) = (self.centre(at, 1), self.step);
        let columns = lane_numbers(simd).to_float::<f32x8<S>>() * step.x;
        let mut nearest = [f32x8::splat(simd, f32::INFINITY); LANES];
        list.each(
            simd,
            #[inline(always)]
            |[ax, az, bx, bz], count| {
                // Each segment's own axes, and the first texel in them, measured from the segment's middle.
                let (way_x, way_z) = (bx - ax, bz - az);
                let length = (way_x * way_x + way_z * way_z).sqrt();
                let is_point = length.simd_lt(1e-12);
                let (unit_x, unit_z) = (is_point.select(f32x8::splat(simd, 1.0), way_x / length), way_z / length);
                let unit_z = is_point.select(f32x8::splat(simd, 0.0), unit_z);
                let (x, z, half) = (-ax + first.x, -az + first.y, length * 0.5);
                let (along, across) =
                    ((x * unit_x + z * unit_z - half).to_array(), (z * unit_x - x * unit_z).to_array());
                let (along_a_row, across_a_row) = ((unit_z * step.y).to_array(), (unit_x * step.y).to_array());
                let (unit_x, unit_z, half) = (unit_x.to_array(), unit_z.to_array(), half.to_array());
                for lane in 0..count.min(LANES) {
                    let (mut along, mut across) =
                        (columns * unit_x[lane] + along[lane], -(columns * unit_z[lane]) + across[lane]);
                    for nearest in &mut nearest {
                        let beyond = (along.abs() - half[lane]).max(0.0);
                        *nearest = nearest.min(beyond * beyond + across * across);
                        (along, across) = (along + along_a_row[lane], across + across_a_row[lane]);
                    }
                }
            },
        );
        nearest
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

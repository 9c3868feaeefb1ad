//! Lists of the segments that can be the nearest to some texel of a square.
//!
//! Against any point of the shore, the pivot, the excess of another point's squared distance is linear in the texel's
//! position. So a point that the pivot beats at the square's four corners is beaten all over it. A point between a
//! segment's ends is nearer than its start by at most its squared length, and its end is the next one's start. So with
//! that slack, testing the starts alone is exact.

use glam::Vec2;

use super::contour::Segment;
use crate::base::{Result, buffer, simd::*};

/// Eight segments: the x and z of their starts, then of their ends.
pub type Eight<S> = [f32x8<S>; 4];

/// One array for each coordinate. The last vector is filled up with copies of a segment in the list.
#[derive(Debug, Default)]
pub struct Candidates {
    columns: [Vec<f32>; 4],
    pub len: usize,
}

/// A square of texels, and its pivot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Square {
    pub centre: Vec2,
    /// From the first texel to the last.
    pub size: Vec2,
    /// The start of a segment that is nearest to the centre.
    pub pivot: Vec2,
}

impl Candidates {
    #[inline(always)]
    fn make_room(&mut self, len: usize) -> Result<[&mut [f32]; 4]> {
        let [ax, az, bx, bz] = &mut self.columns;
        let len = len + 2 * LANES;
        Ok([buffer::scratch(ax, len)?, buffer::scratch(az, len)?, buffer::scratch(bx, len)?, buffer::scratch(bz, len)?])
    }

    #[inline(always)]
    fn vectors(&self) -> impl Iterator<Item = [&[f32; LANES]; 4]> {
        let count = self.len.div_ceil(LANES);
        let [ax, az, bx, bz] = &self.columns;
        let (ax, az) = (&ax.as_chunks().0[..count], &az.as_chunks().0[..count]);
        let (bx, bz) = (&bx.as_chunks().0[..count], &bz.as_chunks().0[..count]);
        ax.iter().zip(az).zip(bx).zip(bz).map(|(((ax, az), bx), bz)| [ax, az, bx, bz])
    }

    /// Calls `visit` with each vector of the list, and how many of its segments are not copies.
    #[inline(always)]
    pub fn each<S: Simd>(&self, simd: S, mut visit: impl FnMut(Eight<S>, usize)) {
        let (load, mut left) = (f32x8::load_array_ref, self.len);
        for [ax, az, bx, bz] in self.vectors() {
            visit([load(simd, ax), load(simd, az), load(simd, bx), load(simd, bz)], left.min(LANES));
            left = left.saturating_sub(LANES);
        }
    }

    /// Appends those of `segments` that the square's pivot does not beat. [`seal`](Self::seal) ends the list.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, segments: &[Segment], square: &Square, slack: f32) -> Result<()> {
        let (test, mut len) = (Test::new(simd, square, slack), self.len);
        let mut columns = self.make_room(len + segments.len())?;
        for first in (0..segments.len()).step_by(LANES) {
            let eight = transpose(simd, padded(&segments[first..]).each_ref());
            len += test.keep(simd, eight, segments.len() - first, &mut columns, len);
        }
        self.len = len;
        Ok(())
    }

    /// Replaces the list with those of `from` that the square's pivot does not beat.
    #[inline(always)]
    pub fn narrow<S: Simd>(&mut self, simd: S, from: &Self, square: &Square, slack: f32) -> Result<()> {
        let (test, mut len) = (Test::new(simd, square, slack), 0);
        let mut columns = self.make_room(from.len)?;
        from.each(
            simd,
            #[inline(always)]
            |eight, count| len += test.keep(simd, eight, count, &mut columns, len),
        );
        self.len = len;
        self.seal(simd);
        Ok(())
    }

    #[inline(always)]
    pub fn seal<S: Simd>(&mut self, simd: S) {
        for column in &mut self.columns {
            f32x8::splat(simd, column[0]).store_slice(&mut column[self.len..][..LANES]);
        }
    }

    /// The start that is nearest to each of four centres: two along x by two along z.
    #[inline(always)]
    pub fn pivots<S: Simd>(&self, simd: S, low: Vec2, high: Vec2) -> [Vec2; 4] {
        // The place in the list replaces the lowest bits of the squared distance. Any pivot is right, and a near one
        // quick.
        let place_bits = self.len.next_multiple_of(LANES).next_power_of_two() as u32 - 1;
        let (mut places, mut best) = (lane_numbers(simd), [u32x8::splat(simd, u32::MAX); 4]);
        self.each(
            simd,
            #[inline(always)]
            |[x, z, ..], _| {
                let (left, right, near, far) = (x - low.x, x - high.x, z - low.y, z - high.y);
                let (left, right, near, far) = (left * left, right * right, near * near, far * far);
                for (best, squared) in best.iter_mut().zip([left + near, right + near, left + far, right + far]) {
                    *best = best.min(squared.bitcast::<u32x8<S>>() & !place_bits | places);
                }
                places += LANES as u32;
            },
        );
        let mut pivots = [Vec2::ZERO; 4];
        for (pivot, best) in pivots.iter_mut().zip(best) {
            let place = (best.reduce_min() & place_bits) as usize;
            *pivot = Vec2::new(self.columns[0][place], self.columns[1][place]);
        }
        pivots
    }
}

pub struct Test<S: Simd> {
    pivot: [f32x8<S>; 2],
    /// Twice the way from the centre to the pivot.
    lever: [f32x8<S>; 2],
    size: [f32x8<S>; 2],
    slack: f32x8<S>,
}

impl<S: Simd> Test<S> {
    #[inline(always)]
    pub fn new(simd: S, square: &Square, slack: f32) -> Self {
        let lever = 2.0 * (square.pivot - square.centre);
        Self {
            pivot: [f32x8::splat(simd, square.pivot.x), f32x8::splat(simd, square.pivot.y)],
            lever: [f32x8::splat(simd, lever.x), f32x8::splat(simd, lever.y)],
            size: [f32x8::splat(simd, square.size.x), f32x8::splat(simd, square.size.y)],
            slack: f32x8::splat(simd, slack),
        }
    }

    /// A bit for each point whose squared distance comes within the slack of the pivot's somewhere in the square. The
    /// pivot's own excess is exactly 0.
    #[inline(always)]
    pub fn survivors(&self, x: f32x8<S>, z: f32x8<S>) -> u8 {
        let (x, z) = (x - self.pivot[0], z - self.pivot[1]);
        let excess =
            (x * (x + self.lever[0]) - x.abs() * self.size[0]) + (z * (z + self.lever[1]) - z.abs() * self.size[1]);
        excess.simd_le(self.slack).to_bitmask() as u8
    }

    /// Writes the survivors among the first `count` of `eight` at `at`, and returns their number.
    #[inline(always)]
    fn keep(&self, simd: S, eight: Eight<S>, count: usize, columns: &mut [&mut [f32]; 4], at: usize) -> usize {
        let kept = self.survivors(eight[0], eight[1]) & first_lanes(count);
        for (column, values) in columns.iter_mut().zip(eight) {
            pack(simd, values.bitcast(), kept).bitcast::<f32x8<S>>().store_slice(&mut column[at..][..LANES]);
        }
        kept.count_ones() as usize
    }
}

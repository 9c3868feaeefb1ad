//! The squared distances of four squares of eight by eight texels, from the candidates that they share.
//!
//! Seen from a square that lies wholly before a segment's start, the segment is just that point, which costs a quarter
//! as much to measure. So is one that is too far off for its middle to be noticeably nearer than its ends. From a
//! square wholly beyond its end it can be left out, since the next segment starts there.

use glam::Vec2;

use super::candidates::{Candidates, Square, Test};
use crate::base::{Result, buffer, simd::*};

/// The most that taking a segment for its ends may add to a distance, in units of the smaller spacing.
const TOLERANCE: f32 = 0.01;

/// Eight segments take this many floats: eight of each of the fields below.
const RECORD: usize = 8 * LANES;
/// The first texel, measured from the segment's start.
const X: usize = 0;
const Z: usize = LANES;
/// The segment's direction, and half its length.
const UNIT_X: usize = 2 * LANES;
const UNIT_Z: usize = 3 * LANES;
const HALF: usize = 4 * LANES;
/// The first texel in the segment's own axes, measured from its middle.
const ALONG: usize = 5 * LANES;
const ACROSS: usize = 6 * LANES;
/// How far from its middle a square's centre can be, along it, while a texel is still level with it.
const REACH: usize = 7 * LANES;

#[derive(Debug, Default)]
pub struct Leaves {
    records: Vec<f32>,
    /// For each record, a bit for each segment that is too near to be taken for its ends.
    near: Vec<u8>,
    /// Places in the records: for each square, those to measure as points and those to measure as segments.
    places: Vec<u32>,
    room: usize,
    counts: [[usize; 2]; 4],
    /// From each square's pivot to the first texel.
    from_pivots: [Vec2; 4],
    step: Vec2,
}

/// From the first texel to that of one of the squares, which go along x first.
#[inline(always)]
fn offset(square: usize, step: Vec2) -> Vec2 {
    Vec2::new((square & 1) as f32, (square >> 1) as f32) * step * LANES as f32
}

impl Leaves {
    /// Sorts `list` for the squares whose first texel is at `first`.
    #[inline(always)]
    pub fn sort<S: Simd>(&mut self, simd: S, list: &Candidates, first: Vec2, step: Vec2, slack: f32) -> Result<()> {
        let (size, vectors) = (step * (LANES - 1) as f32, list.len.div_ceil(LANES));
        let centres = [0, 1, 2, 3].map(|square| offset(square, step) + 0.5 * size);
        let pivots = list.pivots(simd, first + centres[0], first + centres[3]);
        (self.room, self.step, self.from_pivots) = (LANES * vectors, step, pivots.map(|pivot| first - pivot));
        let records = buffer::scratch(&mut self.records, RECORD * vectors)?.as_chunks_mut::<RECORD>().0;
        let near = buffer::scratch(&mut self.near, vectors)?;
        let (mut unwritten, middle) = (records.iter_mut().zip(&mut *near), step * (LANES as f32 - 0.5));
        let per_tolerance = 0.5 / (TOLERANCE * step.min_element());
        list.each(
            simd,
            #[inline(always)]
            |[ax, az, bx, bz], _| {
                let (way_x, way_z, x, z) = (bx - ax, bz - az, -ax + first.x, -az + first.y);
                let length = (way_x * way_x + way_z * way_z).sqrt();
                let scale = f32x8::splat(simd, 1.0) / length.max(1e-18);
                let (unit_x, unit_z, half) = (way_x * scale, way_z * scale, length * 0.5);
                // Without a direction, every square is before it.
                let along = length.simd_lt(1e-12).select(f32x8::splat(simd, f32::MIN), x * unit_x + z * unit_z - half);
                let (across, size_x, size_z) = (z * unit_x - x * unit_z, unit_x.abs(), unit_z.abs());
                let reach = half + (size_x * (0.5 * size.x) + size_z * (0.5 * size.y));
                let gap =
                    (across + (unit_x * middle.y - unit_z * middle.x)).abs() - (size_x * middle.y + size_z * middle.x);
                let fields = [x, z, unit_x, unit_z, half, along, across, reach];
                let Some((record, near)) = unwritten.next() else { return };
                *near = gap.simd_lt(half * half * per_tolerance).to_bitmask() as u8;
                for (out, field) in record.as_chunks_mut::<LANES>().0.iter_mut().zip(fields) {
                    field.store_slice(out);
                }
            },
        );

        let lists = buffer::scratch(&mut self.places, 8 * self.room)?.chunks_exact_mut(2 * self.room);
        for (square, (places, counts)) in lists.zip(&mut self.counts).enumerate() {
            let (centre, mut lens, mut records) =
                (centres[square], [0, self.room], records.iter().zip(&*near).zip(0u32..));
            let test = Test::new(simd, &Square { centre: first + centre, size, pivot: pivots[square] }, slack);
            list.each(
                simd,
                #[inline(always)]
                |[ax, az, ..], count| {
                    let Some(((record, near), index)) = records.next() else { return };
                    let load = f32x8::from_slice;
                    let (unit_x, unit_z) =
                        (load(simd, &record[UNIT_X..][..LANES]), load(simd, &record[UNIT_Z..][..LANES]));
                    let along = load(simd, &record[ALONG..][..LANES]) + (unit_x * centre.x + unit_z * centre.y);
                    let reach = load(simd, &record[REACH..][..LANES]);
                    let kept = test.survivors(ax, az) & along.simd_le(reach).to_bitmask() as u8 & first_lanes(count);
                    let whole = kept & near & along.simd_ge(-reach).to_bitmask() as u8;
                    for (len, lanes) in lens.iter_mut().zip([kept ^ whole, whole]) {
                        (set_lanes(simd, lanes) + index * RECORD as u32).store_slice(&mut places[*len..][..LANES]);
                        *len += lanes.count_ones() as usize;
                    }
                },
            );
            *counts = [lens[0], lens[1] - self.room];
        }
        Ok(())
    }

    /// The eight rows of one square.
    #[inline(always)]
    pub fn measure<S: Simd>(&self, simd: S, square: usize) -> [f32x8<S>; LANES] {
        let (first, splat) = (offset(square, self.step), f32x8::splat);
        let (columns, row) = (lane_numbers(simd).to_float::<f32x8<S>>() * self.step.x + first.x, splat(simd, first.y));
        let (step, mut nearest) = (splat(simd, self.step.y), [splat(simd, f32::INFINITY); LANES]);
        // The pivot counts in any case, so that no rounding can leave a square without a shore.
        lower_to_point(&mut nearest, columns + self.from_pivots[square].x, row + self.from_pivots[square].y, step);
        for &place in &self.places[2 * square * self.room..][..self.counts[square][0]] {
            let record = &self.records[place as usize..][..=Z];
            lower_to_point(&mut nearest, columns + record[X], row + record[Z], step);
        }
        for (nearest, rows) in nearest.iter_mut().zip([0.0, 1.0, 4.0, 9.0, 16.0, 25.0, 36.0, 49.0]) {
            *nearest = (*nearest + step * step * rows).max(0.0);
        }
        for &place in &self.places[(2 * square + 1) * self.room..][..self.counts[square][1]] {
            let record = &self.records[place as usize..][..=ACROSS];
            let (unit_x, unit_z, half) =
                (splat(simd, record[UNIT_X]), splat(simd, record[UNIT_Z]), splat(simd, record[HALF]));
            let mut along = columns * unit_x + (row * unit_z + record[ALONG]);
            let mut across = (row * unit_x + record[ACROSS]) - columns * unit_z;
            let (along_a_row, across_a_row) = (unit_z * step, unit_x * step);
            for nearest in &mut nearest {
                let beyond = along.abs().max(half) - half;
                *nearest = nearest.min(beyond * beyond + across * across);
                (along, across) = (along + along_a_row, across + across_a_row);
            }
        }
        nearest
    }
}

/// `x` and `z` lead from the point to the first row. It leaves out the square of each row's distance from that, which
/// is the same for every point.
#[inline(always)]
fn lower_to_point<S: Simd>(nearest: &mut [f32x8<S>; LANES], x: f32x8<S>, z: f32x8<S>, step: f32x8<S>) {
    let (mut squared, a_row) = (x * x + z * z, z * (step + step));
    for nearest in nearest {
        *nearest = nearest.min(squared);
        squared += a_row;
    }
}

//! The join of two grids: each body of one looks up the block of cells that it can reach in the other.

use std::ops::Range;

use super::{
    cells::reach,
    hash_grid::{Group, HashGrid},
    index::PairFilter,
    output::Stop,
    runs::{BATCH, Runs},
};
use crate::{base::simd::*, shape::Obb};

/// Estimates the eight-wide tests that it takes for all of `seekers` to probe `targets`.
pub fn cost(seekers: &Group, targets: &Group) -> f64 {
    let radius = 0.5 * (seekers.extent.min_radius() + seekers.extent.max_radius());
    let width = 2.0 * f64::from(radius + targets.extent.max_radius());
    let layout = &targets.layout;
    let [length, rows, slabs] =
        layout.axes.map(|axis| width.min(targets.extent.extent(axis)) * layout.cells.scale[axis] + 1.0);
    let per_slot = (layout.crowding / f64::from(layout.slices)).max(targets.count as f64 / layout.slots() as f64);
    let block = rows * slabs * (1.6 + length * per_slot / LANES as f64);
    // Large targets that are only bounds send about a third of the candidates on to an exact test. That costs as much
    // as ten tests here for a sphere, and fifty for a shape or a path. Large seekers have OBBs instead.
    let candidates = (rows * slabs * length * per_slot).min(targets.count as f64);
    let per_candidate = if seekers.exact { 3.0 } else { 15.0 };
    let judged = if targets.exact || targets.extent.max_radius() <= radius { 0.0 } else { per_candidate * candidates };
    seekers.count as f64 * (3.0 + block.min(targets.count as f64 / LANES as f64) + judged)
}

/// A body's OBB is worth making if its sphere would cost more than this many tests.
const OBB_COST: f64 = 12.0;

/// Finds the pairs of the seekers at `places`.
pub fn join(
    level: SimdLevel,
    [seekers, targets]: [HashGrid; 2],
    pair_filter: Option<&dyn PairFilter>,
    places: Range<usize>,
    runs: &mut Runs,
) -> Result<(), Stop> {
    let obbs = pair_filter
        .filter(|_| !seekers.group.exact && cost(seekers.group, targets.group) > OBB_COST * seekers.group.count as f64);
    let mut blocks = Blocks { first_slots: [0; BATCH], sizes: [[0; BATCH]; 3] };
    for first in places.clone().step_by(BATCH) {
        let batch = first..places.end.min(first + BATCH);
        let mut near = dispatch!(level, simd => blocks.find(simd, seekers, batch, targets.group));
        while near != 0 {
            let body = near.trailing_zeros() as usize % BATCH;
            near &= near - 1;
            if let Some(obb) = obbs.and_then(|pair_filter| pair_filter.obb(seekers.id(first + body))) {
                join_obb(level, [seekers, targets], first + body, obb, runs)?;
                continue;
            }
            let size = [0, 1, 2].map(|axis| blocks.sizes[axis][body]);
            queue_block(targets.group, first + body, blocks.first_slots[body], size, runs)?;
        }
    }
    runs.drain()
}

fn join_obb(
    level: SimdLevel,
    [seekers, targets]: [HashGrid; 2],
    place: usize,
    obb: Obb,
    runs: &mut Runs,
) -> Result<(), Stop> {
    let [x, y, z] = obb.extents.map(|extent| reach(extent + targets.group.extent.max_radius()));
    let (first_slot, size, inside) = dispatch!(level, simd => {
        let reach = [f32x8::splat(simd, x), f32x8::splat(simd, y), f32x8::splat(simd, z)];
        let (first_slots, sizes, inside) = block(targets.group, seekers.eight(simd, place).centre, reach);
        (first_slots[0], [sizes[0][0], sizes[1][0], sizes[2][0]], inside & 1 == 1)
    });
    if !inside {
        return Ok(());
    }
    runs.with_obb(obb, |runs| queue_block(targets.group, place, first_slot, size, runs))
}

/// For each body of a batch, a block of cells: its first slot, and its size along each of the layout's axes.
struct Blocks {
    first_slots: [u32; BATCH],
    sizes: [[u32; BATCH]; 3],
}

impl Blocks {
    /// Returns a bit for each body that reaches into the targets' bounds.
    #[inline(always)]
    fn find<S: Simd>(&mut self, simd: S, seekers: HashGrid, batch: Range<usize>, targets: &Group) -> u64 {
        let mut near = 0;
        for body in (0..batch.len()).step_by(LANES) {
            let eight = seekers.eight(simd, batch.start + body);
            let reach = reach(eight.radius + targets.extent.max_radius());
            let (first_slots, sizes, inside) = block(targets, eight.centre, [reach; 3]);
            first_slots.store_slice(&mut self.first_slots[body..body + LANES]);
            for (sizes, axis) in sizes.into_iter().zip(0..3) {
                sizes.store_slice(&mut self.sizes[axis][body..body + LANES]);
            }
            near |= u64::from(inside & first_lanes(batch.len() - body)) << body;
        }
        near
    }
}

/// The cells of `targets` within `reach` of eight centres, and the lanes in which there are any.
///
/// Rounding a bound to f32 cannot carry it past a target's coordinate, since that is an f32 too.
#[inline(always)]
fn block<S: Simd>(targets: &Group, centre: [f32x8<S>; 3], reach: [f32x8<S>; 3]) -> (u32x8<S>, [u32x8<S>; 3], u8) {
    let (cells, extent) = (&targets.layout.cells, &targets.extent);
    let mut first_slots = u32x8::splat(centre[0].token(), 0);
    let mut sizes = [first_slots; 3];
    let mut inside = u8::MAX;
    for axis in 0..3 {
        let low = (centre[axis] - reach[axis]).max(extent.min[axis]);
        let high = (centre[axis] + reach[axis]).min(extent.max[axis]);
        inside &= low.simd_le(high).to_bitmask() as u8;
        let (low, high) = (cells.along(axis, low), cells.along(axis, high));
        first_slots += low.0.narrow(low.1) * cells.stride[axis];
        sizes[axis] = (high.0 - low.0).saturating_narrow(high.1 - low.1).min(cells.mask) + 1;
    }
    (first_slots, targets.layout.axes.map(|axis| sizes[axis]), inside)
}

/// Queues one run for each row of a block. Rows that would share slots are merged, so that no pair is found twice.
#[inline(always)]
fn queue_block(targets: &Group, place: usize, first_slot: u32, size: [u32; 3], runs: &mut Runs) -> Result<(), Stop> {
    let layout = &targets.layout;
    let (row, slab, slots) = (u64::from(layout.row), u64::from(layout.slab), layout.slots() as u64);
    let [mut length, mut rows, mut slabs] = size.map(u64::from);
    if length > row || rows * row > slab {
        (length, rows) = (length + (rows - 1) * row, 1);
        if length > slab {
            (length, slabs) = (length + (slabs - 1) * slab, 1);
        }
    }
    let covered = (slabs - 1) * slab + (rows - 1) * row + length;
    if covered >= slots || rows * slabs > (targets.count / LANES) as u64 {
        return runs.push(place, 0..slots as u32);
    }
    let (length, slots) = (length as u32, slots as u32);
    for z in 0..slabs as u32 {
        for y in 0..rows as u32 {
            let start = first_slot.wrapping_add(z * layout.slab + y * layout.row) & layout.cells.mask;
            if start + length > slots {
                runs.push(place, 0..start + length - slots)?;
            }
            runs.push(place, start..slots.min(start + length))?;
        }
    }
    Ok(())
}

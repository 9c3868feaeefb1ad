//! The counting sort that builds a grid.
//!
//! A large group is first dealt into buckets of adjacent slots, each small enough for the cache and independent of the
//! others. The sort is stable, so its result does not depend on the number of buckets or threads.

use super::{cells::Cells, hash_grid::TABLE_PADDING, index::Scene};
use crate::{
    base::{Result, buffer, simd::*, workers::ThreadGroup},
    shape::{Sphere, Spheres},
};

/// Bodies that one task deals into buckets.
const CHUNK: usize = 8192;
const MAX_BUCKETS: usize = 64;
const BODIES_PER_BUCKET: usize = 16_384;
/// Up to here one thread is faster without buckets.
const UNBUCKETED: usize = 300_000;

/// The arrays of a grid, or the part of them that belongs to one bucket.
pub struct Sorted<'a> {
    pub starts: &'a mut [u32],
    pub columns: [&'a mut [f32]; 4],
    pub ids: &'a mut [u32],
}

impl Sorted<'_> {
    fn split_off(&mut self, slots: usize, bodies: usize) -> Self {
        fn front<'a, T>(values: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            values.split_off_mut(..count).expect("buckets add up to the group")
        }
        Self {
            starts: front(&mut self.starts, slots),
            columns: self.columns.each_mut().map(|column| front(column, bodies)),
            ids: front(&mut self.ids, bodies),
        }
    }
}

/// Where each bucket begins within one chunk, and where the last one ends.
#[derive(Clone, Debug)]
struct Offsets([u16; MAX_BUCKETS + 1]);

impl Default for Offsets {
    fn default() -> Self {
        Self([0; MAX_BUCKETS + 1])
    }
}

#[derive(Debug, Default)]
pub struct Sorter {
    slots: Vec<u32>,
    /// Slot and id, chunk by chunk and bucket by bucket.
    dealt: Vec<(u32, u32)>,
    offsets: Vec<Offsets>,
}

impl Sorter {
    /// Makes room for any group of up to `count` bodies.
    pub fn reserve(&mut self, thread_group: ThreadGroup, count: usize) -> Result<()> {
        buffer::scratch(&mut self.slots, count)?;
        if Self::uses_buckets(thread_group, count) {
            buffer::scratch(&mut self.dealt, count)?;
            buffer::scratch(&mut self.offsets, count.div_ceil(CHUNK))?;
        }
        Ok(())
    }

    fn uses_buckets(thread_group: ThreadGroup, count: usize) -> bool {
        count > if thread_group.size() > 1 { 2 * BODIES_PER_BUCKET } else { UNBUCKETED }
    }

    /// Fills `out`, which has one place for each of `ids` and a padded table.
    pub fn sort(&mut self, thread_group: ThreadGroup, cells: &Cells, scene: Scene, ids: &[u32], mut out: Sorted) {
        let spheres = scene.spheres;
        let (level, count, table) = (thread_group.simd(), ids.len(), cells.mask as usize + 1);
        // Filling a slot advances its entry from its start to its end, which is the next slot's start.
        out.split_off(1, 0).starts[0] = 0;
        out.starts[table..table + TABLE_PADDING - 1].fill(count as u32);
        let slots = &mut self.slots[..count];
        if !Self::uses_buckets(thread_group, count) {
            dispatch!(level, simd => find_slots(simd, cells, spheres, ids, slots));
            let entries = std::iter::once(slots.iter().copied().zip(ids.iter().copied()));
            return fill(level, scene, entries, 0, out.split_off(table, count));
        }

        let buckets = (count / BODIES_PER_BUCKET).next_power_of_two().min(MAX_BUCKETS);
        let shift = (table / buckets).ilog2();
        let (dealt, offsets) = (&mut self.dealt[..count], &mut self.offsets[..count.div_ceil(CHUNK)]);
        let chunks = ids.chunks(CHUNK).zip(slots.chunks_mut(CHUNK)).zip(dealt.chunks_mut(CHUNK).zip(&mut *offsets));
        thread_group.each(chunks, |((ids, slots), (dealt, offsets))| {
            dispatch!(level, simd => find_slots(simd, cells, spheres, ids, slots));
            *offsets = deal(slots, ids, shift, dealt);
        });

        let (dealt, offsets) = (&*dealt, &*offsets);
        let pieces = move |bucket: usize| {
            let chunks = dealt.chunks(CHUNK).zip(offsets);
            chunks.map(move |(chunk, Offsets(at))| &chunk[at[bucket].into()..at[bucket + 1].into()])
        };
        let tasks = (0..buckets).map(|bucket| {
            let first_place = count - out.ids.len();
            (bucket, first_place, out.split_off(table / buckets, pieces(bucket).map(<[_]>::len).sum()))
        });
        thread_group.each(tasks, |(bucket, first_place, out)| {
            fill(level, scene, pieces(bucket).map(|piece| piece.iter().copied()), first_place as u32, out);
        });
    }
}

#[inline(always)]
fn find_slots<S: Simd>(simd: S, cells: &Cells, spheres: &[Sphere], ids: &[u32], slots: &mut [u32]) {
    let cells = *cells;
    let ((whole, rest), (out, out_rest)) = (ids.as_chunks(), slots.as_chunks_mut());
    for (ids, out) in whole.iter().zip(out) {
        cells.slots(Spheres::gather(simd, spheres, ids).centre).store_array(out);
    }
    if !rest.is_empty() {
        let last = cells.slots(Spheres::gather(simd, spheres, &padded(rest)).centre);
        out_rest.copy_from_slice(&last.as_slice()[..rest.len()]);
    }
}

fn deal(slots: &[u32], ids: &[u32], shift: u32, dealt: &mut [(u32, u32)]) -> Offsets {
    let bucket = |slot: u32| (slot >> shift) as usize % MAX_BUCKETS;
    let mut next = [0u32; MAX_BUCKETS];
    for &slot in slots {
        next[bucket(slot)] += 1;
    }
    let mut offsets = Offsets::default();
    for (bucket, next) in next.iter_mut().enumerate() {
        let start = offsets.0[bucket];
        offsets.0[bucket + 1] = start + std::mem::replace(next, start.into()) as u16;
    }
    for (&slot, &id) in slots.iter().zip(ids) {
        let next = &mut next[bucket(slot)];
        dealt[std::mem::replace(next, *next + 1) as usize] = (slot, id);
    }
    offsets
}

/// Sorts one bucket, whose slots and ids come in `pieces`.
fn fill(
    level: SimdLevel,
    scene: Scene,
    pieces: impl Iterator<Item = impl Iterator<Item = (u32, u32)>> + Clone,
    first_place: u32,
    Sorted { starts, columns, ids }: Sorted,
) {
    assert!(starts.len().is_power_of_two());
    let mask = starts.len() - 1;
    starts.fill(0);
    for piece in pieces.clone() {
        piece.for_each(|(slot, _)| starts[slot as usize & mask] += 1);
    }
    dispatch!(level, simd => counts_to_starts(simd, starts, first_place));
    for piece in pieces {
        piece.for_each(|(slot, id)| {
            let next = &mut starts[slot as usize & mask];
            let place = std::mem::replace(next, *next + 1);
            ids[(place - first_place) as usize] = id;
        });
    }
    dispatch!(level, simd => gather(simd, scene, ids, columns));
}

#[inline(always)]
fn counts_to_starts<S: Simd>(simd: S, counts: &mut [u32], first_place: u32) {
    let mut before = u32x8::splat(simd, first_place);
    let (eights, rest) = counts.as_chunks_mut::<LANES>();
    for eight in eights {
        let counts = u32x8::load_array_ref(simd, eight);
        let mut sums = counts + counts.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        (before + (sums - counts)).store_array(eight);
        before += u32x8::splat(simd, sums[LANES - 1]);
    }
    let mut before = before[0];
    for count in rest {
        before += std::mem::replace(count, before);
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, Scene { spheres, margin, .. }: Scene, ids: &[u32], columns: [&mut [f32]; 4]) {
    let (whole, rest) = ids.as_chunks();
    let [(x, x_rest), (y, y_rest), (z, z_rest), (radii, radii_rest)] = columns.map(|column| column.as_chunks_mut());
    for (ids, ((x, y), (z, radii))) in whole.iter().zip(x.iter_mut().zip(y).zip(z.iter_mut().zip(radii))) {
        let eight = Spheres::gather(simd, spheres, ids);
        eight.centre[0].store_array(x);
        eight.centre[1].store_array(y);
        eight.centre[2].store_array(z);
        (eight.radius + margin).store_array(radii);
    }
    for (place, &id) in rest.iter().enumerate() {
        [x_rest[place], y_rest[place], z_rest[place], radii_rest[place]] = *spheres[id as usize].as_array();
        radii_rest[place] += margin;
    }
}

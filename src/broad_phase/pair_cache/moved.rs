//! The bodies that a pair cache does not speak for: those that were not in its index, or have left their volumes there.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::margin::Plan;
use crate::{
    base::{Pair, Result, buffer, keep, simd::*, workers::ThreadGroup},
    broad_phase::{Index, hash_grid::Columns},
    shape::{Spheres, Volumes},
};

/// Bodies in one task.
const CHUNK: usize = 8192;

#[derive(Debug, Default)]
pub struct MovedBodies {
    /// By id: a body is cached while it has the current stamp, which is never 0.
    stamps: Vec<u8>,
    stamp: u8,
    /// Whether any body of the index has since moved.
    any: bool,
    /// By place: a bit for each body that has left its widened sphere.
    escaped: Vec<u8>,
    /// The members that are moved bodies.
    pub ids: Vec<u32>,
}

impl MovedBodies {
    /// Makes room for ids below `bound`.
    pub fn reserve(&mut self, bound: usize, members: usize, most: usize) -> Result<()> {
        buffer::scratch(&mut self.stamps, bound)?;
        buffer::scratch(&mut self.escaped, members.div_ceil(LANES))?;
        buffer::reserve(&mut self.ids, most)
    }

    /// Makes these the only bodies that have not moved.
    pub fn start_with(&mut self, members: &[u32]) {
        if self.stamp == u8::MAX {
            self.stamps.fill(0);
        }
        (self.stamp, self.any) = (self.stamp % u8::MAX + 1, false);
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        members.iter().for_each(|&id| stamps[id as usize] = stamp);
    }

    #[inline(always)]
    pub fn add(&mut self, id: u32) {
        if let Some(stamp) = self.stamps.get_mut(id as usize) {
            self.any |= std::mem::take(stamp) == self.stamp;
        }
    }

    pub fn any(&self) -> bool {
        self.any
    }

    #[inline(always)]
    pub fn has(&self, id: u32) -> bool {
        self.stamps[id as usize] != self.stamp
    }

    /// Moves the pairs that have no moved body to the front, in order, and returns their number.
    pub fn keep_others(&self, pairs: &mut [Pair]) -> usize {
        if self.any { keep(pairs, |pair| !(self.has(pair.a) | self.has(pair.b))) } else { pairs.len() }
    }

    /// Adds the bodies that have left their volumes in `index`. Returns how many more are within a step of leaving, or
    /// `None`, with nothing added, if over `most` have left.
    pub fn add_escaped(
        &mut self,
        threads: ThreadGroup,
        index: &Index,
        volumes: Volumes,
        plan: Plan,
        most: usize,
    ) -> Option<usize> {
        let (count, (columns, ids)) = (index.count(), index.columns());
        let mut escaped = std::mem::take(&mut self.escaped);
        let [left, near] = [const { AtomicUsize::new(0) }; 2];
        let masks = &mut escaped[..count.div_ceil(LANES)];
        threads.each(masks.chunks_mut(CHUNK / LANES).zip((0..).step_by(CHUNK)), |(masks, first)| {
            if left.load(Relaxed) <= most {
                let (ids, columns) = (
                    &ids[first..count.min(first + CHUNK)],
                    columns.map(|column| column.get(first..).unwrap_or_default()),
                );
                let counts = dispatch!(threads.simd(), simd => measure(simd, volumes, ids, columns, plan, masks));
                left.fetch_add(counts[0], Relaxed);
                near.fetch_add(counts[1], Relaxed);
            }
        });
        let left = left.into_inner();
        if (1..=most).contains(&left) {
            for (mut mask, ids) in masks.iter().copied().zip(ids.chunks(LANES)) {
                while mask != 0 {
                    self.add(ids[mask.trailing_zeros() as usize]);
                    mask &= mask - 1;
                }
            }
        }
        self.escaped = escaped;
        (left <= most).then(|| near.into_inner() - left)
    }

    /// Lists the moved bodies among `members`, unless there are over `most`. The index has `indexed` bodies.
    pub fn list(&mut self, members: &[u32], indexed: usize, most: usize) -> bool {
        let mut ids = std::mem::take(&mut self.ids);
        ids.clear();
        let mut moved = members.iter().filter(|&&id| self.has(id));
        let listed = !self.any && members.len() == indexed || {
            moved.by_ref().take(most).for_each(|&id| ids.push(id));
            moved.next().is_none()
        };
        self.ids = ids;
        listed
    }
}

/// Marks the bodies that are not inside their volumes in `columns`. Counts those, and those not inside by a step.
#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    volumes: Volumes,
    ids: &[u32],
    columns: Columns<&[f32]>,
    plan: Plan,
    masks: &mut [u8],
) -> [usize; 2] {
    let ([x, y, z, radii, half @ ..], (whole, rest)) = (columns.map(|it| it.as_chunks::<LANES>().0), ids.as_chunks());
    let last = (!rest.is_empty()).then(|| padded(rest));
    let (mut left, mut near) = (0, 0);
    for (first, eights, lanes) in [(0, whole, u8::MAX), (whole.len(), last.as_slice(), first_lanes(rest.len()))] {
        let kept = x[first..].iter().zip(&y[first..]).zip(z[first..].iter().zip(&radii[first..]));
        for (((ids, mask), ((x, y), (z, radii))), at) in eights.iter().zip(&mut masks[first..]).zip(kept).zip(first..) {
            let (load, mut now) = (f32x8::load_array_ref, Spheres::gather(simd, volumes.spheres, ids));
            if volumes.has_boxes() {
                // A box that has grown, as by turning, uses up the margin as a larger radius would.
                let kept = Vec3x8::new([load(simd, &half[0][at]), load(simd, &half[1][at]), load(simd, &half[2][at])]);
                let (half, radius) = volumes.gather_boxes(simd, ids);
                now.radius = radius + (half - kept).positive().sum();
            }
            let kept = Spheres { centre: [load(simd, x), load(simd, y), load(simd, z)], radius: load(simd, radii) };
            let slack = kept.radius - now.radius - plan.rounding;
            let (drift, spare) = (now.distance_squared(&kept), slack - plan.step);
            // A negative slack keeps its sign when squared, and a NaN fails the comparison.
            *mask = !(drift.simd_lt(slack * slack.abs()).to_bitmask() as u8) & lanes;
            left += mask.count_ones() as usize;
            near += (!(drift.simd_lt(spare * spare.abs()).to_bitmask() as u8) & lanes).count_ones() as usize;
        }
    }
    [left, near]
}

//! The bodies that a shortlist no longer speaks for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pace::Plan;
use crate::{
    Result, buffer,
    pairs::Index,
    shape::{Sphere, Spheres},
    simd::*,
    workers::Crew,
};

/// Bodies in one task.
const CHUNK: usize = 8192;

#[derive(Debug, Default)]
pub struct Strays {
    /// By id: a body is a stray if it has the current stamp, so that forgetting them all costs nothing.
    stamps: Vec<u8>,
    stamp: u8,
    any: bool,
    /// By place: a bit for each body that has left its widened sphere.
    escaped: Vec<u8>,
    /// The members that are strays.
    pub ids: Vec<u32>,
}

impl Strays {
    /// Makes room for ids below `bound`.
    pub fn cover(&mut self, bound: usize) -> Result<()> {
        buffer::scratch(&mut self.stamps, bound).map(drop)
    }

    pub fn reserve(&mut self, members: usize, most: usize) -> Result<()> {
        buffer::scratch(&mut self.escaped, members.div_ceil(LANES))?;
        buffer::reserve(&mut self.ids, most)
    }

    pub fn forget(&mut self) {
        if self.stamp == u8::MAX {
            self.stamps.fill(0);
        }
        (self.stamp, self.any) = (self.stamp % u8::MAX + 1, false);
    }

    #[inline(always)]
    pub fn add(&mut self, id: u32) {
        (self.stamps[id as usize], self.any) = (self.stamp, true);
    }

    /// Whether [`has`](Self::has) may hold for any id.
    pub fn any(&self) -> bool {
        self.any
    }

    #[inline(always)]
    pub fn has(&self, id: u32) -> bool {
        self.stamps[id as usize] == self.stamp
    }

    /// Adds the bodies that have left their spheres in `index`. Returns how many more are within a step of leaving, or
    /// `None`, with nothing added, if over `most` have left.
    pub fn add_escaped(
        &mut self,
        crew: Crew,
        index: &Index,
        spheres: &[Sphere],
        plan: Plan,
        most: usize,
    ) -> Option<usize> {
        let (count, (columns, ids)) = (index.count(), index.columns());
        let mut escaped = std::mem::take(&mut self.escaped);
        let [left, near] = [const { AtomicUsize::new(0) }; 2];
        let masks = &mut escaped[..count.div_ceil(LANES)];
        crew.each(masks.chunks_mut(CHUNK / LANES).zip((0..).step_by(CHUNK)), |(masks, first)| {
            if left.load(Relaxed) <= most {
                let (ids, columns) = (&ids[first..count.min(first + CHUNK)], columns.map(|column| &column[first..]));
                let counts = dispatch!(crew.simd(), simd => measure(simd, spheres, ids, columns, plan, masks));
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

    /// Lists the strays among `members`, unless there are over `most`.
    pub fn list(&mut self, members: &[u32], most: usize) -> bool {
        let mut ids = std::mem::take(&mut self.ids);
        ids.clear();
        let mut strays = members.iter().filter(|&&id| self.has(id));
        let listed = !self.any || {
            strays.by_ref().take(most).for_each(|&id| ids.push(id));
            strays.next().is_none()
        };
        self.ids = ids;
        listed
    }
}

/// Marks the bodies that are not inside their spheres in `columns`. Counts those, and those not inside by a step.
#[inline(always)]
fn measure<S: Simd>(
    simd: S,
    spheres: &[Sphere],
    ids: &[u32],
    columns: [&[f32]; 4],
    plan: Plan,
    masks: &mut [u8],
) -> [usize; 2] {
    let ([x, y, z, radii], (whole, rest)) = (columns.map(|column| column.as_chunks::<LANES>().0), ids.as_chunks());
    let last = (!rest.is_empty()).then(|| padded(rest));
    let (mut left, mut near) = (0, 0);
    for (first, eights, lanes) in [(0, whole, u8::MAX), (whole.len(), last.as_slice(), first_lanes(rest.len()))] {
        let kept = x[first..].iter().zip(&y[first..]).zip(z[first..].iter().zip(&radii[first..]));
        for ((ids, mask), ((x, y), (z, radii))) in eights.iter().zip(&mut masks[first..]).zip(kept) {
            let (load, now) = (f32x8::load_array_ref, Spheres::gather(simd, spheres, ids));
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

//! The bodies that a pair cache no longer speaks for.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::margin::Plan;
use crate::{
    base::{Pair, Result, buffer, keep, simd::*, workers::ThreadGroup},
    broad_phase::Index,
    shape::{Sphere, Spheres},
};

/// Bodies in one task.
const CHUNK: usize = 8192;

#[derive(Debug, Default)]
pub struct MovedBodies {
    /// By id: a body is a moved body if it has the current stamp, so that forgetting them all costs nothing.
    stamps: Vec<u8>,
    stamp: u8,
    any: bool,
    /// By place: a bit for each body that has left its widened sphere.
    escaped: Vec<u8>,
    /// The members that are moved bodies.
    pub ids: Vec<u32>,
}

impl MovedBodies {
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

    /// Moves the pairs that have no moved body to the front, in order, and returns their number.
    pub fn keep_others(&self, pairs: &mut [Pair]) -> usize {
        if self.any { keep(pairs, |pair| !(self.has(pair.a) | self.has(pair.b))) } else { pairs.len() }
    }

    /// Adds the bodies that have left their spheres in `index`. Returns how many more are within a step of leaving, or
    /// `None`, with nothing added, if over `most` have left.
    pub fn add_escaped(
        &mut self,
        thread_group: ThreadGroup,
        index: &Index,
        spheres: &[Sphere],
        plan: Plan,
        most: usize,
    ) -> Option<usize> {
        let (count, (columns, ids)) = (index.count(), index.columns());
        let mut escaped = std::mem::take(&mut self.escaped);
        let [left, near] = [const { AtomicUsize::new(0) }; 2];
        let masks = &mut escaped[..count.div_ceil(LANES)];
        thread_group.each(masks.chunks_mut(CHUNK / LANES).zip((0..).step_by(CHUNK)), |(masks, first)| {
            if left.load(Relaxed) <= most {
                let (ids, columns) = (&ids[first..count.min(first + CHUNK)], columns.map(|column| &column[first..]));
                let counts = dispatch!(thread_group.simd(), simd => measure(simd, spheres, ids, columns, plan, masks));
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

    /// Lists the moved bodies among `members`, unless there are over `most`.
    pub fn list(&mut self, members: &[u32], most: usize) -> bool {
        let mut ids = std::mem::take(&mut self.ids);
        ids.clear();
        let mut moved = members.iter().filter(|&&id| self.has(id));
        let listed = !self.any || {
            moved.by_ref().take(most).for_each(|&id| ids.push(id));
            moved.next().is_none()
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::{Filter, FilterSpan, workers::Workers},
        broad_phase::{Members, Scene, SphereBounds, Split},
    };

    #[test]
    fn a_body_strays_as_soon_as_its_drift_and_its_growth_use_up_the_margin() {
        let plan = Plan { shortest_life: 4, margin: 0.5, step: 0.125, radius: 1.0, rounding: 0.0625 };
        let changes =
            [(0.0, 0.0), (0.31, 0.0), (0.43, 0.0), (0.44, 0.0), (0.2, 0.23), (0.2, 0.24), (0.9, -0.5), (0.0, 0.9)];
        let changes = [&changes[..], &[(f32::NAN, 0.0)]].concat();
        let (ids, at) = (Vec::from_iter(0..9), |id: u32, way, radius| Sphere { centre: [id as f32, way, 0.0], radius });
        let then: Vec<_> = ids.iter().map(|&id| at(id, 0.0, 1.0)).collect();
        let now: Vec<_> = ids.iter().zip(changes).map(|(&id, (way, growth))| at(id, way, 1.0 + growth)).collect();
        for level in SimdLevel::available() {
            let (workers, mut index, mut moved) = (Workers::new(1, level), Index::default(), MovedBodies::default());
            let scene = Scene { spheres: &then, filters: &[], pair_filter: None, margin: plan.margin };
            let span = FilterSpan::default().with(Filter::DEFAULT);
            let members = Members { ids: &ids, extent: SphereBounds::of_all(level, &then), span };
            index.build(workers.thread_group(1), scene, members, Split::Coarse).unwrap();
            moved.cover(9).and_then(|()| moved.reserve(9, 9)).unwrap();
            moved.forget();
            assert_eq!(moved.add_escaped(workers.thread_group(1), &index, &now, plan, 3), None);
            assert_eq!(moved.add_escaped(workers.thread_group(1), &index, &now, plan, 4), Some(3));
            assert!(!moved.list(&ids, 3) && moved.list(&ids, 4));
            assert_eq!(moved.ids, [3, 5, 7, 8]);
        }
    }
}

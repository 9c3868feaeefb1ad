//! The bodies of a world, as columns indexed by slot.

use std::collections::BTreeSet;

use super::Event;
use crate::{
    base::{BodyId, Error, Filter, FilterSpan, Pair, Result},
    shape::{ShapeDesc, Shapes, Sphere},
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct State: u16 {
        const ALIVE = 1;
        /// A static body that is in the resting index, as it was when that was built.
        const RESTING = 1 << 1;
        const SWEPT = 1 << 2;
        /// Not a sphere.
        const SHAPED = 1 << 3;
        /// Has had a pair in `ignored`.
        const IGNORES = 1 << 4;
        /// Added since the last step, so in no pair.
        const UNSTEPPED = 1 << 5;
        /// Seen already in the batch that is being checked.
        const SEEN = 1 << 6;
        /// The slot is in `loose`, or in `touched`. These two outlast the body.
        const IN_LOOSE = 1 << 7;
        const IN_TOUCHED = 1 << 8;
    }
}

/// Radii below this can make the sphere test depend on whether the host flushes subnormals.
pub const TINY_RADIUS: f32 = 1e-9;

/// Each list of slots has room for all of them, so that no change fails halfway.
#[derive(Debug, Default)]
pub struct Store {
    pub ids: Vec<BodyId>,
    pub states: Vec<State>,
    pub spheres: Vec<Sphere>,
    /// Each body at the last step. The centre is where its path starts.
    ///
    /// The radius is NaN if the body is *unsure*: testing spheres at both steps would not tell whether its pairs last,
    /// since in one of them it is no plain sphere, or something other than its pose has changed.
    pub before: Vec<Sphere>,
    /// Whether any body may be unsure, and whether any resting one is for good.
    pub any_unsure: bool,
    pub resting_unsure: bool,
    /// Empty until a batch has a shape, half extents or a rotation.
    pub descs: Vec<ShapeDesc>,
    pub filters: Vec<Filter>,
    pub owners: Vec<u64>,
    pub user_data: Vec<u64>,
    /// Each ignored pair, both ways round.
    pub ignored: BTreeSet<(u32, u32)>,

    /// Every body that is not resting and, while `loose_changed`, some slots that no longer hold such a body.
    pub loose: Vec<u32>,
    pub loose_changed: bool,
    /// Cover the filters of the loose bodies, and of the swept ones. Between two surveys they only widen.
    pub span: FilterSpan,
    pub swept_span: FilterSpan,
    /// Whether a loose body may be shaped or swept. It is surveyed with the spans.
    pub needs_bounds: bool,
    /// Changes since the spans were last surveyed.
    pub span_changes: usize,
    /// Bodies that have stopped resting since the last search.
    pub woken: Vec<u32>,
    /// Slots that the next step must finish with, whether they are loose or not.
    pub touched: Vec<u32>,
    /// Slots to reuse. That of a removed body comes here only when its exits have been sent.
    pub free: Vec<u32>,
    /// The ids of the last batch that was added.
    pub added: Vec<BodyId>,

    /// How many bodies there are in all, and with each feature that slows a search.
    pub alive: usize,
    pub shaped: usize,
    pub swept: usize,
    pub owned: usize,
}

impl Store {
    #[inline(always)]
    pub fn slot(&self, id: BodyId) -> Option<u32> {
        let slot = id.slot();
        (self.ids.get(slot) == Some(&id) && self.states[slot].contains(State::ALIVE)).then_some(slot as u32)
    }

    #[inline(always)]
    pub fn require_slot(&self, id: BodyId, argument: &'static str, index: usize) -> Result<u32> {
        self.slot(id).ok_or(Error::UnknownId { argument, index, id: id.0 })
    }

    pub fn pair_slots(&self, pair: Event, index: usize) -> Result<[u32; 2]> {
        Ok([self.require_slot(pair.a, "pairs", index)?, self.require_slot(pair.b, "pairs", index)?])
    }

    #[inline(always)]
    pub fn has(&self, slot: u32, any_of: State) -> bool {
        self.states[slot as usize].intersects(any_of)
    }

    #[inline(always)]
    pub fn is_loose(&self, slot: u32) -> bool {
        self.states[slot as usize] & (State::ALIVE | State::RESTING) == State::ALIVE
    }

    #[inline(always)]
    pub fn shapes(&self) -> Shapes<'_> {
        Shapes { spheres: &self.spheres, descs: if self.shaped > 0 { &self.descs } else { &[] } }
    }

    /// Where the body's path starts. One that comes back from an invalid position has none.
    #[inline(always)]
    pub fn start(&self, slot: u32) -> [f32; 3] {
        let before = Sphere { radius: 0.0, ..self.before[slot as usize] };
        if before.is_valid() { before.centre } else { self.spheres[slot as usize].centre }
    }

    /// Whether the sphere test alone decides this body's overlaps.
    #[inline(always)]
    pub fn is_plain(&self, slot: u32) -> bool {
        let sphere = &self.spheres[slot as usize];
        !self.has(slot, State::SHAPED | State::SWEPT) && sphere.is_valid() && sphere.radius >= TINY_RADIUS
    }

    #[inline(always)]
    pub fn is_ignored(&self, Pair { a, b }: Pair) -> bool {
        self.has(a, State::IGNORES) && self.has(b, State::IGNORES) && self.ignored.contains(&(a, b))
    }

    #[inline(always)]
    pub fn is_unsure(&self, slot: u32) -> bool {
        self.before[slot as usize].radius.is_nan()
    }

    #[inline(always)]
    pub fn mark_unsure(&mut self, slot: u32) {
        self.any_unsure = true;
        self.before[slot as usize].radius = f32::NAN;
    }

    pub fn touch(&mut self, slot: u32) {
        if !self.has(slot, State::IN_TOUCHED) {
            self.states[slot as usize] |= State::IN_TOUCHED;
            self.touched.push(slot);
        }
    }

    /// Takes a body out of the resting index, if it is there, and puts it in the loose list.
    pub fn loosen(&mut self, slot: u32) {
        let state = &mut self.states[slot as usize];
        if state.contains(State::RESTING) {
            self.woken.push(slot);
        }
        if !state.contains(State::IN_LOOSE) {
            self.loose.push(slot);
        }
        *state = (*state - State::RESTING) | State::IN_LOOSE;
        self.widen_spans(slot);
        self.loose_changed = true;
        self.span_changes += 1;
    }

    #[inline(always)]
    fn widen_spans(&mut self, slot: u32) {
        let filter = self.filters[slot as usize];
        self.needs_bounds |= self.has(slot, State::SHAPED | State::SWEPT);
        self.span = self.span.with(filter);
        if self.has(slot, State::SWEPT) {
            self.swept_span = self.swept_span.with(filter);
        }
    }

    /// Marks a loose body as resting. The resting index must then be rebuilt.
    pub fn put_to_rest(&mut self, slot: u32) {
        self.states[slot as usize] |= State::RESTING;
        self.touch(slot);
        // The rebuild costs more than a survey, and the spans should lose the static flag.
        (self.loose_changed, self.span_changes) = (true, self.loose.len());
        if !self.is_plain(slot) {
            self.mark_unsure(slot);
            self.resting_unsure = true;
        }
    }

    /// Drops from the loose list the bodies that have been removed or have come to rest.
    pub fn tidy(&mut self) {
        if !std::mem::take(&mut self.loose_changed) {
            return;
        }
        let states = &mut self.states[..];
        self.loose.retain(|&slot| {
            let state = &mut states[slot as usize];
            let loose = *state & (State::ALIVE | State::RESTING) == State::ALIVE;
            if !loose {
                *state -= State::IN_LOOSE;
            }
            loose
        });
        // Spans that are too wide cost only time, so the survey waits until the changes have paid for it.
        if self.span_changes >= self.loose.len() {
            (self.span, self.swept_span, self.span_changes) = (FilterSpan::default(), FilterSpan::default(), 0);
            self.needs_bounds = false;
            for index in 0..self.loose.len() {
                self.widen_spans(self.loose[index]);
            }
        }
    }

    /// Makes now the last step. `all_plain` says that every loose body [`is_plain`](Self::is_plain).
    pub fn commit(&mut self, all_plain: bool) {
        self.any_unsure = self.resting_unsure;
        if all_plain && self.loose.len() == self.alive && 2 * self.alive > self.ids.len() {
            self.before.copy_from_slice(&self.spheres);
        } else if all_plain {
            let (before, spheres) = (&mut self.before[..], &self.spheres[..]);
            self.loose.iter().for_each(|&slot| before[slot as usize] = spheres[slot as usize]);
        } else {
            for index in 0..self.loose.len() {
                self.commit_pose(self.loose[index]);
            }
        }
        while let Some(slot) = self.touched.pop() {
            self.commit_pose(slot);
            let state = &mut self.states[slot as usize];
            // The slot of a body that came and went between two steps is free already.
            let released = !state.intersects(State::ALIVE | State::UNSTEPPED);
            *state -= State::IN_TOUCHED | State::UNSTEPPED;
            if released {
                self.release(slot);
            }
        }
    }

    #[inline(always)]
    fn commit_pose(&mut self, slot: u32) {
        self.before[slot as usize] = self.spheres[slot as usize];
        if !self.is_plain(slot) {
            self.mark_unsure(slot);
        }
    }

    pub fn release(&mut self, slot: u32) {
        if self.ids[slot as usize].successor().is_some() {
            self.free.push(slot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Bodies;

    #[test]
    fn a_slot_that_has_used_all_its_ids_is_retired() {
        let (mut store, body) = (Store::default(), Bodies::spheres(&[[0.0; 3]], &[1.0]));
        store.add(&body).unwrap();
        let last = BodyId(store.ids[0].0 | u64::from(u32::MAX));
        store.ids[0] = last;
        store.remove((&[last]).into(), 1).unwrap();
        assert_eq!(store.add(&body).unwrap(), [BodyId::first_of(1)]);
    }
}

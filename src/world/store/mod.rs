//! The bodies of a world, as columns indexed by slot, and which of them have changed since the last step.

mod changes;
mod records;
mod slots;

pub use records::{BodyRecord, InstanceRecord, OptionalColumns, ShapeRecord, TurnRecord};
pub use slots::WORN;

use glam::Vec3;

use super::Event;
use crate::{
    base::{BodyFlags, BodyId, Error, Filter, Pair, Result, simd::SimdLevel},
    narrow_phase::{Exceptions, IgnoredPairs, NarrowPhase, Paths},
    shape::{Instance, Plane, ShapeDesc, Shapes, Sphere},
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct State: u16 {
        const ALIVE = 1;
        const SWEPT = 1 << 1;
        /// Not a sphere.
        const SHAPED = 1 << 2;
        /// A static body that is in the static tree, and has not changed since it went in.
        const RESTING = 1 << 3;
        /// Added since the last step, so in no pair.
        const UNSTEPPED = 1 << 4;
        /// In the dirty list: its pairs may have changed for another reason than a move. It outlasts the body.
        const DIRTY = 1 << 5;
        /// Dirty in a way that the partition has yet to see.
        const PENDING = 1 << 6;
        /// In the edited list.
        const EDITED = 1 << 7;
        /// Seen already in the batch that is being checked.
        const SEEN = 1 << 8;
        const GEOMETRY = 1 << 9;
        /// Swept, and along a screw.
        const TURNING = 1 << 10;
        const SENSOR = 1 << 11;
        /// It is no sphere, and was given its shape along with a 2D position.
        const SHAPED_IN_2D = 1 << 12;
    }
}

/// How many bodies there are in all, and with each feature that takes extra work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub alive: usize,
    pub shaped: usize,
    pub swept: usize,
    pub owned: usize,
    pub geometries: usize,
    pub turning: usize,
}

#[derive(Debug, Default)]
pub struct Store {
    ids: Vec<BodyId>,
    states: Vec<State>,
    spheres: Vec<Sphere>,
    /// Each body at the last step, or where it has been added or teleported since. Its path starts there.
    previous: Vec<Sphere>,
    /// Empty until a batch has a shape, half extents or a rotation.
    descs: Vec<ShapeDesc>,
    /// Empty until a batch has a geometry or a scale.
    instances: Vec<Instance>,
    /// As `previous`, for the rotations of turning bodies, and zeros for the others. Empty until a batch has one.
    start_rotations: Vec<[f32; 4]>,
    /// [`State::SWEPT`] as a bit for each slot, for the narrow phase.
    swept: Vec<u64>,
    filters: Vec<Filter>,
    owners: Vec<u64>,
    user_data: Vec<u64>,
    ignored: IgnoredPairs,
    counts: Counts,

    /// These three lists have room for every slot, so that no change fails halfway.
    dirty: Vec<u32>,
    /// The dirty bodies that a call has added, removed, teleported or refiltered. Their order decides which slots new
    /// bodies get, so that ids depend on the calls alone, and not on how the search went.
    edited: Vec<u32>,
    /// Slots to reuse. That of a removed body comes here only when its exits have been sent.
    free: Vec<u32>,
    /// The highest generation of the slots that have been given back. A new slot starts above it.
    spent_generations: u32,
    /// Rises whenever a resting body may have changed, or one has come to rest.
    resting_revision: u64,
    /// The ids of the last batch that was added.
    added: Vec<BodyId>,
}

impl Store {
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// One for each slot, used or not.
    #[inline(always)]
    pub fn ids(&self) -> &[BodyId] {
        &self.ids
    }

    #[inline(always)]
    pub fn spheres(&self) -> &[Sphere] {
        &self.spheres
    }

    #[inline(always)]
    pub fn centre(&self, slot: u32) -> Vec3 {
        self.spheres[slot as usize].centre.into()
    }

    /// Updates the position of a body that is not static, which needs nothing else to be noted here.
    #[inline(always)]
    pub fn place(&mut self, slot: u32, centre: Vec3) {
        debug_assert!(!self.has(slot, State::RESTING));
        self.spheres[slot as usize].centre = centre.into();
    }

    #[inline(always)]
    pub fn previous(&self) -> &[Sphere] {
        &self.previous
    }

    #[inline(always)]
    pub fn filters(&self) -> &[Filter] {
        &self.filters
    }

    #[inline(always)]
    pub fn owners(&self) -> &[u64] {
        &self.owners
    }

    #[inline(always)]
    pub fn user_data(&self) -> &[u64] {
        &self.user_data
    }

    /// A body's id and user data.
    #[inline(always)]
    pub fn names(&self, slot: u32) -> (BodyId, u64) {
        (self.ids[slot as usize], self.user_data[slot as usize])
    }

    pub fn added(&self) -> &[BodyId] {
        &self.added
    }

    pub fn dirty(&self) -> &[u32] {
        &self.dirty
    }

    pub fn has_descs(&self) -> bool {
        !self.descs.is_empty()
    }

    #[inline(always)]
    pub fn shapes(&self) -> Shapes<'_> {
        let Counts { shaped, geometries, turning, .. } = self.counts;
        Shapes {
            spheres: &self.spheres,
            descs: if shaped + turning > 0 { &self.descs } else { &[] },
            instances: if geometries > 0 { &self.instances } else { &[] },
        }
    }

    /// Whether it is a body that a 2D game may have: a sphere or a 2D shape, with its centre in XY.
    pub fn may_be_2d(&self, slot: u32) -> bool {
        self.centre(slot).z == 0.0 && (self.has(slot, State::SHAPED_IN_2D) || !self.has(slot, State::SHAPED))
    }

    /// The plane that the contact of two bodies must lie in. In space, two flat shapes would part along z.
    pub fn contact_plane(&self, a: u32, b: u32) -> Option<Plane> {
        let has_2d_shape = self.has(a, State::SHAPED_IN_2D) || self.has(b, State::SHAPED_IN_2D);
        (has_2d_shape && self.may_be_2d(a) && self.may_be_2d(b)).then_some(Plane::Xy)
    }

    pub fn paths(&self) -> Paths<'_> {
        let start_rotations = if self.counts.turning > 0 { &self.start_rotations[..] } else { &[] };
        Paths { shapes: self.shapes(), previous: &self.previous, start_rotations, swept: &self.swept }
    }

    /// Whether a body is elsewhere than at the last step, or than where it has been added or teleported since.
    pub fn has_moved(&self, slot: u32) -> bool {
        let sphere = &self.spheres[slot as usize];
        sphere.path_start(&self.previous[slot as usize]) != sphere.centre
    }

    /// For the bodies where they are now, without their paths.
    #[inline(always)]
    pub fn narrow_phase(&self, level: SimdLevel) -> NarrowPhase<'_> {
        NarrowPhase::new(level, self.shapes(), self.exceptions())
    }

    #[inline(always)]
    pub fn exceptions(&self) -> Exceptions<'_> {
        Exceptions {
            owners: if self.counts.owned > 0 { &self.owners } else { &[] },
            ignored: (!self.ignored.is_empty()).then_some(&self.ignored),
        }
    }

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
    pub fn either_has(&self, Pair { a, b }: Pair, any_of: State) -> bool {
        (self.states[a as usize] | self.states[b as usize]).intersects(any_of)
    }

    #[inline(always)]
    pub fn is_static(&self, slot: u32) -> bool {
        self.filters()[slot as usize].exclusive.contains(BodyFlags::STATIC)
    }

    /// Whether two bodies are both solid and their filters meet. Owners and ignored pairs are not looked at.
    #[inline(always)]
    pub fn are_solid_to_each_other(&self, pair: Pair) -> bool {
        self.filters[pair.a as usize].meets(self.filters[pair.b as usize]) && !self.either_has(pair, State::SENSOR)
    }

    /// Whether a body is on a layer of `mask`.
    #[inline(always)]
    pub fn is_on(&self, slot: u32, mask: u32) -> bool {
        self.filters[slot as usize].layers & mask != 0
    }

    /// Whether a slot holds a body that is not resting.
    #[inline(always)]
    pub fn is_awake(&self, slot: u32) -> bool {
        self.states[slot as usize] & (State::ALIVE | State::RESTING) == State::ALIVE
    }

    pub fn mark_dirty(&mut self, slot: u32) {
        if !self.has(slot, State::DIRTY) {
            self.states[slot as usize] |= State::DIRTY;
            self.dirty.push(slot);
        }
    }

    fn mark_edited(&mut self, slot: u32) {
        self.mark_dirty(slot);
        if !self.has(slot, State::EDITED) {
            self.states[slot as usize] |= State::EDITED;
            self.edited.push(slot);
        }
    }

    /// Has the partition look at a body again.
    pub fn mark_pending(&mut self, slot: u32) {
        self.resting_revision += u64::from(self.has(slot, State::RESTING));
        self.mark_dirty(slot);
        self.states[slot as usize] = (self.states[slot as usize] - State::RESTING) | State::PENDING;
    }

    pub fn clear_pending(&mut self, slot: u32) {
        self.states[slot as usize] -= State::PENDING;
    }

    /// From now on, any change to the body makes it pending.
    pub fn mark_resting(&mut self, slot: u32) {
        self.mark_dirty(slot);
        self.states[slot as usize] |= State::RESTING;
        self.resting_revision += 1;
    }

    /// Ends a step: copies the current poses to the previous ones, and forgets the changes. `awake` has every body that
    /// is not resting: the dynamic ones, then the swept.
    pub fn commit(&mut self, awake: [&[u32]; 2]) {
        let (previous, spheres) = (&mut self.previous[..], &self.spheres[..]);
        if 2 * (awake[0].len() + awake[1].len()) > spheres.len() {
            previous.copy_from_slice(spheres);
        } else {
            let slots = awake.into_iter().chain([&self.dirty[..]]).flatten();
            slots.for_each(|&slot| previous[slot as usize] = spheres[slot as usize]);
        }
        if self.counts.turning > 0 {
            awake[1].iter().for_each(|&slot| self.start_turn(slot));
        }
        self.release_removed();
        for slot in self.dirty.drain(..) {
            let state = &mut self.states[slot as usize];
            self.resting_revision += u64::from(state.contains(State::RESTING | State::UNSTEPPED));
            *state -= State::DIRTY | State::UNSTEPPED | State::EDITED;
        }
    }

    /// Has a body turn from the rotation that it has now, if it is a turning one.
    fn start_turn(&mut self, slot: u32) {
        let is_turning = self.has(slot, State::TURNING);
        if let Some(start) = self.start_rotations.get_mut(slot as usize) {
            *start = if is_turning { self.descs[slot as usize].rotation } else { [0.0; 4] };
        }
    }
}

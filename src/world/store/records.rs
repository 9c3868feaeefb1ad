//! The store's slots as a snapshot holds them, and putting those back. Floats are kept as bits, so that a NaN is
//! itself.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast};

use super::{State, Store, changes::Traits};
use crate::{
    base::{BodyFlags, BodyId, Filter, Pair, Result, Shape},
    narrow_phase::IgnoredPairs,
    shape::{Content, Geometries, Instance, ShapeDesc, ShapeKind, Sphere},
};

/// A slot without a body has only a generation, the flag `UNSTEPPED` and, until its exits are sent, an owner and user
/// data.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BodyRecord {
    pub generation: u32,
    /// Those of [`BodyFlags`] in the lowest byte, the shape in the next, and then the three below.
    flags: u32,
    sphere: [u32; 4],
    start: [u32; 4],
    layers: u32,
    mask: u32,
    owner: u64,
    pub user_data: u64,
}

const ALIVE: u32 = 1 << 16;
const UNSTEPPED: u32 = 1 << 17;
const SHAPED_IN_2D: u32 = 1 << 18;

impl BodyRecord {
    pub fn is_alive(&self) -> bool {
        self.flags & ALIVE != 0
    }

    /// Whether it was added since the last step, and so is in no pair.
    pub fn is_unstepped(&self) -> bool {
        self.flags & UNSTEPPED != 0
    }

    pub fn shape(&self) -> Shape {
        Shape(self.flags >> 8 & 3)
    }

    pub fn is_turning(&self) -> bool {
        self.body_flags().contains(BodyFlags::TURNING)
    }

    /// Whether a store can have written it.
    #[inline(always)]
    pub fn is_sound(&self) -> bool {
        let shape = if self.shape() == Shape::SPHERE { 0 } else { 3 << 8 | SHAPED_IN_2D };
        let known = if self.is_alive() { ALIVE | UNSTEPPED | shape | BodyFlags::all().bits() } else { UNSTEPPED };
        self.generation != 0
            && self.flags & !known == 0
            && (!self.is_turning() || self.body_flags().contains(BodyFlags::SWEPT))
    }

    fn body_flags(&self) -> BodyFlags {
        BodyFlags::from_bits_truncate(self.flags)
    }

    #[inline(always)]
    fn traits(&self) -> Traits {
        let (flags, mut kind) = (self.body_flags(), State::empty());
        kind.set(State::SHAPED, self.shape() != Shape::SPHERE);
        kind.set(State::SHAPED_IN_2D, self.flags & SHAPED_IN_2D != 0);
        kind.set(State::GEOMETRY, self.shape() == Shape::GEOMETRY);
        kind.set(State::SWEPT, flags.contains(BodyFlags::SWEPT));
        kind.set(State::TURNING, self.is_turning());
        kind.set(State::SENSOR, flags.contains(BodyFlags::SENSOR));
        let filter = Filter { layers: self.layers, mask: self.mask, exclusive: flags & BodyFlags::EXCLUSIVE };
        Traits { filter, owner: if self.is_alive() { self.owner } else { 0 }, kind }
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ShapeRecord {
    half_extents: [u32; 3],
    rotation: [u32; 4],
}

impl ShapeRecord {
    fn of(desc: &ShapeDesc) -> Self {
        Self { half_extents: cast(desc.half_extents), rotation: cast(desc.rotation) }
    }
}

impl Default for ShapeRecord {
    fn default() -> Self {
        Self::of(&ShapeDesc::default())
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct InstanceRecord {
    pub content: Content,
    scale: [u32; 3],
    unused: u32,
}

impl InstanceRecord {
    fn of(instance: &Instance) -> Self {
        Self { content: instance.content(), scale: cast(instance.scale), unused: 0 }
    }
}

impl Default for InstanceRecord {
    fn default() -> Self {
        Self::of(&Instance::default())
    }
}

/// The rotation at which a turning body's path starts, and zeros for any other.
pub type TurnRecord = [u32; 4];

/// The columns that a store or a snapshot has only if some body needs them.
#[derive(Clone, Copy)]
pub struct OptionalColumns {
    pub shape_records: bool,
    pub instances: bool,
    pub turns: bool,
}

/// Whether a slot holds a plain sphere that has been stepped.
#[inline(always)]
fn is_usual(state: State) -> bool {
    state - (State::RESTING | State::DIRTY) == State::ALIVE
}

/// The flags of a body's record that a [usual](is_usual) one lacks.
#[inline(always)]
fn special_flags(state: State, desc: Option<&ShapeDesc>) -> u32 {
    let flag = |of: State, bits: u32| if state.contains(of) { bits } else { 0 };
    flag(State::SHAPED, desc.map_or(0, |desc| (desc.kind as u32) << 8))
        | flag(State::SHAPED_IN_2D, SHAPED_IN_2D)
        | flag(State::SWEPT, BodyFlags::SWEPT.bits())
        | flag(State::TURNING, BodyFlags::TURNING.bits())
        | flag(State::SENSOR, BodyFlags::SENSOR.bits())
        | flag(State::UNSTEPPED, UNSTEPPED)
}

impl Store {
    #[inline(always)]
    pub fn record(&self, slot: u32) -> BodyRecord {
        self.records(slot as usize..slot as usize + 1).next().expect("the range has one slot")
    }

    #[inline(always)]
    pub fn records(&self, slots: Range<usize>) -> impl Iterator<Item = BodyRecord> {
        let count = slots.len();
        let (ids, states, filters) =
            (&self.ids[slots.clone()], &self.states[slots.clone()], &self.filters[slots.clone()]);
        let (spheres, previous) = (&self.spheres[slots.clone()], &self.previous[slots.clone()]);
        let (owners, user_data) = (&self.owners[slots.clone()], &self.user_data[slots.clone()]);
        (0..count).map(
            #[inline(always)]
            move |at| {
                let Filter { layers, mask, exclusive } = filters[at].as_given();
                let usual = BodyRecord {
                    generation: ids[at].generation(),
                    flags: ALIVE | exclusive.bits(),
                    sphere: cast(spheres[at]),
                    start: cast(previous[at]),
                    layers,
                    mask,
                    owner: owners[at],
                    user_data: user_data[at],
                };
                if is_usual(states[at]) { usual } else { self.amend(slots.start + at, usual) }
            },
        )
    }

    /// The record of a slot, from the one that it would have if it held a plain sphere that has been stepped.
    #[inline(always)]
    fn amend(&self, at: usize, usual: BodyRecord) -> BodyRecord {
        let state = self.states[at];
        if !state.contains(State::ALIVE) {
            let (owner, user_data) = if self.awaits_exits(at as u32) { (usual.owner, usual.user_data) } else { (0, 0) };
            let flags = if state.contains(State::UNSTEPPED) { UNSTEPPED } else { 0 };
            return BodyRecord { generation: usual.generation, flags, owner, user_data, ..BodyRecord::default() };
        }
        BodyRecord { flags: usual.flags | special_flags(state, self.descs.get(at)), ..usual }
    }

    /// Whether its body has been removed since the last step, which it was in.
    #[inline(always)]
    pub fn awaits_exits(&self, slot: u32) -> bool {
        self.states[slot as usize] & (State::ALIVE | State::UNSTEPPED | State::EDITED) == State::EDITED
    }

    #[inline(always)]
    pub fn form_record(&self, slot: u32) -> ShapeRecord {
        self.of_body(&self.descs, slot).map(ShapeRecord::of).unwrap_or_default()
    }

    #[inline(always)]
    pub fn instance_record(&self, slot: u32) -> InstanceRecord {
        self.of_body(&self.instances, slot).map(InstanceRecord::of).unwrap_or_default()
    }

    /// Whether a slot's body holds the geometry with this content, whatever its shape.
    pub fn holds_geometry(&self, slot: u32, content: Content) -> bool {
        self.instances.get(slot as usize).is_some_and(|instance| instance.holds(content))
    }

    #[inline(always)]
    pub fn turn_record(&self, slot: u32) -> TurnRecord {
        self.of_body(&self.start_rotations, slot).copied().map(cast).unwrap_or_default()
    }

    #[inline(always)]
    fn of_body<'a, T>(&self, column: &'a [T], slot: u32) -> Option<&'a T> {
        column.get(slot as usize).filter(|_| self.has(slot, State::ALIVE))
    }

    /// Those in which some body has other than the default.
    pub fn used_columns(&self) -> OptionalColumns {
        let slots = |column: usize| 0..column.min(self.ids.len()) as u32;
        OptionalColumns {
            shape_records: slots(self.descs.len()).any(|slot| self.form_record(slot) != ShapeRecord::default()),
            instances: slots(self.instances.len()).any(|slot| self.instance_record(slot) != InstanceRecord::default()),
            turns: self.counts.turning > 0,
        }
    }

    /// The free slots and the edited ones, whose orders decide the ids to come, and the generations given back.
    pub fn coming_ids(&self) -> (&[u32], &[u32], u32) {
        (&self.free, &self.edited, self.spent_generations)
    }

    pub fn ignored(&self) -> &IgnoredPairs {
        &self.ignored
    }

    pub fn resting_revision(&self) -> u64 {
        self.resting_revision
    }

    /// Makes room, so that nothing in the restore can fail.
    pub fn prepare_restore(&mut self, slots: usize, needed: OptionalColumns, ignored_pairs: usize) -> Result<()> {
        let slots = slots.max(self.ids.len());
        self.reserve(slots)?;
        self.reserve_columns(slots, needed)?;
        self.ignored.reserve(ignored_pairs, slots)
    }

    /// The first part of a restore. It leaves alone each body that is as its record has it.
    pub fn restore_bodies(&mut self, records: impl ExactSizeIterator<Item = BodyRecord>) {
        for slot in self.edited.drain(..) {
            self.states[slot as usize] -= State::EDITED;
        }
        self.resize(records.len());
        let (mut records, mut next) = (records, 0);
        while let Some((slot, record)) = self.restore_poses(&mut records, next) {
            if self.record(slot as u32) != record {
                self.restore_body(slot as u32, &record);
            }
            next = slot + 1;
        }
    }

    /// Restores the slots from `first` on for as long as their bodies are unchanged, or are awake and have only moved
    /// or grown, as most have. Returns the first other slot, and its record.
    #[inline(always)]
    fn restore_poses(
        &mut self,
        records: impl Iterator<Item = BodyRecord>,
        first: usize,
    ) -> Option<(usize, BodyRecord)> {
        let count = self.ids.len();
        let (ids, states, filters) = (&self.ids[..count], &self.states[..count], &self.filters[..count]);
        let (spheres, previous) = (&mut self.spheres[..count], &mut self.previous[..count]);
        let (owners, user_data) = (&self.owners[..count], &self.user_data[..count]);
        for (at, record) in (first..count).zip(records) {
            let (filter, state, descs) = (filters[at].as_given(), states[at], &self.descs);
            let special = if is_usual(state) { 0 } else { special_flags(state, descs.get(at)) };
            let differences = (ids[at].generation() ^ record.generation)
                | ((ALIVE | filter.exclusive.bits() | special) ^ record.flags)
                | (filter.layers ^ record.layers)
                | (filter.mask ^ record.mask);
            let has_moved = || [record.sphere, record.start] != cast::<_, [[u32; 4]; 2]>([spheres[at], previous[at]]);
            if u64::from(differences) | (owners[at] ^ record.owner) | (user_data[at] ^ record.user_data) != 0
                || !state.contains(State::ALIVE)
                || state.contains(State::RESTING) && has_moved()
            {
                return Some((at, record));
            }
            (spheres[at], previous[at]) = (cast(record.sphere), cast(record.start));
        }
        None
    }

    fn resize(&mut self, slots: usize) {
        if slots < self.ids.len() {
            for slot in slots as u32..self.ids.len() as u32 {
                self.restore_body(slot, &BodyRecord::default());
            }
            self.dirty.retain(|&slot| (slot as usize) < slots);
        }
        self.ids.resize(slots, BodyId(0));
        self.spheres.resize(slots, Sphere::default());
        self.previous.resize(slots, Sphere::default());
        self.states.truncate(slots);
        self.descs.truncate(slots);
        self.instances.truncate(slots);
        self.start_rotations.truncate(slots);
        self.filters.truncate(slots);
        self.owners.truncate(slots);
        self.user_data.truncate(slots);
    }

    #[inline(always)]
    fn restore_body(&mut self, slot: u32, record: &BodyRecord) {
        let (at, was_alive, mut traits) = (slot as usize, self.has(slot, State::ALIVE), record.traits());
        // Whether it is a mesh is only settled once its geometry has been restored.
        traits.filter.exclusive |= self.filters[at].exclusive & BodyFlags::MESH;
        if !was_alive {
            // The owner of a removed body is not counted.
            self.owners[at] = 0;
        }
        if was_alive != record.is_alive()
            || self.has(slot, State::RESTING)
            || (was_alive && traits != self.traits(slot))
        {
            self.write_traits(slot, traits);
            self.counts.alive = self.counts.alive + usize::from(record.is_alive()) - usize::from(was_alive);
        }
        self.states[at].set(State::ALIVE, record.is_alive());
        self.states[at].set(State::UNSTEPPED, record.is_unstepped());
        self.ids[at] = BodyId::of(slot, record.generation);
        (self.spheres[at], self.previous[at]) = (cast(record.sphere), cast(record.start));
        (self.owners[at], self.user_data[at]) = (record.owner, record.user_data);
        if let Some(desc) = self.descs.get_mut(at) {
            desc.kind = ShapeKind::from(record.shape());
        }
    }

    /// The second part. Each function gives a slot's record.
    pub fn restore_columns(
        &mut self,
        form: impl Fn(usize) -> ShapeRecord,
        instance: impl Fn(usize) -> InstanceRecord,
        turn: impl Fn(usize) -> TurnRecord,
        known: &Geometries,
    ) {
        for at in 0..self.descs.len() {
            let (record, desc) = (form(at), &mut self.descs[at]);
            if ShapeRecord::of(desc) != record {
                (desc.half_extents, desc.rotation) = (cast(record.half_extents), cast(record.rotation));
                self.wake(at as u32);
            }
        }
        for at in 0..self.instances.len() {
            let (record, own) = (instance(at), &mut self.instances[at]);
            if !own.holds(record.content) || record.scale != own.scale.map(f32::to_bits) {
                own.set_content(record.content, known);
                own.scale = cast(record.scale);
                self.wake(at as u32);
            }
            self.note_mesh(at as u32);
        }
        for at in 0..self.start_rotations.len() {
            self.start_rotations[at] = if self.has(at as u32, State::TURNING) { cast(turn(at)) } else { [0.0; 4] };
        }
    }

    fn wake(&mut self, slot: u32) {
        if self.has(slot, State::RESTING) {
            self.mark_pending(slot);
        }
    }

    /// The last part.
    pub fn restore_lists(
        &mut self,
        [free, edited]: [impl Iterator<Item = u32>; 2],
        ignored: impl ExactSizeIterator<Item = Pair> + Clone,
        spent_generations: u32,
    ) {
        self.free.clear();
        self.free.extend(free);
        edited.for_each(|slot| self.mark_edited(slot));
        self.ignored.replace(ignored);
        self.spent_generations = spent_generations;
    }
}

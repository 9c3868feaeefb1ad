//! Adding, changing and removing bodies. Each batch is checked in full before any of it is applied.

use super::{Event, OptionalColumns, State, Store};
use crate::{
    base::{
        Bodies, BodyFlags, BodyId, Column, Filter, MAX_BODIES, Pair, Result, Shape, buffer,
        error::{invalid, require},
    },
    shape::{Instance, InstanceBatch, ShapeDesc, ShapeKind, Sphere},
};

/// Ids are checked this many at a time.
const RUN: usize = 256;

impl Store {
    pub fn add(&mut self, bodies: &Bodies) -> Result<()> {
        bodies.check_complete("bodies")?;
        let slots = self.ids.len() + bodies.count.saturating_sub(self.free.len());
        require!(slots <= MAX_BODIES, "adding {} bodies would pass the limit of {MAX_BODIES} in a world", bodies.count);
        let instances = InstanceBatch::new(bodies);
        instances.check("bodies", |_| (false, None))?;
        self.added.clear();
        self.reserve(slots)
            .and_then(|()| self.reserve_optional(slots, bodies))
            .and_then(|()| buffer::reserve(&mut self.added, bodies.count))
            .inspect_err(|_| self.fit_columns())?;

        for index in 0..bodies.count {
            let slot = self.take_slot();
            let at = slot as usize;
            self.states[at] = self.states[at] & (State::DIRTY | State::EDITED) | State::ALIVE | State::UNSTEPPED;
            self.spheres[at] = bodies.sphere(index, Sphere::default());
            self.previous[at] = self.spheres[at];
            (self.filters[at], self.owners[at]) = (Filter::default(), 0);
            self.user_data[at] = bodies.user_data.map_or(0, |column| column.get(index));
            if let Some(desc) = self.descs.get_mut(at) {
                *desc = bodies.desc(index, ShapeDesc::default());
            }
            if let Some(instance) = self.instances.get_mut(at) {
                instances.replace(index, instance);
            }
            self.set_traits(slot, self.traits_after(slot, bodies, index));
            self.note_mesh(slot);
            self.added.push(self.ids[at]);
        }
        self.counts.alive += bodies.count;
        Ok(())
    }

    /// Makes room in the columns that a world has only once a batch has needed them.
    fn reserve_optional(&mut self, slots: usize, bodies: &Bodies) -> Result<()> {
        let (Bodies { shapes, half_extents, rotations, geometries, scales, .. }, turns) =
            (bodies, bodies.has_turning());
        let shape_records = shapes.is_some() || half_extents.is_some() || rotations.is_some();
        self.reserve_columns(
            slots,
            OptionalColumns { shape_records, instances: geometries.is_some() || scales.is_some(), turns },
        )
    }

    pub(super) fn reserve_columns(&mut self, slots: usize, needed: OptionalColumns) -> Result<()> {
        fn reserve<T: Clone + Default>(column: &mut Vec<T>, slots: usize, is_needed: bool) -> Result<()> {
            buffer::scratch(column, if is_needed || !column.is_empty() { slots } else { 0 }).map(drop)
        }
        reserve(&mut self.descs, slots, needed.shape_records || needed.turns)?;
        reserve(&mut self.instances, slots, needed.instances)?;
        reserve(&mut self.start_rotations, slots, needed.turns)
    }

    pub fn update(&mut self, ids: Column<BodyId>, changes: &Bodies, teleport: bool) -> Result<()> {
        changes.check_partial("changes")?;
        let any_resting = self.check_ids(ids, changes.count)?;
        let instances = InstanceBatch::new(changes);
        instances.check("changes", |index| {
            let at = ids.get(index).slot();
            (self.has(at as u32, State::GEOMETRY), self.instances.get(at))
        })?;
        self.reserve_optional(self.ids.len(), changes)?;
        self.resting_revision += u64::from(any_resting);
        let slots = || ids.values(0..changes.count).map(BodyId::slot);

        let Bodies { layers, masks, flags, shapes, owners, .. } = changes;
        if any_resting || layers.or(*masks).is_some() || flags.is_some() || shapes.is_some() || owners.is_some() {
            for (index, at) in slots().enumerate() {
                let (slot, traits) = (at as u32, self.traits_after(at as u32, changes, index));
                if traits != self.traits(slot) {
                    self.set_traits(slot, traits);
                } else if self.has(slot, State::RESTING)
                    && (changes.sphere(index, self.spheres[at]) != self.spheres[at]
                        || self.descs.get(at).is_some_and(|&desc| changes.desc(index, desc) != desc)
                        || self.instances.get(at).is_some_and(|instance| instances.differs(index, instance)))
                {
                    self.mark_pending(slot);
                }
            }
        }

        fn write<T: bytemuck::Pod>(
            slots: impl ExactSizeIterator<Item = usize>,
            column: Option<Column<T>>,
            mut set: impl FnMut(usize, T),
        ) {
            if let Some(column) = column {
                column.values(0..slots.len()).zip(slots).for_each(|(value, slot)| set(slot, value));
            }
        }
        let (spheres, descs) = (&mut self.spheres[..], &mut self.descs[..]);
        write(slots(), changes.positions, |slot, centre| spheres[slot].centre = centre);
        write(slots(), changes.radii, |slot, radius| spheres[slot].radius = radius);
        write(slots(), changes.shapes, |slot, shape| descs[slot].kind = shape.into());
        write(slots(), changes.half_extents, |slot, half_extents| descs[slot].half_extents = half_extents);
        write(slots(), changes.rotations, |slot, rotation| descs[slot].rotation = rotation);
        write(slots(), changes.user_data, |slot, user_data| self.user_data[slot] = user_data);
        if changes.geometries.is_some() || changes.scales.is_some() {
            slots().enumerate().for_each(|(index, slot)| instances.apply(index, &mut self.instances[slot]));
        }
        if !self.instances.is_empty() && (changes.shapes.is_some() || changes.geometries.is_some()) {
            slots().for_each(|slot| self.note_mesh(slot as u32));
        }
        if teleport {
            for slot in slots() {
                self.previous[slot] = self.spheres[slot];
                self.start_turn(slot as u32);
                self.mark_edited(slot as u32);
            }
        }
        Ok(())
    }

    /// Has a body's filter say whether it is a mesh. It must follow any change of its shape or its geometry.
    #[inline]
    pub(super) fn note_mesh(&mut self, slot: u32) {
        let at = slot as usize;
        let filter = self.filters[at].with_mesh(self.has(slot, State::GEOMETRY) && self.instances[at].is_mesh());
        if filter != self.filters[at] {
            self.filters[at] = filter;
            self.mark_pending(slot);
        }
    }

    pub fn remove(&mut self, ids: Column<BodyId>, count: usize) -> Result<()> {
        self.check_ids(ids, count)?;
        for slot in ids.values(0..count).map(|id| id.slot() as u32) {
            // The owner stays in its column for the exits.
            let owner = self.owners[slot as usize];
            self.set_traits(slot, Traits { kind: State::empty(), owner: 0, ..self.traits(slot) });
            self.owners[slot as usize] = owner;
            self.states[slot as usize] -= State::ALIVE;
            self.ignored.remove(slot);
            self.instances.get_mut(slot as usize).map(Instance::release);
            // A cache may still name the slot, so it must not be a geometry that has been let go.
            if let Some(desc) = self.descs.get_mut(slot as usize).filter(|desc| desc.kind == ShapeKind::Geometry) {
                desc.kind = ShapeKind::Sphere;
            }
            if self.has(slot, State::UNSTEPPED) {
                self.release(slot);
            }
        }
        self.counts.alive -= count;
        Ok(())
    }

    pub fn ignore(&mut self, pairs: impl Iterator<Item = Event> + Clone, ignore: bool) -> Result<()> {
        let mut new_pairs = 0;
        for (index, pair) in pairs.clone().enumerate() {
            let [a, b] = self.pair_slots(pair, index)?;
            require!(a != b, "pairs[{index}] has the same id twice");
            new_pairs += usize::from(ignore && !self.ignored.contains(Pair { a, b }));
        }
        self.ignored.reserve(self.ignored.len() + new_pairs, self.ids.len())?;
        for [a, b] in pairs.map(|pair| [pair.a, pair.b].map(|id| id.slot() as u32)) {
            self.ignored.set(Pair { a, b }, ignore);
            self.mark_edited(a);
            self.mark_edited(b);
        }
        Ok(())
    }

    /// The static tree must then be refitted.
    pub fn shift_origin(&mut self, new_origin: [f32; 3]) {
        for sphere in self.spheres.iter_mut().chain(&mut self.previous) {
            sphere.centre = [0, 1, 2].map(|axis| sphere.centre[axis] - new_origin[axis]);
        }
        self.resting_revision += 1;
    }

    /// Fails if an id is unknown or repeated. Otherwise returns whether any of the bodies is resting.
    pub fn check_ids(&mut self, ids: Column<BodyId>, count: usize) -> Result<bool> {
        ids.check(format_args!("ids"), count)?;
        let (known, all_states) = (&self.ids[..], &self.states[..self.ids.len()]);
        let (mut states, mut common, mut differences) = (State::empty(), State::ALIVE, 0);
        let (mut previous, mut ascending) = (BodyId(0), true);
        for first in (0..count).step_by(RUN) {
            let (range, id) = (first..count.min(first + RUN), ids.get(first));
            let slots = id.slot()..id.slot().saturating_add(range.len());
            // Bodies that were added together have neighbouring slots, and mostly come back in that order.
            if known.get(slots.clone()).is_some_and(|known| ids.is_packed_copy(first, known)) {
                let merge = |(any, all), &state| (any | state, all & state);
                (states, common) = all_states[slots.clone()].iter().fold((states, common), merge);
                ascending &= std::mem::replace(&mut previous, known[slots.end - 1]) < id;
                continue;
            }
            for id in ids.values(range) {
                let Some((known, &state)) = known.get(id.slot()).zip(all_states.get(id.slot())) else {
                    differences = 1;
                    break;
                };
                (states, common, differences) = (states | state, common & state, differences | known.0 ^ id.0);
                ascending &= std::mem::replace(&mut previous, id) < id;
            }
        }
        if differences != 0 || common.is_empty() {
            ids.values(0..count)
                .enumerate()
                .try_for_each(|(index, id)| self.require_slot(id, "ids", index).map(drop))?;
        }
        if !ascending {
            let repeated = ids.values(0..count).position(|id| {
                let state = &mut self.states[id.slot()];
                std::mem::replace(state, *state | State::SEEN).contains(State::SEEN)
            });
            ids.values(0..count).for_each(|id| self.states[id.slot()] -= State::SEEN);
            if let Some(index) = repeated {
                return Err(invalid!("ids[{index}] is {:#x}, which is repeated in this batch", ids.get(index).0));
            }
        }
        Ok(states.contains(State::RESTING))
    }

    #[inline(always)]
    pub(super) fn traits(&self, slot: u32) -> Traits {
        let at = slot as usize;
        Traits { filter: self.filters[at], owner: self.owners[at], kind: self.states[at] & Traits::KINDS }
    }

    #[inline(always)]
    fn traits_after(&self, slot: u32, changes: &Bodies, index: usize) -> Traits {
        let Traits { filter, owner, mut kind } = self.traits(slot);
        if let Some(shapes) = changes.shapes {
            kind.set(State::SHAPED, shapes.get(index) != Shape::SPHERE);
            kind.set(State::GEOMETRY, shapes.get(index) == Shape::GEOMETRY);
            let is_2d = changes.is_2d() || (changes.positions.is_none() && kind.contains(State::SHAPED_IN_2D));
            kind.set(State::SHAPED_IN_2D, is_2d && kind.contains(State::SHAPED));
        }
        if let Some(flags) = changes.flags {
            kind.set(State::SWEPT, flags.get(index).contains(BodyFlags::SWEPT));
            kind.set(State::TURNING, flags.get(index).contains(BodyFlags::SWEPT | BodyFlags::TURNING));
            kind.set(State::SENSOR, flags.get(index).contains(BodyFlags::SENSOR));
        }
        Traits {
            filter: changes.filter(index, filter),
            owner: changes.owners.map_or(owner, |column| column.get(index)),
            kind,
        }
    }

    fn set_traits(&mut self, slot: u32, new: Traits) {
        let was_turning = self.has(slot, State::TURNING);
        self.write_traits(slot, new);
        if was_turning != new.kind.contains(State::TURNING) {
            self.start_turn(slot);
        }
        self.mark_edited(slot);
    }

    pub(super) fn write_traits(&mut self, slot: u32, new: Traits) {
        let (at, old) = (slot as usize, self.traits(slot));
        let tally = |count: &mut usize, has: fn(&Traits) -> bool| {
            *count = *count + usize::from(has(&new)) - usize::from(has(&old))
        };
        tally(&mut self.counts.shaped, |traits| traits.kind.contains(State::SHAPED));
        tally(&mut self.counts.swept, |traits| traits.kind.contains(State::SWEPT));
        tally(&mut self.counts.geometries, |traits| traits.kind.contains(State::GEOMETRY));
        tally(&mut self.counts.turning, |traits| traits.kind.contains(State::TURNING));
        tally(&mut self.counts.owned, |traits| traits.owner != 0);
        (self.filters[at], self.owners[at], self.states[at]) =
            (new.filter, new.owner, (self.states[at] - old.kind) | new.kind);
        buffer::set_bit(&mut self.swept, at, new.kind.contains(State::SWEPT));
        self.mark_pending(slot);
    }
}

/// What decides a body's pairs, apart from its pose and size.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Traits {
    pub filter: Filter,
    pub owner: u64,
    /// Some of [`Self::KINDS`].
    pub kind: State,
}

impl Traits {
    const KINDS: State = (State::SHAPED.union(State::SHAPED_IN_2D).union(State::GEOMETRY))
        .union(State::SWEPT.union(State::TURNING).union(State::SENSOR));
}

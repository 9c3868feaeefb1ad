//! Items under ids that are never used again, whose growth reports a lack of memory.

use std::ops::{Index, IndexMut};

use crate::base::{BodyId, Column, Error, MAX_BODIES, Result, buffer, error::require};

const VACANT: u32 = u32::MAX;

/// The kinds of id, in bits that no slot reaches. A world's have neither, so one kind is never taken for another.
pub const OBSTACLES: u64 = 1 << 60;
pub const PROPS: u64 = 2 << 60;

/// The items are kept without gaps, so a removal moves the last one. slotmap's keys would come round again.
#[derive(Debug, Default)]
pub struct Registry<T, const KIND: u64> {
    items: Vec<T>,
    ids: Vec<BodyId>,
    /// For each slot: its id, or its next one; the place of its item; and whether the batch under way has named it.
    slots: Vec<(BodyId, u32, bool)>,
    vacant: Vec<u32>,
}

impl<T, const KIND: u64> Registry<T, KIND> {
    /// An id of another kind has a slot beyond all that there can be.
    fn slot(id: BodyId) -> usize {
        BodyId(id.0 ^ KIND).slot()
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn id(&self, place: usize) -> BodyId {
        self.ids[place]
    }

    pub fn place(&self, id: BodyId) -> Option<usize> {
        let &(current, place, _) = self.slots.get(Self::slot(id))?;
        (current == id && place != VACANT).then_some(place as usize)
    }

    /// Adds all of `items`, or none.
    pub fn add(&mut self, items: impl ExactSizeIterator<Item = T>) -> Result<Vec<BodyId>> {
        let (first, len) = (self.items.len(), self.items.len() + items.len());
        require!(len <= MAX_BODIES, "that would make {len} in all, above the limit of {MAX_BODIES}");
        let (slots, mut ids) = (self.slots.len() + items.len().saturating_sub(self.vacant.len()), Vec::new());
        buffer::reserve_to_fill(&mut ids, items.len())?;
        buffer::reserve_to_fill(&mut self.items, len)?;
        buffer::reserve_to_fill(&mut self.ids, len)?;
        buffer::reserve_to_fill(&mut self.slots, slots)?;
        buffer::reserve(&mut self.vacant, slots)?;
        self.items.extend(items);
        for place in first..len {
            let slot = self.vacant.pop().unwrap_or_else(|| {
                self.slots.push((BodyId(BodyId::first_of(self.slots.len() as u32).0 | KIND), VACANT, false));
                self.slots.len() as u32 - 1
            });
            self.slots[slot as usize].1 = place as u32;
            ids.push(self.slots[slot as usize].0);
        }
        self.ids.extend_from_slice(&ids);
        Ok(ids)
    }

    /// Fails if one of the `count` ids is unknown or repeated.
    pub fn check(&mut self, ids: Column<BodyId>, count: usize) -> Result<()> {
        ids.check(format_args!("ids"), count)?;
        let mut named = 0;
        let result = ids.values(0..count).enumerate().try_for_each(|(index, id)| {
            self.place(id).ok_or(Error::UnknownId { argument: "ids", index, id: id.0 })?;
            let again = std::mem::replace(&mut self.slots[Self::slot(id)].2, true);
            require!(!again, "ids[{index}] is {:#x}, which is in the batch twice", id.0);
            named += 1;
            Ok(())
        });
        ids.values(0..named).for_each(|id| self.slots[Self::slot(id)].2 = false);
        result
    }

    /// Removes the item of a checked id.
    pub fn remove(&mut self, id: BodyId) -> T {
        let place = self.slots[Self::slot(id)].1;
        self.slots[Self::slot(self.ids[self.ids.len() - 1])].1 = place;
        self.slots[Self::slot(id)].1 = VACANT;
        if let Some(next) = id.successor() {
            self.slots[Self::slot(id)].0 = next;
            self.vacant.push(Self::slot(id) as u32);
        }
        self.ids.swap_remove(place as usize);
        self.items.swap_remove(place as usize)
    }
}

impl<T, const KIND: u64> Index<BodyId> for Registry<T, KIND> {
    type Output = T;

    fn index(&self, id: BodyId) -> &T {
        &self.items[self.slots[Self::slot(id)].1 as usize]
    }
}

impl<T, const KIND: u64> IndexMut<BodyId> for Registry<T, KIND> {
    fn index_mut(&mut self, id: BodyId) -> &mut T {
        &mut self.items[self.slots[Self::slot(id)].1 as usize]
    }
}

//! What queries find the awake bodies by: a grid for neighbours, and a tree for casts and for what is far away.
//!
//! Each is built by the first query that needs it after most bodies have moved, so a world without queries has neither.
//! A few changes are edited into them instead, and a few queries after a step use its grids. The resting bodies are in
//! the partition's tree.

use super::{
    awake_tree::AwakeTree,
    grid::QueryGrid,
    scratch::ScratchPool,
    step_grids::{SinceStep, StepGrids},
    unindexed::LayersOfZero,
};
use crate::{
    base::{CHUNK, Result, lazy::Lazy, simd::SimdLevel},
    bvh::Bvh,
    world::{
        World,
        partition::Partition,
        store::{State, Store},
    },
};

#[derive(Debug, Default)]
pub struct QueryIndex {
    grid: Lazy<QueryGrid>,
    tree: Lazy<AwakeTree>,
    since_step: SinceStep,
    pub(super) layers_of_zero: Lazy<LayersOfZero>,
    pub(super) scratch: ScratchPool,
}

impl QueryIndex {
    /// Follows the store, in which these slots were added, updated or removed.
    #[inline]
    pub fn note(&mut self, store: &Store, slots: impl ExactSizeIterator<Item = u32> + Clone) {
        self.since_step.note(slots.clone());
        self.layers_of_zero.edit(|_| false);
        self.grid.edit(|grid| grid.edit(store, slots.clone()));
        self.tree.edit(|tree| tree.edit(store, slots));
    }

    /// Follows a step, in which bodies may have come to rest. If they were most of them, the memory is let go.
    pub fn note_step(&mut self, store: &Store, partition: &Partition, has_succeeded: bool) {
        match partition.arrivals() {
            [] => {}
            many if many.len() > CHUNK.max(partition.dynamic().slots.len() + partition.swept().slots.len()) => {
                *self = Self::default();
            }
            some => self.note(store, some.iter().copied()),
        }
        match has_succeeded {
            true => self.since_step.restart(partition.dynamic().slots.len()),
            false => self.since_step.expire(),
        }
    }

    pub fn expire(&mut self) {
        self.grid.expire();
        self.tree.expire();
        self.layers_of_zero.expire();
        self.since_step.expire();
    }

    #[cfg(test)]
    pub(super) fn is_unbuilt(&self) -> bool {
        !self.grid.is_built() && !self.tree.is_built()
    }
}

/// How many bodies may lie outside the order of a grid or a tree of `count`, where every query tests them. At this
/// number, those tests cost about as much as building it again.
pub fn most_strays(count: usize) -> usize {
    32 + 4 * count.isqrt()
}

/// Lists the bodies that are awake. `room` must be as long as [`Partition::awake_bound`] says.
pub fn list_awake<'a>(store: &Store, partition: &Partition, room: &'a mut [u32]) -> &'a mut [u32] {
    let mut count = 0;
    if store.dirty().iter().any(|&slot| store.has(slot, State::PENDING)) {
        partition.awake(store).for_each(|slot| (room[count], count) = (slot, count + 1));
    } else {
        for list in [&partition.dynamic().slots, &partition.swept().slots] {
            room[count..][..list.len()].copy_from_slice(list);
            count += list.len();
        }
    }
    &mut room[..count]
}

/// Whether any of some bodies is no sphere.
pub fn has_shapes(store: &Store, slots: &[u32]) -> bool {
    store.counts().shaped > 0 && slots.iter().any(|&slot| store.has(slot, State::SHAPED))
}

/// A world as its queries see it.
#[derive(Clone, Copy)]
pub struct Scene<'a>(pub &'a World);

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn level(self) -> SimdLevel {
        self.0.options.simd
    }

    #[inline(always)]
    pub fn store(self) -> &'a Store {
        &self.0.store
    }

    /// At least the number of the bodies that are awake.
    pub fn awake_bound(self) -> usize {
        self.0.partition.awake_bound(self.store())
    }

    /// Between steps it may also hold bodies that are no longer resting.
    #[inline(always)]
    pub fn resting(self) -> &'a Bvh {
        self.0.partition.tree().tree()
    }

    /// Whether so many overlap or nearest queries are better off asked one by one, in the step's grids. If they are
    /// not, this counts them.
    pub fn are_few(self, queries: usize) -> bool {
        let since_step = &self.0.query_index.since_step;
        let are_few = since_step.has_room_for(queries) && self.usable_step_grids().is_some();
        if !are_few {
            since_step.count(queries);
        }
        are_few
    }

    /// Counts an overlap or a nearest query, and gives the step's grids if it is better off with those.
    #[inline(always)]
    pub fn step_grids(self) -> Option<StepGrids<'a>> {
        if self.0.query_index.since_step.count(1) { self.usable_step_grids() } else { None }
    }

    #[inline(always)]
    fn usable_step_grids(self) -> Option<StepGrids<'a>> {
        let QueryIndex { grid, since_step, .. } = &self.0.query_index;
        if grid.is_built() { None } else { StepGrids::new(self, since_step) }
    }

    #[inline(always)]
    pub fn grid(self) -> Result<&'a QueryGrid> {
        self.0.query_index.grid.get(|grid| grid.build(self.level(), self.store(), &self.0.partition))
    }

    #[inline(always)]
    pub fn awake(self) -> Result<&'a AwakeTree> {
        self.0.query_index.tree.get(|tree| tree.build(self.level(), self.store(), &self.0.partition))
    }
}

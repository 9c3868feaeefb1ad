//! The trees of the bodies that are awake. One is built by the first query after its bodies have changed, so a world
//! without queries has none. The static bodies' tree is the partition's.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::search::{Part, Scratch};
use crate::{
    base::{BodyId, CHUNK, Result, buffer, lazy::Lazy},
    bvh::{Builder, Bvh},
    world::{
        partition::{Partition, tree_item},
        store::Store,
    },
};

/// A BVH of some bodies, with the memory to build it again in every frame.
#[derive(Debug, Default)]
pub struct SlotTree {
    pub bvh: Bvh,
    builder: Builder,
}

impl SlotTree {
    pub fn build(&mut self, store: &Store, slots: impl Iterator<Item = u32>) -> Result<()> {
        self.builder.load(slots.filter_map(|slot| tree_item(store, slot)))?.build_morton(&mut self.bvh)
    }
}

#[derive(Debug, Default)]
pub struct QueryTrees {
    awake: Lazy<SlotTree>,
    /// A few slots that have changed since that was built, in order, and a small tree of those. They keep a script that
    /// moves one body and then asks from rebuilding the large tree each time.
    changed: Vec<u32>,
    recent: Lazy<SlotTree>,
    scratch: Mutex<Vec<Scratch>>,
}

impl QueryTrees {
    /// Notes bodies that were added or updated, in a world where `awake` are awake.
    pub fn note(&mut self, ids: impl ExactSizeIterator<Item = BodyId>, awake: usize) {
        self.recent.expire();
        // At this size, the rebuilds of the small tree add up to one of the large.
        let most = 2 * awake.isqrt();
        if !self.awake.is_current()
            || self.changed.len() + ids.len() > most
            || buffer::reserve(&mut self.changed, most).is_err()
        {
            return self.expire();
        }
        for slot in ids.map(|id| id.slot() as u32) {
            if let Err(place) = self.changed.binary_search(&slot) {
                self.changed.insert(place, slot);
            }
        }
    }

    /// Bodies that have come to rest are passed over here. If they were most of them, the trees are let go.
    pub fn note_arrivals(&mut self, partition: &Partition) {
        let arrivals = partition.arrivals().len();
        if arrivals > CHUNK && arrivals > partition.dynamic().slots.len() + partition.swept().slots.len() {
            *self = Self::default();
        }
    }

    pub fn expire(&mut self) {
        self.awake.expire();
        self.recent.expire();
        self.changed.clear();
    }

    /// Between them they have each valid body once.
    pub fn parts<'a>(&'a self, store: &Store, partition: &'a Partition) -> Result<[Part<'a>; 3]> {
        let changed = self.changed.iter().copied().filter(|&slot| store.is_awake(slot));
        let recent = self.recent.get(|tree| tree.build(store, changed))?;
        let awake = self.awake.get(|tree| tree.build(store, partition.awake(store)))?;
        Ok([
            Part { tree: &recent.bvh, is_static: false, outdated: &[] },
            Part { tree: &awake.bvh, is_static: false, outdated: &self.changed },
            Part { tree: partition.tree().tree(), is_static: true, outdated: &[] },
        ])
    }

    /// The memory of finished queries. Each thread that asks takes one and puts it back.
    pub fn scratch_pool(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.scratch.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

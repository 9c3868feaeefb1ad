//! Which static bodies the other bodies come near, whatever their filters say.
//!
//! A host that is not told when a static body changes, as Unity's scripts are not, cannot afford to read them all in
//! every step. Only those that something touches can change an event, so it reads these just before the step.

use super::{
    World,
    partition::Partition,
    slot_tree::SlotTree,
    store::{State, Store},
    sweeps::bound_paths,
};
use crate::{
    base::{BodyFlags, CHUNK, Result, buffer, simd::SimdLevel},
    broad_phase::SphereBounds,
    bvh::{Aabb, Bvh, Item, JoinBuffers, Stack, ThickSegment},
    shape::{VolumeBuffer, Volumes},
};

/// Nothing here is state.
#[derive(Debug, Default)]
pub struct NearStatics {
    dynamic: Vec<u32>,
    swept: Vec<u32>,
    /// The static bodies that are not in the partition's tree yet, and a tree of those.
    waiting: Vec<u32>,
    waiting_tree: SlotTree,
    volumes: VolumeBuffer,
    search: Search,
}

#[derive(Debug, Default)]
struct Search {
    stack: Stack,
    queries: Vec<Item>,
    join: JoinBuffers,
    found: Found,
}

/// One bit for each slot, and the slots whose bits are set.
#[derive(Debug, Default)]
struct Found {
    bits: Vec<u64>,
    slots: Vec<u32>,
}

impl Found {
    fn begin(&mut self, slots: usize) -> Result<()> {
        self.slots.drain(..).for_each(|slot| self.bits[slot as usize / 64] = 0);
        buffer::scratch(&mut self.bits, slots.div_ceil(64)).map(drop)
    }

    fn reserve(&mut self, more: usize) -> Result<()> {
        let room = self.slots.len() + more;
        buffer::reserve(&mut self.slots, room)
    }

    #[inline(always)]
    fn insert(&mut self, slot: u32) {
        let (word, bit) = (&mut self.bits[slot as usize / 64], 1 << (slot % 64));
        self.slots.extend((*word & bit == 0).then_some(slot));
        *word |= bit;
    }
}

impl World {
    /// The user data of each static body on `layers` whose AABB is touched by that of a body that is not static. A
    /// swept body counts with its path, and a static one that is swept is always listed. Filters, owners and ignored
    /// pairs play no part.
    pub(crate) fn near_statics(&mut self, layers: u32) -> Result<impl ExactSizeIterator<Item = u64>> {
        let (store, level) = (&self.store, self.options.simd);
        let NearStatics { dynamic, swept, waiting, waiting_tree, volumes, search } = &mut self.near_statics;
        let dynamic = sort_awake(store, &self.partition, layers, dynamic, [swept, waiting])?;
        waiting_tree.build(store, waiting.iter().copied())?;
        search.found.begin(store.ids().len())?;

        let trees = [(self.partition.tree().tree(), true), (&waiting_tree.bvh, false)];
        let statics = Statics { store, level, trees, layers };
        if store.counts().shaped == 0 {
            search.around(&statics, Volumes::plain(store.spheres()), dynamic)?;
        } else {
            volumes.bound(level, store.shapes(), &[], dynamic)?;
            search.around(&statics, volumes.volumes(), dynamic)?;
        }
        if !swept.is_empty() {
            bound_paths(volumes, level, store, swept)?;
            search.along(&statics, volumes.volumes(), swept)?;
        }
        // Motion is relative, so a swept static body also meets one that is not swept and has only passed over it.
        for &slot in waiting.iter().filter(|&&slot| store.has(slot, State::SWEPT)) {
            search.found.reserve(1)?;
            search.found.insert(slot);
        }
        // A host keeps its objects by slot, as a rule, and reads them faster in that order.
        search.found.slots.sort_unstable();
        Ok(search.found.slots.iter().map(|&slot| store.user_data()[slot as usize]))
    }
}

/// Lists the bodies that are awake: the dynamic ones, which it returns, the swept ones, and the static ones on
/// `layers`.
fn sort_awake<'a>(
    store: &Store,
    partition: &'a Partition,
    layers: u32,
    dynamic: &'a mut Vec<u32>,
    [swept, waiting]: [&mut Vec<u32>; 2],
) -> Result<&'a [u32]> {
    for list in [&mut *dynamic, swept, waiting] {
        list.clear();
        buffer::reserve(list, partition.awake_bound(store))?;
    }
    if partition.is_settled(store) {
        swept.extend(&partition.swept().slots);
        return Ok(&partition.dynamic().slots);
    }
    for slot in partition.awake(store) {
        let filter = store.filters()[slot as usize];
        match (filter.exclusive.contains(BodyFlags::STATIC), store.has(slot, State::SWEPT)) {
            (true, _) => waiting.extend((filter.layers & layers != 0).then_some(slot)),
            (false, true) => swept.push(slot),
            (false, false) => dynamic.push(slot),
        }
    }
    Ok(dynamic)
}

struct Statics<'a> {
    store: &'a Store,
    level: SimdLevel,
    /// Each tree, and whether it is the partition's, which also holds bodies that have changed since the last step.
    trees: [(&'a Bvh, bool); 2],
    layers: u32,
}

impl Search {
    fn around(&mut self, statics: &Statics, volumes: Volumes, slots: &[u32]) -> Result<()> {
        let bounds = SphereBounds::of(statics.level, volumes.spheres, slots);
        for (tree, is_partitions) in statics.trees {
            if bounds.all_valid() && !tree.has_item_in(statics.level, &mut self.stack, bounds.aabb(0.0))? {
                continue;
            }
            for batch in slots.chunks(CHUNK) {
                self.load(statics, volumes, batch)?;
                self.join(statics, (tree, is_partitions), None)?;
            }
        }
        Ok(())
    }

    /// The AABB of a long, slanting path would take in many bodies that the path does not come near.
    fn along(&mut self, statics: &Statics, volumes: Volumes, swept: &mut [u32]) -> Result<()> {
        let paths = statics.store.narrow_phase(statics.level).with_paths(statics.store.paths());
        let straight = buffer::partition(swept, |&slot| !volumes.is_valid(slot) || paths.segment(slot).is_none());
        self.around(statics, volumes, &swept[..straight])?;
        for &slot in &swept[straight..] {
            self.load(statics, volumes, &[slot])?;
            statics.trees.into_iter().try_for_each(|tree| self.join(statics, tree, paths.segment(slot)))?;
        }
        Ok(())
    }

    fn load(&mut self, statics: &Statics, volumes: Volumes, slots: &[u32]) -> Result<()> {
        self.queries.clear();
        buffer::reserve(&mut self.queries, slots.len())?;
        let query = |&id: &u32| Item { aabb: Aabb::of_volume(&volumes.get(id)), id, layers: statics.layers };
        self.queries.extend(slots.iter().filter(|&&slot| volumes.is_valid(slot)).map(query));
        Ok(())
    }

    fn join(
        &mut self,
        statics: &Statics,
        (tree, is_partitions): (&Bvh, bool),
        segment: Option<ThickSegment>,
    ) -> Result<()> {
        tree.join(statics.level, &self.queries, segment, &mut self.join, |pairs| {
            self.found.reserve(pairs.len())?;
            for slot in pairs.iter().map(|pair| pair.b) {
                if !is_partitions || statics.store.has(slot, State::RESTING) {
                    self.found.insert(slot);
                }
            }
            Ok(())
        })
    }
}

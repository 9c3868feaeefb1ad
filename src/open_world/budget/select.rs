//! Finding the props that should be active. It looks at the active ones, and only at those others that come near them
//! in rank, so its cost does not depend on how many there are in all.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    BudgetOptions, Foci, Listed,
    rank::{Key, Path, key},
    tree::Tree,
};
use crate::base::{BodyId, Error, Result, buffer, origin::Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub key: Key,
    pub id: BodyId,
    active: bool,
}

/// A bit for each path. With more than 64, they share bits.
type PathSet = u64;

fn members(paths: &[Path], set: PathSet) -> impl Iterator<Item = (PathSet, &Path)> {
    paths.iter().enumerate().map(|(index, path)| (1 << (index % 64), path)).filter(move |(bit, _)| set & bit != 0)
}

#[derive(Debug, Default)]
pub struct Selection {
    /// What should be switched on, the best first, and off, the worst first.
    pub entering: Vec<Rank>,
    pub leaving: Vec<Rank>,
    /// How many props are needed, and how many of those are off.
    pub needed: u32,
    pub missing: u32,
    /// The best so far, with some to spare.
    best: Vec<Rank>,
    paths: Vec<Path>,
    near: Vec<Path>,
    /// Nodes by their bound, each with the paths that come near enough to matter.
    queue: BinaryHeap<Reverse<(Key, u32, PathSet)>>,
}

impl Selection {
    pub fn aim(&mut self, foci: &Foci, origin: Origin) -> Result<()> {
        self.paths.clear();
        buffer::reserve(&mut self.paths, foci.count)?;
        buffer::reserve(&mut self.near, foci.count)?;
        self.paths.extend((0..foci.count).map(|index| Path::new(foci, index, origin)));
        Ok(())
    }

    /// `room` is how many can be active, and at least 1.
    pub fn select(&mut self, tree: &Tree, listed: &[Listed], options: &BudgetOptions, room: usize) -> Result<()> {
        let crowded = room + room / 2 + 1;
        [&mut self.best, &mut self.entering, &mut self.leaving].into_iter().for_each(Vec::clear);
        buffer::reserve(&mut self.best, crowded.max(listed.len()))?;
        buffer::reserve(&mut self.entering, room)?;
        buffer::reserve(&mut self.leaving, room.max(listed.len()))?;
        (self.needed, self.missing) = (0, 0);

        let mut horizon = Key::spare(options.range.into());
        for &Listed { ref entry, active, pinned, .. } in listed {
            let key = key(&self.paths, entry, if active { options.hysteresis } else { 0.0 });
            self.offer(Rank { key: if pinned { key.pinned() } else { key }, id: entry.id, active }, horizon);
        }
        // The first cut gives a horizon, so it comes as soon as it can.
        let mut next_cut = room;
        self.queue.clear();
        self.enqueue(tree, tree.root().as_slice(), PathSet::MAX, horizon)?;
        loop {
            if self.best.len() >= next_cut {
                (horizon, next_cut) = (self.cut(room), crowded);
            }
            let Some(Reverse((_, node, set))) = self.queue.pop().filter(|Reverse((bound, ..))| *bound <= horizon)
            else {
                break;
            };
            self.enqueue(tree, tree.children(node), set, horizon)?;
            let mut dormant = tree.entries(node).iter().filter(|entry| !entry.listed).peekable();
            if dormant.peek().is_none() {
                continue;
            }
            self.near.clear();
            self.near.extend(members(&self.paths, set).map(|(_, path)| path));
            for entry in dormant {
                self.offer(Rank { key: key(&self.near, entry, 0.0), id: entry.id, active: false }, horizon);
                if self.best.len() >= crowded {
                    (horizon, next_cut) = (self.cut(room), crowded);
                }
            }
        }
        if self.best.len() > room {
            self.cut(room);
        }
        self.entering.extend(self.best.iter().filter(|rank| !rank.active));
        self.entering.sort_unstable();
        self.leaving.sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }

    #[inline(always)]
    fn offer(&mut self, rank: Rank, horizon: Key) {
        self.needed += u32::from(rank.key.is_needed());
        self.missing += u32::from(rank.key.is_needed() && !rank.active);
        if rank.key <= horizon {
            self.best.push(rank);
        } else if rank.active {
            self.leaving.push(rank);
        }
    }

    /// Keeps the best `room`, and returns the key of the worst of those.
    fn cut(&mut self, room: usize) -> Key {
        let horizon = self.best.select_nth_unstable(room - 1).1.key;
        self.leaving.extend(self.best.drain(room..).filter(|rank| rank.active));
        horizon
    }

    fn enqueue(&mut self, tree: &Tree, nodes: &[u32], set: PathSet, horizon: Key) -> Result<()> {
        // The headroom keeps a walk that is a little longer than the last from allocating.
        let more = if self.queue.capacity() == 0 { 1024 } else { nodes.len() };
        self.queue.try_reserve(more).map_err(|_| Error::OutOfMemory { bytes: 24 * (self.queue.len() + more) })?;
        for &node in nodes {
            let (mut best, mut near) = (Key::LAST, 0);
            for (bit, path) in members(&self.paths, set) {
                if let Some(bound) = path.bound(tree.bounds(node), horizon) {
                    (best, near) = (best.min(bound), near | bit);
                }
            }
            if near != 0 {
                self.queue.push(Reverse((best, node, near)));
            }
        }
        Ok(())
    }
}

//! Overlap, cast and nearest queries. They see the bodies as they are now, and any number of threads may ask at once.

mod build;
mod search;
mod tree;

use std::sync::{Mutex, PoisonError};

use super::{
    World,
    store::{State, Store},
};
use crate::{
    base::{
        BodyId, Hit, Queries, Result, buffer,
        lazy::{Current, Lazy},
    },
    shape::Query,
};
use search::{Part, Scratch, Searcher};
pub use tree::{Bounds, Node, Seeker, Stack, Tree};

/// A tree is built by the first query after its bodies have changed, so a world without queries has none.
#[derive(Debug, Default)]
pub struct Trees {
    loose: Lazy<Tree>,
    resting: Lazy<Tree>,
    /// A few slots that have changed since the loose tree was built, in order, and a small tree of those. They keep a
    /// script that moves one body and then asks from rebuilding the loose tree each time.
    changed: Vec<u32>,
    recent: Lazy<Tree>,
    scratch: Mutex<Vec<Scratch>>,
}

impl Trees {
    /// Notes bodies that were added or updated, in a world that has `loose` loose ones.
    pub fn note(&mut self, ids: impl ExactSizeIterator<Item = BodyId>, loose: usize) {
        self.recent.expire();
        // At this size, the rebuilds of the small tree add up to one of the large.
        let most = 2 * loose.isqrt();
        if !self.loose.is_current()
            || self.changed.len() + ids.len() > most
            || buffer::reserve(&mut self.changed, most).is_err()
        {
            self.loose.expire();
            return self.changed.clear();
        }
        for slot in ids.map(|id| id.slot() as u32) {
            if let Err(place) = self.changed.binary_search(&slot) {
                self.changed.insert(place, slot);
            }
        }
    }

    /// It may also hold bodies that have since stopped resting.
    pub fn resting(&self, store: &Store) -> Result<Current<'_, Tree>> {
        self.resting.get(|tree| {
            tree.build(store, (0..store.ids.len() as u32).filter(|&slot| store.has(slot, State::RESTING)))?;
            tree.drop_scratch();
            Ok(())
        })
    }

    pub fn expire(&mut self) {
        [&mut self.loose, &mut self.resting, &mut self.recent].into_iter().for_each(Lazy::expire);
        self.changed.clear();
    }
}

impl World {
    /// Calls `visit` with every body that each query's shape overlaps, query by query and then by id.
    ///
    /// The hits have a distance, a point and a normal only with [`Queries::contacts`].
    ///
    /// # Errors
    /// A column is missing or malformed, or memory ran out.
    pub fn overlap(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.each_query(queries, |searcher, query| searcher.overlap(query, &mut visit))
    }

    /// Moves each query's shape along its direction, and calls `visit` with the first body that it touches, if any.
    ///
    /// A cast that starts out touching a body hits it at distance 0, at its own position and with the normal against
    /// its direction, unless it has [`Queries::skip_inside`]. Of bodies at the same distance, the lowest id is first.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check_directions()?;
        self.each_query(queries, |searcher, query| searcher.cast(query, 1, &mut visit))
    }

    /// As [`cast`](Self::cast), for every body on the way, query by query and then by distance.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast_all(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check_directions()?;
        self.each_query(queries, |searcher, query| searcher.cast(query, usize::MAX, &mut visit))
    }

    /// Calls `visit` with the `k` bodies whose surfaces are nearest to each query's position and within its maximum
    /// distance, query by query and then by distance. A body that holds the position is at distance 0.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn nearest(&self, queries: &Queries, k: usize, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.each_query(queries, |searcher, query| searcher.nearest(query, k, &mut visit))
    }

    fn each_query(&self, queries: &Queries, mut run: impl FnMut(&mut Searcher, &Query) -> Result<()>) -> Result<()> {
        queries.check()?;
        let store = &self.store;
        let loose = self
            .trees
            .loose
            .get(|tree| tree.build(store, store.loose.iter().copied().filter(|&slot| store.is_loose(slot))))?;
        let resting = self.trees.resting(store)?;
        let changed = &self.trees.changed[..];
        let recent = self
            .trees
            .recent
            .get(|tree| tree.build(store, changed.iter().copied().filter(|&slot| store.is_loose(slot))))?;
        let parts = [
            Part { tree: &recent, required: State::ALIVE, outdated: &[] },
            Part { tree: &loose, required: State::ALIVE, outdated: changed },
            Part { tree: &resting, required: State::RESTING, outdated: &[] },
        ];
        let pool = || self.trees.scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let scratch = pool().pop().unwrap_or_default();
        let mut searcher = Searcher { level: self.options.simd, store, parts, scratch };
        let result = queries.valid().try_for_each(|query| run(&mut searcher, &query));
        pool().push(searcher.scratch);
        result
    }
}

//! Overlap, cast and nearest queries. They see the bodies as they are now, and any number of threads may ask at once.

mod measures;
mod search;
mod trees;

use measures::{Cast, Measure, Nearest, Overlap};
use search::Searcher;
pub use trees::{QueryTrees, SlotTree};

use super::World;
use crate::base::{Hit, Queries, Result};

impl World {
    /// Calls `visit` with every body that each query's shape overlaps, query by query and then by id.
    ///
    /// The hits have a distance, a point and a normal only with [`Queries::contacts`].
    ///
    /// # Errors
    /// A column is missing or malformed, or memory ran out.
    pub fn overlap(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.answer::<Overlap>(queries, usize::MAX, &mut visit)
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
        self.answer::<Cast>(queries, 1, &mut visit)
    }

    /// As [`cast`](Self::cast), for every body on the way, query by query and then by distance.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast_all(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check_directions()?;
        self.answer::<Cast>(queries, usize::MAX, &mut visit)
    }

    /// Calls `visit` with the `k` bodies whose surfaces are nearest to each query's position and within its maximum
    /// distance, query by query and then by distance. A body that holds the position is at distance 0.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn nearest(&self, queries: &Queries, k: usize, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.answer::<Nearest>(queries, k, &mut visit)
    }

    fn answer<M: Measure>(&self, queries: &Queries, most: usize, visit: &mut dyn FnMut(Hit)) -> Result<()> {
        queries.check()?;
        let parts = self.trees.parts(&self.store, &self.partition)?;
        let scratch = self.trees.scratch_pool().pop().unwrap_or_default();
        let mut searcher = Searcher { level: self.options.simd, store: &self.store, parts, scratch };
        let result = searcher.answer::<M>(queries, most, visit);
        self.trees.scratch_pool().push(searcher.scratch);
        result
    }
}

//! Overlap, cast and nearest queries. They see the bodies as they are now, and any number of threads may ask at once.

mod measures;
mod reorder;
mod seams;
mod search;
mod trees;

use measures::{Cast, InCone, Measure, Nearest, Overlap};
use seams::SolidCast;
use search::Searcher;
pub use trees::{QueryTrees, SlotTree};

use super::World;
use crate::base::{CastStart, Column, Hit, Queries, Result, error::require};

impl World {
    /// Calls `visit` with every body that each query's shape overlaps, query by query and then by id.
    ///
    /// The hits have a distance, a point and a normal only with [`Queries::contacts`].
    ///
    /// # Errors
    /// A column is missing or malformed, or memory ran out.
    pub fn overlap(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.answer::<InCone<Overlap>>(queries, usize::MAX, &mut visit)
    }

    /// Moves each query's shape along its direction, and calls `visit` with the first body that it touches, if any.
    ///
    /// A cast that starts out touching a body hits it at distance 0, at its own position and with the normal against
    /// its direction, unless it has [`Queries::skip_inside`] or [`Queries::skip_leaving`]. Of bodies at the same
    /// distance, the lowest id is first.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check_directions()?;
        self.answer_casts(queries, 1, &mut visit)
    }

    /// As [`cast`](Self::cast), for every body on the way, query by query and then by distance.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast_all(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check_directions()?;
        self.answer_casts(queries, usize::MAX, &mut visit)
    }

    /// Calls `visit` with the `k` bodies whose surfaces are nearest to each query's position and within its maximum
    /// distance, query by query and then by distance. A body that holds the position is at distance 0.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn nearest(&self, queries: &Queries, k: usize, mut visit: impl FnMut(Hit)) -> Result<()> {
        match queries.cone_angles {
            Some(_) => self.answer::<InCone<Nearest>>(queries, k, &mut visit),
            None => self.answer::<Nearest>(queries, k, &mut visit),
        }
    }

    /// Tells for each query whether its shape can go from its position to its target without touching a body. It stops
    /// at any body on the way, which makes it cheaper than a cast. Directions and maximum distances play no part.
    ///
    /// A body that holds the target is in the way too, so leave those out by the mask.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap), or `targets` or `clear` has not one value for each query.
    pub fn line_of_sight<'a>(
        &self,
        queries: &Queries,
        targets: impl Into<Column<'a, [f32; 3]>>,
        clear: &mut [bool],
    ) -> Result<()> {
        let count = queries.shapes.count;
        require!(clear.len() == count, "clear has {} values, but {count} are needed", clear.len());
        self.each_sight(queries, targets.into(), &mut |index, is_clear| clear[index] = is_clear)
    }

    /// Calls `put` for each query in turn.
    pub(crate) fn each_sight(
        &self,
        queries: &Queries,
        targets: Column<[f32; 3]>,
        put: &mut dyn FnMut(usize, bool),
    ) -> Result<()> {
        let (count, mut next) = (queries.shapes.count, 0);
        targets.check(format_args!("targets"), count)?;
        self.answer_casts(&Queries { targets: Some(targets), ..*queries }, 1, &mut |hit| {
            (next..=hit.query as usize).for_each(|index| put(index, index != hit.query as usize));
            next = hit.query as usize + 1;
        })?;
        (next..count).for_each(|index| put(index, true));
        Ok(())
    }

    /// A ray meets no seam, nor does a sphere that starts clear.
    fn answer_casts(&self, queries: &Queries, most: usize, visit: &mut dyn FnMut(Hit)) -> Result<()> {
        let may_slide = queries.shapes.radii.is_some() && queries.start() != CastStart::Hit;
        if queries.shapes.shapes.is_some() || may_slide {
            self.answer::<SolidCast>(queries, most, visit)
        } else {
            self.answer::<Cast>(queries, most, visit)
        }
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

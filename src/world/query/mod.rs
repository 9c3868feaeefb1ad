//! Overlap, cast and nearest queries. They see the bodies as they are now, and any number of threads may ask at once.
//!
//! - Grids serve overlap and nearest queries. They are split into levels by size like the broad phase's, but their
//!   cells hold eight bodies, and they are not split by filter.
//! - A join takes 32 queries through each of its steps in one loop, so that their cache misses and waits overlap. A
//!   nearest query gathers the bodies within a guessed distance, and widens that if too few are there.
//! - A tree along a Morton curve serves casts, and what the grids do not suit: a nearest query far from all bodies, or
//!   with a mask that few match. Its lowest nodes hold AABBs of ten bits a side. A batch keeps 32 traversals going at
//!   once.
//! - A few queries after a step use the step's own grids, until they have cost about as much as a build would.
//! - A single change is edited in. A body that leaves its row of cells, or changes at all in the tree, is a stray that
//!   every query tests. The structure is built again when the strays have cost about as much as that does.
//! - One query goes through the same code with its lists on the stack, so its only lock is that of the handle.
//! - Threads take 256 queries at a time, claim their places in the caller's array in turn, and fill them at once.

mod awake_tree;
mod batch;
mod cast;
mod grid;
mod index;
mod measures;
mod nearest;
mod output;
mod overlap;
mod ranking;
mod scratch;
mod seams;
mod search;
mod sorting;
mod step_grids;
mod unindexed;

use batch::{Asker, Batch};
pub use index::QueryIndex;
use index::Scene;
use output::Shared;
pub use output::{HitPlace, Output};
use scratch::{HitList, Lists, Scratch};

use super::World;
use crate::{
    base::{Column, Hit, Queries, Result, error::require},
    shape::{InstanceBatch, Query},
};

/// A thread is worth waking for this many queries.
const PER_THREAD: usize = 1024;

/// What the queries of a batch ask.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Overlap,
    Cast,
    CastAll,
    Nearest(usize),
}

impl Question {
    #[inline(always)]
    fn check(self, queries: &Queries) -> Result<()> {
        if matches!(self, Self::Cast | Self::CastAll) && queries.targets.is_none() {
            queries.check_directions()?;
        }
        queries.check()
    }

    /// How many hits a query may have.
    #[inline(always)]
    fn most(self) -> usize {
        match self {
            Self::Overlap | Self::CastAll => usize::MAX,
            Self::Cast => 1,
            Self::Nearest(k) => k,
        }
    }
}

impl World {
    /// Calls `visit` with every body that each query's shape overlaps, query by query and then by id.
    ///
    /// The hits have a distance, a point and a normal only with [`Queries::contacts`].
    ///
    /// # Errors
    /// A column is missing or malformed, or memory ran out.
    pub fn overlap(&self, queries: &Queries, visit: impl FnMut(Hit)) -> Result<()> {
        self.visit(Question::Overlap, queries, visit)
    }

    /// Moves each query's shape along its direction, and calls `visit` with the first body that it touches, if any.
    ///
    /// A cast that starts out touching a body hits it at distance 0, at its own position and with the normal against
    /// its direction, unless it has [`Queries::skip_inside`] or [`Queries::skip_leaving`]. Of bodies at the same
    /// distance, the lowest id is first.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast(&self, queries: &Queries, visit: impl FnMut(Hit)) -> Result<()> {
        self.visit(Question::Cast, queries, visit)
    }

    /// As [`cast`](Self::cast), for every body on the way, query by query and then by distance.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn cast_all(&self, queries: &Queries, visit: impl FnMut(Hit)) -> Result<()> {
        self.visit(Question::CastAll, queries, visit)
    }

    /// Calls `visit` with the `k` bodies whose surfaces are nearest to each query's position and within its maximum
    /// distance, query by query and then by distance. A body that holds the position is at distance 0.
    ///
    /// # Errors
    /// As for [`overlap`](Self::overlap).
    pub fn nearest(&self, queries: &Queries, k: usize, visit: impl FnMut(Hit)) -> Result<()> {
        self.visit(Question::Nearest(k), queries, visit)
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
        self.each_sight(*queries, targets.into(), |index, is_clear| clear[index] = is_clear)
    }

    /// Calls `put` for each query in turn.
    #[inline(always)]
    pub(crate) fn each_sight<'a>(
        &self,
        mut queries: Queries<'a>,
        targets: Column<'a, [f32; 3]>,
        mut put: impl FnMut(usize, bool),
    ) -> Result<()> {
        let (count, mut next) = (queries.shapes.count, 0);
        targets.check("targets", count)?;
        queries.targets = Some(targets);
        if queries.is_single() {
            return self.ask_one(Question::Cast, &queries, Output::Array(&mut [])).map(|hits| put(0, hits == 0));
        }
        let mut visit = |hits: &[Hit]| {
            for blocked in hits.iter().map(|hit| hit.query as usize) {
                (next..=blocked).for_each(|index| put(index, index != blocked));
                next = blocked + 1;
            }
        };
        self.ask_batch(Question::Cast, &{ queries }, Output::Visitor(&mut visit))?;
        (next..count).for_each(|index| put(index, true));
        Ok(())
    }

    fn visit(&self, question: Question, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        self.ask_visitor(question, queries, &mut |hits| hits.iter().for_each(|&hit| visit(hit)))
    }

    /// It is not generic, so that its code exists once.
    pub(crate) fn ask_visitor(
        &self,
        question: Question,
        queries: &Queries,
        visit: &mut dyn FnMut(&[Hit]),
    ) -> Result<()> {
        let output = Output::Visitor(visit);
        if queries.is_single() {
            self.ask_one(question, queries, output)
        } else {
            self.ask_batch(question, queries, output)
        }
        .map(drop)
    }

    /// The short way for a batch that [is single](Queries::is_single). It is inlined, so that the columns need never be
    /// stored. Returns the number of hits.
    #[inline(always)]
    pub(crate) fn ask_one(&self, question: Question, queries: &Queries, output: Output) -> Result<usize> {
        question.check(queries)?;
        let Some(query) = queries.get(0) else { return Ok(0) };
        let asker = Asker { scene: Scene(self), question, meets_seams: queries.meets_seams() };
        self.answer_one(&asker, &query, output)
    }

    #[inline(never)]
    fn answer_one(&self, asker: &Asker, query: &Query, output: Output) -> Result<usize> {
        let pool = &self.query_index.scratch;
        if pool.is_needed() {
            return pool.lend(1, |crew| {
                let Scratch { lists, hits, .. } = &mut crew[0];
                output::on_this_thread(hits, output, |hits| asker.answer(query, lists, hits))
            });
        }
        let mut lists = Lists::default();
        let total = output::on_this_thread(&mut HitList::new(), output, |hits| asker.answer(query, &mut lists, hits));
        match lists.have_spilled() {
            true => pool.note_spill(),
            // It holds no memory, and dropping it would look at each list again.
            false => std::mem::forget(lists),
        }
        total
    }

    /// Returns the number of hits.
    #[inline(never)]
    pub(crate) fn ask_batch(&self, question: Question, queries: &Queries, output: Output) -> Result<usize> {
        question.check(queries)?;
        InstanceBatch::new(&queries.shapes).check("queries", |_| (false, None))?;
        let asker = Asker { scene: Scene(self), question, meets_seams: queries.meets_seams() };
        let (batch, count) = (Batch { asker, queries }, queries.shapes.count);
        let threads = self.workers.thread_group(count / PER_THREAD);
        self.query_index.scratch.lend(threads.size(), |crew| match crew {
            [Scratch { lists, searches, hits, .. }] => {
                output::on_this_thread(hits, output, |hits| batch.answer(0..count, lists, searches, hits))
            }
            _ => {
                let task = &|range, lists: &mut _, more: &mut _, hits: &mut output::Hits| {
                    batch.answer(range, lists, more, hits)
                };
                Shared { threads, task }.answer(crew, count, output)
            }
        })
    }
}

//! Joining the grids of one or two indexes into a list of pairs, on any number of threads.

use super::{
    grid::{Grid, Group},
    index::{Index, Scene},
    layout::search_cost,
    list::PairList,
    neighbours,
    office::{Office, Task, Work},
    output::{Output, Stop, Totals},
    probe,
    runs::{BATCH, Runs},
    teams::Split,
};
use crate::{Error, Result, buffer, workers::Crew};

/// The work in one task, in eight-wide tests. It must not depend on the threads, since tasks decide the order.
const TASK: f64 = 20_000.0;
/// A coarse search gives up when filters have rejected this many candidates for each body.
const WASTE_PER_BODY: u64 = 16;

/// Which pairs to look for.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub first: &'a Index,
    /// Whether the bodies of `first` pair with each other.
    pub within_first: bool,
    /// Bodies that pair only with those of `first`.
    pub second: &'a Index,
    /// How both were built.
    pub split: Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    Found,
    /// Filters rejected too many candidates. Build the indexes with [`Split::Fine`], and search again.
    NeedsFineSplit,
}

impl Sides<'_> {
    /// How many candidates the filters may reject in a coarse search.
    pub(super) fn allowed_waste(&self) -> u64 {
        // A second index beside a search within the first holds resting bodies, which must not add to a step's cost.
        let bodies = self.first.count() + if self.within_first { 0 } else { self.second.count() };
        WASTE_PER_BODY * bodies as u64 + 16_384
    }
}

#[derive(Debug, Default)]
pub struct Search {
    pub(super) office: Office,
    /// How many of the last search's candidates passed the filters, whatever the judge then said.
    pub(super) touching: usize,
}

impl Search {
    /// Appends the pairs of ids to `out`. Unless it returns [`Outcome::Found`], `out` is then empty.
    pub fn run(&mut self, crew: Crew, scene: Scene, sides: Sides, limit: u32, out: &mut PairList) -> Result<Outcome> {
        self.plan(crew, sides).inspect_err(|_| out.clear())?;
        let allowed_waste = if sides.split == Split::Fine { u64::MAX } else { sides.allowed_waste() };
        let totals = Totals::new(out.len(), limit, allowed_waste);
        self.deliver(crew, &totals, limit, out, join(crew, scene, sides, &totals))
    }

    /// Does the planned tasks with `work`, as [`run`](Self::run) does.
    pub(super) fn deliver(
        &mut self,
        crew: Crew,
        totals: &Totals,
        limit: u32,
        out: &mut PairList,
        work: impl Work,
    ) -> Result<Outcome> {
        if let Err(stop) = self.office.work_into(crew, out, work) {
            out.clear();
            let error = match stop {
                _ if totals.found.is_over() => Error::TooManyPairs { limit },
                Stop::OutOfMemory(bytes) => Error::OutOfMemory { bytes },
                Stop::OverLimit => return Ok(Outcome::NeedsFineSplit),
            };
            // A failed search may have grown to the limit, which is too much memory to keep.
            (*out, self.office) = Default::default();
            return Err(error);
        }
        self.touching = totals.found.sum() + totals.refused.sum();
        out.keep_headroom().inspect_err(|_| out.clear())?;
        Ok(Outcome::Found)
    }

    pub(super) fn plan(&mut self, crew: Crew, sides: Sides) -> Result<()> {
        self.office.tasks.clear();
        self.office.reserve(crew, 64 + sides.first.count() / 512, 0)?;
        let firsts = sides.first.grids().len();
        let groups = sides.first.grids().chain(sides.second.grids()).map(|grid| grid.group).enumerate();
        for (a, first) in groups.clone().take(firsts) {
            let partners = groups.clone().skip(if sides.within_first { a } else { firsts });
            for (b, second) in partners.filter(|(_, second)| first.span.may_meet(second.span)) {
                let exact = first.exact && second.exact;
                if a == b {
                    let cost = search_cost(first.layout.dimensions, first.layout.crowding) * first.count as f64;
                    self.add_tasks([a, a], first, exact, cost)?;
                    continue;
                }
                let (forward, backward) = (probe::cost(first, second), probe::cost(second, first));
                if forward <= backward {
                    self.add_tasks([a, b], first, exact, forward)?;
                } else {
                    self.add_tasks([b, a], second, exact, backward)?;
                }
            }
        }
        // Two indexes of the same teams make twice the joins of one, and a shortlist may need them in any frame.
        let tasks = &mut self.office.tasks;
        if sides.within_first && tasks.capacity() < 2 * tasks.len() {
            buffer::reserve(tasks, 3 * tasks.len())
        } else {
            Ok(())
        }
    }

    fn add_tasks(&mut self, grids: [usize; 2], probers: &Group, exact: bool, cost: f64) -> Result<()> {
        let share = ((probers.count as f64 * TASK / cost) as usize).clamp(1, probers.count);
        let share = if probers.count > BATCH { share.next_multiple_of(BATCH) } else { share };
        for start in (0..probers.count).step_by(share) {
            let places = start..probers.count.min(start + share);
            buffer::push(&mut self.office.tasks, Task { grids, places, exact, found: (0, 0..0) })?;
        }
        Ok(())
    }
}

/// The work of a planned task.
pub(super) fn join(crew: Crew, scene: Scene, sides: Sides, totals: &Totals) -> impl Work {
    move |task, buffers, pairs| {
        let firsts = sides.first.grids().len();
        let grids: [Grid; 2] = task
            .grids
            .map(|grid| if grid < firsts { sides.first.grid(grid) } else { sides.second.grid(grid - firsts) });
        let filters = (!grids[0].group.span.must_meet(grids[1].group.span)).then_some(scene.filters);
        let mut output = Output::new(pairs, filters, scene.judge, task.exact, totals);
        let mut runs = Runs::new(crew.simd(), grids, buffers, &mut output);
        if task.grids[0] == task.grids[1] {
            neighbours::join(grids[0], task.places.clone(), &mut runs)?;
        } else {
            probe::join(crew.simd(), grids, scene.judge, task.places.clone(), &mut runs)?;
        }
        output.report()
    }
}

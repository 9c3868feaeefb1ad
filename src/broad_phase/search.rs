//! Joining the grids of one or two indexes into a list of pairs, on any number of threads.

use super::{
    cross_join,
    filter_groups::Split,
    hash_grid::{Group, HashGrid},
    index::{Index, Scene},
    layout::search_cost,
    output::{Output, Stop, Totals},
    runs::{BATCH, Runs},
    self_join,
    task_list::{Task, TaskList, Work},
};
use crate::base::{Error, PairList, Result, buffer, workers::ThreadGroup};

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
    pub(super) task_list: TaskList,
    /// How many of the last search's candidates passed the filters, whatever the pair filter then said.
    pub(super) touching: usize,
}

impl Search {
    /// Appends the pairs of ids to `out`. Unless it returns [`Outcome::Found`], `out` is then empty.
    pub fn run(
        &mut self,
        thread_group: ThreadGroup,
        scene: Scene,
        sides: Sides,
        limit: u32,
        out: &mut PairList,
    ) -> Result<Outcome> {
        self.plan(thread_group, sides).inspect_err(|_| out.clear())?;
        let allowed_waste = if sides.split == Split::Fine { u64::MAX } else { sides.allowed_waste() };
        let totals = Totals::new(out.len(), limit, allowed_waste);
        self.deliver(thread_group, &totals, limit, out, join(thread_group, scene, sides, &totals))
    }

    /// Does the planned tasks with `work`, as [`run`](Self::run) does.
    pub(super) fn deliver(
        &mut self,
        thread_group: ThreadGroup,
        totals: &Totals,
        limit: u32,
        out: &mut PairList,
        work: impl Work,
    ) -> Result<Outcome> {
        if let Err(stop) = self.task_list.work_into(thread_group, out, work) {
            out.clear();
            let error = match stop {
                _ if totals.found.is_over() => Error::TooManyPairs { limit },
                Stop::OutOfMemory(bytes) => Error::OutOfMemory { bytes },
                Stop::OverLimit => return Ok(Outcome::NeedsFineSplit),
            };
            // A failed search may have grown to the limit, which is too much memory to keep.
            (*out, self.task_list) = Default::default();
            return Err(error);
        }
        self.touching = totals.found.sum() + totals.refused.sum();
        out.keep_headroom().inspect_err(|_| out.clear())?;
        Ok(Outcome::Found)
    }

    pub(super) fn plan(&mut self, thread_group: ThreadGroup, sides: Sides) -> Result<()> {
        self.task_list.tasks.clear();
        self.task_list.reserve(thread_group, 64 + sides.first.count() / 512, 0)?;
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
                let (forward, backward) = (cross_join::cost(first, second), cross_join::cost(second, first));
                if forward <= backward {
                    self.add_tasks([a, b], first, exact, forward)?;
                } else {
                    self.add_tasks([b, a], second, exact, backward)?;
                }
            }
        }
        // Two indexes of the same filter groups make twice the joins of one, and a pair cache may need them in any frame.
        let tasks = &mut self.task_list.tasks;
        if sides.within_first && tasks.capacity() < 2 * tasks.len() {
            buffer::reserve(tasks, 3 * tasks.len())
        } else {
            Ok(())
        }
    }

    fn add_tasks(&mut self, grids: [usize; 2], seekers: &Group, exact: bool, cost: f64) -> Result<()> {
        let share = ((seekers.count as f64 * TASK / cost) as usize).clamp(1, seekers.count);
        let share = if seekers.count > BATCH { share.next_multiple_of(BATCH) } else { share };
        for start in (0..seekers.count).step_by(share) {
            let places = start..seekers.count.min(start + share);
            buffer::push(&mut self.task_list.tasks, Task { grids, places, exact, found: (0, 0..0) })?;
        }
        Ok(())
    }
}

/// The work of a planned task.
pub(super) fn join(thread_group: ThreadGroup, scene: Scene, sides: Sides, totals: &Totals) -> impl Work {
    move |task, buffers, pairs| {
        let firsts = sides.first.grids().len();
        let grids: [HashGrid; 2] = task
            .grids
            .map(|grid| if grid < firsts { sides.first.grid(grid) } else { sides.second.grid(grid - firsts) });
        let filters = (!grids[0].group.span.must_meet(grids[1].group.span)).then_some(scene.filters);
        let mut output = Output::new(pairs, filters, scene.pair_filter, task.exact, totals);
        let mut runs = Runs::new(thread_group.simd(), grids, buffers, &mut output);
        if task.grids[0] == task.grids[1] {
            self_join::join(grids[0], task.places.clone(), &mut runs)?;
        } else {
            cross_join::join(thread_group.simd(), grids, scene.pair_filter, task.places.clone(), &mut runs)?;
        }
        output.report()
    }
}

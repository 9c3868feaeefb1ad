//! Joining the grids of one or two indexes into a list of pairs, on any number of threads.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    filter::Filter,
    grid::{Grid, Group},
    index::{Index, Judge, Scene},
    layout::search_cost,
    list::{Pair, PairList},
    neighbours, probe,
    runs::{BATCH, Buffers, Runs, Sink},
    teams::Split,
};
use crate::{Error, Result, buffer, workers::Crew};

/// The work in one task, in eight-wide tests. It must not depend on the threads, since tasks decide the order.
const TASK: f64 = 20_000.0;
/// A coarse search gives up when filters have rejected this many candidates for each body.
const WASTE_PER_BODY: u64 = 16;
/// A thread adds to the shared totals after this many candidates.
const REPORT_EVERY: usize = 8192;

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

/// Why a task ended early.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// One of the shared totals is over its limit.
    OverLimit,
    OutOfMemory(usize),
}

#[derive(Debug)]
struct Task {
    /// The probers' and the targets' grid, counting on from the first index through the second.
    grids: [usize; 2],
    places: Range<usize>,
    /// The desk that holds its pairs, and where.
    found: (usize, Range<usize>),
}

/// What one thread works with.
#[derive(Debug)]
struct Desk {
    number: usize,
    buffers: Buffers,
    pairs: PairList,
    stop: Option<Stop>,
}

#[derive(Debug, Default)]
pub struct Search {
    tasks: Vec<Task>,
    desks: Vec<Desk>,
}

impl Search {
    /// Replaces `out` with the pairs of ids. Unless it returns [`Outcome::Found`], `out` is empty.
    pub fn run(&mut self, crew: Crew, scene: Scene, sides: Sides, limit: u32, out: &mut PairList) -> Result<Outcome> {
        out.clear();
        self.plan(sides)?;
        let desks = self.lay_desks(crew.size())?;
        // A second index beside a search within the first holds resting bodies, which must not add to a step's cost.
        let bodies = (sides.first.count() + if sides.within_first { 0 } else { sides.second.count() }) as u64;
        let allowed_waste = if sides.split == Split::Fine { u64::MAX } else { WASTE_PER_BODY * bodies + 16_384 };
        let totals = Totals { found: Total::up_to(limit.into()), wasted: Total::up_to(allowed_waste) };

        // One thread takes the tasks in order, so it can write straight to the result.
        let alone = desks == 1;
        if alone {
            std::mem::swap(out, &mut self.desks[0].pairs);
        }
        crew.each_with(&mut self.desks[..desks], self.tasks.iter_mut(), |desk, task| {
            if desk.stop.is_none() {
                desk.stop = desk.work(crew, scene, sides, &totals, task).err();
            }
        });
        if alone {
            std::mem::swap(out, &mut self.desks[0].pairs);
        }

        let stops = self.desks.iter_mut().filter_map(|desk| desk.stop.take());
        if let Some(stop) = stops.max_by_key(|stop| matches!(stop, Stop::OutOfMemory(_))) {
            out.clear();
            let error = match stop {
                _ if totals.found.is_over() => Error::TooManyPairs { limit },
                Stop::OutOfMemory(bytes) => Error::OutOfMemory { bytes },
                Stop::OverLimit => return Ok(Outcome::NeedsFineSplit),
            };
            // A failed search may have grown to the limit, which is too much memory to keep.
            (*out, self.desks) = Default::default();
            return Err(error);
        }
        if !alone {
            self.collect(crew, out)?;
        }
        out.keep_headroom().inspect_err(|_| out.clear())?;
        Ok(Outcome::Found)
    }

    fn plan(&mut self, sides: Sides) -> Result<()> {
        self.tasks.clear();
        buffer::reserve(&mut self.tasks, 64 + sides.first.count() / 512)?;
        let firsts = sides.first.grids().len();
        let groups = sides.first.grids().chain(sides.second.grids()).map(|grid| grid.group).enumerate();
        for (a, first) in groups.clone().take(firsts) {
            let partners = groups.clone().skip(if sides.within_first { a } else { firsts });
            for (b, second) in partners.filter(|(_, second)| first.span.may_meet(second.span)) {
                if a == b {
                    let cost = search_cost(first.layout.dimensions, first.layout.crowding) * first.count as f64;
                    self.add_tasks([a, a], first, cost)?;
                    continue;
                }
                let (forward, backward) = (probe::cost(first, second), probe::cost(second, first));
                if forward <= backward {
                    self.add_tasks([a, b], first, forward)?;
                } else {
                    self.add_tasks([b, a], second, backward)?;
                }
            }
        }
        Ok(())
    }

    fn add_tasks(&mut self, grids: [usize; 2], probers: &Group, cost: f64) -> Result<()> {
        let share = ((probers.count as f64 * TASK / cost) as usize).clamp(1, probers.count);
        let share = if probers.count > BATCH { share.next_multiple_of(BATCH) } else { share };
        for start in (0..probers.count).step_by(share) {
            let places = start..probers.count.min(start + share);
            buffer::push(&mut self.tasks, Task { grids, places, found: (0, 0..0) })?;
        }
        Ok(())
    }

    fn lay_desks(&mut self, count: usize) -> Result<usize> {
        buffer::reserve(&mut self.desks, count)?;
        for number in self.desks.len()..count {
            self.desks.push(Desk { number, buffers: Buffers::EMPTY, pairs: PairList::default(), stop: None });
        }
        self.desks.iter_mut().for_each(|desk| desk.pairs.clear());
        Ok(count)
    }

    /// Copies the desks' pairs to `out` in the order of the tasks.
    fn collect(&self, crew: Crew, out: &mut PairList) -> Result<()> {
        let total = self.desks.iter().map(|desk| desk.pairs.len()).sum();
        let mut room = out.room(total)?;
        let copies = self.tasks.iter().map(|Task { found: (desk, range), .. }| {
            (
                room.split_off_mut(..range.len()).expect("tasks add up to the total"),
                &self.desks[*desk].pairs[range.clone()],
            )
        });
        crew.each(copies, |(to, from)| to.copy_from_slice(from));
        out.set_len(total);
        Ok(())
    }
}

impl Desk {
    fn work(&mut self, crew: Crew, scene: Scene, sides: Sides, totals: &Totals, task: &mut Task) -> Result<(), Stop> {
        let firsts = sides.first.grids().len();
        let grids: [Grid; 2] = task
            .grids
            .map(|grid| if grid < firsts { sides.first.grid(grid) } else { sides.second.grid(grid - firsts) });
        let filters = (!grids[0].group.span.must_meet(grids[1].group.span)).then_some(scene.filters);
        let start = self.pairs.len();
        let (judge, exact) = (scene.judge, grids[0].group.exact && grids[1].group.exact);
        let mut output = Output { pairs: &mut self.pairs, filters, judge, exact, totals, found: 0, wasted: 0 };
        let mut runs = Runs::new(crew.simd(), grids, &mut self.buffers, &mut output);
        if task.grids[0] == task.grids[1] {
            neighbours::join(grids[0], task.places.clone(), &mut runs)?;
        } else {
            probe::join(crew.simd(), grids, judge, task.places.clone(), &mut runs)?;
        }
        output.report()?;
        task.found = (self.number, start..self.pairs.len());
        Ok(())
    }
}

/// A sum over all threads. Whether it ends above its limit does not depend on their timing.
struct Total {
    sum: AtomicU64,
    limit: u64,
}

impl Total {
    fn up_to(limit: u64) -> Self {
        Self { sum: AtomicU64::new(0), limit }
    }

    fn add(&self, count: usize) -> Result<(), Stop> {
        if self.sum.fetch_add(count as u64, Relaxed) + count as u64 > self.limit {
            Err(Stop::OverLimit)
        } else {
            Ok(())
        }
    }

    fn is_over(&self) -> bool {
        self.sum.load(Relaxed) > self.limit
    }
}

struct Totals {
    found: Total,
    wasted: Total,
}

/// Passes a task's candidates through the filters and the judge, and counts them.
struct Output<'a> {
    pairs: &'a mut PairList,
    filters: Option<&'a [Filter]>,
    judge: Option<&'a dyn Judge>,
    exact: bool,
    totals: &'a Totals,
    found: usize,
    wasted: usize,
}

impl Output<'_> {
    fn report(&mut self) -> Result<(), Stop> {
        self.totals.found.add(std::mem::take(&mut self.found))?;
        self.totals.wasted.add(std::mem::take(&mut self.wasted))
    }
}

impl Sink for Output<'_> {
    fn room(&mut self, count: usize) -> Result<&mut [Pair], Stop> {
        self.pairs.room(count).map_err(|error| match error {
            Error::OutOfMemory { bytes } => Stop::OutOfMemory(bytes),
            _ => Stop::OverLimit,
        })
    }

    fn take(&mut self, count: usize) -> Result<(), Stop> {
        let start = self.pairs.len();
        self.pairs.set_len(start + count);
        let candidates = &mut self.pairs[start..];
        let met = self.filters.map_or(count, |filters| {
            super::list::keep(candidates, |pair| filters[pair.a as usize].meets(filters[pair.b as usize]))
        });
        let accepted = self.judge.map_or(met, |judge| judge.keep(&mut candidates[..met], self.exact));
        self.pairs.set_len(start + accepted);
        self.found += accepted;
        self.wasted += count - met;
        if self.found + self.wasted >= REPORT_EVERY { self.report() } else { Ok(()) }
    }
}

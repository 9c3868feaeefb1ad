//! The list itself: making it, testing it again, and telling what has changed since the last test.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Frame, TESTS_PER_THREAD, filters::Lister, moved::MovedBodies};
use crate::{
    base::{CHUNK, Error, Pair, PairList, Result, buffer, simd::LANES, workers::ThreadGroup},
    broad_phase::{
        Marks, Scene, Search, Sides,
        output::{REPORT_EVERY, Stop, Totals},
        runs::MOST_ROOM,
        search::join,
        task_list::Task,
    },
};

/// What a candidate costs if it may go on to the exact test of a shape or a path, in tests of two spheres.
const JUDGED_COST: usize = 20;

/// For a chunk of candidates: which were pairs in the last test, and for which that was a change.
#[derive(Debug, Default)]
struct Record([[AtomicU64; CHUNK / 64]; 2]);

impl Record {
    /// Returns the marks that the last test had too, or all of them if it is not to be `compared`.
    fn update(&self, marks: Marks, compared: bool) -> Marks {
        let [pairs, changes] = &self.0;
        let mut words = marks.words();
        for ((word, pairs), changes) in words.iter_mut().zip(pairs).zip(changes) {
            let last = if compared { pairs.load(Relaxed) } else { *word };
            pairs.store(*word, Relaxed);
            changes.store(*word ^ last, Relaxed);
            *word &= last;
        }
        Marks::from_words(words)
    }

    /// The changed candidates that are pairs now, or else those that are not.
    fn changes(&self, are_pairs: bool) -> Marks {
        let ([pairs, changes], flip) = (&self.0, if are_pairs { 0 } else { u64::MAX });
        Marks::from_words(std::array::from_fn(|word| changes[word].load(Relaxed) & (pairs[word].load(Relaxed) ^ flip)))
    }
}

#[derive(Debug, Default)]
pub struct Candidates {
    /// They stay where this search's threads wrote them. Each task's `places` are then its part of `records`.
    search: Search,
    records: Vec<Record>,
    /// Whether the last test filled `records`.
    recorded: bool,
    /// If the last test was compared with the one before, how many pairs were in both. They come first.
    pub lasting: Option<usize>,
}

impl Candidates {
    /// Makes room for `budget` candidates, in as many tasks as the `usual` search has room for.
    pub fn reserve(&mut self, thread_group: ThreadGroup, usual: &Search, budget: usize) -> Result<()> {
        let tasks = usual.task_list.tasks.capacity();
        self.search.task_list.reserve(thread_group, tasks, budget + REPORT_EVERY + 2 * MOST_ROOM)?;
        buffer::reserve(&mut self.records, budget / CHUNK + tasks)
    }

    /// Returns their number, or `None` if they are over `budget` or too many others are rejected.
    pub fn make(
        &mut self,
        thread_group: ThreadGroup,
        scene: Scene,
        moved: &MovedBodies,
        sides: Sides,
        budget: usize,
    ) -> Result<Option<usize>> {
        let lister = scene.pair_filter.map(|pair_filter| Lister { pair_filter, moved });
        let scene = Scene { pair_filter: lister.as_ref().map(|lister| lister as _), ..scene };
        let totals = Totals::new(0, budget.try_into().unwrap_or(u32::MAX), sides.allowed_waste())
            .refusing(sides.allowed_waste());
        self.recorded = false;
        self.search.plan(thread_group, sides)?;
        match self.search.task_list.work(thread_group, join(thread_group, scene, sides, &totals)) {
            Err(Stop::OutOfMemory(bytes)) => return Err(Error::OutOfMemory { bytes }),
            Err(Stop::OverLimit) => return Ok(None),
            Ok(()) => self.search.task_list.tasks.retain(|task| !task.found.1.is_empty()),
        }
        let mut chunks = 0;
        for task in &mut self.search.task_list.tasks {
            task.places = chunks..chunks + task.found.1.len().div_ceil(CHUNK);
            chunks = task.places.end;
        }
        buffer::reserve(&mut self.records, chunks)?;
        self.records.resize_with(chunks, Record::default);
        Ok(Some(totals.found.sum()))
    }

    /// Fills the empty `out` with the candidates that are pairs and have no moved body, using the threads of `search`.
    /// `exact` says that the spheres of all the members are the bodies themselves.
    pub fn test(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        moved: &MovedBodies,
        exact: bool,
        search: &mut Search,
        out: &mut PairList,
    ) -> Result<()> {
        let (Frame { scene, limit, compare, .. }, tasks) = (frame, &self.search.task_list.tasks);
        let cost = |task: &Task| task.found.1.len().saturating_mul(if exact && task.exact { 1 } else { JUDGED_COST });
        let thread_group =
            thread_group.at_most(tasks.iter().map(cost).fold(0, usize::saturating_add) / TESTS_PER_THREAD);
        search.task_list.tasks.clear();
        search.task_list.reserve(thread_group, tasks.len(), 0)?;
        search.task_list.tasks.extend_from_slice(tasks);

        let (level, compared, totals) =
            (thread_group.simd(), compare && self.recorded, Totals::new(0, limit, u64::MAX));
        let _found = search.deliver(thread_group, &totals, limit, out, |task, _, pairs| {
            let pair_filter = scene.pair_filter.map(|pair_filter| (pair_filter, exact && task.exact));
            let (mut found, mut refused) = (0, 0);
            for (candidates, record) in self.chunks(task) {
                let (start, room) = (pairs.len(), pairs.room(candidates.len() + LANES)?);
                let mut marks = Marks::of_overlaps(level, scene.spheres, candidates);
                let (touching, written) = (marks.count(), !compared || moved.any() || pair_filter.is_some());
                let mut count = if written { marks.copy_marked(level, candidates, room) } else { touching };
                if moved.any() {
                    count = moved.keep_others(&mut room[..count]);
                }
                if let Some((pair_filter, exact)) = pair_filter {
                    let accepted = pair_filter.keep(&mut room[..count], exact);
                    (refused, count) = (refused + count - accepted, accepted);
                }
                found += count;
                if compare {
                    if count < touching {
                        marks.retain(candidates, &room[..count]);
                    }
                    let lasting = record.update(marks, compared);
                    count = if compared { lasting.copy_marked(level, candidates, room) } else { count };
                }
                pairs.set_len(start + count);
            }
            totals.found.add(found).and(totals.refused.add(refused))
        })?;
        (self.recorded, self.lasting) = (compare, compared.then_some(out.len()));
        if compared { self.changes(true, |pairs| out.extend(pairs)) } else { Ok(()) }
    }

    /// After a test that was compared: the candidates that became pairs, or else those that stopped, a chunk at a time.
    pub fn changes(&self, are_pairs: bool, mut visit: impl FnMut(&mut [Pair]) -> Result<()>) -> Result<()> {
        let mut picked = [Pair::default(); CHUNK];
        for (candidates, record) in self.search.task_list.tasks.iter().flat_map(|task| self.chunks(task)) {
            let count = record.changes(are_pairs).pick(candidates, &mut picked);
            visit(&mut picked[..count])?;
        }
        Ok(())
    }

    fn chunks(&self, task: &Task) -> impl Iterator<Item = (&[Pair], &Record)> {
        self.search.task_list.found(task).chunks(CHUNK).zip(&self.records[task.places.clone()])
    }
}

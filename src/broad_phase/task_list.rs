//! Sharing tasks that find pairs between threads, and putting their pairs in the order of the tasks.

use std::ops::Range;

use super::{output::Stop, runs::Buffers};
use crate::base::{Pair, PairList, Result, buffer, workers::ThreadGroup};

#[derive(Clone, Debug)]
pub struct Task {
    /// The seekers' and the targets' grid, counting on from the first index through the second.
    pub grids: [usize; 2],
    pub places: Range<usize>,
    /// The worker that holds its pairs, and where.
    pub found: (usize, Range<usize>),
}

/// What one thread works with.
#[derive(Debug)]
struct WorkerState {
    number: usize,
    buffers: Buffers,
    pairs: PairList,
    stop: Option<Stop>,
}

/// Appends a task's pairs to the list.
pub trait Work: Fn(&Task, &mut Buffers, &mut PairList) -> Result<(), Stop> + Sync {}

impl<F: Fn(&Task, &mut Buffers, &mut PairList) -> Result<(), Stop> + Sync> Work for F {}

#[derive(Debug, Default)]
pub struct TaskList {
    pub tasks: Vec<Task>,
    states: Vec<WorkerState>,
}

impl TaskList {
    /// Makes room for this many tasks, and for this many pairs to be left with a single thread.
    pub fn reserve(&mut self, threads: ThreadGroup, tasks: usize, pairs: usize) -> Result<()> {
        buffer::reserve(&mut self.tasks, tasks)?;
        buffer::reserve(&mut self.states, threads.size())?;
        for number in self.states.len()..threads.size() {
            self.states.push(WorkerState { number, buffers: Buffers::EMPTY, pairs: PairList::default(), stop: None });
        }
        self.states[0].pairs.reserve(if threads.size() == 1 { pairs } else { 0 })
    }

    /// Does the tasks, and leaves their pairs for [`found`](Self::found).
    pub fn work(&mut self, threads: ThreadGroup, work: impl Work) -> Result<(), Stop> {
        self.states.iter_mut().for_each(|state| state.pairs.clear());
        self.share(threads, work)
    }

    pub fn found(&self, task: &Task) -> &[Pair] {
        &self.states[task.found.0].pairs[task.found.1.clone()]
    }

    /// Does the tasks, and appends their pairs to `out`.
    pub fn work_into(&mut self, threads: ThreadGroup, out: &mut PairList, work: impl Work) -> Result<(), Stop> {
        // One thread takes the tasks in order, so it can write straight to the result.
        if threads.size() == 1 {
            std::mem::swap(out, &mut self.states[0].pairs);
            let result = self.share(threads, work);
            std::mem::swap(out, &mut self.states[0].pairs);
            return result;
        }
        self.work(threads, work)?;
        let total = self.states.iter().map(|state| state.pairs.len()).sum();
        let (start, mut room) = (out.len(), out.room(total)?);
        let copies = self.tasks.iter().map(|task| {
            (room.split_off_mut(..task.found.1.len()).expect("tasks add up to the total"), self.found(task))
        });
        threads.each(copies, |(to, from)| to.copy_from_slice(from));
        out.set_len(start + total);
        Ok(())
    }

    fn share(&mut self, threads: ThreadGroup, work: impl Work) -> Result<(), Stop> {
        threads.each_with(&mut self.states[..threads.size()], self.tasks.iter_mut(), |state, task| {
            if state.stop.is_none() {
                let start = state.pairs.len();
                state.stop = work(task, &mut state.buffers, &mut state.pairs).err();
                task.found = (state.number, start..state.pairs.len());
            }
        });
        let stops = self.states.iter_mut().filter_map(|state| state.stop.take());
        stops.max_by_key(|stop| matches!(stop, Stop::OutOfMemory(_))).map_or(Ok(()), Err)
    }
}

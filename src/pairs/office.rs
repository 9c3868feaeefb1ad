//! Sharing tasks that find pairs between threads, and putting their pairs in the order of the tasks.

use std::ops::Range;

use super::{
    list::{Pair, PairList},
    output::Stop,
    runs::Buffers,
};
use crate::{Result, buffer, workers::Crew};

#[derive(Clone, Debug)]
pub struct Task {
    /// The probers' and the targets' grid, counting on from the first index through the second.
    pub grids: [usize; 2],
    pub places: Range<usize>,
    /// Whether the spheres in both grids are the bodies themselves.
    pub exact: bool,
    /// The desk that holds its pairs, and where.
    pub found: (usize, Range<usize>),
}

/// What one thread works with.
#[derive(Debug)]
struct Desk {
    number: usize,
    buffers: Buffers,
    pairs: PairList,
    stop: Option<Stop>,
}

/// Appends a task's pairs to the list.
pub trait Work: Fn(&Task, &mut Buffers, &mut PairList) -> Result<(), Stop> + Sync {}

impl<F: Fn(&Task, &mut Buffers, &mut PairList) -> Result<(), Stop> + Sync> Work for F {}

#[derive(Debug, Default)]
pub struct Office {
    pub tasks: Vec<Task>,
    desks: Vec<Desk>,
}

impl Office {
    /// Makes room for this many tasks, and for this many pairs to be left with a single thread.
    pub fn reserve(&mut self, crew: Crew, tasks: usize, pairs: usize) -> Result<()> {
        buffer::reserve(&mut self.tasks, tasks)?;
        buffer::reserve(&mut self.desks, crew.size())?;
        for number in self.desks.len()..crew.size() {
            self.desks.push(Desk { number, buffers: Buffers::EMPTY, pairs: PairList::default(), stop: None });
        }
        self.desks[0].pairs.reserve(if crew.size() == 1 { pairs } else { 0 })
    }

    /// Does the tasks, and leaves their pairs for [`found`](Self::found).
    pub fn work(&mut self, crew: Crew, work: impl Work) -> Result<(), Stop> {
        self.desks.iter_mut().for_each(|desk| desk.pairs.clear());
        self.share(crew, work)
    }

    pub fn found(&self, task: &Task) -> &[Pair] {
        &self.desks[task.found.0].pairs[task.found.1.clone()]
    }

    /// Does the tasks, and appends their pairs to `out`.
    pub fn work_into(&mut self, crew: Crew, out: &mut PairList, work: impl Work) -> Result<(), Stop> {
        // One thread takes the tasks in order, so it can write straight to the result.
        if crew.size() == 1 {
            std::mem::swap(out, &mut self.desks[0].pairs);
            let result = self.share(crew, work);
            std::mem::swap(out, &mut self.desks[0].pairs);
            return result;
        }
        self.work(crew, work)?;
        let total = self.desks.iter().map(|desk| desk.pairs.len()).sum();
        let (start, mut room) = (out.len(), out.room(total)?);
        let copies = self.tasks.iter().map(|task| {
            (room.split_off_mut(..task.found.1.len()).expect("tasks add up to the total"), self.found(task))
        });
        crew.each(copies, |(to, from)| to.copy_from_slice(from));
        out.set_len(start + total);
        Ok(())
    }

    fn share(&mut self, crew: Crew, work: impl Work) -> Result<(), Stop> {
        crew.each_with(&mut self.desks[..crew.size()], self.tasks.iter_mut(), |desk, task| {
            if desk.stop.is_none() {
                let start = desk.pairs.len();
                desk.stop = work(task, &mut desk.buffers, &mut desk.pairs).err();
                task.found = (desk.number, start..desk.pairs.len());
            }
        });
        let stops = self.desks.iter_mut().filter_map(|desk| desk.stop.take());
        stops.max_by_key(|stop| matches!(stop, Stop::OutOfMemory(_))).map_or(Ok(()), Err)
    }
}

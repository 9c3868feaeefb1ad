//! Sharing a list of tasks between the calling thread and a private pool.

#[cfg(feature = "threads")]
mod pool;

use crate::base::simd::SimdLevel;

/// Automatic stops here: the search is bound by memory long before a large machine runs out of cores.
const AUTOMATIC_THREADS: usize = 8;
const MAX_THREADS: usize = 64;

/// An object's right to threads. They start with its first large input.
#[derive(Debug)]
pub struct Workers {
    threads: usize,
    simd: SimdLevel,
    #[cfg(feature = "threads")]
    pool: std::sync::OnceLock<Option<std::sync::Arc<pool::Pool>>>,
}

impl Workers {
    pub fn new(threads: u32, simd: SimdLevel) -> Self {
        let threads = match threads {
            _ if cfg!(not(feature = "threads")) => 1,
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(AUTOMATIC_THREADS)),
            asked => (asked as usize).min(MAX_THREADS),
        };
        Self {
            threads,
            simd,
            #[cfg(feature = "threads")]
            pool: std::sync::OnceLock::new(),
        }
    }

    /// The thread group for a job that has enough work for `useful` threads.
    pub fn thread_group(&self, useful: usize) -> ThreadGroup<'_> {
        ThreadGroup { size: useful.clamp(1, self.threads), workers: self }
    }
}

/// The threads and the instruction set that one job runs on.
#[derive(Clone, Copy, Debug)]
pub struct ThreadGroup<'a> {
    size: usize,
    workers: &'a Workers,
}

impl ThreadGroup<'_> {
    pub fn size(self) -> usize {
        self.size
    }

    /// A part of the thread group, for a smaller job.
    pub fn at_most(self, useful: usize) -> Self {
        Self { size: useful.clamp(1, self.size), ..self }
    }

    pub fn simd(self) -> SimdLevel {
        self.workers.simd
    }

    /// Runs `work` on every task, in any order.
    pub fn each<T: Send>(self, tasks: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        self.each_with(&mut [(); MAX_THREADS], tasks, |(), task| work(task));
    }

    /// As [`each`](Self::each), lending every thread one of `states`, of which there must be at least one.
    pub fn each_with<D: Send, T: Send>(
        self,
        states: &mut [D],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut D, T) + Sync,
    ) {
        #[cfg(feature = "threads")]
        if self.size > 1
            && let Some(pool) = self.workers.pool.get_or_init(|| pool::Pool::shared(self.workers.threads - 1))
        {
            let manned = self.size.min(states.len());
            return pool.run(&mut states[..manned], tasks, work);
        }
        tasks.for_each(|task| work(&mut states[0], task));
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use std::{
        panic::{AssertUnwindSafe, catch_unwind},
        sync::Barrier,
    };

    use super::*;

    #[test]
    fn a_job_does_not_wait_for_another_that_holds_the_pool() {
        // No other test has a pool of this size.
        let [slow, quick] = [(); 2].map(|()| Workers::new(3, SimdLevel::default()));
        let [started, released] = [(); 2].map(|()| Barrier::new(4));
        std::thread::scope(|scope| {
            scope.spawn(|| slow.thread_group(3).each(0..3, |_| _ = (started.wait(), released.wait())));
            started.wait();
            let mut done = [0; 3];
            quick.thread_group(3).each_with(&mut done, 0..5, |done, _| *done += 1);
            released.wait();
            assert_eq!(done, [5, 0, 0]);
        });
    }

    #[test]
    fn a_panic_on_a_pool_thread_reaches_the_caller_and_the_pool_goes_on() {
        let (workers, caller, both) =
            (Workers::new(2, SimdLevel::default()), std::thread::current().id(), Barrier::new(2));
        let run = |panics: bool| {
            workers.thread_group(2).each(0..2, |_| {
                both.wait();
                assert!(!panics || std::thread::current().id() == caller, "forced");
            });
        };
        assert!(catch_unwind(AssertUnwindSafe(|| run(true))).is_err());
        run(false);
    }
}

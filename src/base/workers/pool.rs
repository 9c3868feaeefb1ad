//! Private rayon pools, shared by size and joined when their last user goes, so that the library can be unloaded.

use std::{
    sync::{Arc, Mutex, PoisonError, TryLockError, Weak},
    thread::JoinHandle,
};

static POOLS: Mutex<Vec<(usize, Weak<Pool>)>> = Mutex::new(Vec::new());

#[derive(Debug)]
pub struct Pool {
    // Fields drop in this order: rayon tells its threads to end, and then they are joined.
    rayon: rayon::ThreadPool,
    _threads: JoinOnDrop,
    /// Held for the length of a job.
    busy: Mutex<()>,
}

#[derive(Debug, Default)]
struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            // A task's panic has already reached the caller that ran it.
            let _ = thread.join();
        }
    }
}

impl Pool {
    /// The pool with this many threads, or `None` if the system will not start them.
    pub fn shared(size: usize) -> Option<Arc<Self>> {
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        pools.retain(|(_, pool)| pool.strong_count() > 0);
        if let Some(pool) = pools.iter().filter(|(threads, _)| *threads == size).find_map(|(_, pool)| pool.upgrade()) {
            return Some(pool);
        }
        let mut threads = JoinOnDrop::default();
        let rayon = rayon::ThreadPoolBuilder::new()
            .num_threads(size)
            .spawn_handler(|thread| {
                let builder = std::thread::Builder::new().name(format!("hitpair-{}", thread.index()));
                threads.0.push(builder.spawn(|| thread.run())?);
                Ok(())
            })
            .build()
            .ok()?;
        let pool = Arc::new(Self { rayon, _threads: threads, busy: Mutex::new(()) });
        pools.push((size, Arc::downgrade(&pool)));
        Some(pool)
    }

    /// Works through `tasks` with one thread for each state. The caller takes the first state and starts at once, so a
    /// thread that wakes late only finds less to do.
    ///
    /// While the pool has another object's job, the caller works alone. Otherwise it would wait for all of that job.
    pub fn run<D: Send, T: Send>(
        &self,
        states: &mut [D],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut D, T) + Sync,
    ) {
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = &|state: &mut D| std::iter::from_fn(next).for_each(|task| work(state, task));
        let (own, others) = states.split_at_mut(1);
        let turn = self.busy.try_lock();
        if matches!(turn, Err(TryLockError::WouldBlock)) {
            return drain(&mut own[0]);
        }
        self.rayon.in_place_scope(|scope| {
            for state in others {
                scope.spawn(move |_| drain(state));
            }
            drain(&mut own[0]);
        });
    }
}

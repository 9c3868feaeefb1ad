//! Running a rebuild on a thread of its own, or a slice at a time on the caller's.
//!
//! Either way a rebuild ends after the same number of calls, which is what keeps results the same on every machine. The
//! thread is not a pool's, where a search would have to wait behind it.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
};

use super::{
    Plan,
    rebuild::{Rebuild, SLICES},
};
use crate::{
    base::{Result, simd::SimdLevel},
    terrain::Tiles,
};

#[derive(Debug)]
pub struct Runner {
    /// Here unless the thread has it.
    rebuild: Option<Box<Rebuild>>,
    /// The slices that have been run or waited for.
    taken: usize,
    thread: Option<Thread>,
}

impl Runner {
    /// A thread that the system will not start is done without.
    pub fn new(background: bool) -> Self {
        let thread = (background && cfg!(feature = "threads")).then(Thread::start).flatten();
        Self { rebuild: None, taken: 0, thread }
    }

    pub fn start(&mut self, plan: &Plan, tiles: &Tiles, simd: SimdLevel) -> Result<()> {
        self.rebuild.get_or_insert_default().prepare(plan, tiles, simd)?;
        self.taken = 0;
        if let Some(Thread { shared, .. }) = &self.thread {
            *shared.lock() = Desk { to_do: self.rebuild.take(), ..Desk::default() };
            shared.changed.notify_all();
        }
        Ok(())
    }

    /// Takes one more slice. After the last it returns the new texels, to be swapped for the old. An error ends the
    /// rebuild.
    pub fn advance(&mut self) -> Result<Option<&mut Vec<f32>>> {
        self.taken += 1;
        if let Some(Thread { shared, .. }) = &self.thread {
            let mut state = shared.wait(|state| state.slices >= self.taken);
            if self.taken == SLICES
                && let Some((rebuild, outcome)) = state.done.take()
            {
                self.rebuild = Some(rebuild);
                outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
        } else if let Some(rebuild) = &mut self.rebuild {
            rebuild.run(self.taken - 1)?;
        }
        Ok(self.rebuild.as_mut().filter(|_| self.taken == SLICES).map(|rebuild| &mut rebuild.texels))
    }
}

#[derive(Debug, Default)]
struct Desk {
    to_do: Option<Box<Rebuild>>,
    /// How many are finished. It reaches the last only once the rebuild is handed back, whatever the outcome.
    slices: usize,
    done: Option<(Box<Rebuild>, std::thread::Result<Result<()>>)>,
    closed: bool,
}

#[derive(Debug, Default)]
struct Shared {
    state: Mutex<Desk>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Desk> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, until: impl Fn(&Desk) -> bool) -> MutexGuard<'_, Desk> {
        self.changed.wait_while(self.lock(), |state| !until(state)).unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self) {
        loop {
            let Some(mut rebuild) = self.wait(|state| state.closed || state.to_do.is_some()).to_do.take() else {
                return;
            };
            let run = || {
                for slice in (0..SLICES).take_while(|_| !self.lock().closed) {
                    rebuild.run(slice)?;
                    self.lock().slices = (slice + 1).min(SLICES - 1);
                    self.changed.notify_all();
                }
                Ok(())
            };
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run));
            let mut state = self.lock();
            (state.slices, state.done) = (SLICES, Some((rebuild, outcome)));
            self.changed.notify_all();
        }
    }
}

#[derive(Debug)]
struct Thread {
    shared: Arc<Shared>,
    handle: Option<JoinHandle<()>>,
}

impl Thread {
    fn start() -> Option<Self> {
        let shared = Arc::new(Shared::default());
        let own = Arc::clone(&shared);
        let handle = std::thread::Builder::new().name("hitpair-shore".into()).spawn(move || own.serve()).ok()?;
        Some(Self { shared, handle: Some(handle) })
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_all();
        // The thread catches the panics of its work, so there is none to pass on.
        _ = self.handle.take().map(JoinHandle::join);
    }
}

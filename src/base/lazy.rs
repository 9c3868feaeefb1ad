//! A structure that is rebuilt by the first reader that needs it.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::Result;

/// A reader holds no lock once it has the value, so it may ask again, as a query's visitor does.
#[derive(Debug, Default)]
pub struct Lazy<T> {
    current: OnceLock<T>,
    /// The last value, whose memory the next build reuses. It is locked for the length of a build.
    expired: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    pub fn expire(&mut self) {
        if let Some(value) = self.current.take() {
            *self.expired.get_mut().unwrap_or_else(PoisonError::into_inner) = value;
        }
    }

    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    /// Other readers wait while one runs `build`.
    pub fn get(&self, build: impl FnOnce(&mut T) -> Result<()>) -> Result<&T> {
        if let Some(value) = self.current.get() {
            return Ok(value);
        }
        let mut expired = self.expired.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.is_current() {
            build(&mut expired)?;
        }
        Ok(self.current.get_or_init(|| std::mem::take(&mut expired)))
    }
}

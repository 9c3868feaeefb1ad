//! A structure that is rebuilt by the first reader that needs it.

use std::{
    ops::Deref,
    sync::{PoisonError, RwLock, RwLockReadGuard},
};

use crate::base::Result;

#[derive(Debug, Default)]
pub struct Lazy<T>(RwLock<(T, bool)>);

pub struct Current<'a, T>(RwLockReadGuard<'a, (T, bool)>);

impl<T> Lazy<T> {
    pub fn expire(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).1 = false;
    }

    pub fn is_current(&mut self) -> bool {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).1
    }

    /// Other readers wait while one runs `build`, which gets the old value to reuse its memory.
    pub fn get(&self, build: impl FnOnce(&mut T) -> Result<()>) -> Result<Current<'_, T>> {
        let read = || self.0.read().unwrap_or_else(PoisonError::into_inner);
        let current = read();
        if current.1 {
            return Ok(Current(current));
        }
        drop(current);
        let mut value = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if !value.1 {
            build(&mut value.0)?;
            value.1 = true;
        }
        drop(value);
        Ok(Current(read()))
    }
}

impl<T> Deref for Current<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

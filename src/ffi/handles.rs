//! The tables that turn handles into objects, and the locks that let any thread call.

use std::sync::{
    Arc, LazyLock, PoisonError, RwLock, TryLockError,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use super::{arguments::Out, status::*};
use crate::base::{Error, GeometryId, Result};

/// A handle is a generation in its high half, then a byte for the kind, then a slot.
const KIND_SHIFT: u32 = 24;
const KIND_MASK: u64 = 0xff << KIND_SHIFT;
const MAX_OBJECTS: usize = (1 << KIND_SHIFT) - 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    // Not from 0 or 1, so that no small number is a handle of any kind.
    Finder = 0xa1,
    Sdf = 0xa2,
    World = 0xa3,
    Terrain = 0xa4,
    Budget = 0xa5,
    Probe = 0xa6,
    BushMap = 0xa7,
    /// These have a table of their own, since batches of bodies name them.
    Geometry = GeometryId::KIND as isize,
}

impl Kind {
    const ALL: [Self; 8] =
        [Self::Finder, Self::Sdf, Self::World, Self::Terrain, Self::Budget, Self::Probe, Self::BushMap, Self::Geometry];

    fn name(self) -> &'static str {
        match self {
            Self::Finder => "finder",
            Self::Sdf => "sdf",
            Self::World => "world",
            Self::Terrain => "terrain",
            Self::Budget => "budget",
            Self::Probe => "probe",
            Self::BushMap => "bush_map",
            Self::Geometry => "geometry",
        }
    }
}

struct Entry<T> {
    /// `None` once destroyed, for a call that looked the entry up just before.
    object: RwLock<Option<T>>,
    poisoned: AtomicBool,
}

/// Marks an object when a call on it unwinds.
struct PoisonOnPanic<'a>(&'a AtomicBool);

impl Drop for PoisonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}

type Entries<T> = RwLock<SlotMap<DefaultKey, Arc<Entry<T>>>>;

pub struct Table<T> {
    kind: Kind,
    entries: LazyLock<Entries<T>>,
}

impl<T> Table<T> {
    pub const fn new(kind: Kind) -> Self {
        Self { kind, entries: LazyLock::new(RwLock::default) }
    }

    /// Writes the handle of a new object to `handle`, or 0 if `make` fails.
    ///
    /// # Safety
    /// `handle` must be null or writable.
    pub unsafe fn create(&self, handle: *mut u64, make: impl FnOnce() -> Result<T>) -> HitpairStatus {
        guard(|| {
            // SAFETY: by the caller's promise.
            let mut out = unsafe { Out::required(handle, 1, self.kind.name()) }?;
            out.set(0, 0);
            let entry = Arc::new(Entry { object: RwLock::new(Some(make()?)), poisoned: AtomicBool::new(false) });
            let mut entries = self.entries.write().unwrap_or_else(PoisonError::into_inner);
            if entries.len() >= MAX_OBJECTS {
                let message = format!("there are {MAX_OBJECTS} live {} objects; destroy some", self.kind.name());
                return Err(Failure { status: HITPAIR_ERROR_OUT_OF_MEMORY, message });
            }
            let bytes = 2 * entries.len() * size_of::<(DefaultKey, Arc<Entry<T>>)>();
            entries.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
            out.set(0, entries.insert(entry).data().as_ffi() | (self.kind as u64) << KIND_SHIFT);
            Ok(())
        })
    }

    /// Runs a call that may share the object with other readers.
    pub fn read(&self, handle: u64, call: impl FnOnce(&T) -> Result<()>) -> HitpairStatus {
        guard(|| {
            let entry = self.find_sound(handle)?;
            let object = self.acquire(entry.object.try_read())?;
            let _poison = PoisonOnPanic(&entry.poisoned);
            Ok(call(object.as_ref().ok_or_else(|| self.invalid(handle))?)?)
        })
    }

    /// Runs a call that needs the object to itself.
    pub fn write(&self, handle: u64, call: impl FnOnce(&mut T) -> Result<()>) -> HitpairStatus {
        self.write_with(handle, |object| Ok(call(object)?))
    }

    /// As [`write`](Self::write), for a call that borrows other objects too.
    pub fn write_with(&self, handle: u64, call: impl FnOnce(&mut T) -> Result<(), Failure>) -> HitpairStatus {
        guard(|| {
            let entry = self.find_sound(handle)?;
            let mut object = self.acquire(entry.object.try_write())?;
            let _poison = PoisonOnPanic(&entry.poisoned);
            call(object.as_mut().ok_or_else(|| self.invalid(handle))?)
        })
    }

    /// Reads an object during a call on another, whose guard it relies on.
    pub fn borrow<R>(&self, handle: u64, call: impl FnOnce(&T) -> Result<R, Failure>) -> Result<R, Failure> {
        let entry = self.find_sound(handle)?;
        let object = self.acquire(entry.object.try_read())?;
        call(object.as_ref().ok_or_else(|| self.invalid(handle))?)
    }

    pub fn destroy(&self, handle: u64) -> HitpairStatus {
        guard(|| {
            let (key, entry) = self.find(handle)?;
            let object = self.acquire(entry.object.try_write())?.take().ok_or_else(|| self.invalid(handle))?;
            self.entries.write().unwrap_or_else(PoisonError::into_inner).remove(key);
            // Outside every lock, since this may join threads.
            drop(object);
            Ok(())
        })
    }

    fn find(&self, handle: u64) -> Result<(DefaultKey, Arc<Entry<T>>), Failure> {
        let key = KeyData::from_ffi(handle & !KIND_MASK);
        // `from_ffi` mends a generation that no key can have, so compare the round trip.
        let well_formed = key.as_ffi() | (self.kind as u64) << KIND_SHIFT == handle;
        let entries = self.entries.read().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.get(key.into()).filter(|_| well_formed).ok_or_else(|| self.invalid(handle))?;
        Ok((key.into(), Arc::clone(entry)))
    }

    fn find_sound(&self, handle: u64) -> Result<Arc<Entry<T>>, Failure> {
        let (_, entry) = self.find(handle)?;
        if entry.poisoned.load(Relaxed) {
            let message = format!("{} had an internal error earlier, and can only be destroyed", self.kind.name());
            return Err(Failure { status: HITPAIR_ERROR_INTERNAL, message });
        }
        Ok(entry)
    }

    fn acquire<G>(&self, attempt: Result<G, TryLockError<G>>) -> Result<G, Failure> {
        match attempt {
            Ok(lock) => Ok(lock),
            Err(TryLockError::Poisoned(lock)) => Ok(lock.into_inner()),
            Err(TryLockError::WouldBlock) => Err(Failure {
                status: HITPAIR_ERROR_BUSY,
                message: format!("{} is busy with a call on another thread", self.kind.name()),
            }),
        }
    }

    #[cold]
    fn invalid(&self, handle: u64) -> Failure {
        let name = self.kind.name();
        let cause = match Kind::ALL.into_iter().find(|&kind| kind as u64 == (handle & KIND_MASK) >> KIND_SHIFT) {
            Some(kind) if kind == self.kind => "it was destroyed, or never made".to_owned(),
            Some(kind) => format!("it is of the kind \"{}\"", kind.name()),
            None => "it was never made".to_owned(),
        };
        Failure {
            status: HITPAIR_ERROR_INVALID_HANDLE,
            message: format!("{name} handle {handle:#x} is not valid: {cause}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create(table: &Table<u32>) -> u64 {
        let mut handle = 0;
        // SAFETY: the pointer is to a local.
        assert_eq!(unsafe { table.create(&raw mut handle, || Ok(7)) }, HITPAIR_OK);
        handle
    }

    #[test]
    fn a_panic_poisons_one_object_which_can_still_be_destroyed() {
        let table = Table::new(Kind::Finder);
        let (written, read, bystander) = (create(&table), create(&table), create(&table));
        assert_eq!(table.write(written, |_| panic!("forced")), HITPAIR_ERROR_INTERNAL);
        assert_eq!(table.read(read, |_| panic!("forced")), HITPAIR_ERROR_INTERNAL);
        for handle in [written, read] {
            assert_eq!(table.read(handle, |_| Ok(())), HITPAIR_ERROR_INTERNAL);
            assert_eq!(table.destroy(handle), HITPAIR_OK);
        }
        assert_eq!(table.write(bystander, |_| Ok(())), HITPAIR_OK);
    }

    #[test]
    fn readers_share_an_object_and_conflicting_calls_are_busy() {
        let table = Table::new(Kind::Finder);
        let handle = create(&table);
        let from_another_thread = || {
            let calls = || [table.read(handle, |_| Ok(())), table.write(handle, |_| Ok(())), table.destroy(handle)];
            std::thread::scope(|scope| scope.spawn(calls).join().unwrap())
        };
        let (mut while_reading, mut while_writing) = ([0; 3], [0; 3]);
        table.read(handle, |_| {
            while_reading = from_another_thread();
            Ok(())
        });
        table.write(handle, |_| {
            while_writing = from_another_thread();
            Ok(())
        });
        assert_eq!(while_reading, [HITPAIR_OK, HITPAIR_ERROR_BUSY, HITPAIR_ERROR_BUSY]);
        assert_eq!(while_writing, [HITPAIR_ERROR_BUSY; 3]);
        assert_eq!(table.destroy(handle), HITPAIR_OK);
    }

    #[test]
    fn a_handle_with_any_bit_flipped_is_refused() {
        let table = Table::new(Kind::Finder);
        let handle = create(&table);
        for bit in 0..64 {
            assert_eq!(table.read(handle ^ 1 << bit, |_| Ok(())), HITPAIR_ERROR_INVALID_HANDLE, "bit {bit}");
        }
    }
}

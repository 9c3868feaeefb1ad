//! Calling the C ABI.

use std::ffi::CStr;

use hitpair::ffi::*;

/// Gives a call's status, which must not be an internal error.
#[macro_export]
macro_rules! call {
    ($name:ident($($argument:expr),*)) => {{
        #[allow(unused_unsafe, clippy::macro_metavars_in_unsafe, reason = "some functions take no pointer")]
        // SAFETY: every pointer in this crate is to a live array of the length that is passed with it.
        let status = unsafe { hitpair::ffi::$name($($argument),*) };
        $crate::calls::checked(status, stringify!($name))
    }};
}

/// As `call!`, and gives whether it succeeded.
#[macro_export]
macro_rules! succeeds {
    ($($call:tt)*) => { $crate::call!($($call)*) == hitpair::ffi::HITPAIR_OK };
}

/// As `call!`, for one that must succeed.
#[macro_export]
macro_rules! must {
    ($($call:tt)*) => { assert!($crate::succeeds!($($call)*), "{}", $crate::calls::last_error()) };
}

/// One of the ABI's structs with its size, these fields, and zeros.
#[macro_export]
macro_rules! sized {
    ($name:ident { $($fields:tt)* }) => {{
        let struct_size = size_of::<hitpair::ffi::$name>() as u32;
        #[allow(clippy::needless_update, reason = "structs grow")]
        let value = hitpair::ffi::$name { struct_size, $($fields)*, ..Default::default() };
        value
    }};
}

pub fn last_error() -> String {
    // SAFETY: the message lasts until the next call on this thread.
    unsafe { CStr::from_ptr(hitpair_last_error()) }.to_str().expect("a message is UTF-8").to_owned()
}

#[track_caller]
pub fn checked(status: HitpairStatus, name: &str) -> HitpairStatus {
    assert!(status != HITPAIR_ERROR_INTERNAL, "{name}: {}", last_error());
    assert!(status == HITPAIR_OK || !last_error().is_empty(), "{name} failed without a message");
    status
}

pub fn packed<T>(values: &[T]) -> HitpairColumn {
    HitpairColumn { data: values.as_ptr().cast(), stride: 0 }
}

pub fn repeated<T>(value: &'static T) -> HitpairColumn {
    HitpairColumn { data: std::ptr::from_ref(value).cast(), stride: usize::MAX }
}

/// Asks for the total with no room, and then for exactly that many. It is empty if the call fails.
pub fn results<T: Clone + Default>(copy: impl Fn(*mut T, u32, *mut u32) -> HitpairStatus) -> Vec<T> {
    let (mut total, mut again) = (0, 0);
    if copy(std::ptr::null_mut(), 0, &raw mut total) != HITPAIR_OK {
        return Vec::new();
    }
    let mut all = vec![T::default(); total as usize];
    assert_eq!((copy(all.as_mut_ptr(), total, &raw mut again), again), (HITPAIR_OK, total));
    all
}

/// Destroys its object when it is dropped.
pub struct Handle(pub u64, extern "C" fn(u64) -> HitpairStatus);

impl Handle {
    pub fn new(
        create: impl FnOnce(*mut u64) -> HitpairStatus,
        destroy: extern "C" fn(u64) -> HitpairStatus,
    ) -> Option<Self> {
        let mut handle = 1;
        let succeeded = create(&raw mut handle) == HITPAIR_OK;
        assert_eq!(succeeded, handle != 0);
        succeeded.then(|| Self(handle, destroy))
    }

    pub fn leak(self) -> (u64, extern "C" fn(u64) -> HitpairStatus) {
        let kept = std::mem::ManuallyDrop::new(self);
        (kept.0, kept.1)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        assert!(self.1(self.0) == HITPAIR_OK || std::thread::panicking(), "{}", last_error());
    }
}

//! Calling the C ABI, in the library that `HITPAIR_LIBRARY` names or else in the one that is linked in.

use std::ptr::null;

use hitpair::ffi::HitpairColumn;

/// Declares the functions that `call!` reaches in this module.
macro_rules! api {
    ($($name:ident($($argument:ty),*);)*) => {
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) -> hitpair::ffi::HitpairStatus,)*
        }

        static API: std::sync::LazyLock<Api> = std::sync::LazyLock::new(|| match std::env::var_os("HITPAIR_LIBRARY") {
            None => Api { $($name: hitpair::ffi::$name,)* },
            // SAFETY: the other arm checks these signatures, and the library is never unloaded.
            Some(path) => unsafe {
                let library = Box::leak(Box::new(libloading::Library::new(path).expect("HITPAIR_LIBRARY loads")));
                Api { $($name: *library.get(stringify!($name)).expect("the library has every function"),)* }
            },
        });
    };
}

/// Calls a function of the ABI, which must succeed.
macro_rules! call {
    ($name:ident($($argument:expr),*)) => {
        // SAFETY: every pointer in the benchmarks is to a live array of the length that is passed with it.
        assert_eq!(unsafe { (API.$name)($($argument),*) }, hitpair::ffi::HITPAIR_OK, stringify!($name))
    };
}

pub(crate) use api;
pub(crate) use call;

pub fn column<T>(values: &[T]) -> HitpairColumn {
    HitpairColumn { data: if values.is_empty() { null() } else { values.as_ptr().cast() }, stride: 0 }
}

pub fn repeat<T>(value: &T) -> HitpairColumn {
    HitpairColumn { data: std::ptr::from_ref(value).cast(), stride: usize::MAX }
}

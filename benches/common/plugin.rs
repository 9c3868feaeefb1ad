//! Hitpair as a host gets it: through the C ABI, with input checks and copying out.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::{ptr::null, sync::LazyLock};

use hitpair::ffi::{self, *};

use super::{Contestant, scenes::Scene};

macro_rules! api {
    ($($name:ident($($argument:ty),*);)*) => {
        struct Api {
            $($name: unsafe extern "C" fn($($argument),*) -> HitpairStatus,)*
        }

        /// The library that `HITPAIR_LIBRARY` names, or else the one that is linked in.
        static API: LazyLock<Api> = LazyLock::new(|| match std::env::var_os("HITPAIR_LIBRARY") {
            None => Api { $($name: ffi::$name,)* },
            // SAFETY: the other arm checks these signatures, and the library is never unloaded.
            Some(path) => unsafe {
                let library = Box::leak(Box::new(libloading::Library::new(path).expect("HITPAIR_LIBRARY loads")));
                Api { $($name: *library.get(stringify!($name)).expect("the library has every function"),)* }
            },
        });
    };
}

api! {
    hitpair_finder_create(*const HitpairOptions, *mut u64);
    hitpair_finder_find(u64, *const HitpairBodies, *const HitpairBodies);
    hitpair_finder_pairs(u64, *mut HitpairPair, u32, *mut u32);
    hitpair_finder_destroy(u64);
}

/// Calls a function of the ABI, which must succeed.
macro_rules! call {
    ($name:ident($($argument:expr),*)) => {
        // SAFETY: every pointer in this file is to a live array of the length that is passed with it.
        assert_eq!(unsafe { (API.$name)($($argument),*) }, HITPAIR_OK, stringify!($name))
    };
}

fn column<T>(values: &[T]) -> HitpairColumn {
    HitpairColumn { data: if values.is_empty() { null() } else { values.as_ptr().cast() }, stride: 0 }
}

fn options(threads: u32) -> HitpairOptions {
    HitpairOptions { struct_size: size_of::<HitpairOptions>() as u32, threads, ..Default::default() }
}

fn batch(count: usize) -> HitpairBodies {
    HitpairBodies { struct_size: size_of::<HitpairBodies>() as u32, count: count as u32, ..Default::default() }
}

fn whole_bodies(scene: &Scene) -> HitpairBodies {
    HitpairBodies {
        positions: column(&scene.positions),
        radii: column(&scene.radii),
        layers: column(&scene.layers),
        masks: column(&scene.masks),
        ..batch(scene.positions.len())
    }
}

/// Copies out all results, growing `buffer` if they do not fit.
fn copy_out<T: Clone + Default>(buffer: &mut Vec<T>, copy: impl Fn(*mut T, u32, *mut u32)) -> usize {
    loop {
        let mut total = 0;
        copy(buffer.as_mut_ptr(), buffer.len() as u32, &raw mut total);
        if total as usize <= buffer.len() {
            return total as usize;
        }
        buffer.resize(total as usize * 3 / 2, T::default());
    }
}

pub struct PluginFinder {
    handle: u64,
    pairs: Vec<HitpairPair>,
}

impl PluginFinder {
    pub fn new(threads: u32) -> Self {
        let mut handle = 0;
        call!(hitpair_finder_create(&options(threads), &raw mut handle));
        Self { handle, pairs: Vec::new() }
    }
}

impl Contestant for PluginFinder {
    fn frame(&mut self, scene: &Scene) -> usize {
        call!(hitpair_finder_find(self.handle, &whole_bodies(scene), null()));
        copy_out(&mut self.pairs, |pairs, capacity, total| {
            call!(hitpair_finder_pairs(self.handle, pairs, capacity, total))
        })
    }
}

impl Drop for PluginFinder {
    fn drop(&mut self) {
        call!(hitpair_finder_destroy(self.handle));
    }
}

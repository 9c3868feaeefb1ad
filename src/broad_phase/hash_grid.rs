//! One group of bodies, sorted by slot into an array for each coordinate.
#![expect(unsafe_code, reason = "bounds checks on these loads make the search a third slower")]

use super::{bounds::SphereBounds, layout::Layout};
use crate::{
    base::{FilterSpan, simd::*},
    shape::{Sphere, Spheres},
};

/// What is known of a group as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub count: usize,
    pub layout: Layout,
    pub extent: SphereBounds,
    pub span: FilterSpan,
    /// Whether its spheres are the bodies themselves, rather than bounds around them.
    pub exact: bool,
}

/// Entries of `starts` after the last slot's, each holding the count. A body's run may reach that far past the end.
pub const TABLE_PADDING: usize = 2 * super::layout::MAX_SLICES as usize + 2;

/// A body's position in the sorted arrays is its place.
#[derive(Clone, Copy)]
pub struct HashGrid<'a> {
    pub group: &'a Group,
    starts: &'a [u32],
    columns: [&'a [f32]; 4],
    ids: &'a [u32],
}

impl<'a> HashGrid<'a> {
    /// `starts` holds the first place of each slot, none above the count. The arrays go on for eight values after it.
    pub fn new(group: &'a Group, starts: &'a [u32], columns: [&'a [f32]; 4], ids: &'a [u32]) -> Self {
        let padded = group.count + LANES;
        Self {
            group,
            starts: &starts[..group.layout.slots() + TABLE_PADDING],
            columns: columns.map(|column| &column[..padded]),
            ids: &ids[..padded],
        }
    }

    /// The first place of a slot. It is at most the count.
    #[inline(always)]
    pub fn start(&self, slot: u32) -> u32 {
        self.starts[slot as usize]
    }

    /// # Safety
    /// `slot` must be below the number of slots plus [`TABLE_PADDING`].
    #[inline(always)]
    pub unsafe fn start_unchecked(&self, slot: usize) -> u32 {
        // SAFETY: `new` checked that there are that many.
        unsafe { *self.starts.get_unchecked(slot) }
    }

    /// The eight spheres from `place` on. Those past the count hold any values.
    #[inline(always)]
    pub fn eight<S: Simd>(&self, simd: S, place: usize) -> Spheres<S> {
        assert!(place <= self.group.count);
        // SAFETY: just checked.
        unsafe { self.eight_unchecked(simd, place as u32) }
    }

    /// # Safety
    /// `place` must be at most the count.
    #[inline(always)]
    pub unsafe fn eight_unchecked<S: Simd>(&self, simd: S, place: u32) -> Spheres<S> {
        // SAFETY: `new` checked that every column has eight values after the count.
        let at = |field: usize| unsafe { &*self.columns[field].as_ptr().add(place as usize).cast::<[f32; LANES]>() };
        let load = f32x8::load_array_ref;
        Spheres { centre: [load(simd, at(0)), load(simd, at(1)), load(simd, at(2))], radius: load(simd, at(3)) }
    }

    /// # Safety
    /// `place` must be at most the count.
    #[inline(always)]
    pub unsafe fn sphere_unchecked(&self, place: u32) -> Sphere {
        // SAFETY: as in `eight_unchecked`.
        let at = |field: usize| unsafe { *self.columns[field].get_unchecked(place as usize) };
        Sphere { centre: [at(0), at(1), at(2)], radius: at(3) }
    }

    pub fn id(&self, place: usize) -> u32 {
        self.ids[place]
    }

    /// The ids of the eight bodies from `place` on.
    ///
    /// # Safety
    /// `place` must be at most the count.
    #[inline(always)]
    pub unsafe fn ids_unchecked(&self, place: u32) -> &'a [u32; LANES] {
        // SAFETY: as in `eight_unchecked`.
        unsafe { &*self.ids.as_ptr().add(place as usize).cast() }
    }
}

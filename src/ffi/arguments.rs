//! Reading and writing the host's memory. Every null check is here, and no pointer is assumed to be aligned.

use std::{ffi::c_void, fmt::Display, mem::MaybeUninit, ptr::NonNull};

use bytemuck::Pod;

use crate::base::{
    Column, Error, Result,
    error::{invalid, require},
    workers::ThreadGroup,
};

/// A column of vectors or rotations whose stride is `stride ^ HITPAIR_STRIDE_2D` has the values of a 2D game. A vector
/// is then float x, y, and a rotation is float degrees from x towards y. Their z is 0, or 1 for a scale, and a box
/// stands upright on the plane. The contacts of shapes that are given such positions lie in the plane.
pub const HITPAIR_STRIDE_2D: u32 = 0x4000_0000;

/// One value per item.
///
/// data NULL: the column is absent. stride is in bytes; 0: tightly packed; SIZE_MAX: one value for all items.
/// Reads may be unaligned, and never go past a value.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairColumn {
    pub data: *const c_void,
    pub stride: usize,
}

impl HitpairColumn {
    /// # Safety
    /// Unless it is absent, the column must hold `count` values for all of `'a`.
    #[inline(always)]
    pub(super) unsafe fn decode<'a, T: Pod>(self, count: usize, name: impl Display) -> Result<Option<Column<'a, T>>> {
        let Some(data) = NonNull::new(self.data.cast_mut()) else { return Ok(None) };
        // The strides that can have the flag are SIZE_MAX and those below it.
        let unflagged = self.stride ^ HITPAIR_STRIDE_2D as usize;
        if unflagged.wrapping_add(1) <= HITPAIR_STRIDE_2D as usize {
            let Some(size) = Column::<T>::SIZE_IN_2D else { return Err(refuse_2d(name)) };
            let stride = decode_stride(unflagged, size, count, name)?;
            // SAFETY: by the caller's promise.
            return Ok(Some(unsafe { Column::from_raw_2d(data.cast(), stride, count) }));
        }
        let stride = decode_stride(self.stride, size_of::<T>(), count, name)?;
        // SAFETY: by the caller's promise.
        Ok(Some(unsafe { Column::from_raw(data.cast(), stride, count) }))
    }

    /// A plain array that is needed unless `count` is 0.
    ///
    /// # Safety
    /// As for [`decode`](Self::decode).
    #[inline(always)]
    pub(super) unsafe fn array<'a, T: Pod>(data: *const T, count: usize, name: &str) -> Result<Column<'a, T>> {
        // SAFETY: by the caller's promise.
        unsafe { Self::required(&Self { data: data.cast(), stride: 0 }, count, name) }
    }

    /// A column that is needed unless `count` is 0.
    ///
    /// # Safety
    /// `column` must be null or readable, and then as for [`decode`](Self::decode).
    #[inline(always)]
    pub(super) unsafe fn required<'a, T: Pod>(column: *const Self, count: usize, name: &str) -> Result<Column<'a, T>> {
        // SAFETY: by the caller's promise.
        let column = unsafe { if column.is_null() { None } else { column.read_unaligned().decode(count, name)? } };
        require!(column.is_some() || count == 0, "{name} is null, but count is {count}");
        Ok(column.unwrap_or(Column::from(&[][..])))
    }
}

/// The bytes from one of `count` values of this `size` to the next.
#[inline(always)]
fn decode_stride(stride: usize, size: usize, count: usize, name: impl Display) -> Result<usize> {
    let stride = match stride {
        0 => size,
        usize::MAX => 0,
        stride if stride < size => return Err(refuse_stride(name, stride, size, count)),
        stride => stride,
    };
    match isize::try_from(stride.saturating_mul(count.saturating_sub(1)).saturating_add(size)) {
        Ok(_) => Ok(stride),
        Err(_) => Err(refuse_stride(name, stride, size, count)),
    }
}

#[cold]
#[inline(never)]
fn refuse_2d(name: impl Display) -> Error {
    invalid!("{name}.stride has HITPAIR_STRIDE_2D, but its values are neither vectors nor rotations")
}

#[cold]
#[inline(never)]
fn refuse_stride(name: impl Display, stride: usize, size: usize, count: usize) -> Error {
    match stride < size {
        true => invalid!("{name}.stride is {stride} bytes, but one value takes {size}"),
        false => invalid!("{name}.stride is {stride} bytes, and no memory holds {count} of those"),
    }
}

/// A struct that starts with its size and grows only at its end.
///
/// # Safety
/// It must start with a `u32`, have no padding at its end, and be valid with any bytes.
pub(super) unsafe trait Versioned: Copy {
    /// The size of the first release's leading fields, which every caller has.
    const CORE_SIZE: usize;
}

/// No struct will grow to this. A larger size is an uninitialised field, and reading that far could fault.
const MAX_STRUCT_SIZE: usize = 4096;

/// # Safety
/// `source` must point to a struct of any version.
unsafe fn struct_size<T: Versioned>(source: *const T, name: &str) -> Result<usize> {
    // SAFETY: every version starts with its size.
    let size = unsafe { source.cast::<u32>().read_unaligned() } as usize;
    require!(
        (T::CORE_SIZE..=MAX_STRUCT_SIZE).contains(&size),
        "{name}.struct_size is {size}; set it to the size of the struct, which is {} in this version",
        size_of::<T>()
    );
    Ok(size)
}

/// Reads a struct of any version, with zero for the fields that the caller does not have.
///
/// # Safety
/// `source` must be null, or readable for the size that it starts with.
#[inline(always)]
pub(super) unsafe fn read_optional<T: Versioned>(source: *const T, name: &str) -> Result<Option<T>> {
    if source.is_null() {
        return Ok(None);
    }
    let mut copy = MaybeUninit::uninit();
    // SAFETY: by the caller's promise.
    unsafe {
        let is_current = source.cast::<u32>().read_unaligned() as usize == size_of::<T>();
        let source = if is_current { source } else { copy.write(read_other_version(source, name)?) };
        Ok(Some(source.read_unaligned()))
    }
}

/// # Safety
/// `source` must be readable for the size that it starts with.
#[inline(never)]
unsafe fn read_other_version<T: Versioned>(source: *const T, name: &str) -> Result<T> {
    // SAFETY: by the caller's promise.
    let size = unsafe { struct_size(source, name) }?;
    let known = size.min(size_of::<T>());
    // SAFETY: by the caller's promise.
    let unknown = unsafe { std::slice::from_raw_parts(source.cast::<u8>().add(known), size - known) };
    require!(
        unknown.iter().all(|&byte| byte == 0),
        "{name}.struct_size is {size}, and bytes after the {known} that this version knows are not zero; update Hitpair"
    );
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: both hold `known` bytes, and any bytes are a valid `T`.
    unsafe {
        value.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(source.cast(), known);
        Ok(value.assume_init())
    }
}

/// # Safety
/// As for [`read_optional`].
#[inline(always)]
pub(super) unsafe fn read_required<T: Versioned>(source: *const T, name: &str) -> Result<T> {
    // SAFETY: by the caller's promise.
    unsafe { read_optional(source, name) }?.ok_or_else(|| invalid!("{name} is null"))
}

/// Fills in as much of a struct of any version as both sides know, and leaves its size as it is.
///
/// # Safety
/// `target` must be null, or readable and writable for the size that it starts with.
pub(super) unsafe fn write_versioned<T: Versioned>(target: *mut T, name: &str, value: &T) -> Result<()> {
    require!(!target.is_null(), "{name} is null");
    // SAFETY: by the caller's promise.
    unsafe {
        let (skip, known) = (size_of::<u32>(), struct_size(target, name)?.min(size_of::<T>()));
        let from = std::ptr::from_ref(value).cast::<u8>().add(skip);
        target.cast::<u8>().add(skip).copy_from_nonoverlapping(from, known - skip);
    }
    Ok(())
}

#[inline(always)]
pub(super) fn check_flags(name: impl Display, flags: u32, known: u32) -> Result<()> {
    require!(flags & !known == 0, "{name} is {flags:#x}, which has unknown bits");
    Ok(())
}

/// An array of the host's to write to. An absent one has no room.
pub(super) struct Out<T> {
    data: *mut T,
    len: usize,
}

impl<const N: usize> Out<MaybeUninit<[u8; N]>> {
    /// # Safety
    /// Nothing else may use the array for all of `'a`.
    #[inline(always)]
    pub unsafe fn into_slice<'a>(self) -> &'a mut [MaybeUninit<[u8; N]>] {
        // SAFETY: by the caller's promise. Bytes need no alignment, and these need no values.
        if self.len == 0 { &mut [] } else { unsafe { std::slice::from_raw_parts_mut(self.data, self.len) } }
    }
}

impl<T: Copy> Out<T> {
    /// # Safety
    /// `data` must be null, or have room for `len` values while the result is in use.
    pub unsafe fn optional(data: *mut T, len: usize) -> Self {
        Self { data, len: if data.is_null() { 0 } else { len } }
    }

    /// An array that is needed unless `len` is 0.
    ///
    /// # Safety
    /// As for [`optional`](Self::optional).
    #[inline(always)]
    pub unsafe fn required(data: *mut T, len: usize, name: &str) -> Result<Self> {
        require!(!data.is_null() || len == 0, "{name} is null, but needs room for {len}");
        Ok(Self { data, len })
    }

    /// Writes the true number of results to `total`, and returns the array for as many of them as fit.
    ///
    /// # Safety
    /// As for [`optional`](Self::optional), for both pointers.
    #[inline(always)]
    pub unsafe fn results(data: *mut T, capacity: u32, total: *mut u32, count: usize, name: &str) -> Result<Self> {
        // SAFETY: by the caller's promise.
        let (out, mut total) =
            unsafe { (Self::required(data, capacity as usize, name)?, Out::required(total, 1, "total")?) };
        total.set(0, count.try_into().unwrap_or(u32::MAX));
        Ok(out)
    }

    /// The part from index `first` on.
    #[inline(always)]
    pub fn tail(&self, first: usize) -> Self {
        Self { data: self.data.wrapping_add(first), len: self.len.saturating_sub(first) }
    }

    /// Writes as many of `values` as fit.
    #[inline(always)]
    pub fn fill(&mut self, values: impl Iterator<Item = T>) {
        let Self { data, len } = *self;
        if len > 0 {
            // The index and the array are passed by value, which keeps them in registers.
            values.fold(0, move |index, value| {
                Self { data, len }.set(index, value);
                index + 1
            });
        }
    }

    /// Writes a value, unless it does not fit.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        if index < self.len {
            // SAFETY: just checked.
            unsafe { self.data.add(index).write_unaligned(value) }
        }
    }

    /// Replaces each value, which the host must have set, with what `change` makes of it.
    pub fn update(&mut self, mut change: impl FnMut(usize, &mut T)) {
        for index in 0..self.len {
            // SAFETY: the index is in range.
            let mut value = unsafe { self.data.add(index).read_unaligned() };
            change(index, &mut value);
            self.set(index, value);
        }
    }

    /// Writes as many of `values` as fit, sharing the work.
    pub fn copy_with(&mut self, thread_group: ThreadGroup, values: &[T])
    where
        T: Pod,
    {
        const PIECE: usize = 1 << 19;
        let from: &[u8] = bytemuck::cast_slice(&values[..values.len().min(self.len)]);
        if !from.is_empty() {
            // SAFETY: there is room for that many bytes, which nothing else uses during the call.
            let to = unsafe { std::slice::from_raw_parts_mut(self.data.cast::<MaybeUninit<u8>>(), from.len()) };
            thread_group
                .each(to.chunks_mut(PIECE).zip(from.chunks(PIECE)), |(to, from)| _ = to.write_copy_of_slice(from));
        }
    }

    /// Writes as many of `values` as fit, from index `first` on.
    #[inline(always)]
    pub fn copy(&mut self, first: usize, values: &[T]) {
        let room = self.len.saturating_sub(first);
        // SAFETY: no more is written than there is room for. The first branch lets a fixed length become plain stores.
        unsafe {
            let (to, from) = (self.data.wrapping_add(first).cast::<u8>(), values.as_ptr().cast());
            if values.len() <= room && room > 0 {
                to.copy_from_nonoverlapping(from, size_of_val(values));
            } else if room > 0 {
                to.copy_from_nonoverlapping(from, room * size_of::<T>());
            }
        }
    }
}

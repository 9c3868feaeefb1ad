//! Borrowed input with one value per item, at any stride and alignment.
#![expect(unsafe_code, reason = "a field of a caller's struct array cannot be borrowed as a slice")]

use std::{marker::PhantomData, ops::Range, ptr::NonNull};

use bytemuck::Pod;

use crate::base::{
    Error, Result,
    error::{invalid, require},
};

/// One value per item: a slice, one field of a slice of structs, or a single value for all.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a, T> {
    /// Every `index < len` has a readable value at `data + index * stride`. `holds_2d` says of which type.
    data: NonNull<u8>,
    stride: usize,
    len: usize,
    /// Whether a vector is held as its x and y, and a rotation as its degrees about z. As one enum with `z`, it would
    /// put a jump table into every loop over a column.
    holds_2d: bool,
    z: MissingZ,
    borrowed: PhantomData<&'a [T]>,
}

/// What a 2D vector gets as its z.
#[derive(Clone, Copy, Debug)]
enum MissingZ {
    Zero,
    /// For half extents. A box is as thick as it is across, so that no way out of it leaves the plane.
    Diagonal,
    /// For scales.
    One,
}

impl<'a> Column<'a, [f32; 3]> {
    /// The vectors of a 2D game, whose z is 0, or 1 for a scale. As half extents they give a box that stands upright on
    /// the plane. The contacts of shapes that are given such positions lie in the plane.
    pub fn xy(vectors: impl Into<Column<'a, [f32; 2]>>) -> Self {
        let Column { data, stride, len, .. } = vectors.into();
        Self { data, stride, len, holds_2d: true, z: MissingZ::Zero, borrowed: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn as_extents(self) -> Self {
        Self { z: MissingZ::Diagonal, ..self }
    }

    #[inline(always)]
    pub(crate) fn as_scales(self) -> Self {
        Self { z: MissingZ::One, ..self }
    }
}

impl<'a> Column<'a, [f32; 4]> {
    /// The rotations of a 2D game, in degrees from x towards y.
    pub fn angles(degrees: impl Into<Column<'a, f32>>) -> Self {
        let Column { data, stride, len, .. } = degrees.into();
        Self { data, stride, len, holds_2d: true, z: MissingZ::Zero, borrowed: PhantomData }
    }
}

#[inline(never)]
fn rotation_about_z(degrees: f32) -> [f32; 4] {
    if !degrees.is_finite() {
        // The NaN of a calculation has another sign on ARM than on x86.
        return [f32::NAN; 4];
    }
    let (sin, cos) = libm::sincos(f64::from(degrees % 720.0).to_radians() / 2.0);
    [0.0, 0.0, sin as f32, cos as f32]
}

// SAFETY: a column is a shared borrow of plain data.
unsafe impl<T: Sync> Send for Column<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Column<'_, T> {}

impl<'a, T: Pod> Column<'a, T> {
    /// The same value for every item.
    pub fn repeat(value: &'a T) -> Self {
        Self {
            data: NonNull::from(value).cast(),
            stride: 0,
            len: usize::MAX,
            holds_2d: false,
            z: MissingZ::Zero,
            borrowed: PhantomData,
        }
    }

    /// The field that starts `offset` bytes into each record, as `std::mem::offset_of!` gives it.
    ///
    /// # Errors
    /// The field would reach past the end of a record.
    pub fn field<R: Pod>(records: &'a [R], offset: usize) -> Result<Self> {
        let (field, record) = (size_of::<T>(), size_of::<R>());
        require!(
            offset.saturating_add(field) <= record,
            "a field of {field} bytes at offset {offset} does not fit a record of {record} bytes"
        );
        let data = NonNull::from(records).cast::<u8>().map_addr(|address| address.saturating_add(offset));
        Ok(Self { data, stride: record, len: records.len(), holds_2d: false, z: MissingZ::Zero, borrowed: PhantomData })
    }

    /// # Safety
    /// For all of `'a`, each `index < len` must have a readable `T` at `data + index * stride`.
    pub(crate) unsafe fn from_raw(data: NonNull<u8>, stride: usize, len: usize) -> Self {
        Self { data, stride, len, holds_2d: false, z: MissingZ::Zero, borrowed: PhantomData }
    }

    /// The bytes of one value in 2D, if `T` is a vector or a rotation.
    pub(crate) const SIZE_IN_2D: Option<usize> = match size_of::<T>() {
        12 => Some(8),
        16 => Some(4),
        _ => None,
    };

    /// # Safety
    /// As for [`from_raw`](Self::from_raw), with values of [`SIZE_IN_2D`](Self::SIZE_IN_2D) bytes, which must exist.
    pub(crate) unsafe fn from_raw_2d(data: NonNull<u8>, stride: usize, len: usize) -> Self {
        Self { data, stride, len, holds_2d: true, z: MissingZ::Zero, borrowed: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn is_2d(&self) -> bool {
        Self::SIZE_IN_2D.is_some() && self.holds_2d
    }

    /// # Safety
    /// `index` must be below the length.
    #[inline(always)]
    unsafe fn read(&self, index: usize) -> T {
        // SAFETY: by the caller's promise, and each arm reads the type that the column holds.
        unsafe {
            let value = self.data.add(index * self.stride);
            if !self.is_2d() {
                value.cast().read_unaligned()
            } else if size_of::<T>() == size_of::<[f32; 3]>() {
                let [x, y]: [f32; 2] = value.cast().read_unaligned();
                let z = match self.z {
                    // A maximum passes over a NaN, whose bits would differ between CPUs.
                    MissingZ::Diagonal => (x * x + y * y).sqrt().max(0.0),
                    MissingZ::One => 1.0,
                    MissingZ::Zero => 0.0,
                };
                bytemuck::cast([x, y, z])
            } else {
                bytemuck::cast(rotation_about_z(value.cast().read_unaligned()))
            }
        }
    }

    /// Fails unless the column has a value for exactly `count` items.
    #[inline(always)]
    pub(crate) fn check(&self, name: impl std::fmt::Display, count: usize) -> Result<()> {
        #[cold]
        #[inline(never)]
        fn refuse(name: impl std::fmt::Display, len: usize, count: usize) -> Error {
            invalid!("{name} has {len} values, but {count} are needed")
        }
        if self.len == count || self.is_repeated() { Ok(()) } else { Err(refuse(name, self.len, count)) }
    }

    #[inline(always)]
    pub(crate) fn is_repeated(&self) -> bool {
        self.stride == 0
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        assert!(index < self.len);
        // SAFETY: the index was just checked.
        unsafe { self.read(index) }
    }

    /// Whether the values from `first` on are packed, and bit for bit the `expected` ones.
    #[inline(always)]
    pub(crate) fn is_packed_copy(&self, first: usize, expected: &[T]) -> bool {
        assert!(first + expected.len() <= self.len);
        let expected: &[u8] = bytemuck::cast_slice(expected);
        // SAFETY: the range was just checked, and packed values leave no byte between them unreadable.
        self.stride == size_of::<T>()
            && !self.is_2d()
            && expected
                == unsafe { std::slice::from_raw_parts(self.data.add(first * self.stride).as_ptr(), expected.len()) }
    }

    /// The index of the first of `count` values that passes a test.
    #[inline]
    pub(crate) fn position(self, count: usize, test: impl Fn(T) -> bool) -> Option<usize> {
        const RUN: usize = 64;
        let mut first = 0;
        if self.stride == size_of::<T>() {
            // With a constant stride and no early exit, the compiler tests a run of values in vectors.
            let packed = Self { stride: size_of::<T>(), ..self };
            while first + RUN <= count && !packed.values(first..first + RUN).fold(false, |any, it| any | test(it)) {
                first += RUN;
            }
        }
        self.values(first..count).position(test).map(|index| first + index)
    }

    #[inline(always)]
    pub(crate) fn values(self, range: Range<usize>) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        assert!(range.end <= self.len);
        // SAFETY: the whole range was just checked.
        range.map(move |index| unsafe { self.read(index) })
    }
}

impl<'a, T: Pod> From<&'a [T]> for Column<'a, T> {
    fn from(values: &'a [T]) -> Self {
        Self {
            data: NonNull::from(values).cast(),
            stride: size_of::<T>(),
            len: values.len(),
            holds_2d: false,
            z: MissingZ::Zero,
            borrowed: PhantomData,
        }
    }
}

impl<'a, T: Pod> From<&'a Vec<T>> for Column<'a, T> {
    fn from(values: &'a Vec<T>) -> Self {
        values.as_slice().into()
    }
}

impl<'a, T: Pod, const N: usize> From<&'a [T; N]> for Column<'a, T> {
    fn from(values: &'a [T; N]) -> Self {
        values.as_slice().into()
    }
}

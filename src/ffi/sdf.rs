//! Signed distance fields.

use std::{ffi::c_void, mem::offset_of};

use super::{
    HitpairColumn, HitpairStatus,
    arguments::{Out, Versioned, read_required},
    handles::{Kind, Table},
};
use crate::{Grid, Result, Sdf, error::require, grid::Frame, simd::LANES};

static SDFS: Table<Sdf> = Table::new(Kind::Sdf);

/// Grid format: float.
pub const HITPAIR_FORMAT_F32: u32 = 0;

/// Samples over the XZ plane, row by row. Row 0 has the lowest z.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairGrid {
    pub struct_size: u32,
    /// A HITPAIR_FORMAT_ value.
    pub format: u32,
    /// Samples along x and along z: from 1 to 65,536 each, and up to 2^28 in all.
    pub width: u32,
    pub height: u32,
    pub data: *const c_void,
    /// Bytes from one row to the next. 0: tightly packed.
    pub row_stride: usize,
    /// The world position of the first sample.
    pub origin_x: f32,
    pub origin_z: f32,
    /// The distance between samples. It has no default.
    pub spacing_x: f32,
    pub spacing_z: f32,
}

// SAFETY: it holds only numbers and pointers, and ends in an even number of four-byte fields.
unsafe impl Versioned for HitpairGrid {
    const CORE_SIZE: usize = offset_of!(Self, spacing_z) + size_of::<f32>();
}

impl HitpairGrid {
    /// # Safety
    /// `grid` must be null or readable, and its data must hold its samples for all of `'a`.
    unsafe fn decode<'a>(grid: *const Self, name: &str) -> Result<Grid<'a>> {
        // SAFETY: by the caller's promise.
        let raw = unsafe { read_required(grid, name) }?;
        require!(raw.format == HITPAIR_FORMAT_F32, "{name}.format is {}, which is not F32 (0)", raw.format);
        let (width, height) = (raw.width as usize, raw.height as usize);
        let frame =
            Frame { width, height, origin: [raw.origin_x, raw.origin_z], spacing: [raw.spacing_x, raw.spacing_z] };
        let row_stride = if raw.row_stride == 0 { width.saturating_mul(size_of::<f32>()) } else { raw.row_stride };
        let grid = Grid { frame, bytes: &[], row_stride };
        let span = grid.span(name)?;
        require!(!raw.data.is_null(), "{name}.data is null");
        // SAFETY: by the caller's promise.
        Ok(Grid { bytes: unsafe { std::slice::from_raw_parts(raw.data.cast(), span) }, ..grid })
    }
}

/// Makes a field from distances that are already known: in world units, negative on land, and within +-1e18.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_from_distances(distances: *const HitpairGrid, sdf: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { SDFS.create(sdf, || Sdf::from_distances(&HitpairGrid::decode(distances, "distances")?)) }
}

/// Samples the field bilinearly at count positions: float x, y, z, with y ignored. Read-only.
///
/// distances takes one float for each. normals, which may be NULL, takes three: the unit gradient (x, 0, z), which
/// points out to sea, or zero where there is none. outside, which may be NULL, takes 1 for a position beyond the grid,
/// else 0.
///
/// Beyond the grid, the distance is that at the nearest point of the grid less the way there, which the true distance
/// cannot be below. A position with a NaN or a magnitude above 1e18 is outside, at a distance of -FLT_MAX.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_sample(
    sdf: u64,
    positions: *const HitpairColumn,
    count: u32,
    distances: *mut f32,
    normals: *mut f32,
    outside: *mut u8,
) -> HitpairStatus {
    SDFS.read(sdf, |sdf| {
        let count = count as usize;
        // SAFETY: by the header's rules for pointers.
        let (positions, mut distances, mut normals, mut outside) = unsafe {
            (
                HitpairColumn::required(positions, count, "positions")?,
                Out::required(distances, count, "distances")?,
                Out::optional(normals.cast::<[f32; 3]>(), count),
                Out::optional(outside, count),
            )
        };
        sdf.sample_by_eight(
            positions,
            count,
            #[inline(always)]
            |first, eight| {
                distances.copy(first, &eight.distances);
                normals.copy(
                    first,
                    &std::array::from_fn::<_, LANES, _>(|i| [eight.normals_x[i], 0.0, eight.normals_z[i]]),
                );
                outside.copy(first, &std::array::from_fn::<_, LANES, _>(|i| eight.outside >> i & 1));
            },
        );
        Ok(())
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_sdf_destroy(sdf: u64) -> HitpairStatus {
    SDFS.destroy(sdf)
}

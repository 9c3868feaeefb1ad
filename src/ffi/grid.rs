//! Grids of heights, distances and packed texels.

use std::{ffi::c_void, mem::offset_of};

use super::arguments::{Versioned, check_flags, read_required};
use crate::base::{
    Grid, GridFormat, Result,
    error::{invalid, require},
};

/// Grid format: float.
pub const HITPAIR_FORMAT_F32: u32 = 0;
/// Grid format: uint16_t, as in Unity's RAW exports.
pub const HITPAIR_FORMAT_U16: u32 = 1;
/// Grid format: uint8_t.
pub const HITPAIR_FORMAT_U8: u32 = 2;
/// Grid format: int16_t, as in SRTM files. -32768 is no data, and is filled from the samples around it.
pub const HITPAIR_FORMAT_I16: u32 = 3;
/// Grid format: the four bytes of a packed field, for hitpair_sdf_from_packed alone.
pub const HITPAIR_FORMAT_RGBA32: u32 = 4;

/// Grid flag: a sample's most significant byte is first.
pub const HITPAIR_GRID_BIG_ENDIAN: u32 = 1;
/// Grid flag: the first row in memory has the highest z, as in an image or an SRTM file.
pub const HITPAIR_GRID_FLIPPED: u32 = 2;
/// Grid flag: a NaN in F32 is no data, and is filled from the samples around it, as -32768 in I16 always is.
pub const HITPAIR_GRID_VOIDS: u32 = 4;

/// Samples over the XZ plane, row by row. Row 0 has the lowest z. A NaN or a magnitude above 1e18 is an error.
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
    /// The world position of the sample with the lowest x and z.
    pub origin_x: f32,
    pub origin_z: f32,
    /// The distance between samples. It has no default.
    pub spacing_x: f32,
    pub spacing_z: f32,
    /// HITPAIR_GRID_ flags.
    pub flags: u32,
    /// Bytes from one sample to the next, as for one channel of a texture. 0: tightly packed.
    pub sample_stride: u32,
    /// A sample stands for its stored value times scale, plus offset. A scale of 0 is 1.
    pub scale: f32,
    pub offset: f32,
}

// SAFETY: it holds only numbers and pointers, and ends in an even number of four-byte fields.
unsafe impl Versioned for HitpairGrid {
    const CORE_SIZE: usize = offset_of!(Self, flags);
}

impl HitpairGrid {
    /// # Safety
    /// `grid` must be null or readable, and its data must hold its samples for all of `'a`.
    pub(super) unsafe fn decode<'a>(grid: *const Self, name: &str) -> Result<Grid<'a>> {
        // SAFETY: by the caller's promise.
        let raw = unsafe { read_required(grid, name) }?;
        let format = match raw.format {
            HITPAIR_FORMAT_F32 => GridFormat::F32,
            HITPAIR_FORMAT_U16 => GridFormat::U16,
            HITPAIR_FORMAT_U8 => GridFormat::U8,
            HITPAIR_FORMAT_I16 => GridFormat::I16,
            HITPAIR_FORMAT_RGBA32 => GridFormat::Rgba32,
            other => return Err(invalid!("{name}.format is {other}, which is not a HITPAIR_FORMAT_ value")),
        };
        let known = HITPAIR_GRID_BIG_ENDIAN | HITPAIR_GRID_FLIPPED | HITPAIR_GRID_VOIDS;
        check_flags(format_args!("{name}.flags"), raw.flags, known)?;
        let mut grid = Grid::from_bytes(&[], format, raw.width as usize, raw.height as usize)
            .origin(raw.origin_x, raw.origin_z)
            .spacing(raw.spacing_x, raw.spacing_z)
            .scale(if raw.scale == 0.0 { 1.0 } else { raw.scale })
            .offset(raw.offset)
            .big_endian(raw.flags & HITPAIR_GRID_BIG_ENDIAN != 0)
            .voids(raw.flags & HITPAIR_GRID_VOIDS != 0)
            .flipped(raw.flags & HITPAIR_GRID_FLIPPED != 0);
        if raw.sample_stride != 0 {
            grid.sample_stride = raw.sample_stride as usize;
        }
        grid.row_stride =
            if raw.row_stride == 0 { grid.frame.width.saturating_mul(grid.sample_stride) } else { raw.row_stride };
        let span = grid.span(name)?;
        require!(!raw.data.is_null(), "{name}.data is null");
        // SAFETY: by the caller's promise.
        Ok(Grid { bytes: unsafe { std::slice::from_raw_parts(raw.data.cast(), span) }, ..grid })
    }
}

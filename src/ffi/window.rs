//! Fields that follow a focus.

use super::{
    HitpairStatus,
    arguments::{Versioned, check_flags, read_optional},
    field::{Field, SDFS},
    terrain::TERRAINS,
};
use crate::{
    base::error::invalid,
    sdf::{SdfWindow, WindowOptions},
};

/// Follow flag: return with the field up to date, as for the first frame or after a teleport.
pub const HITPAIR_FOLLOW_NOW: u32 = 1;

/// Settings of a window. NULL in place of the struct gives the defaults.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairWindowOptions {
    pub struct_size: u32,
    /// There are none yet.
    pub flags: u32,
    /// 1: rebuild on the calling thread, a slice in each call. Any other number: on a thread of its own.
    pub threads: u32,
    /// Texels along each side, from 16 to 8,192. 0: 1,024.
    pub size: u32,
    /// The distance between texels. 0: one on each sample of the finest tile, which keeps the shore exact. Otherwise
    /// the heights are resampled, and an islet between texels is lost.
    pub spacing: f32,
    /// Distances stop at plus and minus this, and land counts for this far beyond the window. 0: an eighth of the
    /// window's shorter side. More than that side is taken as that side.
    pub max_distance: f32,
}

// SAFETY: it holds only four-byte numbers.
unsafe impl Versioned for HitpairWindowOptions {
    const CORE_SIZE: usize = 24;
}

/// Makes a window: a field of a fixed size that hitpair_sdf_follow moves over a terrain. Every hitpair_sdf_ function
/// takes it. Until its first rebuild ends, every position is outside it and aground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_create_window(
    options: *const HitpairWindowOptions,
    sdf: *mut u64,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe {
        SDFS.create(sdf, || {
            let raw = read_optional(options, "options")?.unwrap_or_default();
            check_flags("options.flags", raw.flags, 0)?;
            let options = WindowOptions::default().threads(raw.threads).size(raw.size).spacing(raw.spacing);
            Ok(Field::Window(Box::new(SdfWindow::new(options.max_distance(raw.max_distance))?)))
        })
    }
}

/// Call this in every frame. It starts a rebuild around the focus (x, z) when that has left the middle ninth of the
/// window, or when the sea level or a tile within reach has changed. Where there is no tile, there is sea.
///
/// The old field answers until the 32nd call after that, on any machine and with or without a thread. No call does or
/// waits for more than one of 32 slices of the work, unless flags has HITPAIR_FOLLOW_NOW. The terrain is only read.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_sdf_follow(
    sdf: u64,
    terrain: u64,
    x: f32,
    z: f32,
    sea_level: f32,
    flags: u32,
) -> HitpairStatus {
    SDFS.write_with(sdf, |field| {
        check_flags("flags", flags, HITPAIR_FOLLOW_NOW)?;
        let Field::Window(window) = field else {
            return Err(invalid!("sdf is a fixed field; only a window can follow").into());
        };
        let follow = if flags == HITPAIR_FOLLOW_NOW { SdfWindow::follow_now } else { SdfWindow::follow };
        TERRAINS.borrow(terrain, |terrain| Ok(follow(window, terrain, [x, 0.0, z], sea_level)?))
    })
}

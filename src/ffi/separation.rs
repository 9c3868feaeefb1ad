//! Pushing a world's bodies apart.

use std::mem::offset_of;

use super::{
    HitpairColumn, HitpairStatus,
    arguments::{Out, Versioned, read_optional},
    world::{WORLDS, decode_plane},
};
use crate::world::Separation;

/// The settings of a separation. NULL in place of the struct gives the defaults.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairSeparation {
    pub struct_size: u32,
    /// Only the bodies on one of these layers take part. 0: all layers.
    pub layers: u32,
    /// How many times to go over the contacts, up to 256. A deeper crowd needs more. 0: 12.
    pub iterations: u32,
    /// A HITPAIR_PLANE_ value, which every move is parallel to.
    pub plane: u32,
    /// float above 0, for each id. Of two bodies the heavier moves less, and one of infinite weight is immovable.
    /// Absent: 1.
    pub weights: HitpairColumn,
}

// SAFETY: it holds only numbers and pointers, and ends in a pointer-sized field.
unsafe impl Versioned for HitpairSeparation {
    const CORE_SIZE: usize = offset_of!(Self, weights) + size_of::<HitpairColumn>();
}

/// Pushes count bodies out of each other, and out of every other body on the chosen layers, which does not give way.
/// It moves them in the world, and writes the move of each as x, y, z, to add to the caller's own positions.
///
/// Masks and the passive flag play no part, and ignored pairs do not push. Static bodies never move. Bodies of ids that
/// have one owner move as one, with the first one's weight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_separate(
    world: u64,
    ids: *const u64,
    count: u32,
    separation: *const HitpairSeparation,
    moves: *mut f32,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.write(world, |world| unsafe {
        let raw = read_optional(separation, "separation")?.unwrap_or_default();
        let separation = Separation {
            layers: raw.layers,
            iterations: raw.iterations,
            plane: decode_plane("separation.plane", raw.plane)?,
            weights: raw.weights.decode(count, "separation.weights")?,
        };
        let ids = HitpairColumn::array(ids.cast(), count, "ids")?;
        Out::required(moves.cast(), count, "moves")?.copy(0, world.separate_column(ids, count, &separation)?);
        Ok(())
    })
}

//! Terrains.

use super::{
    HitpairGrid, HitpairStatus,
    handles::{Kind, Table},
};
use crate::Terrain;

pub(super) static TERRAINS: Table<Terrain> = Table::new(Kind::Terrain);

/// Makes a height field without any tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_terrain_create(terrain: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { TERRAINS.create(terrain, || Ok(Terrain::default())) }
}

/// Copies at least 2 x 2 heights as the tile with this key, which is any number, in place of the one that had it.
///
/// Neighbouring tiles share their border samples, as Unity's terrains do. Where tiles overlap, the highest counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_terrain_set_tile(
    terrain: u64,
    key: u64,
    heights: *const HitpairGrid,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    TERRAINS.write(terrain, |terrain| terrain.set_tile(key, &unsafe { HitpairGrid::decode(heights, "heights") }?))
}

/// Removes the tile with this key, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_terrain_remove_tile(terrain: u64, key: u64) -> HitpairStatus {
    TERRAINS.write(terrain, |terrain| {
        terrain.remove_tile(key);
        Ok(())
    })
}

/// Subtracts (x, y, z) from the position of every tile.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_terrain_shift_origin(terrain: u64, x: f32, y: f32, z: f32) -> HitpairStatus {
    TERRAINS.write(terrain, |terrain| terrain.shift_origin([x, y, z]))
}

/// Frees a terrain. A window that follows it keeps its last field.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_terrain_destroy(terrain: u64) -> HitpairStatus {
    TERRAINS.destroy(terrain)
}

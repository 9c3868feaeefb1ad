//! Bush maps.

use std::mem::offset_of;

use super::{
    HitpairColumn, HitpairStatus,
    arguments::{Out, Versioned, read_required},
    handles::{Kind, Table},
};
use crate::open_world::bushes::{BushMap, Dodge, DodgeSide, Walkers};

static MAPS: Table<BushMap> = Table::new(Kind::BushMap);

/// Side: pass with the bush on the right. A walker that goes towards +z has +x on its right.
pub const HITPAIR_SIDE_LEFT: i32 = -1;
/// Side: there is nothing to dodge.
pub const HITPAIR_SIDE_NONE: i32 = 0;
/// Side: pass with the bush on the left.
pub const HITPAIR_SIDE_RIGHT: i32 = 1;

/// What a walker should do, which hitpair_bush_map_dodge carries from call to call. Zero it at first.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairDodge {
    /// A HITPAIR_SIDE_.
    pub side: i32,
    /// Seconds until it touches the bush or draws level with it, or infinity if there is none.
    pub time: f32,
    /// How far to that side it must move to clear the bush, and those that stand too close to it to pass between.
    pub offset: f32,
    /// Where that bush is, if time is finite.
    pub bush: [f32; 3],
    /// Hitpair's own.
    pub memory: [f32; 2],
}

const _: () = {
    assert!(size_of::<HitpairDodge>() == size_of::<Dodge>());
    assert!(offset_of!(HitpairDodge, bush) == offset_of!(Dodge, bush));
    assert!(HITPAIR_SIDE_LEFT == DodgeSide::LEFT.0 && HITPAIR_SIDE_RIGHT == DodgeSide::RIGHT.0);
};

/// A batch of walkers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairWalkers {
    pub struct_size: u32,
    pub count: u32,
    /// float x, y, z: where the feet are.
    pub positions: HitpairColumn,
    /// float x, y, z, whose y is ignored.
    pub velocities: HitpairColumn,
    /// float: half the width.
    pub radii: HitpairColumn,
    /// float: how many seconds before it would touch a bush each starts to dodge. Absent: 1.
    pub look_aheads: HitpairColumn,
    /// float: a bush that stands more than this above or below the feet is on another floor. Absent: 2.
    pub heights: HitpairColumn,
}

// SAFETY: it holds only numbers and pointers, and ends in a pointer-sized field.
unsafe impl Versioned for HitpairWalkers {
    const CORE_SIZE: usize = offset_of!(Self, heights) + size_of::<HitpairColumn>();
}

/// Makes a map of small obstacles that have no colliders, without any tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_bush_map_create(bush_map: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { MAPS.create(bush_map, || Ok(BushMap::default())) }
}

/// Copies count bushes as the tile with this key, which is any number, in place of the one that had it. A tile may have
/// any size and shape. positions are x, y, z where each meets the ground, and radii are floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_bush_map_set_tile(
    bush_map: u64,
    key: u64,
    positions: *const HitpairColumn,
    radii: *const HitpairColumn,
    count: u32,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    MAPS.write(bush_map, |map| unsafe {
        let positions = HitpairColumn::required(positions, count, "positions")?;
        map.set_tile_columns(key, positions, HitpairColumn::required(radii, count, "radii")?, count)
    })
}

/// Removes the tile with this key, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_bush_map_remove_tile(bush_map: u64, key: u64) -> HitpairStatus {
    MAPS.write(bush_map, |map| {
        map.remove_tile(key);
        Ok(())
    })
}

/// Brings the dodges of walkers->count walkers up to date, some seconds after the last call. A walker that is at rest,
/// or whose position or velocity has a NaN, has nothing to dodge. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_bush_map_dodge(
    bush_map: u64,
    dodges: *mut HitpairDodge,
    walkers: *const HitpairWalkers,
    seconds: f32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers. Any bytes are a valid `Dodge`.
    MAPS.read(bush_map, |map| unsafe {
        let raw = read_required(walkers, "walkers")?;
        let count = raw.count as usize;
        let walkers = Walkers {
            positions: HitpairColumn::required(&raw.positions, count, "walkers.positions")?,
            velocities: HitpairColumn::required(&raw.velocities, count, "walkers.velocities")?,
            radii: HitpairColumn::required(&raw.radii, count, "walkers.radii")?,
            look_aheads: raw.look_aheads.decode(count, "walkers.look_aheads")?,
            heights: raw.heights.decode(count, "walkers.heights")?,
        };
        Out::required(dodges.cast::<Dodge>(), count, "dodges")?.update(map.dodger(&walkers, count, seconds)?);
        Ok(())
    })
}

/// Subtracts (x, y, z) from the position of every bush. A dodge that is under way goes on.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_bush_map_shift_origin(bush_map: u64, x: f32, y: f32, z: f32) -> HitpairStatus {
    MAPS.write(bush_map, |map| map.shift_origin([x, y, z]))
}

/// Frees a bush map.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_bush_map_destroy(bush_map: u64) -> HitpairStatus {
    MAPS.destroy(bush_map)
}

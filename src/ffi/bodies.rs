//! Bodies, options and contacts, which finders and worlds share.

use std::mem::offset_of;

use super::arguments::{HitpairColumn, Versioned, check_flags, read_optional, read_required};
use crate::{
    base::{Bodies, BodyFlags, Column, Options, Result, Shape, error::Field},
    shape::Contact,
};

/// Body flag: never pairs with another static body. In a world it costs nothing while it rests.
pub const HITPAIR_BODY_STATIC: u32 = 1;
/// Body flag: in a world, also enters whatever it passed through since the last step. A finder ignores it.
pub const HITPAIR_BODY_SWEPT: u32 = 2;
/// Body flag: never pairs with another passive body, like a Unity collider that is not a trigger.
pub const HITPAIR_BODY_PASSIVE: u32 = 4;
/// Body flag: with HITPAIR_BODY_SWEPT, the path is the shorter screw motion between the body's two poses.
pub const HITPAIR_BODY_TURNING: u32 = 8;
/// Body flag: only senses. In hitpair_world_move it neither stops nor is stopped, and neither pushes nor is pushed. Any
/// other body is solid there. Nothing else looks at this flag.
pub const HITPAIR_BODY_SENSOR: u32 = 16;

/// Shape: uses radii.
pub const HITPAIR_SHAPE_SPHERE: u32 = 0;
/// Shape: uses radii, rotations, and the y of half_extents as half its segment, along its local y.
pub const HITPAIR_SHAPE_CAPSULE: u32 = 1;
/// Shape: uses half_extents and rotations.
pub const HITPAIR_SHAPE_BOX: u32 = 2;
/// Shape: uses geometries, scales and rotations.
pub const HITPAIR_SHAPE_GEOMETRY: u32 = 3;

/// Option flag: order results by a, then by b. Without it a finder's order has no meaning, and a
/// world's differs only in that enters with a swept body come first, in the order of impact.
pub const HITPAIR_OPTION_SORTED: u32 = 1;
/// Option flag: a world also reports events by owner. It costs a sort of the overlaps in each step.
pub const HITPAIR_OPTION_OWNER_EVENTS: u32 = 2;

const _: () = {
    assert!(HITPAIR_BODY_STATIC == BodyFlags::STATIC.bits() && HITPAIR_BODY_SWEPT == BodyFlags::SWEPT.bits());
    assert!(HITPAIR_BODY_PASSIVE == BodyFlags::PASSIVE.bits() && HITPAIR_BODY_TURNING == BodyFlags::TURNING.bits());
    assert!(HITPAIR_BODY_SENSOR == BodyFlags::SENSOR.bits());
    assert!(HITPAIR_SHAPE_SPHERE == Shape::SPHERE.0 && HITPAIR_SHAPE_CAPSULE == Shape::CAPSULE.0);
    assert!(HITPAIR_SHAPE_BOX == Shape::BOX.0 && HITPAIR_SHAPE_GEOMETRY == Shape::GEOMETRY.0);
};

/// A batch of up to 2^26 bodies.
///
/// A whole body needs positions and the size columns that its shape uses. Values that its shape does not use are
/// ignored. A body with a NaN, an infinity, a negative size, a zero rotation or a magnitude above 1e18 is invalid: it
/// overlaps nothing, and the call succeeds.
///
/// Touching counts as overlapping. Two bodies meet when each one's layers share a bit with the other's mask.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairBodies {
    pub struct_size: u32,
    pub count: u32,
    /// float x, y, z.
    pub positions: HitpairColumn,
    /// float, for spheres and capsules.
    pub radii: HitpairColumn,
    /// uint32_t bits that the body is on. Absent: 1.
    pub layers: HitpairColumn,
    /// uint32_t bits that the body meets. Absent: all.
    pub masks: HitpairColumn,
    /// uint32_t of HITPAIR_BODY_ flags. Absent: 0.
    pub flags: HitpairColumn,
    /// uint32_t HITPAIR_SHAPE_ value. Absent: spheres.
    pub shapes: HitpairColumn,
    /// float x, y, z of a box. For a capsule, y is half its segment.
    pub half_extents: HitpairColumn,
    /// float x, y, z, w, of any length but zero. Absent: no rotation.
    pub rotations: HitpairColumn,
    /// uint64_t. Bodies with the same owner never pair. 0 or absent: no owner.
    pub owners: HitpairColumn,
    /// uint64_t that a world hands back with events and hits. Absent: 0.
    pub user_data: HitpairColumn,
    /// uint64_t handles of geometries. A stale one is an error, if the body's shape is a geometry.
    pub geometries: HitpairColumn,
    /// float x, y, z of a geometry, of either sign, which come before the rotation. Absent: 1.
    pub scales: HitpairColumn,
}

// SAFETY: it holds only numbers and pointers, and ends in a pointer-sized field.
unsafe impl Versioned for HitpairBodies {
    const CORE_SIZE: usize = offset_of!(Self, owners);
}

impl HitpairBodies {
    /// # Safety
    /// `bodies` must be null or readable, and its columns must hold `count` values for all of `'a`.
    #[inline(always)]
    pub(super) unsafe fn decode<'a>(bodies: *const Self, name: &str) -> Result<Bodies<'a>> {
        // SAFETY: by the caller's promise.
        unsafe {
            let raw = read_required(bodies, name)?;
            let count = raw.count as usize;
            Ok(Bodies {
                count,
                positions: raw.positions.decode(count, Field(name, "positions"))?,
                radii: raw.radii.decode(count, Field(name, "radii"))?,
                layers: raw.layers.decode(count, Field(name, "layers"))?,
                masks: raw.masks.decode(count, Field(name, "masks"))?,
                flags: raw.flags.decode(count, Field(name, "flags"))?,
                shapes: raw.shapes.decode(count, Field(name, "shapes"))?,
                half_extents: raw.half_extents.decode(count, Field(name, "half_extents"))?.map(Column::as_extents),
                rotations: raw.rotations.decode(count, Field(name, "rotations"))?,
                owners: raw.owners.decode(count, Field(name, "owners"))?,
                user_data: raw.user_data.decode(count, Field(name, "user_data"))?,
                geometries: raw.geometries.decode(count, Field(name, "geometries"))?,
                scales: raw.scales.decode(count, Field(name, "scales"))?.map(Column::as_scales),
            })
        }
    }
}

/// Settings that an object keeps for life. NULL in place of the struct gives the defaults.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairOptions {
    pub struct_size: u32,
    /// HITPAIR_OPTION_ flags.
    pub flags: u32,
    /// Threads that share a large input, the caller's included. 0: one per core, up to eight. Results do not depend on
    /// it.
    pub threads: u32,
    /// The most pairs that one search may find before it fails. 0: 2^24.
    pub max_pairs: u32,
}

// SAFETY: it holds only `u32`s.
unsafe impl Versioned for HitpairOptions {
    const CORE_SIZE: usize = 16;
}

impl HitpairOptions {
    /// # Safety
    /// `options` must be null or readable.
    pub(super) unsafe fn decode(options: *const Self) -> Result<Options> {
        // SAFETY: by the caller's promise.
        let Self { flags, threads, max_pairs, .. } = unsafe { read_optional(options, "options") }?.unwrap_or_default();
        check_flags("options.flags", flags, HITPAIR_OPTION_SORTED | HITPAIR_OPTION_OWNER_EVENTS)?;
        Ok(Options::default()
            .sorted(flags & HITPAIR_OPTION_SORTED != 0)
            .owner_events(flags & HITPAIR_OPTION_OWNER_EVENTS != 0)
            .threads(threads)
            .max_pairs(max_pairs))
    }
}

/// How two bodies a and b meet.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairContact {
    /// A point in both bodies or, if they are apart, halfway between their closest points.
    pub point: [f32; 3],
    /// The unit direction from a towards b.
    pub normal: [f32; 3],
    /// The shortest move of b along the normal that leaves them just touching. It is negative if they are apart.
    /// If either is invalid, or both are meshes, it is -FLT_MAX, and the point and the normal are zero.
    pub depth: f32,
}

impl From<Contact> for HitpairContact {
    fn from(Contact { point, normal, depth }: Contact) -> Self {
        Self { point, normal, depth }
    }
}

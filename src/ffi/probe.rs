//! Probes.

use std::mem::offset_of;

use super::{
    HitpairColumn, HitpairStatus,
    arguments::{Out, Versioned, check_flags, read_optional, write_versioned},
    handles::{Kind, Table},
    status::Failure,
    terrain::TERRAINS,
    world::WORLDS,
};
use crate::{
    base::{Result, error::invalid},
    open_world::probe::{Probe, ProbeCast, ProbeHit, ProbeOptions, ProbeScene, ProbeTier, Verdict},
};

static PROBES: Table<Probe> = Table::new(Kind::Probe);

/// Probe flag: run the near tier in every update, without the other two. It gives the same verdicts with more casts.
pub const HITPAIR_PROBE_ALWAYS_NEAR: u32 = 1;

/// Tier: five casts that cover more than the body.
pub const HITPAIR_TIER_FAR: u32 = 0;
/// Tier: spheres of about the body's size.
pub const HITPAIR_TIER_MIDDLE: u32 = 1;
/// Tier: follows the ground closely, and measures what is in the way.
pub const HITPAIR_TIER_NEAR: u32 = 2;

/// Verdict: the body can follow the ground for the near range, or to a drop, without touching anything.
pub const HITPAIR_VERDICT_CLEAR: u32 = 0;
/// Verdict: the ledge is within the step height, and there is room to stand over it.
pub const HITPAIR_VERDICT_STEP: u32 = 1;
/// Verdict: the obstacle is within the vault height and depth, with room to crouch over it and a place to stand beyond.
pub const HITPAIR_VERDICT_VAULT: u32 = 2;
/// Verdict: the ledge is within the climb height, with room to crouch over it and a place to stand on the top.
pub const HITPAIR_VERDICT_CLIMB: u32 = 3;
/// Verdict: something is in the way, and none of the others applies.
pub const HITPAIR_VERDICT_BLOCKED: u32 = 4;

/// Settings of a probe. NULL in place of the struct gives the defaults, which suit a person in metres.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairProbeOptions {
    pub struct_size: u32,
    /// HITPAIR_PROBE_ flags.
    pub flags: u32,
    /// The radius of the character's capsule. 0: 0.3.
    pub radius: f32,
    /// The height of that capsule, caps included. 0: 1.8.
    pub height: f32,
    /// The headroom that the character needs to vault or to get over a ledge. 0: 0.9.
    pub crouch_height: f32,
    /// Anything lower than this counts as ground. 0: 0.1.
    pub min_height: f32,
    /// The highest step. 0: 0.35.
    pub step_height: f32,
    /// The highest vault. 0: 1.2.
    pub vault_height: f32,
    /// The highest climb. 0: 2.4.
    pub climb_height: f32,
    /// The deepest obstacle that can be vaulted. 0: 0.8.
    pub vault_depth: f32,
    /// How far below the obstacle's foot a vault may land. 0: 1.5.
    pub max_drop: f32,
    /// The steepest walkable ground, in degrees, from 5 to 70. 0: 45.
    pub max_slope: f32,
    /// How far the character may be from touching an obstacle for it to be measured. 0: 1.5.
    pub near_range: f32,
    /// How far the middle tier looks. 0: 3.
    pub middle_range: f32,
    /// How far the far tier looks. 0: 6.
    pub far_range: f32,
}

// SAFETY: it holds only four-byte numbers.
unsafe impl Versioned for HitpairProbeOptions {
    const CORE_SIZE: usize = offset_of!(Self, far_range) + size_of::<f32>();
}

/// A ray or a sphere cast that a probe wants made. It must pass over the character's own colliders.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairProbeCast {
    pub origin: [f32; 3],
    /// 0 for a ray.
    pub radius: f32,
    /// A unit vector.
    pub direction: [f32; 3],
    pub max_distance: f32,
    /// The HITPAIR_TIER_ that wants it.
    pub tier: u32,
    /// 1: it passes over whatever it starts in, as all rays do. 0: that is a hit at distance 0. It is the same for all
    /// casts of a round.
    pub skip_inside: u32,
}

/// The first thing that a cast touched.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairProbeHit {
    /// 0 for a miss, whose other fields are ignored.
    pub found: u32,
    /// How far the cast went. At 0, the point and the normal are ignored.
    pub distance: f32,
    /// Where they touch.
    pub point: [f32; 3],
    /// The surface's unit normal. For a sphere it points from there to the centre.
    pub normal: [f32; 3],
}

/// What a probe found. Without an obstacle, its points are the feet and its sizes are 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairTraversal {
    /// Set this before asking.
    pub struct_size: u32,
    /// The first HITPAIR_VERDICT_ that applies.
    pub verdict: u32,
    /// The closest HITPAIR_TIER_ that woke.
    pub tier: u32,
    /// The number of casts that it took.
    pub casts: u32,
    /// How far ahead the far or the middle tier saw something that is not ground, or infinity. It is early notice, and
    /// may be of something that the body would pass.
    pub warning: f32,
    /// How far the character can go, on the level, before it touches the obstacle, or infinity.
    pub distance: f32,
    /// A level unit vector out of the obstacle. All else is measured against it, whatever the angle of approach.
    pub wall_normal: [f32; 3],
    /// The near edge of the top. If there is none within reach, it is where the body touches.
    pub ledge: [f32; 3],
    /// From the ground at the obstacle's foot to the ledge, or to the highest point of a vault. Infinity if there is no
    /// ledge within reach.
    pub height: f32,
    /// From the ledge to the far side, or to what stands on the top. It stops at the vault depth or the character's
    /// width, whichever is more, and is 0 if the ledge is out of reach.
    pub depth: f32,
    /// Where the feet end up. If the way is blocked, it is where they are.
    pub landing: [f32; 3],
    /// The least free height on the way over, up to the character's own.
    pub headroom: f32,
}

// SAFETY: it holds only four-byte numbers.
unsafe impl Versioned for HitpairTraversal {
    const CORE_SIZE: usize = offset_of!(Self, headroom) + size_of::<f32>();
}

const _: () = {
    assert!(size_of::<HitpairProbeCast>() == size_of::<ProbeCast>());
    assert!(offset_of!(HitpairProbeCast, tier) == offset_of!(ProbeCast, tier));
    assert!(size_of::<HitpairProbeHit>() == size_of::<ProbeHit>());
    assert!(offset_of!(HitpairProbeHit, normal) == offset_of!(ProbeHit, normal));
    assert!(HITPAIR_TIER_MIDDLE == ProbeTier::MIDDLE.0 && HITPAIR_TIER_NEAR == ProbeTier::NEAR.0);
    assert!(HITPAIR_VERDICT_STEP == Verdict::STEP.0 && HITPAIR_VERDICT_VAULT == Verdict::VAULT.0);
    assert!(HITPAIR_VERDICT_CLIMB == Verdict::CLIMB.0 && HITPAIR_VERDICT_BLOCKED == Verdict::BLOCKED.0);
};

/// Makes a probe, which tells a character whether to step, vault or climb.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_create(options: *const HitpairProbeOptions, probe: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe {
        PROBES.create(probe, || {
            let raw = read_optional(options, "options")?.unwrap_or_default();
            check_flags("options.flags", raw.flags, HITPAIR_PROBE_ALWAYS_NEAR)?;
            Probe::new(ProbeOptions {
                radius: raw.radius,
                height: raw.height,
                crouch_height: raw.crouch_height,
                min_height: raw.min_height,
                step_height: raw.step_height,
                vault_height: raw.vault_height,
                climb_height: raw.climb_height,
                vault_depth: raw.vault_depth,
                max_drop: raw.max_drop,
                max_slope: raw.max_slope,
                near_range: raw.near_range,
                middle_range: raw.middle_range,
                far_range: raw.far_range,
                always_near: raw.flags == HITPAIR_PROBE_ALWAYS_NEAR,
            })
        })
    }
}

/// Starts an update, in place of any that is under way. feet is the x, y, z of the lowest point of the character's
/// capsule. direction is an x, y, z of any length, whose y is ignored.
///
/// Then answer the probe's casts until there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_begin(probe: u64, feet: *const f32, direction: *const f32) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    PROBES.write(probe, |probe| unsafe { probe.begin(vector(feet, "feet")?, vector(direction, "direction")?) })
}

/// # Safety
/// `data` must be null, or point to three floats.
unsafe fn vector(data: *const f32, name: &str) -> Result<[f32; 3]> {
    // SAFETY: by the caller's promise.
    Ok(unsafe { HitpairColumn::array(data.cast(), 1, name) }.map_err(|_| invalid!("{name} is null"))?.get(0))
}

/// Copies out the casts of the round that is waiting. There are none once the update is done. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_casts(
    probe: u64,
    casts: *mut HitpairProbeCast,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    PROBES.read(probe, |probe| unsafe {
        Out::results(casts.cast(), capacity, total, probe.casts().len(), "casts")?.copy(0, probe.casts());
        Ok(())
    })
}

/// Takes a hit or a miss for each of the casts that are waiting, and goes on to the next round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_answer(probe: u64, hits: *const HitpairProbeHit, count: u32) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers. Any bytes are a valid `ProbeHit`.
    PROBES
        .write(probe, |probe| probe.answer_column(unsafe { HitpairColumn::array(hits.cast(), count, "hits") }?, count))
}

/// Does a whole update against a world and a terrain, either of which may be 0. Both are only read. feet and direction
/// are as for hitpair_probe_begin.
///
/// The terrain is solid, and so are the bodies that are on a layer in mask and do not have this owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_run(
    probe: u64,
    feet: *const f32,
    direction: *const f32,
    world: u64,
    terrain: u64,
    mask: u32,
    owner: u64,
) -> HitpairStatus {
    PROBES.write_with(probe, |probe| {
        // SAFETY: by the header's rules for pointers.
        let (feet, direction) = unsafe { (vector(feet, "feet")?, vector(direction, "direction")?) };
        borrow_optional(&WORLDS, world, |world| {
            borrow_optional(&TERRAINS, terrain, |terrain| {
                Ok(probe.run(feet, direction, &ProbeScene { world, terrain, mask: Some(mask), owner }).map(drop)?)
            })
        })
    })
}

fn borrow_optional<T>(
    table: &Table<T>,
    handle: u64,
    call: impl FnOnce(Option<&T>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if handle == 0 { call(None) } else { table.borrow(handle, |object| call(Some(object))) }
}

/// Gives the result of the last update. It is an error if that is not done. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_result(probe: u64, result: *mut HitpairTraversal) -> HitpairStatus {
    PROBES.read(probe, |probe| {
        let found =
            probe.result().ok_or_else(|| invalid!("probe has no result; begin an update and answer its casts"))?;
        let raw = HitpairTraversal {
            struct_size: 0,
            verdict: found.verdict.0,
            tier: found.tier.0,
            casts: found.casts,
            warning: found.warning,
            distance: found.distance,
            wall_normal: found.wall_normal,
            ledge: found.ledge,
            height: found.height,
            depth: found.depth,
            landing: found.landing,
            headroom: found.headroom,
        };
        // SAFETY: by the header's rules for pointers.
        unsafe { write_versioned(result, "result", &raw) }
    })
}

/// Copies out every cast of this update that has been answered, and its hit, for drawing. hits may be NULL. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_probe_trace(
    probe: u64,
    casts: *mut HitpairProbeCast,
    hits: *mut HitpairProbeHit,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    PROBES.read(probe, |probe| unsafe {
        let trace = probe.trace();
        Out::results(casts.cast(), capacity, total, trace.0.len(), "casts")?.copy(0, trace.0);
        Out::optional(hits.cast(), capacity as usize).copy(0, trace.1);
        Ok(())
    })
}

/// Subtracts (x, y, z) from the result, the trace and the casts that are waiting.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_probe_shift_origin(probe: u64, x: f32, y: f32, z: f32) -> HitpairStatus {
    PROBES.write(probe, |probe| probe.shift_origin([x, y, z]))
}

/// Frees a probe.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_probe_destroy(probe: u64) -> HitpairStatus {
    PROBES.destroy(probe)
}

//! Bodies with lasting ids, and their events.

use bytemuck::{Pod, Zeroable};

use super::{
    HitpairBodies, HitpairColumn, HitpairContact, HitpairOptions, HitpairStatus,
    arguments::Out,
    handles::{Kind, Table},
};
use crate::{
    base::{
        BodyId, Result,
        error::{invalid, require},
    },
    shape::{Contact, Plane},
    world::{Event, EventDetail, EventKind, Events, ExitReason, World},
};

pub(super) static WORLDS: Table<World> = Table::new(Kind::World);

/// Event kind: overlaps in this step, and did not in the last. Unless sorted, those with a swept body come first, in
/// the order of impact. All other events come by a and then by b.
pub const HITPAIR_EVENT_ENTER: u32 = 0;
/// Event kind: overlaps in both. The current overlaps are those that entered and those that stayed.
pub const HITPAIR_EVENT_STAY: u32 = 1;
/// Event kind: overlapped in the last step, and does not now. Every enter gets exactly one exit.
pub const HITPAIR_EVENT_EXIT: u32 = 2;
/// Add this to a kind for one event per pair of owners, in a world with HITPAIR_OPTION_OWNER_EVENTS. A body without an
/// owner is its own. Each event names one pair of bodies that stands for it, and its detail names the owners.
pub const HITPAIR_EVENT_BY_OWNER: u32 = 16;

/// Exit reason: the bodies no longer touch.
pub const HITPAIR_REASON_SEPARATED: u32 = 1;
/// Exit reason: one of them was removed.
pub const HITPAIR_REASON_REMOVED: u32 = 2;
/// Exit reason: their layers, flags or owners changed, or the pair is now ignored.
pub const HITPAIR_REASON_FILTERED: u32 = 3;
/// Exit reason: one of them became invalid.
pub const HITPAIR_REASON_INVALID: u32 = 4;

/// Plane: none, so all three axes.
pub const HITPAIR_PLANE_NONE: u32 = 0;
/// Plane: that of a 2D game.
pub const HITPAIR_PLANE_XY: u32 = 1;
/// Plane: the ground of a 3D game.
pub const HITPAIR_PLANE_XZ: u32 = 2;

pub(super) fn decode_plane(name: &str, plane: u32) -> Result<Option<Plane>> {
    match plane {
        HITPAIR_PLANE_NONE => Ok(None),
        HITPAIR_PLANE_XY => Ok(Some(Plane::Xy)),
        HITPAIR_PLANE_XZ => Ok(Some(Plane::Xz)),
        _ => Err(invalid!("{name} is {plane}, which is not NONE (0), XY (1) or XZ (2)")),
    }
}

const _: () = {
    assert!(
        HITPAIR_REASON_SEPARATED == ExitReason::Separated as u32
            && HITPAIR_REASON_REMOVED == ExitReason::Removed as u32
    );
    assert!(
        HITPAIR_REASON_FILTERED == ExitReason::Filtered as u32 && HITPAIR_REASON_INVALID == ExitReason::Invalid as u32
    );
};

/// Two bodies of a world, by id. In an event, a < b.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct HitpairEvent {
    pub a: u64,
    pub b: u64,
}

/// The rest of what is known of an event. An exit carries all of it also for a body that was removed.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct HitpairEventDetail {
    pub user_data_a: u64,
    pub user_data_b: u64,
    pub owner_a: u64,
    pub owner_b: u64,
    /// For an enter with a swept body, the share of the step after which they first touched. Otherwise 1.
    pub time: f32,
    /// For an exit, a HITPAIR_REASON_ value. Otherwise 0.
    pub reason: u32,
}

impl From<EventDetail> for HitpairEventDetail {
    #[inline(always)]
    fn from(
        EventDetail { user_data: [user_data_a, user_data_b], owners: [owner_a, owner_b], time, reason }: EventDetail,
    ) -> Self {
        Self { user_data_a, user_data_b, owner_a, owner_b, time, reason: reason.map_or(0, |reason| reason as u32) }
    }
}

/// Makes an empty world. Any number can coexist, and ids mean nothing outside their own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_create(options: *const HitpairOptions, world: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { WORLDS.create(world, || HitpairOptions::decode(options).map(World::new)) }
}

/// Adds whole bodies, and writes an id for each. No id is used twice, except across a restore.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_add(world: u64, bodies: *const HitpairBodies, ids: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    WORLDS.write(world, |world| unsafe {
        let bodies = HitpairBodies::decode(bodies, "bodies")?;
        Out::required(ids.cast::<BodyId>(), bodies.count, "ids")?.copy(0, world.add(&bodies)?);
        Ok(())
    })
}

/// # Safety
/// By the header's rules for pointers.
unsafe fn change(world: u64, ids: *const u64, changes: *const HitpairBodies, teleport: bool) -> HitpairStatus {
    // SAFETY: by the caller's promise.
    WORLDS.write(world, |world| unsafe {
        let changes = HitpairBodies::decode(changes, "changes")?;
        world.change(HitpairColumn::array(ids.cast(), changes.count, "ids")?, &changes, teleport)
    })
}

/// Sets the columns that changes has, for changes->count bodies. An absent column stays as it was.
///
/// A swept body's path runs straight from where it was last stepped, added or teleported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_update(
    world: u64,
    ids: *const u64,
    changes: *const HitpairBodies,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { change(world, ids, changes, false) }
}

/// As hitpair_world_update, but the bodies' paths start anew, so that nothing is swept on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_teleport(
    world: u64,
    ids: *const u64,
    changes: *const HitpairBodies,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { change(world, ids, changes, true) }
}

/// Removes bodies. Their overlaps exit in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_remove(world: u64, ids: *const u64, count: u32) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.write(world, |world| world.remove_column(unsafe { HitpairColumn::array(ids.cast(), count, "ids") }?, count))
}

/// With ignore 1, keeps each pair, in either order, from overlapping until one of them is removed. With 0, lets it
/// again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_ignore(
    world: u64,
    pairs: *const HitpairEvent,
    count: u32,
    ignore: u32,
) -> HitpairStatus {
    WORLDS.write(world, |world| {
        require!(ignore <= 1, "ignore is {ignore}, but must be 0 or 1");
        // SAFETY: by the header's rules for pointers.
        let pairs = unsafe { HitpairColumn::array(pairs.cast::<Event>(), count as usize, "pairs") }?;
        world.ignore_each(pairs.values(0..count as usize), ignore == 1)
    })
}

/// Makes (x, y, z) the origin, by subtracting it from every position. Nothing is swept, and only pairs within rounding
/// of touching can change.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_world_shift_origin(world: u64, x: f32, y: f32, z: f32) -> HitpairStatus {
    WORLDS.write(world, |world| world.shift_origin([x, y, z]))
}

/// Finds the overlaps, and compares them with those of the last step that succeeded.
///
/// The events stay until the next step. If this call fails there are none, and the overlaps stay as they were.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_world_step(world: u64) -> HitpairStatus {
    WORLDS.write(world, World::step)
}

/// Does now what steps would spread out or put off, as suits a loading screen: it builds the best tree of the static
/// bodies, and gives back the memory that the present bodies and events do not need. No event changes.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_world_compact(world: u64) -> HitpairStatus {
    WORLDS.write(world, World::compact)
}

fn decode_kind(code: u32) -> Option<EventKind> {
    match code {
        HITPAIR_EVENT_ENTER => Some(EventKind::Enter),
        HITPAIR_EVENT_STAY => Some(EventKind::Stay),
        HITPAIR_EVENT_EXIT => Some(EventKind::Exit),
        _ => None,
    }
}

fn events_of(world: &World, code: u32) -> Result<Events<'_>> {
    let kind = decode_kind(code & !HITPAIR_EVENT_BY_OWNER).ok_or_else(|| {
        invalid!("kind is {code}, which is not ENTER (0), STAY (1) or EXIT (2), with or without BY_OWNER")
    })?;
    if code & HITPAIR_EVENT_BY_OWNER == 0 { Ok(world.events(kind)) } else { world.owner_events(kind) }
}

/// Copies out the last step's events of one HITPAIR_EVENT_ kind. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_events(
    world: u64,
    kind: u32,
    events: *mut HitpairEvent,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    WORLDS.read(world, |world| {
        let found = events_of(world, kind)?;
        // SAFETY: by the header's rules for pointers.
        found.copy_to(unsafe { Out::results(events.cast(), capacity, total, found.len(), "events")?.into_slice() });
        Ok(())
    })
}

/// Copies out the details of the same events, in the same order. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_event_details(
    world: u64,
    kind: u32,
    details: *mut HitpairEventDetail,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    WORLDS.read(world, |world| {
        let found = events_of(world, kind)?;
        // SAFETY: by the header's rules for pointers.
        let mut out = unsafe { Out::results(details, capacity, total, found.len(), "details") }?;
        out.fill(found.details().map(HitpairEventDetail::from));
        Ok(())
    })
}

/// Copies out the last step's events of one kind that one body has, and their details. That body is a in each,
/// whichever id is lower. It may have been removed, as long as it has such an event. Either array may be NULL.
/// Read-only.
///
/// The first call for a kind after a step indexes its events. Each call then costs only the length of its answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_events_of(
    world: u64,
    id: u64,
    kind: u32,
    events: *mut HitpairEvent,
    details: *mut HitpairEventDetail,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let kind = decode_kind(kind).ok_or_else(|| invalid!("kind is {kind}, not ENTER (0), STAY (1) or EXIT (2)"))?;
        let mut events = Out::optional(events.cast(), capacity as usize);
        let mut details = Out::optional(details, capacity as usize);
        let (mut total, mut count) = (Out::required(total, 1, "total")?, 0);
        world.events_of(BodyId(id), kind, |event, detail| {
            events.set(count, event);
            details.set(count, detail.into());
            count += 1;
        })?;
        total.set(0, count as u32);
        Ok(())
    })
}

/// Copies out the bodies that id overlapped in the last step that succeeded, and their user data. Either array may be
/// NULL. Read-only.
///
/// The first call after a step indexes the pairs by body. Each call then costs only the length of its answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_overlaps_of(
    world: u64,
    id: u64,
    ids: *mut u64,
    user_data: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let [mut ids, mut user_data] = [ids, user_data].map(|array| Out::optional(array, capacity as usize));
        let (mut total, mut count) = (Out::required(total, 1, "total")?, 0);
        world.overlaps_of(BodyId(id), |other, data| {
            ids.set(count, other.0);
            user_data.set(count, data);
            count += 1;
        })?;
        total.set(0, count as u32);
        Ok(())
    })
}

/// As hitpair_world_overlaps_of for each of count ids, in one call. It writes how many bodies each overlapped to
/// counts, and copies out the user data of all those, id by id. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_overlaps_of_each(
    world: u64,
    ids: *const u64,
    count: u32,
    counts: *mut u32,
    user_data: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let ids = HitpairColumn::array(ids.cast::<BodyId>(), count, "ids")?.values(0..count);
        let mut counts = Out::required(counts, count, "counts")?;
        let out = Out::results(user_data, capacity, total, 0, "user_data")?;
        let (all, mut index, mut written) = (world.user_data(), 0, 0);
        world.partners_of_each(ids, |slots| {
            counts.set(index, slots.len() as u32);
            out.tail(written).fill(slots.iter().map(|&slot| all[slot as usize]));
            (index, written) = (index + 1, written + slots.len());
        })?;
        Out::results(user_data, capacity, total, written, "user_data").map(drop)
    })
}

/// Copies out the user data of each static body on one of these layers whose bounding box is touched by that of a body
/// that is not static. A swept body counts with its path, and a static one that is swept is always listed. Masks,
/// owners and ignored pairs play no part.
///
/// No other static body can have an overlap after the next step. So a host that is not told of changes to its static
/// objects need only read these before it steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_near_statics(
    world: u64,
    layers: u32,
    user_data: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    WORLDS.write(world, |world| {
        let found = world.near_statics(layers)?;
        // SAFETY: by the header's rules for pointers.
        unsafe { Out::results(user_data, capacity, total, found.len(), "user_data") }?.fill(found);
        Ok(())
    })
}

/// Copies out, in order, the ids of the bodies that were invalid in the last step. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_invalid(
    world: u64,
    ids: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    WORLDS.read(world, |world| {
        // SAFETY: by the header's rules for pointers.
        unsafe { Out::results(ids.cast(), capacity, total, world.invalid().len(), "ids") }?.copy(0, world.invalid());
        Ok(())
    })
}

/// Writes the number of bodies. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_count(world: u64, count: *mut u32) -> HitpairStatus {
    WORLDS.read(world, |world| {
        // SAFETY: by the header's rules for pointers.
        unsafe { Out::required(count, 1, "count") }?.set(0, world.len() as u32);
        Ok(())
    })
}

/// Writes, for each of count ids, 1 if that body was added and not removed, else 0. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_contains(
    world: u64,
    ids: *const u64,
    count: u32,
    found: *mut u8,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let ids = HitpairColumn::array(ids.cast(), count, "ids")?.values(0..count);
        Out::required(found, count, "found")?.fill(ids.map(|id| world.contains(id).into()));
        Ok(())
    })
}

/// Writes a contact for each of count pairs of any two bodies, in either order, where they are now. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_contacts(
    world: u64,
    pairs: *const HitpairEvent,
    count: u32,
    contacts: *mut HitpairContact,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { hitpair_world_contacts_in_plane(world, pairs, count, HITPAIR_PLANE_NONE, contacts) }
}

/// As hitpair_world_contacts, in 2D: the bodies are taken with their centres on a HITPAIR_PLANE_, and the points and
/// the normals lie in it. It is exact for bodies that lie in the plane or stand upright on it. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_contacts_in_plane(
    world: u64,
    pairs: *const HitpairEvent,
    count: u32,
    plane: u32,
    contacts: *mut HitpairContact,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let plane = decode_plane("plane", plane)?;
        let pairs = HitpairColumn::array(pairs.cast::<Event>(), count, "pairs")?.values(0..count);
        let mut out = Out::required(contacts, count, "contacts")?;
        world.check_pairs(pairs.clone())?;
        for (index, Event { a, b }) in pairs.enumerate() {
            let found = plane.map_or_else(|| world.contact(a, b), |plane| world.contact_in_plane(a, b, plane))?;
            out.set(index, found.into());
        }
        Ok(())
    })
}

/// Writes where each of count pairs, in either order, first touched, if it entered in the last step by way of a sweep.
/// Its depth is then 0. Any other pair gets a depth of -FLT_MAX. The bodies may have been removed since. Read-only.
///
/// If they touched from the start of the step, the normal is the direction in which a moved relative to b.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_world_impacts(
    world: u64,
    pairs: *const HitpairEvent,
    count: u32,
    impacts: *mut HitpairContact,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    WORLDS.read(world, |world| unsafe {
        let pairs = HitpairColumn::array(pairs.cast::<Event>(), count, "pairs")?.values(0..count);
        let found = pairs.map(|pair| world.impact(pair.a, pair.b).unwrap_or(Contact::NONE).into());
        Out::required(impacts, count, "impacts")?.fill(found);
        Ok(())
    })
}

/// Frees a world, and joins its threads unless another object shares them.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_world_destroy(world: u64) -> HitpairStatus {
    WORLDS.destroy(world)
}

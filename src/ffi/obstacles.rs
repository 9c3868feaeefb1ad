//! The obstacles of a field.

use super::{HitpairBodies, HitpairColumn, HitpairStatus, arguments::Out, field::SDFS};
use crate::base::BodyId;

/// Adds bodies that count as land from the next sample on, and writes their ids. An invalid body is an error.
///
/// They are seen from above: a sphere is a circle, and a capsule or a box is its outline. A tilted box is the rectangle
/// around that. Their filters, flags and owners play no part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_add_obstacles(
    sdf: u64,
    bodies: *const HitpairBodies,
    ids: *mut u64,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    SDFS.write(sdf, |field| unsafe {
        let bodies = HitpairBodies::decode(bodies, "bodies")?;
        Out::required(ids.cast::<BodyId>(), bodies.count, "ids")?.copy(0, &field.sdf_mut().add_obstacles(&bodies)?);
        Ok(())
    })
}

/// Sets the columns that changes has, for changes->count obstacles. An absent column stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_update_obstacles(
    sdf: u64,
    ids: *const u64,
    changes: *const HitpairBodies,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    SDFS.write(sdf, |field| unsafe {
        let changes = HitpairBodies::decode(changes, "changes")?;
        field.sdf_mut().update_obstacle_column(HitpairColumn::array(ids.cast(), changes.count, "ids")?, &changes)
    })
}

/// Removes obstacles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_sdf_remove_obstacles(sdf: u64, ids: *const u64, count: u32) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    SDFS.write(sdf, |field| unsafe {
        field.sdf_mut().remove_obstacle_column(HitpairColumn::array(ids.cast(), count, "ids")?, count)
    })
}

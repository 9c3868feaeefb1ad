//! Arrays in, index pairs out.

use bytemuck::{Pod, Zeroable};

use super::{
    HitpairBodies, HitpairColumn, HitpairContact, HitpairOptions, HitpairStatus,
    arguments::Out,
    handles::{Kind, Table},
};
use crate::{
    base::{
        Pair,
        error::{invalid, require},
    },
    finder::Finder,
};

static FINDERS: Table<Finder> = Table::new(Kind::Finder);

/// Two overlapping bodies, by index. Within one set a < b. Between two, a is from bodies and b from others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct HitpairPair {
    pub a: u32,
    pub b: u32,
}

/// Makes a finder. Give each array a finder of its own, and reuse it across frames: while bodies keep their indices and
/// move slowly, most frames only test again the pairs that were close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_finder_create(options: *const HitpairOptions, finder: *mut u64) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    unsafe { FINDERS.create(finder, || HitpairOptions::decode(options).map(Finder::new)) }
}

/// Finds the overlapping pairs within bodies or, if others is not NULL, between the two.
///
/// The results stay until the next find. If this call fails they are empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_finder_find(
    finder: u64,
    bodies: *const HitpairBodies,
    others: *const HitpairBodies,
) -> HitpairStatus {
    // SAFETY: by the header's rules for pointers.
    FINDERS.write(finder, |finder| unsafe {
        let others = (!others.is_null()).then(|| HitpairBodies::decode(others, "others")).transpose();
        match HitpairBodies::decode(bodies, "bodies").and_then(|bodies| Ok((bodies, others?))) {
            Ok((bodies, None)) => finder.find(&bodies).map(drop),
            Ok((bodies, Some(others))) => finder.find_between(&bodies, &others).map(drop),
            Err(error) => {
                finder.clear();
                Err(error)
            }
        }
    })
}

/// Copies out the pairs of the last find. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_finder_pairs(
    finder: u64,
    pairs: *mut HitpairPair,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    FINDERS.read(finder, |finder| {
        let found = bytemuck::cast_slice(finder.pairs());
        // SAFETY: by the header's rules for pointers.
        unsafe { Out::results(pairs, capacity, total, found.len(), "pairs") }?.copy_with(finder.copiers(), found);
        Ok(())
    })
}

/// Copies out, in order, the indices of the last find's invalid bodies. set is 0 for bodies, or 1 for others.
/// Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_finder_invalid(
    finder: u64,
    set: u32,
    indices: *mut u32,
    capacity: u32,
    total: *mut u32,
) -> HitpairStatus {
    FINDERS.read(finder, |finder| {
        require!(set <= 1, "set is {set}, but must be 0 for bodies or 1 for others");
        let invalid = if set == 0 { finder.invalid() } else { finder.invalid_others() };
        // SAFETY: by the header's rules for pointers.
        unsafe { Out::results(indices, capacity, total, invalid.len(), "indices") }?.copy(0, invalid);
        Ok(())
    })
}

/// Writes a contact for each of count pairs of any two bodies of the last find. Read-only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitpair_finder_contacts(
    finder: u64,
    pairs: *const HitpairPair,
    count: u32,
    contacts: *mut HitpairContact,
) -> HitpairStatus {
    let count = count as usize;
    // SAFETY: by the header's rules for pointers.
    FINDERS.read(finder, |finder| unsafe {
        let pairs = HitpairColumn::array(pairs.cast::<Pair>(), count, "pairs")?.values(0..count);
        let mut out = Out::required(contacts, count, "contacts")?;
        for (index, pair) in pairs.enumerate() {
            out.set(index, finder.contact(pair).map_err(|error| invalid!("pairs[{index}]: {error}"))?.into());
        }
        Ok(())
    })
}

/// Gives back the memory that the last find's results do not need.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_finder_compact(finder: u64) -> HitpairStatus {
    FINDERS.write(finder, |finder| {
        finder.compact();
        Ok(())
    })
}

/// Frees a finder, and joins its threads unless another object shares them.
#[unsafe(no_mangle)]
pub extern "C" fn hitpair_finder_destroy(finder: u64) -> HitpairStatus {
    FINDERS.destroy(finder)
}

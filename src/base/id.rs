//! Ids that are never used again.

use bytemuck::{Pod, Zeroable};

/// A body of one world, an obstacle of one field or a prop of one budget. It is never 0, and never used again,
/// except across a world's restore.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BodyId(pub u64);

/// The high half is the slot plus 1, so that ids are ordered as their slots are. The low half counts the slot's uses.
impl BodyId {
    pub(crate) fn first_of(slot: u32) -> Self {
        Self::of(slot, 1)
    }

    pub(crate) fn of(slot: u32, generation: u32) -> Self {
        Self(u64::from(slot + 1) << 32 | u64::from(generation))
    }

    /// How many ids its slot has had, this one included.
    pub(crate) fn generation(self) -> u32 {
        self.0 as u32
    }

    /// The slot's next id, unless it has used them all.
    pub(crate) fn successor(self) -> Option<Self> {
        (self.0 as u32 != u32::MAX).then(|| Self(self.0 + 1))
    }

    #[inline(always)]
    pub(crate) fn slot(self) -> usize {
        ((self.0 >> 32) as u32).wrapping_sub(1) as usize
    }
}

/// What a batch of bodies names a [`Geometry`](crate::Geometry) by. It is never 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct GeometryId(pub(crate) u64);

impl GeometryId {
    /// The byte that tells it from the C ABI's other handles.
    pub(crate) const KIND: u8 = 0xa8;
}

//! A tighter bound than the AABB for a long, thin body or path that lies at a slant, such as a laser.

use glam::Vec3;

use crate::base::simd::*;

/// An AABB that is swept along a segment. Its centre is that of the body's bounding volume.
#[derive(Clone, Copy, Debug)]
pub struct ThickSegment {
    pub half: Vec3,
    /// The half extents of the AABB.
    pub thickness: Vec3,
}

impl ThickSegment {
    /// For eight AABBs that overlap the body's own, those that may touch the segment. It is the separating-axis test
    /// on the cross products of the segment with the world's axes.
    #[inline(always)]
    pub fn may_touch<S: Simd>(&self, offsets: Vec3x8<S>, half_extents: Vec3x8<S>) -> u8 {
        let simd = offsets.x.token();
        let (half, extents) = (Vec3x8::splat(simd, self.half), half_extents + Vec3x8::splat(simd, self.thickness));
        let reach = extents.largest_cross(half.abs()) * 1.00001 + Vec3x8::splat(simd, [1e-36; 3]);
        bits(offsets.cross(half).abs().is_within(reach))
    }
}

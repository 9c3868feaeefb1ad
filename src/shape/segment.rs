//! A tighter bound than the AABB for a long, thin body or path that lies at a slant, such as a laser.

use glam::{DVec3, Vec3};

use super::PosedShape;
use crate::base::simd::*;

/// An AABB that is swept along a segment. Its centre is that of the body's bounding volume.
#[derive(Clone, Copy, Debug)]
pub struct ThickSegment {
    half: Vec3,
    /// The half extents of the AABB.
    thickness: Vec3,
}

impl ThickSegment {
    /// Covers a shape all along the `displacement` that brought it to where it is, unless its AABB is about as tight.
    pub fn around(posed: &PosedShape, displacement: DVec3) -> Option<Self> {
        let [x, y, z] = [0, 1, 2].map(|axis| posed.axes.col(axis) * posed.half[axis]);
        let arms = [x, y, z, 0.5 * displacement];
        let half = arms.into_iter().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let extents = arms.iter().map(|arm| arm.abs()).sum::<DVec3>() + posed.radius;
        // This covers the test in f32, and the rounding of a path's middle to f32.
        let error = 1e-5 * extents.max_element() + 4e-7 * posed.centre.abs().element_sum() + 1e-18;
        let (size, thickness) = (half.abs(), extents - half.abs() + error);
        let middle_size = size.element_sum() - size.max_element() - size.min_element();
        (middle_size > 2.0 * thickness.max_element())
            .then(|| Self { half: half.as_vec3(), thickness: thickness.as_vec3() })
    }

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

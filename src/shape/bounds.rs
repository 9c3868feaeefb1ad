//! The bounds that trees and grids take of a shape.

use glam::{DVec3, Vec3};

use super::{PosedShape, ShapeKind, Shapes, Volume};
use crate::bvh::{Aabb, ThickSegment};

impl Aabb {
    #[inline(always)]
    pub fn around(posed: &PosedShape) -> Self {
        Self::new(posed.centre.as_vec3(), posed.extents().as_vec3())
    }

    #[inline(always)]
    pub fn of_volume(volume: &Volume) -> Self {
        Self::new(volume.centre.into(), Vec3::from(volume.half) + volume.radius)
    }

    /// That of a body, if it is valid.
    #[inline(always)]
    pub fn of_body(shapes: Shapes, id: u32) -> Option<Self> {
        let bound = shapes.bound(id)?;
        let around_bound = || Self::new(bound.centre.into(), Vec3::splat(bound.radius));
        Some(match shapes.kind(id) {
            ShapeKind::Sphere => around_bound(),
            ShapeKind::Capsule | ShapeKind::Box => Self::around(&shapes.enclosure(id)),
            ShapeKind::Geometry => Self::around(&shapes.enclosure(id)).intersection(around_bound()),
        })
    }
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
}

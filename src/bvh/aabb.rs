//! Axis-aligned bounding boxes.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Default for Aabb {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Aabb {
    /// It overlaps nothing, holds nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// A little wider than asked, so that rounding, here and in a traversal, loses nothing that touches it.
    #[inline(always)]
    pub fn new(centre: Vec3, half_extents: Vec3) -> Self {
        let reach = half_extents + (half_extents.max_element() * 1e-6 + 1e-11) + centre.abs() * (2.0 * f32::EPSILON);
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn including(self, point: Vec3) -> Self {
        self.union(Self { min: point, max: point })
    }

    /// Whether two points are both beyond one of its faces, so that the segment between them misses it.
    #[inline(always)]
    pub fn is_beside(self, a: Vec3, b: Vec3) -> bool {
        ((a.cmplt(self.min) & b.cmplt(self.min)) | (a.cmpgt(self.max) & b.cmpgt(self.max))).any()
    }

    #[inline(always)]
    pub fn centre(self) -> Vec3 {
        0.5 * (self.min + self.max)
    }

    #[inline(always)]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Half the surface area, to which the chance that a query meets it is proportional. A small term for the edges
    /// tells boxes along a line apart. It must not be empty.
    #[inline(always)]
    pub fn area(self) -> f32 {
        Self::area_of(self.size().into())
    }

    /// As [`area`](Self::area), from the lengths of the sides.
    #[inline(always)]
    pub fn area_of([x, y, z]: [f32; 3]) -> f32 {
        let edges = (x + y + z) * 0.03;
        x * y + y * z + z * x + edges * edges
    }
}

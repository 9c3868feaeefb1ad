//! Contacts whose normal must lie in a plane, for 2D games and for crowds that stay on the ground.

use glam::DVec3;

use super::{Contact, PosedShape, Primitive, closest::closest, contact, overlap, to_f32};
use crate::base::to_f64;

/// A plane through the origin, along two of the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plane {
    /// That of a 2D game.
    Xy,
    /// The ground of a 3D game.
    Xz,
}

impl Plane {
    /// The index of the axis that leaves the plane.
    #[inline(always)]
    pub(crate) fn normal_axis(self) -> usize {
        match self {
            Self::Xy => 2,
            Self::Xz => 1,
        }
    }

    pub(crate) fn normal(self) -> DVec3 {
        DVec3::AXES[self.normal_axis()]
    }

    #[inline(always)]
    pub(crate) fn project(self, mut vector: DVec3) -> DVec3 {
        vector[self.normal_axis()] = 0.0;
        vector
    }
}

/// The contact of two shapes whose centres are first moved onto the plane.
pub fn contact_in_plane(a: &PosedShape, b: &PosedShape, plane: Plane) -> Contact {
    let [a, b] = [a, b].map(|posed| posed.at(plane.project(posed.centre)));
    let (normal, depth) = penetration_in_plane(&a, &b, plane);
    let point = plane.project(to_f64(contact(&a, &b).point));
    Contact { point: to_f32(point), normal: to_f32(normal), depth: depth as f32 + 0.0 }
}

/// The direction in the plane from `a` to `b`, and how far `b` must move along it to be just touching.
///
/// It is exact for shapes that lie in the plane or stand upright on it, and of which neither passes over the other.
fn penetration_in_plane(a: &PosedShape, b: &PosedShape, plane: Plane) -> (DVec3, f64) {
    let boxes_overlap = a.kind == Primitive::Box && b.kind == Primitive::Box && overlap(a, b);
    let gap = if boxes_overlap { DVec3::ZERO } else { closest(a, b).gap };
    let (level, height, radii) = (plane.project(gap), gap[plane.normal_axis()], a.radius + b.radius);
    // Round bodies at different heights touch sooner than their radii add up.
    let (reach, length) = ((radii * radii - height * height).max(0.0).sqrt(), level.length());
    if length > 100.0 * a.slack(b) {
        return (level / length, reach - length);
    }
    let (normal, depth) = shallowest_axis(a, b, plane);
    (normal, depth + reach)
}

/// The separating-axis test in 2D, for cores that meet. Its axes are the normals of their edges, seen from above.
fn shallowest_axis(a: &PosedShape, b: &PosedShape, plane: Plane) -> (DVec3, f64) {
    let (up, offset, slack) = (plane.normal(), b.centre - a.centre, a.slack(b));
    let edges = [a, b].into_iter().flat_map(|posed| [0, 1, 2].map(|axis| posed.axes.col(axis)));
    // An edge that is upright but for rounding has no direction from above.
    let axes = edges.map(|edge| edge.cross(up)).filter(|axis| axis.length_squared() > 1e-10).map(DVec3::normalize);
    let mut best = (DVec3::X, f64::INFINITY);
    for axis in std::iter::once(DVec3::X).chain(axes) {
        let along = axis.dot(offset);
        let depth = a.reach(axis) + b.reach(axis) - along.abs();
        if depth < best.1 - slack {
            best = (if along < 0.0 { -axis } else { axis }, depth);
        }
    }
    (best.0, best.1.max(0.0))
}

//! Any two shapes, of which one at least is a geometry: each is convex or a surface.
//!
//! Two surfaces are compared one edge of an outline at a time. Two meshes never touch.

use glam::{DAffine3, DVec3};

use super::{CastPath, Collision, Convex, Plane, Touch, surface::PosedSurface};
use crate::base::CastStart;

#[derive(Clone, Copy)]
pub enum AnyShape<'a> {
    Convex(Convex<'a>),
    Surface(PosedSurface<'a>),
}

impl AnyShape<'_> {
    pub fn moved(&self, by: DVec3) -> Self {
        match self {
            Self::Convex(convex) => Self::Convex(convex.at(convex.centre + by)),
            Self::Surface(surface) => Self::Surface(PosedSurface { position: surface.position + by, ..*surface }),
        }
    }

    /// Turned and moved.
    pub fn transformed(&self, pose: &DAffine3) -> Self {
        match self {
            Self::Convex(convex) => Self::Convex(convex.transformed(pose)),
            Self::Surface(surface) => Self::Surface(PosedSurface {
                position: pose.transform_point3(surface.position),
                axes: pose.matrix3 * surface.axes,
                ..*surface
            }),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Convex(a), Self::Convex(b)) => a.overlaps(b),
            (Self::Convex(convex), Self::Surface(surface)) | (Self::Surface(surface), Self::Convex(convex)) => {
                surface.overlaps(convex)
            }
            (Self::Surface(a), Self::Surface(b)) => sides(a, b).any(|(own, other, _)| {
                let mut found = false;
                own.parts_along(&other.enclosure(), DVec3::ZERO, 0.0, |part| {
                    found = other.overlaps(part);
                    -f64::from(found)
                });
                found
            }),
        }
    }

    /// The normal points from `self` to `other`. With a plane, it lies in that.
    pub fn touch(&self, other: &Self, plane: Option<Plane>) -> Option<Touch> {
        let up = plane.map(Plane::normal);
        let from_surface = |surface: &PosedSurface, convex: &Convex| {
            up.map_or_else(|| surface.touch(convex), |up| surface.touch_across(convex, up))
        };
        match (self, other) {
            (Self::Convex(a), Self::Convex(b)) => Some(up.map_or_else(|| a.touch(b), |up| a.touch_across(b, up))),
            (Self::Surface(surface), Self::Convex(convex)) => Some(from_surface(surface, convex)),
            (Self::Convex(convex), Self::Surface(surface)) => Some(from_surface(surface, convex).reversed()),
            (Self::Surface(a), Self::Surface(b)) => {
                let mut deepest = None::<Touch>;
                for (own, other, is_first) in sides(a, b) {
                    own.parts_by_distance(&other.enclosure(), |part| {
                        let touch = from_surface(other, part);
                        let touch = if is_first { touch.reversed() } else { touch };
                        deepest
                            .insert(deepest.filter(|deepest| deepest.depth >= touch.depth).unwrap_or(touch))
                            .depth
                            .min(0.0)
                            .abs()
                    });
                }
                deepest
            }
        }
    }

    /// Moves `self` along a path, and finds where the target stops it.
    pub fn cast(&self, path: &CastPath, target: &Self) -> Option<Collision> {
        let back = CastPath { direction: -path.direction, ..*path };
        let reversed = |Collision { time, point, normal }| Collision {
            time,
            point: point + path.direction * time,
            normal: -normal,
        };
        match (self, target) {
            (Self::Convex(moving), Self::Convex(target)) => moving.cast(path, target),
            (Self::Convex(moving), Self::Surface(target)) => target.cast(moving, path),
            (Self::Surface(moving), Self::Convex(target)) => moving.cast(target, &back).map(reversed),
            (Self::Surface(a), Self::Surface(b)) => {
                if (a.is_mesh() && b.is_mesh()) || (path.start == CastStart::SkipInside && self.overlaps(target)) {
                    return None;
                }
                let by_edges = first_hit(a, b, path, |part, path| b.cast(part, path));
                let back = CastPath { limit: by_edges.map_or(path.limit, |hit| hit.time), ..back };
                let by_inside = a.sheet().and_then(|_| first_hit(b, a, &back, |part, back| a.cast_at_fill(part, back)));
                by_inside.map(reversed).or(by_edges)
            }
        }
    }

    /// As [`nearest_point`](super::nearest_point), if that is within a distance.
    pub fn nearest_point(&self, point: DVec3, within: f64) -> Option<(f64, DVec3, DVec3)> {
        match self {
            Self::Surface(surface) => surface.nearest_point(point, within),
            Self::Convex(convex) => {
                let Touch { normal, depth, .. } = convex.approach(&Convex::point(point), within)?;
                let is_outside = -depth > convex.slack(&Convex::point(point));
                Some(if is_outside { (-depth, point + normal * depth, normal) } else { (0.0, point, DVec3::ZERO) })
            }
        }
    }
}

/// The ways round in which to test the parts of one surface against the whole of the other, and whether the parts are
/// those of `a`. The parts leave out the inside of a polygon, so that needs the second way.
pub fn sides<'a, 'b>(
    a: &'b PosedSurface<'a>,
    b: &'b PosedSurface<'a>,
) -> impl Iterator<Item = (&'b PosedSurface<'a>, &'b PosedSurface<'a>, bool)> {
    let by_a = !a.is_mesh() || b.surface.is_filled();
    let by_b = a.surface.is_filled() || (!by_a && !b.is_mesh());
    [by_a.then_some((a, b, true)), by_b.then_some((b, a, false))].into_iter().flatten()
}

/// The first of the hits that `cast` finds for the parts of `moving`.
fn first_hit(
    moving: &PosedSurface,
    target: &PosedSurface,
    path: &CastPath,
    cast: impl Fn(&Convex, &CastPath) -> Option<Collision>,
) -> Option<Collision> {
    let (mut first, mut path) = (None, *path);
    moving.parts_along(&target.enclosure(), -path.direction, path.limit, |part| {
        if let Some(hit) = cast(part, &path) {
            (first, path.limit) = (Some(hit), hit.time);
        }
        path.limit
    });
    first
}

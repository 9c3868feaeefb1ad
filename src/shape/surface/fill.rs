//! The inside of polygons, which needs no triangles.
//!
//! A shape that touches no edge meets the polygons' plane either wholly inside them or wholly outside. So the inside is
//! tested as a large rectangle, and a touch of that counts if the outlines enclose its point.

use glam::{DMat3, DVec3};

use super::{PosedSurface, View, inner_edges::Triangles, search::Sweep};
use crate::{
    base::CastStart,
    shape::{CastPath, Collision, Convex, PosedShape, Primitive, Touch, Triangle, convex::SLIDING, geometry::FillRule},
};

impl View<'_> {
    /// Whether the outlines enclose a point, seen along z. It counts their crossings of a line from there along x.
    pub fn fills(&self, point: DVec3) -> bool {
        if !self.surface.is_filled() || self.scale.x * self.scale.y == 0.0 {
            return false;
        }
        let (from, mut winding) = (point.with_z(-self.origin.z), 0);
        let line = Sweep { direction: DVec3::X, limit: f64::INFINITY, ..Sweep::resting(&Convex::point(from)) };
        self.sweep(&line, &mut |&Triangle([a, b, _])| {
            let (a, b) = ((a - from).truncate(), (b - from).truncate());
            if (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(b) > 0.0) == (b.y > 0.0) {
                winding += if b.y > 0.0 { 1 } else { -1 };
            }
            f64::INFINITY
        });
        if self.surface.outline_fill == Some(FillRule::EvenOdd) { winding % 2 != 0 } else { winding != 0 }
    }

    /// The point of the inside that is straight under or over the origin.
    pub fn fill_under_origin(&self) -> Option<DVec3> {
        self.fills(DVec3::ZERO).then(|| DVec3::Z * -self.origin.z)
    }

    /// A rectangle that reaches well beyond the outlines.
    fn sheet(&self) -> Convex<'static> {
        let bounds = self.surface.bounds;
        let (centre, half) = (bounds.centre().as_dvec3() * self.scale, (bounds.size().as_dvec3() * self.scale).abs());
        Convex::from(&PosedShape {
            kind: Primitive::Box,
            centre: centre - self.origin,
            axes: DMat3::IDENTITY,
            half,
            radius: 0.0,
        })
    }

    /// Whether the origin is in the polygons' plane, as in a 2D game.
    pub fn is_in_plane(&self, shape: &Convex) -> bool {
        self.origin.z.abs() <= 2.5e-7 * (self.magnitude() + shape.size())
    }

    /// The contact of the inside with a shape at the origin, if they are within a distance. Its normal leads to the shape.
    pub fn fill_touch(&self, shape: &Convex, within: f64) -> Option<Touch> {
        let sheet = self.surface.is_filled().then(|| self.sheet())?;
        let touch = sheet.approach(shape, within)?;
        let point = if self.is_in_plane(shape) { DVec3::ZERO } else { touch.point };
        let normal = DVec3::Z * 1f64.copysign(self.origin.z + 0.0);
        self.fills(point).then(|| Touch { point, normal, depth: shape.reach(-normal) - self.origin.z.abs() })
    }

    pub fn cast_at_polygon(&self, shape: &Convex, path: &CastPath) -> Option<Collision> {
        if let Some(touch) = self.fill_touch(shape, 0.0) {
            let is_level = self.is_in_plane(shape) && path.direction.z.abs() <= SLIDING;
            let Touch { point, normal, .. } = match path.start {
                CastStart::Hit => return Some(Collision { time: 0.0, point: touch.point, normal: DVec3::ZERO }),
                CastStart::SkipInside => return None,
                CastStart::SkipLeaving if is_level => self.over_outline(shape, DVec3::Z, true),
                CastStart::SkipLeaving => touch,
            };
            if path.closing(normal) > SLIDING {
                return Some(Collision { time: 0.0, point, normal });
            }
        }
        let on_edge = self
            .cast(shape, path, |hit| if path.start == CastStart::Hit { Some(hit) } else { self.outwards(hit, path) });
        let limit = on_edge.map_or(path.limit, |hit| hit.time);
        self.cast_at_fill(shape, &CastPath { limit, ..*path }).or(on_edge)
    }

    /// A hit on the inside from over or under it.
    fn cast_at_fill(&self, shape: &Convex, path: &CastPath) -> Option<Collision> {
        let hit = shape.first_touch(path.direction, path.limit, &self.sheet())?;
        (hit.normal.z.abs() > 1.0 - 1e-6 && self.fills(hit.point)).then_some(hit)
    }

    /// An edge stops only a shape that is on its way in.
    fn outwards(&self, hit: Collision, path: &CastPath) -> Option<Collision> {
        let step = hit.normal * (path.skin + 1e-6 * (self.magnitude() + hit.point.abs().max_element()) + 1e-30);
        (hit.normal.z.abs() > SLIDING || !self.fills(hit.point + step)).then_some(hit)
    }
}

impl PosedSurface<'_> {
    /// A rectangle in the world that holds the inside, if it has one.
    pub fn sheet(&self) -> Option<Convex<'static>> {
        let view = self.view(self.position);
        self.surface.is_filled().then(|| view.to_world(&view.sheet()))
    }

    /// Whether the outlines enclose a point of the world, seen from straight over them.
    pub fn fills(&self, point: DVec3) -> bool {
        self.view(point).fills(DVec3::ZERO)
    }

    /// As [`cast`](Self::cast), for the inside alone.
    pub fn cast_at_fill(&self, shape: &Convex, path: &CastPath) -> Option<Collision> {
        let (view, shape) = self.seen_by(shape);
        let path = CastPath { direction: self.axes.transpose_mul_vec3(path.direction), ..*path };
        let inside = view.fill_touch(&shape, 0.0).filter(|_| path.start == CastStart::Hit);
        let hit = inside.map(|touch| Collision { time: 0.0, point: touch.point, normal: DVec3::ZERO });
        hit.or_else(|| view.cast_at_fill(&shape, &path)).map(|hit| view.collision_in_world(hit))
    }
}

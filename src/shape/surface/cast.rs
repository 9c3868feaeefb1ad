//! Casting a convex shape at a surface, one triangle at a time.

use glam::DVec3;

use super::{
    PosedSurface, View,
    inner_edges::{Barrier, Feature, Meeting, Triangles},
    search::{STOP, Sweep},
};
use crate::{
    base::CastStart,
    shape::{
        CastPath, Collision, Convex, Triangle,
        convex::SLIDING,
        triangle::{RayCrossing, RayFrame},
    },
};

/// A shape that rests on a surface passes over an edge that it nears at less than this sine.
const GRAZING: f64 = 1e-3;

/// A shape that starts at the origin, and its path.
pub struct TriangleCast<'a> {
    surface: &'a dyn Triangles,
    shape: &'a Convex<'a>,
    path: CastPath,
    /// If the shape is a point.
    ray: Option<RayFrame>,
}

impl<'a> TriangleCast<'a> {
    #[inline]
    pub fn new(surface: &'a dyn Triangles, shape: &'a Convex, path: CastPath) -> Self {
        let is_ray = shape.size() == 0.0 && path.direction != DVec3::ZERO;
        Self { surface, shape, path, ray: is_ray.then(|| RayFrame::new(path.direction)) }
    }

    /// Where a triangle stops the shape, if it does so by `limit`.
    #[inline]
    pub fn against(&self, triangle: &Triangle, limit: f64) -> Option<Collision> {
        let CastPath { direction, start, any_hit, .. } = self.path;
        match self.ray.as_ref().map(|ray| triangle.cross_ray(ray, limit)) {
            Some(RayCrossing::Miss) => return None,
            Some(RayCrossing::At(time)) => return self.ray_through(triangle, time),
            Some(RayCrossing::EdgeOn) | None => {}
        }
        let is_ball = self.shape.is_round() && self.shape.radius > 0.0;
        let hit = if is_ball {
            let impact = triangle.cast(self.shape.radius + 2.0 * triangle.slack(), direction, limit)?;
            let normal = impact.normal.normalize_or(-direction);
            Collision { time: impact.time, point: direction * impact.time - normal * self.shape.radius, normal }
        } else {
            self.shape.first_touch(direction, limit, &triangle.into())?
        };
        // A ball that started clear of the surface has only one normal to give.
        if start == CastStart::Hit && (is_ball || any_hit || hit.time == 0.0) {
            Some(hit)
        } else {
            self.judge(triangle, hit)
        }
    }

    #[inline]
    fn ray_through(&self, triangle: &Triangle, time: f64) -> Option<Collision> {
        let front = triangle.normal().normalize();
        let closing = self.path.closing(front);
        let hit = Collision { time, point: self.path.direction * time, normal: front * closing.signum() };
        let starts_on_it = || time * closing.abs() <= self.path.skin + self.surface.precision(triangle);
        match self.path.start {
            CastStart::SkipInside if starts_on_it() => None,
            // A point on a surface is on neither side, so it is taken to rest on the front.
            CastStart::SkipLeaving if starts_on_it() => (closing > self.sliding(triangle)).then_some(hit),
            CastStart::Hit | CastStart::SkipInside | CastStart::SkipLeaving => Some(hit),
        }
    }

    /// As [`SLIDING`], with the error that the rounding of a triangle's corners leaves in its normal.
    fn sliding(&self, triangle: &Triangle) -> f64 {
        let longest = triangle.edges().map(|(_, along)| along.length()).into_iter().fold(0.0, f64::max);
        let width = if triangle.unit_normal(0.0).is_some() { triangle.normal().length() / longest } else { longest };
        SLIDING + (self.surface.precision(triangle) / width.max(1e-30)).min(GRAZING)
    }

    /// Applies the rule for the start of a cast, and mends or drops a touch of an inner edge.
    fn judge(&self, triangle: &Triangle, mut hit: Collision) -> Option<Collision> {
        let (path, precision) = (&self.path, self.surface.precision(triangle));
        if hit.time == 0.0 {
            if path.start == CastStart::SkipInside {
                return None;
            }
            let touch = self.shape.way_out(path, &triangle.into());
            (hit.point, hit.normal) = (touch.point, touch.normal);
        }
        let shape = &self.shape.at(path.direction * hit.time);
        // The centre of a ray is on the surface, but the way that it came is not.
        let outside = shape.centre - path.direction * if shape.size() <= precision { 1e3 * precision } else { 0.0 };
        let meeting = Meeting { triangle, shape, point: hit.point, normal: hit.normal, outside };
        let mut feature = meeting.classify(self.surface);
        let stops_it = match feature {
            Feature::Face(normal) | Feature::Inner(Barrier { normal, .. }) => path.closing(normal) > SLIDING,
            Feature::Rim => path.closing(hit.normal) > SLIDING,
            Feature::Interior => false,
        };
        if stops_it && path.start != CastStart::Hit && shape.size() > precision {
            feature = meeting.cover(self.surface).map_or(feature, Feature::Inner);
        }
        let goes_in = |normal: DVec3| path.closing(normal) > self.sliding(triangle);
        let starts_on = |normal: DVec3, depth: f64| hit.time * path.closing(normal) - depth <= path.skin + precision;
        match (feature, path.start) {
            (Feature::Inner(Barrier { normal, depth, .. }), CastStart::Hit) if depth <= path.skin + precision => {
                (path.closing(normal) > 0.0).then_some(Collision { normal, ..hit })
            }
            (_, CastStart::Hit) => Some(hit),
            (Feature::Face(normal), _) => goes_in(normal).then_some(Collision { normal, ..hit }),
            (Feature::Rim, _) => {
                (path.closing(hit.normal) > if hit.time > 0.0 { GRAZING } else { SLIDING }).then_some(hit)
            }
            (Feature::Inner(Barrier { normal, depth, is_shared }), start) => {
                let is_passed_over = start == CastStart::SkipInside && is_shared && starts_on(normal, depth);
                (goes_in(normal) && !is_passed_over).then_some(Collision { normal, ..hit })
            }
            (Feature::Interior, _) => None,
        }
    }
}

impl PosedSurface<'_> {
    /// Moves a shape along a path, and finds where this stops it.
    pub fn cast(&self, shape: &Convex, path: &CastPath) -> Option<Collision> {
        self.cast_inline(shape, path)
    }

    /// The same for a ray or a sphere, compiled without the work that turns and bounds another shape.
    #[inline(always)]
    pub fn cast_ball(&self, centre: DVec3, radius: f64, path: &CastPath) -> Option<Collision> {
        self.cast_inline(&Convex::point(centre).with_radius(radius), path)
    }

    #[inline(always)]
    fn cast_inline(&self, shape: &Convex, path: &CastPath) -> Option<Collision> {
        let (view, shape) = self.seen_by(shape);
        let path = CastPath { direction: self.axes.transpose_mul_vec3(path.direction), ..*path };
        let hit =
            if self.surface.is_filled() { view.cast_at_polygon(&shape, &path) } else { view.cast(&shape, &path, Some) };
        hit.map(|hit| view.collision_in_world(hit))
    }
}

impl View<'_> {
    /// The first of the triangles' hits that `keep` passes on.
    #[inline(always)]
    pub fn cast(
        &self,
        shape: &Convex,
        path: &CastPath,
        keep: impl Fn(Collision) -> Option<Collision>,
    ) -> Option<Collision> {
        let (cast, mut first, mut limit) = (TriangleCast::new(self, shape, *path), None, path.limit);
        self.sweep(&Sweep { direction: path.direction, limit, ..Sweep::resting(shape) }, &mut |triangle| {
            if let Some(hit) = cast.against(triangle, limit).and_then(&keep)
                && (first.is_none() || hit.time < limit)
            {
                (first, limit) = (Some(hit), if path.any_hit || hit.time == 0.0 { STOP } else { hit.time });
            }
            limit
        });
        first
    }

    /// For a shape that took on the surface's radius.
    #[inline]
    pub fn collision_in_world(&self, Collision { time, point, normal }: Collision) -> Collision {
        let point = self.eye + self.axes * (point + normal * f64::from(self.surface.radius));
        Collision { time, point, normal: self.axes * normal }
    }
}

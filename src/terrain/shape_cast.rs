//! Casts of capsules and boxes, and of any shape that may start out touching the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Tiles, march::Ray, patch::Seeker};
use crate::{
    base::{CastStart, Hit, to_f64},
    bvh::rects::Rect,
    shape::{CastPath, Collision, Convex, Query, SLIDING, Triangle, TriangleCast, Triangles, to_f32},
};

impl Tiles<'_> {
    /// `ray` is the path of the shape's centre.
    pub(super) fn cast_shape(&self, query: &Query, ray: Ray, limit: f64) -> Option<Hit> {
        let (position, shape) = (to_f64(query.sphere.centre), Convex::from(&query.enclosure()).at(DVec3::ZERO));
        let (path, ground) =
            (CastPath::new(position, ray.displacement, limit, query.start), Ground { tiles: self, from: ray.from });
        let buried = (query.start == CastStart::SkipLeaving).then(|| self.ground(ray.from.xz())).flatten();
        let buried = buried.filter(|ground| ground.height >= ray.from.y);
        let meets_rims = query.start == CastStart::SkipLeaving && buried.is_none();
        let first = match buried {
            Some(ground) if path.closing(ground.normal.normalize()) > SLIDING => {
                Some((Collision { time: 0.0, point: DVec3::ZERO, normal: ground.normal.normalize() }, ground.key))
            }
            _ => {
                let half = shape.extents() + 1e-6 * shape.size() + 1e-9;
                let mut sweep =
                    Sweep { cast: TriangleCast::new(&ground, &shape, path), ray, half, meets_rims, limit, first: None };
                let wanted = |sweep: &&mut Sweep, rect: &Rect| {
                    let (entry, exit) = ray.over(&rect.grown(half.xz().max_element()));
                    entry <= exit.min(sweep.limit)
                };
                self.index.tree.search(ray.from.xz(), &mut sweep, wanted, |sweep, tile| {
                    self.search_with_steps(&self.patches[tile], ray.from, *sweep);
                });
                sweep.first
            }
        };
        first.map(|(Collision { time, point, normal }, user_data)| {
            let is_start = time == 0.0 && query.start == CastStart::Hit;
            let (point, normal) = if is_start { (DVec3::ZERO, -ray.displacement) } else { (point, normal) };
            let (point, normal) = (to_f32(position + point), to_f32(normal));
            Hit { user_data, query: query.index, distance: time as f32, point, normal, ..Hit::default() }
        })
    }
}

struct Sweep<'a> {
    cast: TriangleCast<'a>,
    ray: Ray,
    half: DVec3,
    /// Whether a shape that passes through undersides is still stopped by the rim of a triangle that it rises from.
    meets_rims: bool,
    limit: f64,
    /// With the key of its tile.
    first: Option<(Collision, u64)>,
}

impl Seeker for Sweep<'_> {
    #[inline(always)]
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect> {
        self.ray.through(min, max, self.half, self.limit)
    }

    fn visit(&mut self, triangle: &Triangle, key: u64) {
        let is_rising = self.ray.skip_inside && triangle.normal().dot(self.ray.displacement) >= 0.0;
        if is_rising && !self.meets_rims {
            return;
        }
        if let Some(hit) = self.cast.against(triangle, self.limit)
            && (!is_rising || hit.normal.dot(triangle.normal()) >= 0.0)
            && self.first.is_none_or(|(first, other)| (hit.time, key) < (first.time, other))
        {
            (self.first, self.limit) = (Some((hit, key)), hit.time);
        }
    }

    fn heading(&self) -> DVec2 {
        self.ray.displacement.xz()
    }
}

/// The ground as it is seen from a point in fixed coordinates.
pub(super) struct Ground<'a> {
    pub tiles: &'a Tiles<'a>,
    pub from: DVec3,
}

impl Triangles for Ground<'_> {
    fn near(&self, point: DVec3, distance: f64, visit: &mut dyn FnMut(&Triangle)) {
        let mut around = Around { point, distance, visit };
        let area = Rect::point((self.from + point).xz()).grown(distance);
        self.tiles.near(&area, |patch| self.tiles.search_with_steps(patch, self.from, &mut around));
    }

    fn magnitude(&self) -> f64 {
        self.from.abs().max_element()
    }
}

struct Around<'a> {
    point: DVec3,
    distance: f64,
    visit: &'a mut dyn FnMut(&Triangle),
}

impl Seeker for Around<'_> {
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect> {
        let is_near = (min - self.point).max(self.point - max).max_element() <= self.distance;
        is_near.then(|| Rect::point(self.point.xz()).grown(self.distance))
    }

    fn visit(&mut self, triangle: &Triangle, _: u64) {
        (self.visit)(triangle);
    }
}

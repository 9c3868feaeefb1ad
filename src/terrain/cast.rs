//! Rays and spheres against all tiles.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{
    Terrain, Tiles,
    march::{Ray, greater, lesser, march},
    patch::{Patch, Seeker},
};
use crate::{
    Hit, Queries, Result,
    rects::Rect,
    shape::{Impact, Triangle, narrow, widen},
};

/// The first hit so far.
#[derive(Clone, Copy)]
struct First {
    /// Until there is one, its time is the longest that the cast may take.
    impact: Impact,
    key: Option<u64>,
    /// How far from the centre the touch is.
    radius: f64,
}

impl First {
    #[inline(always)]
    fn offer(&mut self, impact: Impact, key: u64, radius: f64) {
        if impact.time < self.impact.time
            || (impact.time == self.impact.time && self.key.is_none_or(|other| key < other))
        {
            *self = Self { impact, key: Some(key), radius };
        }
    }
}

impl Terrain {
    /// Moves each query's ray or sphere along its direction, and calls `visit` with where it first touches the ground,
    /// if it does. A hit's user data is the tile's key, and its body is 0. Masks and owners play no part.
    ///
    /// A cast that starts out touching the ground or under it hits at distance 0, at its own position and with the
    /// normal against its direction. With [`Queries::skip_inside`] it passes over the triangles that it starts out
    /// touching and those that face away from it, so it also works from within a cave.
    ///
    /// # Errors
    /// A column is missing or malformed, a shape is not a sphere, or memory ran out.
    pub fn cast(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check()?;
        queries.check_directions()?;
        queries.check_round()?;
        let tiles = self.index()?;
        for query in queries.valid() {
            let ray = Ray::new(self.origin.fixed(query.sphere.centre), widen(query.direction), query.skip_inside);
            // Whatever rounds to the maximum distance is within it.
            let limit = lesser(f64::from(query.max_distance) * (1.0 + 2e-8), 1e30);
            let mut first = tiles.cast_ray(&ray, if ray.way == DVec3::ZERO { 0.0 } else { limit });
            if query.sphere.radius > 0.0 {
                // The path of its centre bounds the search, and keeps the smallest sphere from slipping between tiles.
                first = tiles.cast_sphere(Sweep { ray, radius: query.sphere.radius.into(), first });
            }
            let First { impact: Impact { time, normal }, key: Some(key), radius } = first else { continue };
            let centre = widen(query.sphere.centre) + ray.way * time;
            let (point, normal) = match normal.try_normalize().filter(|_| time > 0.0) {
                Some(normal) => (narrow(centre - normal * radius), narrow(normal)),
                None => (narrow(centre), narrow(-ray.way)),
            };
            visit(Hit { user_data: key, query: query.index, distance: time as f32, point, normal, ..Hit::default() });
        }
        Ok(())
    }
}

impl Tiles<'_> {
    #[inline(always)]
    fn along(&self, ray: &Ray, radius: f64, first: First, mut visit: impl FnMut(&mut First, &Patch)) -> First {
        let wanted = |first: &First, rect: &Rect| {
            let (entry, exit) = ray.over(&rect.grown(radius));
            entry <= lesser(exit, first.impact.time)
        };
        self.tree.search(ray.from.xz(), first, wanted, |first, index| visit(first, &self.patches[index]))
    }

    #[inline(always)]
    fn cast_ray(&self, ray: &Ray, limit: f64) -> First {
        let first = First { impact: Impact { time: limit, normal: DVec3::ZERO }, key: None, radius: 0.0 };
        self.along(ray, 0.0, first, |first, patch| {
            if let Some(impact) = march(patch, ray, first.impact.time, |point| self.in_the_open(point, patch)) {
                first.offer(impact, patch.tile.key, 0.0);
            }
        })
    }

    /// Whether a point is over the ground of the tiles other than `beside`.
    #[cold]
    fn in_the_open(&self, point: DVec3, beside: &Patch) -> bool {
        let mut highest = None;
        self.tree.touching(&Rect { min: point.xz(), max: point.xz() }, |index| {
            let patch = &self.patches[index];
            if let Some((height, _)) = patch.ground(point.xz()).filter(|_| patch.tile.key != beside.tile.key) {
                highest = Some(height.max(highest.unwrap_or(height)));
            }
        });
        highest.is_some_and(|height| point.y > height)
    }

    fn cast_sphere(&self, sweep: Sweep) -> First {
        self.along(&sweep.ray, sweep.radius, sweep.first, |first, patch| {
            let mut sweep = Sweep { first: *first, ..sweep };
            patch.search(sweep.ray.from, &mut sweep);
            *first = sweep.first;
        })
    }
}

#[derive(Clone, Copy)]
struct Sweep {
    ray: Ray,
    radius: f64,
    first: First,
}

impl Seeker for Sweep {
    #[inline(always)]
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect> {
        let reach = self.radius * (1.0 + 1e-9);
        let (a, b) = ((min - reach) * self.ray.pace, (max + reach) * self.ray.pace);
        let (entry, exit) =
            (greater(a.min(b).max_element(), 0.0), lesser(a.max(b).min_element(), self.first.impact.time));
        let (from, to) = (self.ray.way.xz() * entry, self.ray.way.xz() * exit);
        (entry <= exit).then(|| Rect { min: from.min(to), max: from.max(to) }.grown(reach))
    }

    #[inline(always)]
    fn visit(&mut self, triangle: &Triangle, key: u64) {
        let Ray { way, skip_inside, .. } = self.ray;
        if skip_inside && triangle.normal().dot(way) >= 0.0 {
            return;
        }
        if let Some(impact) = triangle.cast(self.radius, way, self.first.impact.time)
            && (impact.time > 0.0 || !skip_inside)
        {
            self.first.offer(impact, key, self.radius);
        }
    }

    fn heading(&self) -> DVec2 {
        self.ray.way.xz()
    }
}

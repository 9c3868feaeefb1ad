//! How deep spheres, capsules and boxes are in the ground.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Terrain, Tiles, patch::Seeker};
use crate::{
    base::{Hit, Queries, Result, to_f64},
    bvh::rects::Rect,
    shape::{PosedShape, Primitive, Triangle, to_f32},
};

/// Relative to the body's centre.
#[derive(Clone, Copy)]
struct Touch {
    point: DVec3,
    normal: DVec3,
    depth: f64,
    key: u64,
}

impl Terrain {
    /// Calls `visit` with the deepest contact of each query's shape that touches the ground or is under it.
    ///
    /// A hit's point is on the ground, its normal leads out, and its distance is minus the depth. Its user data is the
    /// tile's key, and its body is 0. Where the ground is not one plane, moving a body out may bring it to another
    /// contact. With [`Queries::skip_inside`], a body that is wholly under the surface, as in a cave, has none.
    ///
    /// # Errors
    /// A column is missing or malformed, a shape is a geometry, or memory ran out.
    pub fn contacts(&self, queries: &Queries, mut visit: impl FnMut(Hit)) -> Result<()> {
        queries.check()?;
        queries.shapes.check_primitives("queries", "a terrain")?;
        let tiles = self.index()?;
        for query in queries.valid() {
            let (centre, body) = (query.sphere.centre, PosedShape::new(query.sphere, &query.desc).at(DVec3::ZERO));
            let site = Site { tiles: &tiles, centre: self.origin.fixed(centre), body };
            if let Some(touch) = site.touch().filter(|_| !queries.skip_inside || site.meets_surface()) {
                visit(Hit {
                    user_data: touch.key,
                    query: query.index,
                    distance: 0.0 - touch.depth.max(0.0) as f32,
                    point: to_f32(to_f64(centre) + touch.point),
                    normal: to_f32(touch.normal),
                    ..Hit::default()
                });
            }
        }
        Ok(())
    }
}

/// A body at the origin, and where that is in the terrain's fixed coordinates.
struct Site<'a> {
    tiles: &'a Tiles<'a>,
    centre: DVec3,
    body: PosedShape,
}

impl Site<'_> {
    fn search<S: Seeker>(&self, reach: DVec2, mut seeker: S) -> S {
        let area = Rect::around(self.centre.xz(), reach);
        self.tiles.near(&area, |patch| patch.search(self.centre, &mut seeker));
        seeker
    }

    /// The contact of the ground's nearest point, if that is within `distance` of the core.
    fn nearest(&self, distance: f64, underground: bool) -> Option<Touch> {
        let (core, extents) = (&self.body, self.body.extents() - self.body.radius);
        let distance = distance + core.slack(core);
        let nearest =
            self.search(extents.xz() + distance, Nearest { core, extents, distance, underground, found: None });
        nearest.found
    }

    fn touch(&self) -> Option<Touch> {
        let body = &self.body;
        // The ground over the centre also stands for a core that fits in the rounding between two tiles.
        let overhead =
            self.tiles.ground(self.centre.xz()).filter(|ground| ground.height >= self.centre.y).map(|ground| {
                let (point, normal) = (DVec3::Y * (ground.height - self.centre.y), ground.normal.normalize());
                Touch { point, normal, depth: point.y * normal.y + body.radius, key: ground.key }
            });
        if body.kind == Primitive::Sphere {
            return match overhead {
                // Ground that another tile covers is no way out.
                Some(overhead) => self
                    .nearest(overhead.point.y * (1.0 + 1e-9), true)
                    .filter(|touch| self.is_bare(touch))
                    .or(Some(overhead)),
                None => self.nearest(body.radius, false),
            };
        }
        let extents = body.extents() - body.radius;
        let deepest = self.search(extents.xz(), Deepest { core: body, extents, height: 0.0, found: None });
        match deepest.found {
            Some((triangle, normal, key)) => {
                let (lift, normal) = (DVec3::Y * deepest.height, normal.normalize());
                let (point, _) = Triangle(triangle.0.map(|corner| corner - lift)).closest(body);
                Some(Touch { point: point + lift, normal, depth: lift.y * normal.y + body.radius, key })
            }
            None if body.kind == Primitive::Capsule => overhead.or_else(|| self.nearest(body.radius, false)),
            None => overhead,
        }
    }

    fn is_bare(&self, touch: &Touch) -> bool {
        let point = self.centre + touch.point;
        self.tiles.patches.len() == 1
            || self.tiles.ground(point.xz()).is_none_or(|ground| ground.height - point.y <= 1e-3 * touch.depth)
    }

    fn meets_surface(&self) -> bool {
        let (core, extents) = (&self.body, self.body.extents() - self.body.radius);
        (core.kind != Primitive::Sphere && self.search(extents.xz(), Crossing { core, extents, found: false }).found)
            || (core.kind != Primitive::Box && self.nearest(core.radius, false).is_some())
    }
}

/// Finds the nearest point to a core that does not cross the surface.
struct Nearest<'a> {
    core: &'a PosedShape,
    extents: DVec3,
    distance: f64,
    underground: bool,
    found: Option<Touch>,
}

impl Seeker for Nearest<'_> {
    #[inline(always)]
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect> {
        let gap = (min.max(-max) - self.extents).max(DVec3::ZERO);
        let square = self.distance * self.distance;
        (gap.length_squared() <= square)
            .then(|| Rect::around(DVec2::ZERO, self.extents.xz() + (square - gap.y * gap.y).sqrt()))
    }

    #[inline(always)]
    fn visit(&mut self, triangle: &Triangle, key: u64) {
        let up = triangle.normal().normalize();
        if triangle.0[0].dot(up).abs() - self.core.reach(up) > self.distance {
            return;
        }
        let (point, gap) = triangle.closest(self.core);
        let length = gap.length();
        if length < self.distance || (length == self.distance && self.found.is_none()) {
            let out = if self.underground { -length } else { length };
            // A gap that is only rounding has no direction.
            let normal = if length > 1e-9 * triangle.0[0].abs().max_element() { gap / out } else { up };
            (self.distance, self.found) = (length, Some(Touch { point, normal, depth: self.core.radius - out, key }));
        }
    }
}

/// Finds the triangle that a core must rise the most to be clear of. That touch is on the outside of the whole ground,
/// so unlike each triangle's own shortest way out, it never catches on an inner edge.
struct Deepest<'a> {
    core: &'a PosedShape,
    extents: DVec3,
    height: f64,
    found: Option<(Triangle, DVec3, u64)>,
}

impl Seeker for Deepest<'_> {
    #[inline(always)]
    fn wanted(&self, _: DVec3, max: DVec3) -> Option<Rect> {
        (max.y + self.extents.y >= self.height).then(|| Rect::around(DVec2::ZERO, self.extents.xz()))
    }

    #[inline(always)]
    fn visit(&mut self, triangle: &Triangle, key: u64) {
        let Some(lift) = triangle.lift(self.core, self.height) else { return };
        if self.found.is_none() || lift.height > self.height {
            (self.height, self.found) = (lift.height, Some((*triangle, lift.normal, key)));
        }
    }
}

/// Finds whether a core meets any triangle.
struct Crossing<'a> {
    core: &'a PosedShape,
    extents: DVec3,
    found: bool,
}

impl Seeker for Crossing<'_> {
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect> {
        (!self.found && min.y.max(-max.y) <= self.extents.y).then(|| Rect::around(DVec2::ZERO, self.extents.xz()))
    }

    fn visit(&mut self, triangle: &Triangle, _: u64) {
        self.found |= triangle.lift(self.core, 0.0).is_some_and(|lift| lift.crosses);
    }
}

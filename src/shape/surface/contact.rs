//! The deepest contact of a surface with a convex shape. Every normal here leads from the surface to the shape.

use glam::DVec3;

use super::{
    PosedSurface, View,
    inner_edges::{Feature, Meeting, Triangles},
    overlaps,
    search::Sweep,
};
use crate::shape::{Convex, Touch, Triangle, convex::closest_on_triangle};

/// A unit normal lies in a plane if it leaves that by less than this.
const LEVEL: f64 = 1e-6;

impl PosedSurface<'_> {
    pub fn touch(&self, shape: &Convex) -> Touch {
        let (view, shape) = self.seen_by(shape);
        view.touch_in_world(&shape, view.touch(&shape))
    }

    /// As [`touch`](Self::touch), with a normal that is across the unit vector `up`.
    pub fn touch_across(&self, shape: &Convex, up: DVec3) -> Touch {
        let ((view, shape), up) = (self.seen_by(shape), self.axes.transpose_mul_vec3(up));
        view.touch_in_world(&shape, view.touch_across(&shape, up))
    }

    /// Whether a shape's centre is on the surface, as that of one inside a 2D polygon is.
    pub fn holds_centre_of(&self, shape: &Convex) -> bool {
        let (view, shape) = self.seen_by(shape);
        view.covers_origin(&shape)
    }

    /// Calls `visit` with the contact of each triangle within a distance, unless it is one of an inner edge.
    pub fn each_touch(&self, shape: &Convex, within: f64, mut visit: impl FnMut(Touch)) {
        let (view, shape) = self.seen_by(shape);
        view.sweep(&Sweep::resting(&shape.with_radius(shape.radius + within)), &mut |triangle| {
            let touch = Convex::from(triangle).touch(&shape);
            match (touch.depth >= -within).then(|| view.classify(triangle, &shape, touch)) {
                Some(Feature::Face(_) | Feature::Rim) => visit(view.touch_in_world(&shape, touch)),
                // The triangles that have this plane may all be small, and touched only at their edges.
                Some(Feature::Inner(barrier)) if touch.depth > shape.radius => {
                    visit(view.touch_in_world(&shape, Touch { normal: barrier.normal, depth: barrier.depth, ..touch }));
                }
                Some(Feature::Inner(_) | Feature::Interior) | None => {}
            }
            0.0
        });
    }
}

impl View<'_> {
    fn classify(&self, triangle: &Triangle, shape: &Convex, Touch { point, normal, .. }: Touch) -> Feature {
        Meeting { triangle, shape, point, normal, outside: DVec3::ZERO }.classify(self)
    }

    fn covers_origin(&self, shape: &Convex) -> bool {
        self.covers(DVec3::ZERO, 2.5e-7 * (self.magnitude() + shape.size()))
    }

    /// The triangle whose contact, as `touch` gives it, is deepest.
    fn deepest(&self, shape: &Convex, touch: impl Fn(&Convex) -> Touch) -> (Triangle, Touch) {
        let mut best = None::<(Triangle, Touch)>;
        self.nearest(shape.extents() - shape.radius, f64::INFINITY, &mut |triangle| {
            let part = Convex::from(triangle);
            // No triangle is deeper than it is along any one direction, which spares most of a floor the search.
            let along = |normal: DVec3| part.centre.dot(normal) + part.reach(normal) + shape.reach(-normal);
            if best.is_none_or(|(_, best)| along(best.normal) > best.depth + triangle.slack()) {
                let found = touch(&part);
                best = best.filter(|(_, best)| best.depth >= found.depth).or(Some((*triangle, found)));
            }
            best.map_or(f64::INFINITY, |(_, best)| (shape.radius - best.depth).max(0.0))
        });
        best.expect("a surface has a triangle")
    }

    fn touch(&self, shape: &Convex) -> Touch {
        let (triangle, mut touch) = self.deepest(shape, |part| part.touch(shape));
        // Cores that are apart have a true closest point. One that crosses a triangle may find a short cut over its edge.
        if touch.depth >= shape.radius {
            let normal = match self.classify(&triangle, shape, touch) {
                Feature::Face(_) | Feature::Rim => None,
                Feature::Inner(barrier) => Some(barrier.normal),
                Feature::Interior => triangle.unit_normal(0.0),
            };
            touch = normal.map_or(touch, |normal| Touch {
                normal,
                depth: self.lift(shape, normal).max(touch.depth),
                ..touch
            });
        }
        let inside = self.fill_touch(shape, (-touch.depth).max(0.0));
        inside.filter(|inside| inside.depth >= touch.depth || self.is_in_plane(shape)).unwrap_or(touch)
    }

    /// How far a shape must move along a direction to be clear of the triangles that it touches and that face that way.
    fn lift(&self, shape: &Convex, direction: DVec3) -> f64 {
        let (mut lift, clear) = (0f64, 5.0 * shape.size());
        self.sweep(&Sweep::resting(shape), &mut |triangle| {
            let faces = triangle.unit_normal(0.0).is_some_and(|normal| normal.dot(direction).abs() > 0.5);
            if faces && overlaps(triangle, shape) {
                let landing = shape.at(direction * clear).first_touch(-direction, clear - lift, &triangle.into());
                lift = landing.map_or(lift, |landing| clear - landing.time);
            }
            0.0
        });
        lift
    }

    fn touch_across(&self, shape: &Convex, up: DVec3) -> Touch {
        let touch = self.touch(shape);
        if touch.normal.dot(up).abs() <= LEVEL {
            return touch;
        }
        let is_inside = self.covers_origin(shape);
        if !is_inside {
            let (triangle, touch) = self.deepest(shape, |part| part.touch_across(shape, up));
            match self.classify(&triangle, shape, touch) {
                Feature::Face(_) | Feature::Rim => return touch,
                Feature::Inner(barrier) if barrier.normal.dot(up).abs() <= LEVEL => {
                    return Touch { normal: barrier.normal, depth: barrier.depth, ..touch };
                }
                Feature::Inner(_) | Feature::Interior => {}
            }
        }
        self.over_outline(shape, up, is_inside)
    }

    /// The way out of a flat surface over the nearest edge where it ends, for a shape whose centre is inside it or not.
    pub fn over_outline(&self, shape: &Convex, up: DVec3, is_inside: bool) -> Touch {
        let (mut nearest, mut outwards, mut distance) = (DVec3::ZERO, up.any_orthonormal_vector(), f64::INFINITY);
        self.nearest(DVec3::ZERO, distance, &mut |triangle| {
            for edge @ (start, along) in triangle.edges() {
                let (point, _) = closest_on_triangle([start, start + along, start]);
                let Some(side) = along.cross(up).try_normalize().filter(|_| point.length() < distance) else {
                    continue;
                };
                if let Some(side) =
                    [side, -side].into_iter().find(|&side| self.ends_at(edge, side, self.precision(triangle)))
                {
                    (nearest, outwards, distance) = (point, side, point.length());
                }
            }
            distance
        });
        let to_outline = nearest.reject_from_normalized(up);
        let has_direction = to_outline.length() > 1e-6 * (self.magnitude() + shape.size());
        let normal = if has_direction { to_outline.normalize() * if is_inside { 1.0 } else { -1.0 } } else { outwards };
        Touch {
            point: if is_inside { DVec3::ZERO } else { to_outline },
            normal,
            depth: nearest.dot(normal) + shape.reach(-normal),
        }
    }
}

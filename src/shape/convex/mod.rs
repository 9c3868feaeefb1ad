//! Any two convex shapes, through their support functions: GJK for distances and casts, and EPA for penetration.
//!
//! Pairs of spheres, capsules and boxes have closed forms beside this module. It serves hulls, triangles, and turning.

mod cast;
mod epa;
mod gjk;
mod simplex;

pub use cast::{CastPath, Collision, SLIDING};
use glam::{DAffine3, DMat3, DVec3};
pub use simplex::closest_on_triangle;

use super::{PosedShape, Primitive, Triangle, geometry::Hull};

/// All points within `radius` of a convex core.
#[derive(Clone, Copy)]
pub struct Convex<'a> {
    /// A point of the core, to which the rest of it is relative.
    pub centre: DVec3,
    core: Core<'a>,
    pub radius: f64,
    /// No point of the core is farther than this from the centre.
    core_size: f64,
}

#[derive(Clone, Copy)]
enum Core<'a> {
    Point,
    /// From the centre to the middles of three faces. A segment has only one of these.
    Box(DMat3),
    /// With its rotation and scale.
    Hull(&'a Hull, DMat3),
    Triangle([DVec3; 3]),
}

/// How two shapes meet, as a [`Contact`](super::Contact) tells it, before rounding.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub point: DVec3,
    pub normal: DVec3,
    pub depth: f64,
}

impl Touch {
    /// The same from the other shape's side.
    pub fn reversed(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

impl From<&PosedShape> for Convex<'_> {
    fn from(&PosedShape { kind, centre, axes, half, radius }: &PosedShape) -> Self {
        let core = match kind {
            Primitive::Sphere => Core::Point,
            Primitive::Capsule | Primitive::Box => Core::Box(axes.mul_diagonal_scale(half)),
        };
        Self { centre, core, radius, core_size: half.length() }
    }
}

impl From<&Triangle> for Convex<'_> {
    fn from(&Triangle([a, b, c]): &Triangle) -> Self {
        let centre = (a + b + c) * (1.0 / 3.0);
        let arms = [a - centre, b - centre, c - centre];
        let core_size = arms.iter().fold(0.0, |most: f64, arm| most.max(arm.length_squared())).sqrt();
        Self { centre, core: Core::Triangle(arms), radius: 0.0, core_size }
    }
}

impl<'a> Convex<'a> {
    pub fn point(centre: DVec3) -> Self {
        Self { centre, core: Core::Point, radius: 0.0, core_size: 0.0 }
    }

    pub fn hull(hull: &'a Hull, position: DVec3, axes: DMat3, scale: DVec3) -> Self {
        let map = axes.mul_diagonal_scale(scale);
        let core_size = (hull.outer_radius * scale.abs().max_element()).min((hull.extents * scale).length());
        Self { centre: position + map * hull.centre, core: Core::Hull(hull, map), radius: 0.0, core_size }
    }

    pub fn at(&self, centre: DVec3) -> Self {
        Self { centre, ..*self }
    }

    pub fn with_radius(&self, radius: f64) -> Self {
        Self { radius, ..*self }
    }

    /// Turned about its centre.
    #[inline]
    pub fn turned(&self, rotation: DMat3) -> Self {
        let core = match self.core {
            Core::Point => Core::Point,
            Core::Box(arms) => Core::Box(rotation * arms),
            Core::Hull(hull, map) => Core::Hull(hull, rotation * map),
            Core::Triangle(arms) => Core::Triangle(arms.map(|arm| rotation * arm)),
        };
        Self { core, ..*self }
    }

    /// Turned and moved.
    pub fn transformed(&self, pose: &DAffine3) -> Self {
        self.turned(pose.matrix3).at(pose.transform_point3(self.centre))
    }

    /// Whether it is a sphere or a point.
    pub fn is_round(&self) -> bool {
        self.core_size == 0.0
    }

    /// No point of the shape is farther than this from its centre.
    pub fn size(&self) -> f64 {
        self.core_size + self.radius
    }

    pub fn core_size(&self) -> f64 {
        self.core_size
    }

    /// A point of the core that is farthest along a direction, relative to the centre.
    #[inline]
    fn support(&self, direction: DVec3) -> DVec3 {
        match &self.core {
            Core::Point => DVec3::ZERO,
            Core::Box(arms) => *arms * DVec3::ONE.copysign(arms.transpose_mul_vec3(direction)),
            Core::Hull(hull, map) => *map * hull.support(map.transpose_mul_vec3(direction)),
            Core::Triangle([a, b, c]) => {
                let better = if a.dot(direction) >= b.dot(direction) { a } else { b };
                *if better.dot(direction) >= c.dot(direction) { better } else { c }
            }
        }
    }

    /// How far the shape reaches from its centre along a unit direction.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.support(direction).dot(direction) + self.radius
    }

    /// The half extents of an AABB about the centre that holds the shape.
    pub fn extents(&self) -> DVec3 {
        self.radius
            + match &self.core {
                Core::Point => DVec3::ZERO,
                Core::Box(arms) => arms.abs() * DVec3::ONE,
                Core::Hull(hull, map) => (map.abs() * hull.extents).min(DVec3::splat(self.core_size)),
                Core::Triangle([a, b, c]) => a.abs().max(b.abs()).max(c.abs()),
            }
    }

    /// A gap that counts as touching. Its larger part lets flat shapes meet although their rotations are rounded.
    pub fn slack(&self, other: &Self) -> f64 {
        let offset = (other.centre - self.centre).abs().max_element();
        3e-7 * self.core_size.min(other.core_size) + 1e-11 * (self.size() + other.size() + offset)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let reach = self.radius + other.radius + self.slack(other);
        gjk::closest(&Difference::new(self, other), reach, reach).gap.length() <= reach
    }

    /// Whether two shapes are within a distance of each other, and their contact if so. They must not overlap deeply,
    /// since where their cores meet, the normal is zero.
    pub fn approach(&self, other: &Self, within: f64) -> Option<Touch> {
        let reach = self.radius + other.radius + self.slack(other) + within;
        let closest = gjk::closest(&Difference::new(self, other), 0.0, reach);
        (closest.gap.length() <= reach).then(|| self.between_cores(other, closest))
    }

    /// The normal points from `self` to `other`.
    pub fn touch(&self, other: &Self) -> Touch {
        self.touch_in(other, &Difference::new(self, other))
    }

    /// As [`touch`](Self::touch) for the two shapes as they look along a unit direction, so that the normal is across it.
    pub fn touch_across(&self, other: &Self, direction: DVec3) -> Touch {
        let length = 2.0 * (self.size() + other.size() + (other.centre - self.centre).length()) + 1e-30;
        let touch = self.touch_in(other, &Difference { extrusion: direction * length, ..Difference::new(self, other) });
        let across = touch.normal.reject_from_normalized(direction);
        Touch { normal: across.try_normalize().unwrap_or_else(|| direction.any_orthonormal_vector()), ..touch }
    }

    fn touch_in(&self, other: &Self, difference: &Difference) -> Touch {
        let slack = self.slack(other);
        let closest = gjk::closest(difference, slack, f64::INFINITY);
        if closest.gap.length() > slack {
            return self.between_cores(other, closest);
        }
        let (normal, depth) = epa::penetration(difference);
        Touch { point: self.centre + closest.on_first, normal, depth: depth.max(0.0) + self.radius + other.radius }
    }

    fn between_cores(&self, other: &Self, closest: gjk::Closest) -> Touch {
        let (length, normal) = (closest.gap.length(), closest.gap.normalize_or_zero());
        // The middle of the stretch that both cover, which keeps the point inside a small body within a large one.
        let (from, to) = ((length - other.radius).max(-self.radius), self.radius.min(length + other.radius));
        let point = self.centre + closest.on_first + normal * (0.5 * (from + to));
        Touch { point, normal, depth: self.radius + other.radius - length }
    }
}

/// The Minkowski difference of two cores: every way from a point of the first to a point of the second.
#[derive(Clone, Copy)]
struct Difference<'a> {
    first: &'a Convex<'a>,
    second: &'a Convex<'a>,
    /// It is drawn out by this much in both directions.
    extrusion: DVec3,
}

/// A point of a [`Difference`], and the point of the first core that it starts from, relative to that core's centre.
#[derive(Clone, Copy, Default)]
struct Vertex {
    gap: DVec3,
    on_first: DVec3,
}

impl<'a> Difference<'a> {
    fn new(first: &'a Convex, second: &'a Convex) -> Self {
        Self { first, second, extrusion: DVec3::ZERO }
    }

    fn centre(&self) -> Vertex {
        Vertex { gap: self.second.centre - self.first.centre, on_first: DVec3::ZERO }
    }

    fn support(&self, direction: DVec3) -> Vertex {
        let on_first = self.first.support(-direction);
        let extrusion = self.extrusion * 1f64.copysign(self.extrusion.dot(direction));
        Vertex { gap: self.centre().gap + (self.second.support(direction) - on_first) + extrusion, on_first }
    }

    /// A length that is lost in the rounding of its points.
    fn noise(&self) -> f64 {
        let sizes = self.first.core_size + self.second.core_size;
        1e-13 * (sizes + self.centre().gap.abs().max_element() + self.extrusion.abs().max_element())
    }
}

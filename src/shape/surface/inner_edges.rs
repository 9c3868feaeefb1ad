//! Telling the edges where a surface really bends or ends from those that only part its triangles.
//!
//! A shape that rests in a flat floor meets the edge of each triangle that it slides onto, with a normal that leans
//! against it. A true normal has all of the surface around the touch behind its plane. The triangles around it are found
//! by their position, so this needs no adjacency, and also holds across T-junctions and unwelded seams.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::{View, search::Sweep};
use crate::shape::{Convex, Triangle, convex::closest_on_triangle};

/// A fold of less than this angle is flat.
const FLAT: f64 = 1e-4;
/// Of more triangles than this at one corner, the rest are left out.
const MOST_NEIGHBOURS: usize = 32;

/// A surface that is seen from the origin.
pub trait Triangles {
    /// Calls `visit` with at least the triangles that are within a distance of a point.
    fn near(&self, point: DVec3, distance: f64, visit: &mut dyn FnMut(&Triangle));

    /// The size of the coordinates that the corners near the origin had when they were rounded to f32.
    fn magnitude(&self) -> f64;

    /// How far that rounding can have moved a triangle.
    fn precision(&self, triangle: &Triangle) -> f64 {
        2.5e-7 * (self.magnitude() + triangle.magnitude())
    }

    /// Whether a point is on the surface.
    fn covers(&self, point: DVec3, precision: f64) -> bool {
        touches_any(self, point, precision)
    }

    /// Whether the surface ends at an edge, on the side of a unit vector.
    fn ends_at(&self, (start, along): (DVec3, DVec3), side: DVec3, precision: f64) -> bool {
        !self.covers(start + 0.5 * along + side * (4.0 * precision), precision)
    }
}

fn touches_any(surface: &(impl Triangles + ?Sized), point: DVec3, precision: f64) -> bool {
    let mut found = false;
    surface.near(point, precision, &mut |triangle| found = found || distance(triangle, point) <= precision);
    found
}

fn distance(triangle: &Triangle, point: DVec3) -> f64 {
    closest_on_triangle(triangle.0.map(|corner| corner - point)).0.length()
}

impl Triangles for View<'_> {
    fn near(&self, point: DVec3, distance: f64, visit: &mut dyn FnMut(&Triangle)) {
        self.sweep(&Sweep::resting(&Convex::point(point).with_radius(distance)), &mut |triangle| {
            visit(triangle);
            0.0
        });
    }

    fn magnitude(&self) -> f64 {
        self.origin.abs().max_element()
    }

    fn covers(&self, point: DVec3, precision: f64) -> bool {
        let is_filled = (point.z + self.origin.z).abs() <= precision && self.fills(point);
        is_filled || touches_any(self, point, precision)
    }
}

/// What a shape has touched of a triangle.
#[derive(Clone, Copy)]
pub enum Feature {
    /// With its exact normal.
    Face(DVec3),
    /// An edge or a corner where the surface bends away or ends.
    Rim,
    /// An edge or a corner that more of the surface hides, and the plane that the shape meets there instead.
    Inner(Barrier),
    /// The same, for a shape that lies in the plane of a flat surface and within its outline.
    Interior,
}

#[derive(Clone, Copy)]
pub struct Barrier {
    pub normal: DVec3,
    /// How far the shape is across it.
    pub depth: f64,
    /// Whether the triangle is behind a neighbour's plane. Otherwise it rises from that, and this is its own.
    pub is_shared: bool,
}

/// A touch of one triangle, whose `normal` leads to the shape. `outside` is a point on the shape's side of the surface.
pub struct Meeting<'a> {
    pub triangle: &'a Triangle,
    pub shape: &'a Convex<'a>,
    pub point: DVec3,
    pub normal: DVec3,
    pub outside: DVec3,
}

impl Meeting<'_> {
    pub fn classify(&self, surface: &dyn Triangles) -> Feature {
        let (triangle, precision) = (self.triangle, surface.precision(self.triangle));
        let face = triangle.unit_normal(precision);
        if let Some(face) = face.filter(|face| face.dot(self.normal).abs() > 1.0 - 1e-10) {
            return Feature::Face(face * face.dot(self.normal).signum());
        }
        let (point, edge) = self.point_of_feature(precision);
        let mut fan = Fan { point, precision, outside: self.outside, triangles: ArrayVec::from_iter([*triangle]) };
        surface.near(point, precision, &mut |other| {
            if other.0 != triangle.0 && distance(other, point) <= precision {
                _ = fan.triangles.try_push(*other);
            }
        });
        if fan.triangles[1..].iter().all(|other| fan.is_behind(other, self.normal)) {
            // The side of an edge without a triangle is all the face that it has.
            let side = edge.filter(|_| face.is_none()).and_then(|along| self.normal.reject_from(along).try_normalize());
            return side.map_or(Feature::Rim, Feature::Face);
        }
        self.barrier(surface, &fan).map_or(Feature::Interior, Feature::Inner)
    }

    /// The plane of a triangle that the shape has sunk through to make this touch, as one that rests in the top of a
    /// platform touches its far side from within.
    pub fn cover(&self, surface: &dyn Triangles) -> Option<Barrier> {
        let (precision, centre, mut found) = (surface.precision(self.triangle), self.shape.centre, None);
        let fan_at = |point| Fan { point, precision, outside: centre, triangles: ArrayVec::new() };
        let line = Convex::from(&Triangle([centre, self.point, self.point]));
        surface.near(centre.midpoint(self.point), 0.5 * centre.distance(self.point) + precision, &mut |other| {
            if found.is_none()
                && !fan_at(self.point).is_behind(other, self.normal)
                && let Some(crossing) = Convex::from(other).approach(&line, precision)
            {
                let fan = fan_at(crossing.point);
                let side = || fan.sides(other).next().filter(|_| other.unit_normal(precision).is_none());
                let normal = fan.face(other).or_else(|| Some(side()?.1));
                found = normal
                    .filter(|&normal| fan.is_behind(self.triangle, normal))
                    .map(|normal| self.across(&fan, normal, true));
            }
        });
        found
    }

    fn across(&self, fan: &Fan, normal: DVec3, is_shared: bool) -> Barrier {
        Barrier { normal, depth: (fan.point - self.shape.centre).dot(normal) + self.shape.reach(-normal), is_shared }
    }

    /// A point of the corner or the edge that the normal comes from, and the way along an edge. On one it keeps away from
    /// the ends, where triangles that have nothing to do with the touch may meet.
    fn point_of_feature(&self, precision: f64) -> (DVec3, Option<DVec3>) {
        let (corners, normal) = (self.triangle.0, self.normal);
        let top =
            corners.into_iter().fold(corners[0], |top, at| if at.dot(normal) > top.dot(normal) { at } else { top });
        let level = corners.into_iter().filter(|&at| (top - at).dot(normal) <= FLAT * top.distance(at));
        let along = level
            .map(|at| at - top)
            .fold(DVec3::ZERO, |a, b| if b.length_squared() > a.length_squared() { b } else { a });
        if along.length() <= precision {
            return (top, None);
        }
        (top + along * ((self.point - top).dot(along) / along.length_squared()).clamp(0.01, 0.99), Some(along))
    }

    fn barrier(&self, surface: &dyn Triangles, fan: &Fan) -> Option<Barrier> {
        let shallowest = |normals: &mut dyn Iterator<Item = DVec3>, is_shared| {
            normals.map(|normal| self.across(fan, normal, is_shared)).min_by(|a, b| a.depth.total_cmp(&b.depth))
        };
        let (triangle, all) = (self.triangle, &fan.triangles);
        let faces = || all.iter().filter_map(|other| fan.face(other));
        let sides = all
            .iter()
            .filter(|other| fan.face(other).is_none())
            .flat_map(|other| fan.sides(other))
            .map(|(_, side)| side);
        let mut around_all =
            faces().chain(sides).filter(|&normal| all.iter().all(|other| fan.is_behind(other, normal)));
        let hiding =
            all[1..].iter().filter(|other| !fan.is_behind(other, self.normal)).filter_map(|other| fan.face(other));
        let own_sides = fan.sides(triangle).filter(|&(edge, side)| surface.ends_at(edge, side, fan.precision));
        shallowest(&mut around_all, true)
            .or_else(|| shallowest(&mut hiding.filter(|&normal| fan.is_behind(triangle, normal)), true))
            .or_else(|| shallowest(&mut fan.face(triangle).into_iter(), false))
            .or_else(|| shallowest(&mut own_sides.map(|(_, side)| side), false))
    }
}

/// The triangles around a point. The one that was touched is the first.
struct Fan {
    point: DVec3,
    precision: f64,
    outside: DVec3,
    triangles: ArrayVec<Triangle, MOST_NEIGHBOURS>,
}

impl Fan {
    /// Whether a triangle is on or behind the plane through the point with this normal.
    fn is_behind(&self, triangle: &Triangle, normal: DVec3) -> bool {
        triangle.0.iter().all(|&at| (at - self.point).dot(normal) <= FLAT * at.distance(self.point) + self.precision)
    }

    /// A triangle's normal on the shape's side, unless it has no area or the shape is in its plane.
    fn face(&self, triangle: &Triangle) -> Option<DVec3> {
        let normal = triangle.unit_normal(self.precision)?;
        let height = (self.outside - self.point).dot(normal);
        (height.abs() > self.precision).then_some(normal * height.signum())
    }

    /// A triangle's edges through the point, each with the direction from its line to the shape.
    fn sides(&self, triangle: &Triangle) -> impl Iterator<Item = ((DVec3, DVec3), DVec3)> {
        triangle.edges().into_iter().filter_map(|edge @ (start, along)| {
            let from_line = |point: DVec3| Some((point - start).reject_from_normalized(along.try_normalize()?));
            let (to_point, side) = (from_line(self.point)?, from_line(self.outside)?);
            (to_point.length() <= self.precision && side.length() > self.precision).then(|| (edge, side.normalize()))
        })
    }
}

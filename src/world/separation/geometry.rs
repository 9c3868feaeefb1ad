//! The pushes between a geometry and another body.

use glam::{DVec3, Vec3};

use super::contacts::STEEP;
use crate::shape::{AnyShape, Plane, Shapes, Touch};

/// A mesh pushes a body in up to this many directions at once.
const MOST_WALLS: usize = 8;
/// Triangles whose normals have at least this cosine are one wall.
const SAME_WALL: f32 = 0.999;

/// A direction, and how far to part two bodies along it.
type Push = (Vec3, f32);

/// The one push from `a` to `b`, if they push each other.
pub fn push(shapes: Shapes, [a, b]: [u32; 2], plane: Option<Plane>) -> Option<Push> {
    let (first, second) = (shapes.any(a), shapes.any(b));
    let is_2d = plane.is_some_and(|plane| lies_in(shapes, a, b, plane) || lies_in(shapes, b, a, plane));
    along(first.touch(&second, plane.filter(|_| is_2d))?, plane)
}

/// The pushes of an obstacle on a body that is within `reach` of it. A surface has one for each of its walls, so that a
/// body in a corner is not pushed out of one into the next.
pub fn pushes(
    shapes: Shapes,
    ids @ [obstacle, body]: [u32; 2],
    reach: f32,
    plane: Option<Plane>,
) -> arrayvec::ArrayVec<Push, MOST_WALLS> {
    let mut walls = arrayvec::ArrayVec::new();
    let (AnyShape::Surface(surface), AnyShape::Convex(convex)) = (shapes.any(obstacle), shapes.any(body)) else {
        return push(shapes, ids, plane).into_iter().collect();
    };
    if plane.is_some_and(|plane| lies_in(shapes, obstacle, body, plane)) {
        walls.extend(push(shapes, ids, plane));
        if surface.holds_centre_of(&convex) {
            return walls;
        }
    }
    surface.each_touch(&convex, reach.into(), |touch| {
        let Some(push @ (normal, depth)) = along(touch, plane) else { return };
        let is_same = |wall: &Push| wall.0.dot(normal) > SAME_WALL;
        let shallowest = || (0..walls.len()).min_by(|&a, &b| walls[a].1.total_cmp(&walls[b].1));
        match walls.iter().position(is_same).or_else(|| walls.is_full().then(shallowest)?) {
            Some(place) if walls[place].1 < depth => walls[place] = push,
            Some(_) => {}
            None => walls.push(push),
        }
    });
    walls
}

/// Whether a body is a flat geometry, parallel to the plane and level with the centre of another, as in a 2D game.
fn lies_in(shapes: Shapes, flat: u32, other: u32, plane: Plane) -> bool {
    if !shapes.is_geometry(flat) {
        return false;
    }
    let (bounds, up) = (shapes.enclosure(flat), plane.normal_axis());
    let thickness = bounds.extents()[up] - f64::from(shapes.instances[flat as usize].geometry().edge_radius);
    thickness + (bounds.centre[up] - shapes.enclosure(other).centre[up]).abs() <= 1e-5 * bounds.half.max_element()
}

/// A contact as a push that is parallel to the plane. Floors and ceilings do not push.
fn along(Touch { normal, depth, .. }: Touch, plane: Option<Plane>) -> Option<Push> {
    let level: DVec3 = plane.map_or(normal, |plane| plane.project(normal));
    let length = level.length();
    (length >= STEEP.into()).then(|| ((level / length).as_vec3(), (depth / length) as f32))
}

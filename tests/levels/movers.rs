//! The bodies that move through the levels.

use std::sync::LazyLock;

use glam::Vec3;
use hitpair::{FillRule, Geometry, Shape};

use crate::common::{body::Body, specimens::rectangle};

/// Each reaches 1 from its origin along its axes, so that a body's scale is its half extents.
static GEOMETRIES: LazyLock<[(&str, Geometry); 3]> = LazyLock::new(|| {
    let square = rectangle([-1.0; 2], [1.0; 2]);
    let cube = [-1.0, 1.0].map(|z| square.map(|[x, y]| [x, y, z]));
    [
        ("cubic hull", Geometry::from_points(cube.as_flattened())),
        ("flat hull", Geometry::from_points(&square.map(|[x, y]| [x, y, 0.0]))),
        ("square polygon", Geometry::from_outlines(&square, &[4], FillRule::EvenOdd, 0.0)),
    ]
    .map(|(name, geometry)| (name, geometry.unwrap()))
});

pub fn sphere(radius: f32) -> Body {
    Body::sphere([0.0; 3], radius)
}

pub fn capsule(half_segment: f32, radius: f32) -> Body {
    Body::capsule([0.0; 3], half_segment, radius)
}

pub fn cuboid(half_extents: [f32; 3]) -> Body {
    Body::cuboid([0.0; 3], half_extents)
}

pub fn cubic_hull(half_extents: [f32; 3]) -> Body {
    Body::of(&GEOMETRIES[0].1, [0.0; 3]).scaled(half_extents)
}

pub fn flat_hull([x, y]: [f32; 2]) -> Body {
    Body::of(&GEOMETRIES[1].1, [0.0; 3]).scaled([x, y, 1.0])
}

pub fn square_polygon([x, y]: [f32; 2]) -> Body {
    Body::of(&GEOMETRIES[2].1, [0.0; 3]).scaled([x, y, 1.0])
}

/// A sphere, a capsule, a box and a hull, which all reach `half` from their centres up and down.
pub fn solid_movers(half: f32) -> [Body; 4] {
    [sphere(half), capsule(0.25 * half, 0.75 * half), cuboid([half; 3]), cubic_hull([half; 3])]
}

/// The same for a 2D game: a circle, a capsule, a flat box, a flat hull and a polygon.
pub fn flat_movers(half: f32) -> [Body; 5] {
    let [circle, capsule, ..] = solid_movers(half);
    [circle, capsule, cuboid([half, half, 0.0]), flat_hull([half; 2]), square_polygon([half; 2])]
}

pub fn moved(body: Body, by: Vec3) -> Body {
    body.at((Vec3::from(body.position) + by).into())
}

pub fn kind(body: &Body) -> &'static str {
    match body.shape {
        Shape::SPHERE => "sphere",
        Shape::CAPSULE => "capsule",
        Shape::BOX => "box",
        _ => GEOMETRIES.iter().find(|(_, geometry)| geometry.id() == body.geometry).expect("it is a mover").0,
    }
}

/// All that is needed to make the body again. Floats are printed exactly.
pub fn describe(body: &Body) -> String {
    let size = match body.shape {
        Shape::SPHERE => format!("radius {}", body.radius),
        Shape::CAPSULE => format!("half segment {} and radius {}", body.half_extents[1], body.radius),
        Shape::BOX => format!("half extents {:?}", body.half_extents),
        _ => format!("scale {:?}", body.scale),
    };
    format!("a {} of {size} at {:?}, turned by {:?}", kind(body), body.position, body.rotation)
}

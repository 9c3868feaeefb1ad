//! The bodies that move through the levels.

use std::sync::LazyLock;

use fastrand::Rng;
use glam::{DVec3, Quat, Vec3};
use hitpair::{FillRule, Geometry, Shape};

use crate::common::{body::Body, specimens::rectangle};

/// A geometry that reaches 1 from its origin along its axes, so that a body's scale is its half extents. Each is the
/// same on opposite sides of its origin.
struct Model {
    name: &'static str,
    corners: Vec<[f32; 3]>,
    geometry: Geometry,
}

impl Model {
    fn hull(name: &'static str, corners: &[[f32; 3]]) -> Self {
        Self { name, corners: corners.to_vec(), geometry: Geometry::from_points(corners).unwrap() }
    }

    fn polygon(name: &'static str, outline: &[[f32; 2]]) -> Self {
        let geometry = Geometry::from_outlines(outline, &[outline.len() as u32], FillRule::EvenOdd, 0.0).unwrap();
        Self { name, corners: outline.iter().map(|&[x, y]| [x, y, 0.0]).collect(), geometry }
    }

    fn of(body: &Body) -> &'static Self {
        MODELS.iter().find(|model| model.geometry.id() == body.geometry).expect("it is a mover")
    }
}

static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let square = rectangle([-1.0; 2], [1.0; 2]);
    let hexagon = [[1.0, -0.5], [1.0, 1.0], [-0.5, 1.0], [-1.0, 0.5], [-1.0, -1.0], [0.5, -1.0]];
    let rock = [-1.0, 1.0].map(|z| hexagon.map(|[x, y]| [x, y, z * (1.0 + 0.25 * (z * x - 1.0))]));
    let arm =
        |[x, y]: [f32; 2]| [[x + 0.5 * y, y - 0.5 * x], [x - 0.5 * y, y + 0.5 * x], [0.5 * (x - y), 0.5 * (x + y)]];
    let cross = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(arm);
    vec![
        Model::hull("cubic hull", [-1.0, 1.0].map(|z| square.map(|[x, y]| [x, y, z])).as_flattened()),
        Model::hull("flat hull", &square.map(|[x, y]| [x, y, 0.0])),
        Model::polygon("square polygon", &square),
        Model::hull("rock", rock.as_flattened()),
        Model::polygon("hexagon", &hexagon),
        Model::hull("flat hexagonal hull", &hexagon.map(|[x, y]| [x, y, 0.0])),
        Model::polygon("cross", cross.as_flattened()),
    ]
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
    Body::of(&MODELS[0].geometry, [0.0; 3]).scaled(half_extents)
}

pub fn flat_hull([x, y]: [f32; 2]) -> Body {
    Body::of(&MODELS[1].geometry, [0.0; 3]).scaled([x, y, 1.0])
}

pub fn square_polygon([x, y]: [f32; 2]) -> Body {
    Body::of(&MODELS[2].geometry, [0.0; 3]).scaled([x, y, 1.0])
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

pub fn rock(half_extents: [f32; 3]) -> Body {
    Body::of(&MODELS[3].geometry, [0.0; 3]).scaled(half_extents)
}

pub fn hexagon([x, y]: [f32; 2]) -> Body {
    Body::of(&MODELS[4].geometry, [0.0; 3]).scaled([x, y, 1.0])
}

/// A concave polygon.
pub fn cross([x, y]: [f32; 2]) -> Body {
    Body::of(&MODELS[6].geometry, [0.0; 3]).scaled([x, y, 1.0])
}

/// Any convex mover, which holds a ball or a disc of radius 0.22 and fits in one of 1.5. A flat one lies in the XY
/// plane. A round-numbered one has sizes in quarters, and its edges along the axes.
pub fn random_mover(rng: &mut Rng, is_flat: bool, is_round_numbered: bool) -> Body {
    let [x, y, z] =
        [(); 3].map(|()| if is_round_numbered { 0.25 * rng.u8(1..4) as f32 } else { 0.25 + 0.5 * rng.f32() });
    let shapes = match is_flat {
        true => {
            vec![cuboid([x, y, 0.0]), cuboid([x, y, z]), flat_hull([x, y]), square_polygon([x, y]), hexagon([x, y])]
        }
        false => vec![cuboid([x, y, z]), cubic_hull([x, y, z]), rock([x, y, z.max(0.5)])],
    };
    let shapes = [shapes, vec![sphere(x), capsule(y, x)]].concat();
    let rotation = match (rng.u8(..3), is_round_numbered) {
        (0, _) => Quat::IDENTITY.into(),
        (1, true) => [0.0, 0.0, 1.0, 1.0],
        (_, true) => Quat::IDENTITY.into(),
        _ if is_flat => Quat::from_rotation_z(6.3 * rng.f32()).into(),
        (1, false) => Quat::from_rotation_y(6.3 * rng.f32()).into(),
        _ => [(); 4].map(|()| rng.f32() - 0.5),
    };
    shapes[rng.usize(..shapes.len())].turned(rotation)
}

/// The same body, but that a convex polygon becomes the flat hull of its corners, which has no edges to catch on.
pub fn without_outline(body: Body) -> Body {
    let twin = |model: &&Model| model.corners == Model::of(&body).corners && model.name.ends_with("hull");
    let hull = (body.shape == Shape::GEOMETRY).then(|| MODELS.iter().find(twin)).flatten();
    hull.map_or(body, |hull| Body { geometry: hull.geometry.id(), ..body })
}

/// How far a body reaches from its centre along a unit direction, its radius included.
pub fn reach(body: &Body, direction: DVec3) -> f64 {
    let direction = Quat::from_array(body.rotation).as_dquat().normalize().inverse() * direction;
    let along = |corner: &[f32; 3]| (Vec3::from(*corner) * Vec3::from(body.scale)).as_dvec3().dot(direction);
    match body.shape {
        Shape::GEOMETRY => Model::of(body).corners.iter().map(along).fold(0.0, f64::max),
        _ => f64::from(body.radius) + Vec3::from(body.half_extents).as_dvec3().dot(direction.abs()),
    }
}

pub fn moved(body: Body, by: Vec3) -> Body {
    body.at((Vec3::from(body.position) + by).into())
}

pub fn kind(body: &Body) -> &'static str {
    match body.shape {
        Shape::SPHERE => "sphere",
        Shape::CAPSULE => "capsule",
        Shape::BOX => "box",
        _ => Model::of(body).name,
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

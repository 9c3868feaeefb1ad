//! Walks in levels that are one mesh: falling through them in 3D, and on their level floors with a plane.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::Plane;

use super::{Course, Effort, QUICK, check_walks, full};
use crate::{
    common::body::Body,
    maps::{dungeon, floor_points, heading, is_open_floor, read_obj},
    movers::{capsule, cubic_hull, cuboid, moved, reach, rock, sphere},
    solids::{Block, Form, Mesh},
    stage::{Stage, Start},
};

/// How deep a walker stands in the floor when a plane keeps it there.
const SUNK: f32 = 0.005;

struct Level {
    mesh: Mesh,
    stage: Stage,
    /// The triangles that slope too gently to be walls. With a plane they do not push, so walkers keep off them.
    ramps: Stage,
    plane: Option<Plane>,
    lowest: f32,
}

fn half_extents(body: &Body) -> Vec3 {
    Vec3::from(Vec3::AXES.map(|axis| reach(body, axis.as_dvec3()) as f32))
}

impl Level {
    /// The ground under a body's centre, if its feet are within `band` of it.
    fn foothold(&self, body: &Body, band: f32) -> Option<Vec3> {
        let (ray, half_height) = (sphere(0.0).at(body.position), half_extents(body).y);
        let hit = self.stage.cast_within(ray, Vec3::NEG_Y, half_height + band, Start::Plain)?;
        (hit.distance > half_height - band).then_some(hit.point.into())
    }
}

impl Course for Level {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn plane(&self) -> Option<Plane> {
        self.plane
    }

    fn stride(&self) -> f32 {
        0.1
    }

    fn fall(&self) -> Vec3 {
        if self.plane.is_some() { Vec3::ZERO } else { -0.05 * Vec3::Y }
    }

    fn heading(&self, rng: &mut Rng) -> Vec3 {
        heading(rng)
    }

    fn allows(&self, body: &Body) -> bool {
        if self.plane.is_some() {
            self.foothold(body, 4.0 * SUNK).is_some() && !self.ramps.overlaps(*body)
        } else {
            body.position[1] > self.lowest - 1.0
        }
    }

    fn free_slide(&self, body: &Body, heading: Vec3) -> Option<(Vec3, Vec3)> {
        let foot = self.foothold(body, 2.0 * SUNK)?;
        is_open_floor(&self.mesh, foot, self.stride() * heading, half_extents(body)).then_some((Vec3::Y, heading))
    }
}

fn ramps(mesh: &Mesh) -> Stage {
    let is_ramp = |[a, b, c]: [Vec3; 3]| (0.65..0.999).contains(&(b - a).cross(c - a).normalize_or_zero().y.abs());
    let ramps = mesh.triangles.iter().zip(mesh.corners()).filter(|&(_, corners)| is_ramp(corners));
    let ramps = Mesh { points: mesh.points.clone(), triangles: ramps.map(|(&triangle, _)| triangle).collect() };
    Stage::new(Form::of("ramps", (!ramps.triangles.is_empty()).then(|| ramps.geometry())))
}

fn check_level(mesh: Mesh, plane: Option<Plane>, effort: Effort) {
    let lowest = mesh.points.iter().map(|point| point[1]).fold(f32::MAX, f32::min);
    let level = Level { stage: Stage::new(Form::mesh("level", &mesh)), ramps: ramps(&mesh), mesh, plane, lowest };
    let (half, rng) = ([0.4, 0.9, 0.4], &mut Rng::with_seed(2));
    let shapes = [sphere(0.4), capsule(0.5, 0.4), cuboid(half), cubic_hull(half), rock([0.4, 0.6, 0.5])];
    let feet = floor_points(&level.mesh, if plane.is_some() { 0.999_999 } else { 0.9 }, 3).take(100 * effort.walkers);
    let starts = feet.zip(shapes.into_iter().cycle()).filter_map(|(foot, body)| {
        let body = if rng.bool() { body } else { body.turned(Quat::from_rotation_y(6.3 * rng.f32()).into()) };
        let foot = if rng.bool() { foot } else { foot.round().with_y(foot.y) };
        let clearance = if plane.is_some() { SUNK } else { 0.3 };
        let over = body.at((foot + (half_extents(&body).y + clearance) * Vec3::Y).into());
        let start = if plane.is_some() { moved(over, -2.0 * SUNK * Vec3::Y) } else { over };
        (!level.stage.overlaps(over) && level.allows(&start)).then_some(start)
    });
    check_walks(&level, starts, effort);
}

/// A room with a floor of thin planks, a wall without thickness, pillars, stairs, a ramp and a sharp corner.
fn room() -> Mesh {
    let (room, mut mesh) = (Block::new([-8.0, 0.0, -8.0], [8.0, 4.0, 8.0]), Mesh::default());
    mesh.add_face(room.face(1, false), 1, true, [1, 1, 160]);
    for (axis, is_upper) in [(0, false), (0, true), (2, false), (2, true)] {
        mesh.add_face(room.face(axis, is_upper), axis, !is_upper, [16, 4, 3]);
    }
    mesh.add_face(Block::new([0.0, 0.0, -8.0], [0.0, 4.0, -3.0]), 0, true, [1, 8, 5]);
    for [x, z] in [[-4.0, -4.0], [-4.0, 0.0], [3.0, 0.0], [4.0, 0.0]] {
        mesh.add_block(Block::new([x, 0.0, z], [x + 1.0, 4.0, z + 1.0]), [1, 4, 1]);
    }
    for step in (0..6).map(|step| step as f32) {
        mesh.add_block(Block::new([2.0 + step, 0.0, 5.0], [3.0 + step, 0.25 * (step + 1.0), 8.0]), [1; 3]);
    }
    mesh.add_quad([[-3.0, 0.0, 4.0], [-8.0, 1.5, 4.0], [-8.0, 1.5, 8.0], [-3.0, 0.0, 8.0]]);
    mesh.add_quad([[8.0, 0.0, -8.0], [8.0, 4.0, -8.0], [3.0, 4.0, -5.0], [3.0, 0.0, -5.0]]);
    mesh
}

#[test]
fn walkers_fall_and_slide_through_a_room() {
    check_level(room(), None, QUICK);
}

#[test]
fn walkers_keep_to_the_floor_of_a_room_with_a_plane() {
    check_level(room(), Some(Plane::Xz), QUICK);
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn walkers_fall_and_slide_through_the_dungeon() {
    check_level(dungeon(), None, full());
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn walkers_keep_to_the_floors_of_the_dungeon_with_a_plane() {
    check_level(dungeon(), Some(Plane::Xz), full());
}

/// The OBJ file that `HITPAIR_TEST_LEVEL` names. It must be in metres, with y up, and have walls and some level floor.
/// Without the variable it is the room, turned and far from the origin.
fn another_level() -> (Mesh, Effort) {
    if let Some(path) = std::env::var_os("HITPAIR_TEST_LEVEL") {
        return (read_obj(&std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))), full());
    }
    let (mut mesh, far) = (room(), Vec3::new(1000.0, 20.0, -700.0));
    mesh.points.iter_mut().for_each(|point| *point = (far + Quat::from_rotation_y(0.5) * Vec3::from(*point)).into());
    (mesh, QUICK)
}

#[test]
fn walkers_fall_and_slide_through_another_level() {
    let (mesh, effort) = another_level();
    check_level(mesh, None, effort);
}

#[test]
fn walkers_keep_to_the_floors_of_another_level_with_a_plane() {
    let (mesh, effort) = another_level();
    check_level(mesh, Some(Plane::Xz), effort);
}

//! Reads real levels, and finds level floor in them.

use fastrand::Rng;
use glam::Vec3;

use crate::{common::data, solids::Mesh};

pub fn dungeon() -> Mesh {
    read_obj(&data::read("dungeon.obj"))
}

/// The outline of a map's water, and those of its islands.
pub fn water() -> Vec<Vec<[f32; 2]>> {
    serde_json::from_slice(&data::read("water.json")).expect("it is a list of outlines")
}

pub fn read_obj(mut text: &[u8]) -> Mesh {
    let options =
        tobj::LoadOptions { triangulate: true, ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut text, &options, |_| Ok(Default::default())).expect("it is an OBJ file");
    let mut mesh = Mesh::default();
    for model in models {
        let first = mesh.points.len() as u32;
        mesh.points.extend(model.mesh.positions.as_chunks::<3>().0);
        mesh.triangles.extend(model.mesh.indices.as_chunks().0.iter().map(|corners| corners.map(|at| first + at)));
    }
    mesh
}

/// Endless random points on the triangles whose front faces up, by at least `least_rise` of its normal. Half of them
/// are spread evenly over the area, and half evenly over the triangles, so that thin ones get their share.
pub fn floor_points(mesh: &Mesh, least_rise: f32, seed: u64) -> impl Iterator<Item = Vec3> {
    let (mut floors, mut area, mut rng) = (Vec::new(), 0.0, Rng::with_seed(seed));
    for [a, b, c] in mesh.corners() {
        let normal = (b - a).cross(c - a);
        if normal.normalize_or_zero().y >= least_rise {
            area += normal.length();
            floors.push((area, [a, b, c]));
        }
    }
    assert!(!floors.is_empty(), "the level has no floor");
    std::iter::repeat_with(move || {
        let share = rng.f32() * area;
        let index =
            if rng.bool() { floors.partition_point(|&(sum, _)| sum < share) } else { rng.usize(..floors.len()) };
        let [a, b, c] = floors[index].1;
        let (u, v) = (rng.f32(), rng.f32());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        a + u * (b - a) + v * (c - a)
    })
}

/// Whether a body with these half extents that stands at `foot` has nothing but level floor around it, and under its
/// centre, all along `path`. It reads the triangles, so it does not rely on the contacts and casts that it helps to
/// judge.
pub fn is_open_floor(mesh: &Mesh, foot: Vec3, path: Vec3, half: Vec3) -> bool {
    let room = half.with_y(0.0) + 0.05;
    let (min, max) = (foot.min(foot + path) - room, foot.max(foot + path) + room + 2.0 * half.y * Vec3::Y);
    let is_near = |&[a, b, c]: &[Vec3; 3]| a.min(b).min(c).cmple(max).all() && a.max(b).max(c).cmpge(min).all();
    let near: Vec<_> = mesh.corners().filter(is_near).collect();
    let is_over = |at: Vec3, &[a, b, c]: &[Vec3; 3]| {
        [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(at - from).y >= 0.0)
    };
    near.as_flattened().iter().all(|corner| (corner.y - foot.y).abs() <= 2.0 * f32::EPSILON * foot.y.abs().max(1.0))
        && [foot, foot + path].iter().all(|&at| near.iter().any(|corners| is_over(at, corners)))
}

/// A level direction, which is along an axis half of the time.
pub fn heading(rng: &mut Rng) -> Vec3 {
    let (sine, cosine) = (rng.f32() * std::f32::consts::TAU).sin_cos();
    if rng.bool() { [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z][rng.usize(..4)] } else { Vec3::new(sine, 0.0, cosine) }
}

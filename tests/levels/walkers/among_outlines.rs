//! Walks in 2D, around one filled polygon and in its holes.

use fastrand::Rng;
use glam::{Quat, Vec3, Vec3Swizzles};
use hitpair::{FillRule, Geometry, Plane};

use super::{Course, Effort, QUICK, check_walks, full};
use crate::{
    common::{body::Body, specimens::rectangle},
    maps::{heading, water},
    movers::{capsule, cross, cuboid, flat_hull, hexagon, reach, sphere, square_polygon},
    solids::Form,
    stage::Stage,
};

struct Map {
    edges: Vec<[Vec3; 2]>,
    stage: Stage,
    /// A walker's half extent.
    size: f32,
}

impl Course for Map {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn plane(&self) -> Option<Plane> {
        Some(Plane::Xy)
    }

    fn stride(&self) -> f32 {
        0.2 * self.size
    }

    fn heading(&self, rng: &mut Rng) -> Vec3 {
        heading(rng).xzy()
    }

    fn allows(&self, _: &Body) -> bool {
        true
    }

    fn free_slide(&self, body: &Body, heading: Vec3) -> Option<(Vec3, Vec3)> {
        let centre = Vec3::from(body.position);
        let nearest = |[a, b]: [Vec3; 2]| a.lerp(b, ((centre - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0));
        let mut near = self.edges.iter().filter(|&&edge| nearest(edge).distance(centre) < 2.0 * self.size);
        let (Some(&[a, b]), None) = (near.next(), near.next()) else { return None };
        let along = (b - a).normalize() * (b - a).dot(heading).signum();
        let out = (centre - a).reject_from_normalized(along);
        let gap = out.length() - reach(body, -out.normalize().as_dvec3()) as f32;
        (gap.abs() < 0.01 * self.size).then(|| (out.normalize(), along))
    }
}

fn check_map(outlines: &[Vec<[f32; 2]>], size: f32, effort: Effort) {
    let lengths: Vec<_> = outlines.iter().map(|outline| outline.len() as u32).collect();
    let polygon = Geometry::from_outlines(&outlines.concat(), &lengths, FillRule::EvenOdd, 0.0).unwrap();
    let ends = outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)));
    let edges = ends.filter(|(a, b)| a != b).map(|(&a, &b)| [a, b].map(|[x, y]| Vec3::new(x, y, 0.0))).collect();
    let (map, rng) = (Map { edges, stage: Stage::new(Form::of("map", [polygon])), size }, &mut Rng::with_seed(2));
    let polygons = [flat_hull, square_polygon, hexagon, cross].map(|shape| shape([size; 2]));
    let shapes =
        [sphere(size), capsule(0.25 * size, 0.75 * size), cuboid([size, size, 0.0])].into_iter().chain(polygons);
    let starts = shapes.cycle().take(100 * effort.walkers).filter_map(|body| {
        let [a, b] = map.edges[rng.usize(..map.edges.len())];
        let at = a.lerp(b, rng.f32()) + 3.0 * size * map.heading(rng);
        let body = match rng.bool() {
            true => body.at(at.round().into()),
            false => body.at(at.into()).turned(Quat::from_rotation_z(6.3 * rng.f32()).into()),
        };
        (!map.stage.overlaps(body)).then_some(body)
    });
    check_walks(&map, starts, effort);
}

#[test]
fn walkers_stay_in_a_cave_with_thin_walls_and_sharp_corners() {
    let cave = [[-8.0, -8.0], [0.0, -8.0], [0.0, -2.0], [0.1, -8.0], [8.0, -8.0], [8.0, 2.0], [14.0, 8.0], [-8.0, 8.0]];
    let outlines = [
        rectangle([-9.0; 2], [15.0, 9.0]).to_vec(),
        cave.to_vec(),
        rectangle([-5.0, 0.0], [-1.0, 0.05]).to_vec(),
        vec![[2.0, 2.0], [6.0, 2.0], [6.0, 3.0], [3.0, 3.0], [3.0, 6.0], [2.0, 6.0]],
    ];
    check_map(&outlines, 0.4, QUICK);
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn walkers_stay_on_the_land_of_a_real_map() {
    check_map(&water(), 3.0, full());
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn walkers_stay_in_the_water_of_a_real_map() {
    // One more outline around them all makes the land solid, and the water a hole.
    check_map(&[water(), vec![rectangle([-1000.0; 2], [5000.0; 2]).to_vec()]].concat(), 3.0, full());
}

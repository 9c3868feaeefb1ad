//! parry3d's height field in f64. A grazing cast can go either way, so Hitpair's hit must lie between those of a cast
//! that is a little lower or larger, and one that is a little higher or smaller.

use fastrand::Rng;
use hitpair::{Hit, Shape};
use parry3d_f64::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Rotation, Vector},
    query::{self, PointQuery, Ray, RayCast, ShapeCastOptions},
    shape::{Ball, HeightField, HeightFieldCellStatus, SharedShape, Triangle},
};

use crate::{
    Cast, DOWN,
    common::body::Body,
    contact,
    land::{Land, direction},
    near, sample,
};

const BAND: f64 = 1e-3;

fn wide(vector: [f32; 3]) -> Vector {
    vector.map(f64::from).into()
}

struct Oracle {
    field: HeightField,
    centre: Vector,
}

impl Oracle {
    fn new(land: &Land) -> Self {
        Self { field: land.parry(), centre: land.centre() }
    }

    /// Its walk can end early on a ray that runs along an edge, so each is moved aside by far less than the band.
    fn ray(&self, cast: Cast, lift: f64) -> Option<query::RayIntersection> {
        let from = wide(cast.from) - self.centre + Vector::new(1e-7, lift, 3e-7);
        let ray = Ray::new(from, wide(cast.direction).normalize());
        self.field.cast_local_ray_and_get_normal(&ray, f64::from(cast.max_distance).min(1e5), false)
    }

    fn triangles(&self, bounds: Aabb) -> Vec<Triangle> {
        let mut found = Vec::new();
        self.field.map_elements_in_local_aabb(&bounds, &mut |_, triangle| found.push(*triangle));
        found
    }

    /// Its own cast of a shape passes over some cells, so this tries each of its triangles that is near the path.
    fn sphere(&self, cast: Cast, growth: f64) -> Option<f64> {
        let (from, way) = (wide(cast.from) - self.centre, wide(cast.direction).normalize());
        let (ball, limit) = (Ball::new(f64::from(cast.radius) + growth), f64::from(cast.max_distance));
        let path = Aabb::from_points([from, from + way * limit]).loosened(ball.radius);
        let (pose, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(limit));
        let cast = |triangle| query::cast_shapes(&pose, way, &ball, &Pose::IDENTITY, Vector::ZERO, triangle, options);
        let triangles = self.triangles(path);
        triangles.iter().filter_map(|triangle| Some(cast(triangle).unwrap()?.time_of_impact)).reduce(f64::min)
    }

    /// From a body to the surface, if that is less than `most`.
    fn distance(&self, body: Body, most: f64) -> f64 {
        let [x, y, z] = body.half_extents.map(f64::from);
        let shape = match body.shape {
            Shape::SPHERE => SharedShape::ball(body.radius.into()),
            Shape::CAPSULE => SharedShape::capsule_y(y, body.radius.into()),
            _ => SharedShape::cuboid(x, y, z),
        };
        let rotation = Rotation::from_array(body.rotation.map(f64::from)).normalize();
        let pose = Pose::from_parts(wide(body.position) - self.centre, rotation);
        let distance =
            |triangle: &Triangle| query::distance(&pose, &*shape, &Pose::IDENTITY, triangle).unwrap().distance;
        self.triangles(shape.compute_aabb(&pose).loosened(most)).iter().map(distance).fold(most, f64::min)
    }

    fn distance_from(&self, point: [f32; 3], most: f64) -> f64 {
        let point = wide(point) - self.centre;
        let triangles = self.triangles(Aabb::from_half_extents(point, Vector::splat(most)));
        triangles.iter().map(|triangle| triangle.distance_to_local_point(point, true)).fold(most, f64::min)
    }
}

#[track_caller]
fn assert_between(cast: Cast, own: Option<Hit>, soonest: Option<f64>, latest: Option<f64>) {
    let [own, soonest, latest] = [own.map(|hit| hit.distance.into()), soonest, latest].map(|at| at.unwrap_or(1e9));
    assert!(soonest - BAND <= own && own <= latest + BAND, "{cast:?}: {own} is not from {soonest} to {latest}");
}

/// Checks 4,000 rays, of which a fair share must hit.
fn check_rays(land: &Land, seed: u64, make: impl Fn(&Land, &hitpair::Terrain, &mut Rng) -> Cast) {
    let (terrain, oracle, rng, mut hits) = (land.terrain(), Oracle::new(land), &mut Rng::with_seed(seed), 0);
    for _ in 0..4000 {
        let cast = make(land, &terrain, rng);
        let own = cast.on(&terrain);
        if cast.from[1] <= sample(&terrain, cast.from[0], cast.from[2]).height + 2.0 * BAND as f32 {
            continue;
        }
        let [soonest, latest] = [-BAND, BAND].map(|lift| oracle.ray(cast, lift).map(|hit| hit.time_of_impact));
        assert_between(cast, own, soonest, latest);
        hits += usize::from(own.is_some());
    }
    assert!(hits > 400, "only {hits} hit");
}

fn short_and_long_rays_agree(land: &Land) {
    check_rays(land, 1, |land, terrain, rng| {
        let (clearance, max_distance) = [(1.0, 5.0), (2.0, 100.0), (60.0, f32::INFINITY)][rng.usize(..3)];
        Cast { max_distance, ..Cast::ray(land.point(terrain, rng, clearance), direction(rng)) }
    });
}

fn rays_that_graze_a_sample_or_skim_a_triangle_agree(land: &Land) {
    check_rays(land, 2, |land, terrain, rng| {
        let way = wide(direction(rng));
        if rng.bool() {
            let way = Vector::new(way.x, if rng.bool() { 0.0 } else { way.y }, way.z).normalize();
            let from = wide(land.vertex(rng, 8)) - way * f64::from(5.0 * land.spacing[0]);
            return Cast::ray(from.as_vec3().to_array(), way.as_vec3().to_array());
        }
        let from = land.point(terrain, rng, 0.005);
        Cast::ray(from, way.reject_from(wide(sample(terrain, from[0], from[2]).normal)).as_vec3().to_array())
    });
}

fn rays_along_the_edges_and_diagonals_of_cells_and_straight_down_on_samples_agree(land: &Land) {
    check_rays(land, 3, |land, _, rng| {
        let ([x, y, z], [dx, dz]) = (land.vertex(rng, 1), land.spacing.map(|spacing| spacing * rng.i8(-1..=1) as f32));
        Cast::ray([x, y + 0.01 + 3.0 * rng.f32(), z], [dx, -0.01 - rng.f32() * rng.f32(), dz])
    });
}

#[test]
fn rays_through_holes_agree_on_both_sides_of_the_surface() {
    let (land, rng) = (Land::rough(), &mut Rng::with_seed(4));
    let (whole, mut terrain, mut oracle) = (land.terrain(), land.terrain(), Oracle::new(&land));
    let surface: Vec<_> = (0..90 * 90).map(|_| rng.u8(..4)).collect();
    terrain.set_holes(0, &surface, 90, 90).unwrap();
    for index in (0..90 * 90).filter(|&index| surface[index] == 0) {
        oracle.field.set_cell_status(index / 90, index % 90, HeightFieldCellStatus::CELL_REMOVED);
    }
    let mut undersides = 0;
    for _ in 0..10_000 {
        let cast = Cast::ray(land.point(&whole, rng, 1.0), direction(rng));
        let (own, expected) = (cast.on(&terrain), oracle.ray(cast, 0.0));
        assert_eq!(own.is_some(), expected.is_some(), "{cast:?}");
        if let Some((own, expected)) = own.zip(expected) {
            assert!((f64::from(own.distance) - expected.time_of_impact).abs() < BAND, "{cast:?}");
            assert!(wide(own.normal).distance(expected.normal) < 1e-5, "{cast:?}");
            undersides += usize::from(own.normal[1] < 0.0);
        }
    }
    assert!(undersides > 300, "{undersides}");
}

fn heights_and_normals_are_those_of_a_ray_straight_down(land: &Land) {
    let (terrain, oracle, rng) = (land.terrain(), Oracle::new(land), &mut Rng::with_seed(5));
    for _ in 0..2000 {
        let from @ [x, y, z] = land.point(&terrain, rng, 7.0);
        let (own, expected) = (sample(&terrain, x, z), oracle.ray(Cast::ray(from, DOWN), 0.0).unwrap());
        assert!((f64::from(y - own.height) - expected.time_of_impact).abs() < 1e-4, "{from:?}");
        assert!(wide(own.normal).distance(expected.normal) < 1e-5, "{from:?}");
    }
}

fn sphere_casts_agree_and_touch_the_surface_where_they_say(land: &Land) {
    let (terrain, oracle, rng, mut hits) = (land.terrain(), Oracle::new(land), &mut Rng::with_seed(6), 0);
    for _ in 0..600 {
        let radius = land.spacing[0] * [0.02, 0.3, 2.0][rng.usize(..3)];
        let clearance = radius + land.spacing[0] * rng.f32();
        let way = if rng.u8(..4) == 0 { [1.0, 0.0, 0.0] } else { direction(rng) };
        let ray = Cast::ray(land.point(&terrain, rng, clearance), way);
        let cast = Cast { radius, max_distance: 9.0 * land.spacing[0], ..ray };
        let own = cast.on(&terrain);
        assert_between(cast, own, oracle.sphere(cast, BAND), oracle.sphere(cast, -BAND));
        if let Some(hit) = own.filter(|hit| hit.distance > 0.0) {
            let centre = wide(cast.from) + wide(way).normalize() * f64::from(hit.distance);
            assert!((wide(hit.point) + wide(hit.normal) * f64::from(radius)).distance(centre) < BAND, "{cast:?}");
            assert!(oracle.distance_from(hit.point, 1.0) < BAND, "{cast:?}");
            hits += 1;
        }
    }
    assert!(hits > 80, "only {hits} hit");
}

fn a_spheres_depth_is_its_radius_less_its_signed_distance_however_deep_it_is(land: &Land) {
    let (terrain, oracle, rng) = (land.terrain(), Oracle::new(land), &mut Rng::with_seed(7));
    for _ in 0..500 {
        let clearance = land.spacing[0] * (1.0 - 5.0 * rng.f32() * rng.f32());
        let body = Body::sphere(land.point(&terrain, rng, clearance), land.spacing[0] * rng.f32());
        let distance = oracle.distance_from(body.position, f64::from(clearance.abs()) + 0.1);
        let depth = f64::from(body.radius) - distance.copysign(clearance.into());
        let own = contact(&terrain, body);
        assert!((own.map_or(0.0, |hit| -f64::from(hit.distance)) - depth.max(0.0)).abs() < BAND, "{body:?}");
        if let Some(hit) = own {
            let out = wide(body.position) - wide(hit.normal) * (f64::from(hit.distance) + f64::from(body.radius));
            assert!(out.distance(wide(hit.point)) < BAND, "{body:?}");
        }
    }
}

fn a_body_has_a_contact_just_if_it_meets_the_ground_and_following_contacts_frees_it(land: &Land) {
    let (terrain, oracle, rng, mut touching) = (land.terrain(), Oracle::new(land), &mut Rng::with_seed(8), 0);
    for _ in 0..1500 {
        let clearance = 3.0 * rng.f32() - 1.0;
        let mut body = Body::random(rng, 1.0).at(land.point(&terrain, rng, clearance));
        let Some(first) = contact(&terrain, body) else {
            assert!(clearance > 0.0 && oracle.distance(body, 1.0) > 0.0, "{body:?}");
            continue;
        };
        touching += 1;
        assert!(clearance <= 0.0 || oracle.distance(body, 1.0) < BAND, "{body:?}");
        assert!(oracle.distance_from(first.point, 1.0) < BAND && first.normal[1] > 0.0, "{body:?} {first:?}");
        assert!(near([wide(first.normal).length() as f32], [1.0], 1e-5));
        for push in 0.. {
            let Some(hit) = contact(&terrain, body).filter(|hit| hit.distance < -0.01) else { break };
            assert!(push < 200, "{body:?} is still in the ground");
            body.position = std::array::from_fn(|axis| body.position[axis] - hit.normal[axis] * hit.distance);
        }
        // Back in by 2 cm, the way that it came is a way out, so none may be longer.
        let Some(hit) = contact(&terrain, body).filter(|hit| hit.distance > -1e-5) else { continue };
        let nudged = body.at(std::array::from_fn(|axis| body.position[axis] - 0.02 * hit.normal[axis]));
        assert!((0.001..0.0203).contains(&-contact(&terrain, nudged).unwrap().distance), "{nudged:?}");
    }
    assert!((500..1400).contains(&touching), "{touching}");
}

/// Makes two tests of each check: one on the rough land, and one on Unity's exports.
macro_rules! on_each_land {
    ($($check:ident,)*) => {$(
        mod $check {
            #[test]
            fn on_rough_land() {
                super::$check(&super::Land::rough());
            }

            #[test]
            #[ignore = "needs HITPAIR_TEST_DATA"]
            fn on_real_land() {
                super::Land::real().iter().for_each(super::$check);
            }
        }
    )*};
}

on_each_land! {
    heights_and_normals_are_those_of_a_ray_straight_down,
    sphere_casts_agree_and_touch_the_surface_where_they_say,
    a_spheres_depth_is_its_radius_less_its_signed_distance_however_deep_it_is,
    a_body_has_a_contact_just_if_it_meets_the_ground_and_following_contacts_frees_it,
    short_and_long_rays_agree,
    rays_that_graze_a_sample_or_skim_a_triangle_agree,
    rays_along_the_edges_and_diagonals_of_cells_and_straight_down_on_samples_agree,
}

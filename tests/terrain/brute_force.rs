//! Every shape against all the triangles of four small tiles, with seams, steps, a border and holes.

use fastrand::Rng;
use hitpair::{Grid, Hit, Queries, Shape, Terrain};
use parry3d_f64::{
    math::{Pose, Rotation, Vector},
    query,
    shape::{SharedShape, Triangle},
};

use crate::{
    Cast, DOWN,
    common::{
        body::{Body, batch},
        seeded,
    },
    contact,
    land::direction,
    near, sample,
};

const CELLS: usize = 4;
const SPACING: [f32; 2] = [1.0, 1.5];
const BAND: f64 = 3e-3;

struct Quilt {
    terrain: Terrain,
    triangles: Vec<Triangle>,
}

impl Quilt {
    fn new(rng: &mut Rng, corner: [f32; 2]) -> Self {
        let (roughness, side) = ([0.0, 0.3, 1.0][rng.usize(..3)], 2 * CELLS + 1);
        let heights: Vec<_> = (0..side * side).map(|_| rng.f32() * roughness).collect();
        let raises = [(); 4].map(|()| [0.0, 0.0, 0.0, 0.5, 2.0][rng.usize(..5)]);
        let point = |tile: usize, x: usize, z: usize| {
            let (x, z) = (tile % 2 * CELLS + x, tile / 2 * CELLS + z);
            [corner[0] + x as f32 * SPACING[0], heights[z * side + x] + raises[tile], corner[1] + z as f32 * SPACING[1]]
        };
        let (mut terrain, mut triangles) = (Terrain::default(), Vec::new());
        let mut quad = |corners: [[f32; 3]; 4]| {
            let [a, b, c, d] = corners.map(|corner| Vector::from(corner.map(f64::from)));
            triangles.extend([Triangle::new(a, b, c), Triangle::new(a, c, d)]);
        };
        for tile in 0..4 {
            let own: Vec<_> = (0..25).map(|at| point(tile, at % 5, at / 5)[1]).collect();
            let ([x, _, z], mut surface) = (point(tile, 0, 0), [1; CELLS * CELLS]);
            terrain.set_tile(tile as u64, &Grid::new(&own, 5, 5).spacing(SPACING[0], SPACING[1]).origin(x, z)).unwrap();
            for inner in [5, 6, 9, 10] {
                surface[inner] = rng.u8(..2);
            }
            terrain.set_holes(tile as u64, &surface, CELLS, CELLS).unwrap();
            for (x, z) in (0..16).filter(|&cell| surface[cell] != 0).map(|cell| (cell % 4, cell / 4)) {
                quad([(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| point(tile, x, z)));
            }
            for at in 0..CELLS {
                if tile % 2 == 0 && raises[tile] != raises[tile + 1] {
                    quad([
                        point(tile, 4, at),
                        point(tile, 4, at + 1),
                        point(tile + 1, 0, at + 1),
                        point(tile + 1, 0, at),
                    ]);
                }
                if tile < 2 && raises[tile] != raises[tile + 2] {
                    quad([
                        point(tile, at, 4),
                        point(tile, at + 1, 4),
                        point(tile + 2, at + 1, 0),
                        point(tile + 2, at, 0),
                    ]);
                }
            }
        }
        Self { terrain, triangles }
    }

    /// From a body that is smaller all round by `shrink`.
    fn distance(&self, body: Body, shrink: f64) -> f64 {
        let ([x, y, z], radius) = (body.half_extents.map(f64::from), f64::from(body.radius) - shrink);
        let shape = match body.shape {
            Shape::SPHERE => SharedShape::ball(radius),
            Shape::CAPSULE => SharedShape::capsule_y(y, radius),
            _ => SharedShape::cuboid(x - shrink, y - shrink, z - shrink),
        };
        let rotation = Rotation::from_array(body.rotation.map(f64::from)).normalize();
        let pose = Pose::from_parts(body.position.map(f64::from).into(), rotation);
        let distance = |triangle| query::distance(&pose, &*shape, &Pose::IDENTITY, triangle).unwrap().distance;
        self.triangles.iter().map(|triangle| distance(triangle)).fold(f64::MAX, f64::min)
    }

    fn cast(&self, body: Body, way: [f32; 3], limit: f32, may_leave: bool) -> Option<Hit> {
        let (body, way, limit, mut found) = ([body], [way], [limit], None);
        let queries = Queries::new(batch(&body)).directions(&way).max_distances(&limit).skip_leaving(may_leave);
        self.terrain.cast(&queries, |hit| found = Some(hit)).unwrap();
        found
    }
}

fn moved(body: Body, way: [f32; 3], by: f32) -> Body {
    body.at(std::array::from_fn(|axis| body.position[axis] + way[axis] * by))
}

#[test]
fn every_shape_stops_at_its_first_touch_rests_there_and_comes_out_by_the_shortest_way() {
    let (rng, mut hits) = (&mut Rng::with_seed(15), 0);
    let cases = seeded(80).cases;
    for case in 0..cases {
        let corner = if case % 2 == 0 { [0.0; 2] } else { [700.3, -400.7] };
        let quilt = Quilt::new(rng, corner);
        for _ in 0..30 {
            let [x, z] = [0, 1].map(|axis| corner[axis] + (rng.f32() * 9.0 - 0.5) * SPACING[axis]);
            let body = Body::random(rng, 1.0).at([x, 0.5 + 4.0 * rng.f32(), z]);
            let body = Body { half_extents: body.half_extents.map(|half| 0.05 + 0.6 * half), ..body };
            let way = [glam::Vec3::from(direction(rng)).normalize().to_array(), DOWN][usize::from(rng.u8(..3) == 0)];
            let hit = quilt.cast(body, way, 5.0, false);
            let path = (0..=12).map(|step| moved(body, way, hit.map_or(5.0, |hit| hit.distance) * step as f32 / 12.0));
            // The ground has no sides at a hole or at its border, so a body can get under it there.
            let is_under =
                |body: Body| sample(&quilt.terrain, body.position[0], body.position[2]).height > body.position[1];
            if quilt.distance(body, 0.0) < 0.05 || path.clone().any(is_under) {
                continue;
            }
            assert!(path.clone().all(|body| quilt.distance(body, BAND) > 0.0), "{body:?} along {way:?}: {hit:?}");
            let Some(hit) = hit else { continue };
            let resting = moved(body, way, hit.distance);
            assert!(quilt.distance(resting, 0.0) < BAND, "{body:?} along {way:?}: {hit:?}");
            // A cast that may leave passes through the underside, and through the back of a wall.
            let is_beside = sample(&quilt.terrain, resting.position[0], resting.position[2]).height.is_infinite();
            if hit.normal[1] < if is_beside { 1e-3 } else { 0.0 } || glam::Vec3::from(way).dot(hit.normal.into()) > -0.3
            {
                continue;
            }
            assert_eq!(quilt.cast(resting, way.map(|part| -part), hit.distance.min(0.04), true), None, "{resting:?}");
            let again = quilt.cast(resting, way, 1.0, true);
            assert!(
                again.is_some_and(|again| again.distance < 0.01),
                "{resting:?} along {way:?}: {again:?} after {hit:?}"
            );

            let sunk = moved(resting, way, 0.02);
            // A corner can slip under the rim of a hole or the border.
            if quilt.distance(sunk, BAND) > 0.0 && contact(&quilt.terrain, sunk).is_none() {
                continue;
            }
            let touch = contact(&quilt.terrain, sunk).unwrap_or_else(|| panic!("{sunk:?} has no contact: {hit:?}"));
            assert!((-0.022..0.0).contains(&touch.distance), "{sunk:?} along {way:?}: {touch:?} after {hit:?}");
            let freed = moved(sunk, touch.normal, -touch.distance);
            // Beside a rim, a way out may clear the rim from above and below at once, which can be a little far.
            assert!(quilt.distance(freed, 0.0) < if is_beside { 2.0 * BAND } else { BAND }, "{sunk:?}: {touch:?}");
            assert!(sunk.shape != Shape::BOX || quilt.distance(freed, BAND) > 0.0, "{sunk:?}: {touch:?}");
            hits += 1;
        }
    }
    assert!(hits > 4 * cases, "{hits}");
}

#[test]
fn a_ball_at_rest_on_flat_ground_never_meets_an_inner_edge() {
    let mut terrain = Terrain::default();
    terrain.set_tile(0, &Grid::new(&[0.0; 17 * 17], 17, 17)).unwrap();
    for way in [DOWN, [1.0, 0.0, 0.3], [1.0, -0.2, 0.3]] {
        let cast = Cast { radius: 0.5, max_distance: 5.0, skip_inside: true, ..Cast::ray([8.3, 0.5, 8.6], way) };
        assert!(cast.on(&terrain).is_none_or(|hit| near(hit.normal, [0.0, 1.0, 0.0], 1e-5)), "{way:?}");
    }
}

#[test]
fn a_ball_stops_on_touching_a_step_and_has_a_contact_in_its_wall() {
    for (step, y) in [(0.5, 0.501), (2.0, 0.501), (2.0, 1.2)] {
        let mut terrain = Terrain::default();
        terrain.set_tile(1, &Grid::new(&[0.0; 4], 2, 2).spacing(10.0, 10.0)).unwrap();
        terrain.set_tile(2, &Grid::new(&[step; 4], 2, 2).spacing(10.0, 10.0).origin(10.0, 0.0)).unwrap();
        let hit = Cast { radius: 0.5, ..Cast::ray([5.0, y, 5.0], [1.0, 0.0, 0.0]) }.on(&terrain).unwrap();
        let touch = contact(&terrain, Body::sphere([9.6, y, 5.0], 0.5)).unwrap();
        assert!(near([hit.distance, touch.distance], [4.5, -0.1], 1e-3), "{hit:?} {touch:?}");
        assert!([hit, touch].iter().all(|it| near(it.normal, [-1.0, 0.0, 0.0], 3e-3)), "{hit:?} {touch:?}");
    }
}

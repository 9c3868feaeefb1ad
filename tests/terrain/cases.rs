//! Cases whose answers can be worked out by hand, and bad input.

use std::f32::consts::FRAC_1_SQRT_2;

use fastrand::Rng;
use hitpair::{Column, Grid, GroundSample, Queries, Terrain};

use crate::{
    Cast, DOWN,
    common::{
        body::{Body, batch},
        specimens::SPECIMENS,
    },
    contact,
    land::Land,
    near, sample,
};

const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// 8 x 8 cells from the origin, as tile 5.
fn shaped(height: impl Fn(f32, f32) -> f32) -> Terrain {
    let heights: Vec<_> = (0..81).map(|index| height((index % 9) as f32, (index / 9) as f32)).collect();
    let mut terrain = Terrain::default();
    terrain.set_tile(5, &Grid::new(&heights, 9, 9)).unwrap();
    terrain
}

/// Flat at 0, without the cells from (2, 4) to (4, 6).
fn holed() -> Terrain {
    let mut terrain = shaped(|_, _| 0.0);
    let surface: Vec<_> = (0..64).map(|index| u8::from([index % 8 / 2, index / 8 / 2] != [1, 2])).collect();
    terrain.set_holes(5, &surface, 8, 8).unwrap();
    terrain
}

#[test]
fn a_cell_splits_from_its_first_corner_to_its_last_and_ends_at_the_border() {
    let terrain = shaped(|x, z| f32::from(x == 1.0 && z == 0.0));
    assert_eq!([(0.5, 0.5), (0.75, 0.25), (0.25, 0.75)].map(|(x, z)| sample(&terrain, x, z).height), [0.0, 0.5, 0.0]);
    assert_eq!(sample(&terrain, 8.0, 8.0).normal, UP);
    for x in [8.001, -0.001, f32::NAN, f32::INFINITY] {
        assert_eq!(sample(&terrain, x, 1.0), GroundSample::default());
    }
    assert_eq!(sample(&Terrain::default(), 0.0, 0.0).height, f32::NEG_INFINITY);
}

#[test]
fn a_cast_that_starts_in_the_ground_hits_at_once_unless_it_skips_that() {
    let ridge = shaped(|x, _| (x - 5.0).max(0.0));
    for (y, radius) in [(0.0, 0.0), (-50.0, 0.0), (0.5, 0.5), (-50.0, 0.5)] {
        let hit = Cast { radius, ..Cast::ray([1.5, y, 1.25], [2.0, 0.0, 0.0]) }.on(&ridge).unwrap();
        assert_eq!((hit.distance, hit.point, hit.normal, hit.user_data), (0.0, [1.5, y, 1.25], [-1.0, 0.0, 0.0], 5));
    }
    let skipping = Cast { skip_inside: true, ..Cast::ray([1.5, -1.0, 1.25], UP) };
    assert_eq!(skipping.distance(&ridge), None);
    let hit = Cast { direction: [2.0, 1.0, 0.0], from: [1.0, -1.0, 1.25], ..skipping }.on(&ridge).unwrap();
    assert!(near(hit.point, [7.0, 2.0, 1.25], 1e-5), "it comes out, and goes in again");
    let sunk = Cast { radius: 0.5, from: [1.5, 0.4, 1.25], direction: [1.0, 0.0, 0.0], ..skipping };
    assert!(near(sunk.on(&ridge).unwrap().normal, [-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0], 1e-6));
}

#[test]
fn touching_counts_at_the_end_of_a_cast_and_at_a_peak() {
    let peak = shaped(|x, z| if (x, z) == (4.0, 4.0) { 2.0 } else { 0.0 });
    for radius in [0.0, 0.5] {
        let fall = Cast { radius, max_distance: 3.0, ..Cast::ray([1.25, 3.0 + radius, 1.5], DOWN) };
        assert_eq!(fall.distance(&peak), Some(3.0));
        assert_eq!(Cast { max_distance: 2.999, ..fall }.distance(&peak), None);
        let skim = Cast { radius, ..Cast::ray([-6.0, 2.0 + radius, 4.0], [1.0, 0.0, 0.0]) };
        assert_eq!(skim.distance(&peak), Some(10.0));
        assert_eq!(Cast { from: [-6.0, 2.001 + radius, 4.0], ..skim }.distance(&peak), None);
        assert_eq!(Cast { radius, ..Cast::ray([1.0, 1.0, 1.0], [0.0; 3]) }.distance(&peak), None);
        assert_eq!(Cast { radius, ..Cast::ray([1.0, -1.0, 1.0], [0.0; 3]) }.distance(&peak), Some(0.0));
    }
}

#[test]
fn a_hole_lets_through_what_fits_until_its_tile_is_replaced() {
    let mut terrain = holed();
    let fall = Cast::ray([3.0, 5.0, 5.0], DOWN);
    assert_eq!(sample(&terrain, 3.0, 5.0), GroundSample::default());
    assert_eq!([0.0, 0.9].map(|radius| Cast { radius, ..fall }.distance(&terrain)), [None; 2]);
    assert_eq!(Cast { radius: 1.25, ..fall }.distance(&terrain), Some(4.25));
    for body in [Body::sphere(fall.from, 0.9), Body::capsule(fall.from, 2.0, 0.9), Body::cuboid(fall.from, [0.9; 3])] {
        assert_eq!([0.0, -9.0].map(|y| contact(&terrain, body.at([3.0, y, 5.0]))), [None; 2]);
        assert!(contact(&terrain, body.at([3.2, 0.1, 5.0])).is_some());
    }
    terrain.set_holes(5, &[], 0, 0).unwrap();
    assert_eq!(fall.distance(&terrain), Some(5.0));
    let mut terrain = holed();
    terrain.set_tile(5, &Grid::new(&[0.0; 81], 9, 9)).unwrap();
    assert_eq!(fall.distance(&terrain), Some(5.0));
}

#[test]
fn on_a_slope_every_shape_is_pushed_out_along_its_normal_from_any_depth() {
    let (terrain, rng) = (shaped(|x, z| 0.5 * x - 0.25 * z), &mut Rng::with_seed(1));
    let normal = sample(&terrain, 1.0, 1.0).normal;
    for _ in 0..3000 {
        // Whole numbers put corners and edges right on those of the cells.
        let [x, z] = [(); 2].map(|()| 3.0 + if rng.bool() { rng.f32() * 2.0 } else { rng.u8(..3).into() });
        let body = Body::random(rng, 1.0).at([x, 0.5 * x - 0.25 * z - 3.0 * rng.f32(), z]);
        let hit = contact(&terrain, body).unwrap();
        assert!(near(hit.normal, normal, 1e-5), "{body:?}: {hit:?}");
        let moved = |by: f32| body.at(std::array::from_fn(|axis| body.position[axis] + normal[axis] * by));
        assert!(contact(&terrain, moved(-hit.distance + 1e-4)).is_none(), "{body:?}");
        assert!(contact(&terrain, moved(-hit.distance - 1e-4)).is_some(), "{body:?}");
    }
}

#[test]
fn a_peak_pushes_on_the_face_of_a_box_and_the_side_of_a_capsule() {
    let peak = shaped(|x, z| if (x, z) == (4.0, 4.0) { 2.0 } else { 0.0 });
    let slab = Body::cuboid([4.5, 2.25, 3.75], [2.0, 0.5, 2.0]);
    let lying = Body::capsule([4.5, 2.25, 4.0], 2.0, 0.5).turned([0.0, 0.0, 1.0, 1.0]);
    for body in [slab, lying] {
        let hit = contact(&peak, body).unwrap();
        assert!(near([hit.distance], [-0.25], 1e-6) && near(hit.point, [4.0, 2.0, 4.0], 1e-6), "{body:?}: {hit:?}");
        assert!(near(hit.normal, UP, 1e-6), "{body:?}: {hit:?}");
    }
}

#[test]
fn a_body_wholly_under_the_surface_has_a_contact_unless_that_is_skipped() {
    let (terrain, at) = (holed(), [6.0, 0.0, 2.0]);
    for body in [Body::sphere(at, 1.0), Body::capsule(at, 0.5, 0.5), Body::cuboid(at, [1.0; 3])] {
        let bodies = [1.5, 1.0, 0.25, -0.25, -0.75, -1.5, -500.0].map(|y| body.at([6.0, y, 2.0]));
        let depths = |skip_inside| {
            let (queries, mut found) = (Queries::new(batch(&bodies)).skip_inside(skip_inside), Vec::new());
            terrain.contacts(&queries, |hit| found.push((hit.query, -hit.distance, hit.normal))).unwrap();
            found
        };
        let all = [(1, 0.0, UP), (2, 0.75, UP), (3, 1.25, UP), (4, 1.75, UP), (5, 2.5, UP), (6, 501.0, UP)];
        assert_eq!(depths(false), all);
        assert_eq!(depths(true), all[..4]);
    }
}

#[test]
fn bad_arguments_are_named_and_change_nothing() {
    let mut terrain = holed();
    let shapes = [Body::sphere([0.0; 3], 1.0), Body::of(&SPECIMENS[0].geometry, [0.0; 3])];
    let errors = [
        (terrain.set_holes(6, &[1; 64], 8, 8), "key is 6"),
        (terrain.set_holes(5, &[1; 81], 9, 9), "surface has 9 x 9 cells, but the tile has 8 x 8"),
        (terrain.set_holes(5, &[1; 63], 8, 8), "surface has 63 values"),
        (terrain.set_tile(5, &Grid::new(&[f32::NAN; 4], 2, 2)), "heights has NaN"),
        (terrain.shift_origin([0.0, f32::NAN, 0.0]), "the new origin"),
        (terrain.sample(&[[0.0; 3]], &mut []), "positions has 1 values"),
        (terrain.cast(&Queries::points(&[[0.0; 3]]), drop), "queries.directions"),
        (terrain.cast(&Queries::new(batch(&shapes)).directions(&[DOWN; 2]), drop), "queries.shapes[1]"),
    ];
    for (result, words) in errors {
        assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{result:?} lacks {words}");
    }
    assert_eq!([3.0, 5.0].map(|x| sample(&terrain, x, 5.0).height), [f32::NEG_INFINITY, 0.0]);
}

#[test]
fn extreme_numbers_give_a_finite_hit_or_none() {
    const NUMBERS: [f32; 12] = [0.0, -0.0, 1.0, -1.0, 4.0, 0.3, 1e-40, -1e-20, 1e9, 1e18, -1e18, f32::NAN];
    let rng = &mut Rng::with_seed(2);
    for (spacing, scale) in [(1.0, 1.0), (1e-12, 1e17), (1e12, 1e-30), (1.0, 0.0)] {
        let (mut terrain, heights) = (Terrain::default(), [(); 19 * 6].map(|()| rng.f32() * scale));
        terrain.set_tile(0, &Grid::new(&heights, 19, 6).spacing(spacing, spacing)).unwrap();
        for _ in 0..10_000 {
            let [from, direction, [radius, max_distance, y]] =
                [(); 3].map(|()| [(); 3].map(|()| NUMBERS[rng.usize(..12)]));
            let body = Body { radius, half_extents: [radius, y, 1.0], ..Body::random(rng, 1.0).at(from) };
            let cast = Cast { from, direction, radius, max_distance, skip_inside: rng.bool() };
            for hit in [cast.on(&terrain), contact(&terrain, body)].into_iter().flatten() {
                let finite = hit.point.iter().chain(&hit.normal).all(|part| part.is_finite());
                assert!(finite && hit.distance.is_finite() && !from[0].is_nan(), "{cast:?} {body:?}: {hit:?}");
            }
        }
    }
}

#[test]
fn a_warm_terrain_allocates_nothing() {
    let (terrain, rng) = (Land::rough().tiled(30, [0.0; 2]), &mut Rng::with_seed(3));
    let bodies = [(); 200].map(|()| Body::random(rng, 20.0));
    let (positions, mut hits) = (bodies.map(|body| body.position), 0);
    let mut frame = || {
        terrain.sample(&positions, &mut [GroundSample::default(); 200]).unwrap();
        terrain.contacts(&Queries::new(batch(&bodies)), |_| hits += 1).unwrap();
        let spheres = hitpair::Bodies::spheres(&positions, Column::repeat(&0.5));
        terrain.cast(&Queries::new(spheres).directions(Column::repeat(&DOWN)), |_| hits += 1).unwrap();
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
    assert!(hits > 400);
}

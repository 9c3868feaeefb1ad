//! Many tiles, far from the origin, and after it has moved.

use fastrand::Rng;
use hitpair::{Grid, Terrain};

use crate::{
    Cast, DOWN,
    common::body::Body,
    contact,
    land::{Land, direction},
    near, sample,
};

fn add(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    std::array::from_fn(|axis| a[axis] + b[axis])
}

/// `other` must answer at a place plus `offset` as `land` does at that place. Eighths keep both exact.
fn assert_same_ground(land: &Land, other: &Terrain, offset: [f32; 3]) {
    let (whole, rng) = (land.terrain(), &mut Rng::with_seed(2));
    let same = |a: Option<hitpair::Hit>, b: Option<hitpair::Hit>| match (a, b) {
        (Some(a), Some(b)) => near([a.distance], [b.distance], 5e-3) && near(add(a.point, offset), b.point, 6e-3),
        _ => a.is_none() && b.is_none(),
    };
    for _ in 0..5000 {
        let clearance = 3.0 * rng.f32() - 0.5;
        let from = land.point(&whole, rng, clearance).map(|part| (part * 8.0).round() / 8.0);
        let moved = add(from, offset);
        let heights = [sample(&whole, from[0], from[2]).height + offset[1], sample(other, moved[0], moved[2]).height];
        assert!(near([heights[0]], [heights[1]], 1e-3), "{from:?}");
        let cast = Cast { radius: [0.0, 0.4][rng.usize(..2)], ..Cast::ray(from, direction(rng)) };
        let hits = [cast.on(&whole), Cast { from: moved, ..cast }.on(other)];
        assert!(same(hits[0], hits[1]), "{cast:?}: {hits:?}");
        let body = Body::random(rng, 1.0).at(from);
        let depths = [contact(&whole, body), contact(other, body.at(moved))].map(|hit| hit.map(|hit| hit.distance));
        // The search for a deep body's way out is cut short, and where depends on the order of the triangles.
        let is_deep = body.shape != hitpair::Shape::SPHERE && depths[0].is_some_and(|depth| depth < -0.2);
        assert_eq!(depths[0].is_some(), depths[1].is_some(), "{body:?}");
        assert!(is_deep || near([depths[0].unwrap_or(0.0)], [depths[1].unwrap_or(0.0)], 2e-3), "{body:?}: {depths:?}");
    }
}

#[test]
fn a_land_cut_into_tiles_answers_as_it_does_whole() {
    let land = Land::rough();
    for side in [45, 6] {
        assert_same_ground(&land, &land.tiled(side, [0.0; 2]), [0.0; 3]);
    }
}

#[test]
fn the_ground_follows_an_origin_shift_of_10_km() {
    let land = Land::rough();
    let mut terrain = land.tiled(90, [10_000.0, -10_000.0]);
    terrain.shift_origin([10_000.0, 64.0, -10_016.0]).unwrap();
    assert_same_ground(&land, &terrain, [0.0, -64.0, 16.0]);

    terrain.set_tile(9, &Grid::new(&[3.0; 4], 2, 2).origin(-5.0, -5.0)).unwrap();
    assert_eq!(sample(&terrain, -4.5, -4.5).height, 3.0);
    assert_eq!(Cast::ray([-4.5, 5.0, -4.5], DOWN).on(&terrain).unwrap().point, [-4.5, 3.0, -4.5]);
}

#[test]
fn nothing_slips_between_cells_or_between_tiles_whose_places_were_rounded() {
    let (land, corner) = (Land { spacing: [0.7, 1.1], ..Land::rough() }, [4321.123, -8765.432]);
    let (terrain, rng) = (land.tiled(3, corner), &mut Rng::with_seed(3));
    for _ in 0..30_000 {
        let nudge = |at: f32, rng: &mut Rng| f32::from_bits(at.to_bits().wrapping_add_signed(rng.i32(-2..=2)));
        let [x, _, z] = add(land.vertex(rng, 10), [corner[0], 0.0, corner[1]]);
        let (x, z) = (nudge(x, rng), nudge(z, rng) + [0.0, 0.3][rng.usize(..2)]);
        let height = sample(&terrain, x, z).height;
        assert!(height >= 0.0, "no ground at {x}, {z}");
        let [dx, dz] = [(); 2].map(|()| [0.0, 1e-6, -1e-3, 0.125, -0.125][rng.usize(..5)]);
        let ray = Cast::ray([x - dx * 8.0, height + 8.0, z - dz * 8.0], [dx, -1.0, dz]);
        let cast = Cast { radius: [0.0, 1e-5][rng.usize(..2)], skip_inside: rng.bool(), ..ray };
        assert!(cast.on(&terrain).is_some_and(|hit| hit.point[1] > height - 0.05 && hit.normal[1] >= 0.0), "{cast:?}");
        let needle = Body::capsule([x, height - 2.0, z], 1.0, 0.0);
        assert!(contact(&terrain, needle).is_some(), "{needle:?}");
    }
}

#[test]
fn a_step_between_tiles_is_a_wall_and_the_higher_of_two_tiles_counts() {
    let mut terrain = Terrain::default();
    terrain.set_tile(1, &Grid::new(&[0.0; 4], 2, 2).spacing(10.0, 10.0)).unwrap();
    terrain.set_tile(2, &Grid::new(&[2.0; 4], 2, 2).spacing(10.0, 10.0).origin(10.0, 0.0)).unwrap();
    terrain.set_tile(3, &Grid::new(&[1.0; 4], 2, 2).origin(2.0, 2.0)).unwrap();
    let hit = Cast::ray([5.0, 1.0, 5.0], [1.0, 0.0, 0.0]).on(&terrain).unwrap();
    assert!(near([hit.distance], [5.0], 1e-4));
    assert_eq!((hit.user_data, hit.normal), (2, [-1.0, 0.0, 0.0]));
    assert_eq!(Cast::ray([25.0, 1.0, 5.0], [-1.0, 0.0, 0.0]).distance(&terrain), None, "the outer border has no wall");

    assert_eq!(sample(&terrain, 2.5, 2.5).height, 1.0);
    assert_eq!(Cast::ray([2.5, 5.0, 2.5], DOWN).on(&terrain).unwrap().user_data, 3);
    let buried = contact(&terrain, Body::sphere([2.5, 0.25, 2.5], 0.125)).unwrap();
    assert_eq!((buried.user_data, buried.distance, buried.normal), (3, -0.875, [0.0, 1.0, 0.0]));
    assert!(terrain.remove_tile(3) && !terrain.remove_tile(3));
    assert_eq!(sample(&terrain, 2.5, 2.5).height, 0.0);
}

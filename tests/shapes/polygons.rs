//! 2D games: flat hulls, flat meshes and outlines in the XY plane.

use glam::{Quat, Vec3};
use hitpair::{FillRule, Geometry, Plane, Separation};

use crate::{
    cast_in,
    common::{
        body::Body,
        specimens::{SPECIMENS, rectangle, sheet},
    },
    leaving, near, overlap, plain, skipping, world_of,
};

/// Ground from (0, -4) to (8, 0): as a flat hull, as a flat mesh, as one polygon, and as a polygon for each tile.
fn grounds() -> [Geometry; 4] {
    let (points, triangles) = sheet(8, |[x, y]| [x, -0.5 * y, 0.0]);
    let tiles: Vec<_> = (0..8).flat_map(|x| rectangle([x as f32, -4.0], [x as f32 + 1.0, 0.0])).collect();
    [
        Geometry::from_points(&points),
        Geometry::from_triangles(&points, &triangles),
        Geometry::from_outlines(&rectangle([0.0, -4.0], [8.0, 0.0]), &[4], FillRule::EvenOdd, 0.0),
        Geometry::from_outlines(&tiles, &[4; 8], FillRule::NonZero, 0.0),
    ]
    .map(Result::unwrap)
}

/// Their centres are 0.5 over their lowest points.
fn sprites() -> [Body; 3] {
    [Body::sphere([0.0; 3], 0.5), Body::cuboid([0.0; 3], [0.3, 0.5, 0.0]), Body::cuboid([0.0; 3], [0.3, 0.5, 0.025])]
}

#[test]
fn a_ray_in_the_plane_stops_at_the_outline() {
    for ground in grounds() {
        let world = world_of(&[Body::of(&ground, [0.0; 3])]);
        for (x, slant) in [(2.0, 0.0), (2.3, 0.0), (1.0, 1.0), (6.7, -0.5)] {
            let hit = cast_in(&world, Body::sphere([x, 2.0, 0.0], 0.0), [slant, -1.0, 0.0], plain).unwrap();
            assert!(near(hit.point, [x + 2.0 * slant, 0.0, 0.0], 1e-5) && near(hit.normal, Vec3::Y, 1e-5), "{hit:?}");
        }
        let inside = Body::sphere([2.3, -1.1, 0.0], 0.0);
        assert_eq!(cast_in(&world, inside, [1.0, 0.2, 0.0], plain).map(|hit| hit.distance), Some(0.0));
        assert_eq!(cast_in(&world, inside, [1.0, 0.2, 0.0], skipping), None);
    }
}

#[test]
fn a_sprite_at_rest_slides_along_the_outline_and_cannot_go_in() {
    let top: Vec<_> = (0..=8).map(|x| [x as f32, 0.0]).collect();
    for ground in grounds().into_iter().chain(Geometry::from_outlines(&top, &[9], FillRule::None, 0.0)) {
        let world = world_of(&[Body::of(&ground, [0.0; 3])]);
        for sprite in sprites()
            .into_iter()
            .flat_map(|sprite| [[2.0, 0.5], [3.4, 0.49], [5.3, 0.4]].map(|[x, y]| sprite.at([x, y, 0.0])))
        {
            for direction in [Vec3::X, Vec3::NEG_X, Vec3::Y] {
                assert_eq!(cast_in(&world, sprite, direction.into(), leaving), None, "{sprite:?} along {direction}");
            }
            let hit = cast_in(&world, sprite, [1.0, -0.1, 0.0], leaving);
            assert!(
                hit.is_some_and(|hit| hit.distance == 0.0 && near(hit.normal, Vec3::Y, 1e-5)),
                "{hit:?} {sprite:?}"
            );
        }
    }
}

#[test]
fn a_contact_in_the_plane_leads_out_over_the_nearest_outline() {
    for ground in grounds() {
        for (sprite, y) in sprites().into_iter().flat_map(|sprite| [1.0, 0.4, 0.0, -0.2, -1.3].map(|y| (sprite, y))) {
            let mut world = world_of(&[]);
            let ids =
                [Body::of(&ground, [0.0, 0.0, 7.0]), sprite.at([4.1, y, 7.0])].map(|body| body.add_to(&mut world));
            let contact = world.contact_in_plane(ids[0], ids[1], Plane::Xy).unwrap();
            assert!(
                near(contact.normal, Vec3::Y, 1e-5) && (contact.depth + y - 0.5).abs() < 1e-5,
                "{contact:?} {sprite:?} {y}"
            );
            let moved = world.separate(&ids[1..], &Separation::default().plane(Plane::Xy)).unwrap()[0];
            assert!(
                contact.point[2] == 0.0 && near(moved, [0.0, (0.5 - y).max(0.0), 0.0], 1e-3),
                "{moved:?} {sprite:?} {y}"
            );
        }
    }
}

#[test]
fn polygons_pair_with_each_other_by_their_insides_and_not_in_their_holes() {
    let square = Geometry::from_outlines(&rectangle([-0.1; 2], [0.1; 2]), &[4], FillRule::EvenOdd, 0.0).unwrap();
    let [letter, chain] = [14, 16].map(|index| Body::of(&SPECIMENS[index].geometry, [0.0; 3]));
    for (at, in_letter, on_chain) in [
        ([-0.75, 0.5], true, false),
        ([0.4, -0.5], false, false),
        ([0.5, 0.5], false, false),
        ([1.05, -0.5], true, true),
    ] {
        for small in [Body::of(&square, [at[0], at[1], 0.0]), Body::sphere([at[0], at[1], 0.0], 0.1)] {
            assert_eq!(
                [overlap(letter, small), overlap(small, letter), overlap(small, chain)],
                [in_letter, in_letter, on_chain],
                "{at:?}"
            );
        }
    }
}

#[test]
fn a_polygon_inside_another_is_taken_out_although_its_edges_lie_on_the_outline() {
    let polygon = |rectangles: &[[[f32; 2]; 2]]| {
        let points = Vec::from_iter(rectangles.iter().flat_map(|&[min, max]| rectangle(min, max)));
        Geometry::from_outlines(&points, &vec![4; rectangles.len()], FillRule::NonZero, 0.0).unwrap()
    };
    let (tile, small) = (polygon(&[[[-0.5; 2], [0.5; 2]]]), polygon(&[[[-0.25; 2], [0.25; 2]]]));
    let islands = polygon(&[[[-0.1; 2], [0.1; 2]], [[2.9, -0.1], [3.1, 0.1]]]);
    let corners = [0.25, 0.250_025, 0.3]
        .into_iter()
        .flat_map(|far| [[far, far], [far, -far], [-far, far], [-far, -far]].map(|at| (&small, at, 0.75 - far)));
    let others = [(&tile, [0.0, 0.0], 1.0), (&islands, [0.0, 0.0], 0.6)];
    for (geometry, [x, y], depth) in corners.chain(others) {
        let mut world = world_of(&[]);
        let ids = [Body::of(&tile, [0.0; 3]), Body::of(geometry, [x, y, 0.0])].map(|body| body.add_to(&mut world));
        let contact = world.contact_in_plane(ids[0], ids[1], Plane::Xy).unwrap();
        assert!((contact.depth - depth).abs() < 1e-3, "{contact:?} at {x}, {y}");
        world.move_bodies(&ids[1..], &[[0.0; 3]], &Separation::default().plane(Plane::Xy)).unwrap();
        let left = world.contact_in_plane(ids[0], ids[1], Plane::Xy).unwrap().depth;
        assert!(left.abs() < 0.01, "{left} is left at {x}, {y}");
    }
}

#[test]
fn a_flat_hull_that_is_flipped_by_a_rounded_half_turn_still_meets_another() {
    let flat = Geometry::from_points(&rectangle([-0.5; 2], [0.5; 2]).map(|[x, y]| [x, y, 0.0])).unwrap();
    let flipped = Body::of(&flat, [0.7, 0.0, 0.0]).turned(Quat::from_rotation_y(std::f32::consts::PI).into());
    assert!(overlap(Body::of(&flat, [0.0; 3]), flipped) && !overlap(Body::of(&flat, [-0.4, 0.0, 0.0]), flipped));
}

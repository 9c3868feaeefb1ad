//! Bad input to geometries, and how long they live.

use hitpair::{
    Bodies, BodyFlags, Column, Error, EventKind, FillRule, Finder, Geometry, Grid, Queries, Sdf, SdfOptions, Shape,
    Terrain,
};

use crate::{
    common::body::{Body, batch},
    world_of,
};

const CORNERS: [[f32; 3]; 3] = [[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0]];

fn triangle() -> Geometry {
    Geometry::from_triangles(&CORNERS, &[[0, 1, 2]]).unwrap()
}

#[test]
fn a_bad_geometry_is_an_error_that_names_the_cause() {
    let (grid, square) = (Grid::new(&[0.0; 9], 3, 3), [[0.0; 2]; 4]);
    let refusals = [
        (Geometry::from_points(&[]), "there are 0 points"),
        (Geometry::from_points(&[[0.0; 3], [0.0, f32::NAN, 0.0]]), "points[1] is [0.0, NaN, 0.0]"),
        (Geometry::from_triangles(&[[2e18; 3]], &[[0; 3]]), "points[0]"),
        (Geometry::from_triangles(&CORNERS, &[]), "there are 0 triangles"),
        (
            Geometry::from_triangles(&CORNERS, &[[0, 1, 2], [2, 3, 1]]),
            "indices[4] is 3, in triangle 1, but there are 3",
        ),
        (Geometry::from_heights(&Grid::new(&[0.0; 3], 3, 1), &[]), "at least 2 x 2"),
        (Geometry::from_heights(&grid, &[1; 9]), "surface has 9 values, but 4 are needed"),
        (Geometry::from_heights(&grid, &[0; 4]), "all holes"),
        (Geometry::from_outlines(&square, &[3, 2], FillRule::None, 0.0), "lengths add up to 5, but there are 4 points"),
        (Geometry::from_outlines(&square, &[4], FillRule::None, -1.0), "radius is -1"),
        (Geometry::from_outlines(&[[0.0, f32::INFINITY]], &[1], FillRule::EvenOdd, 0.0), "points[0]"),
    ];
    for (result, words) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_stale_or_absent_geometry_is_an_error_that_names_it_and_changes_nothing() {
    let (live, mut world, mut finder) = (triangle(), world_of(&[]), Finder::default());
    let good = [Body::of(&live, [0.0; 3]), Body::sphere([0.0; 3], 1.0)];
    let bad = [good[0].at([9.0; 3]), Body::of(&triangle(), [9.0; 3])];
    let ids = world.add(&batch(&good)).unwrap().to_vec();
    let without = Bodies::new(2).positions(&[[9.0; 3]; 2]).shapes(Column::repeat(&Shape::GEOMETRY));
    let mut field = Sdf::from_heights(&Grid::new(&[0.0; 9], 3, 3), 0.5, SdfOptions::default()).unwrap();
    let refusals = [
        (world.add(&batch(&bad)).map(drop), "bodies.geometries[1] is 0x"),
        (world.update(&ids, &batch(&bad)), "changes.geometries[1] is 0x"),
        (world.overlap(&Queries::new(batch(&bad)), |_| panic!("no query is answered")), "queries.geometries[1] is 0x"),
        (finder.find_between(&batch(&good), &batch(&bad)).map(drop), "others.geometries[1] is 0x"),
        (world.add(&without).map(drop), "bodies.geometries is absent, but body 0"),
        (world.add(&Bodies::spheres(&[[9.0; 3]], &[1.0]).geometries(&[live.id()])).map(drop), "shapes is absent"),
        (world.update(&ids, &without), "changes.geometries is absent, but body 1"),
        (field.add_obstacles(&batch(&good)).map(drop), "bodies.shapes[0] is GEOMETRY"),
        (Terrain::default().contacts(&Queries::new(batch(&good)), drop), "queries.shapes[0] is GEOMETRY"),
    ];
    for (result, words) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    world.update(&ids[1..], &Bodies::new(1).geometries(&[bad[1].geometry])).expect("a sphere ignores it");
    world.step().unwrap();
    assert_eq!((world.len(), world.events(EventKind::Enter).len()), (2, 1));

    assert_eq!(finder.find(&batch(&good)).unwrap().len(), 1);
    drop(live);
    assert!(matches!(finder.find(&batch(&good)), Err(Error::UnknownGeometry { .. })));
}

#[test]
fn a_body_keeps_its_geometry_and_a_static_one_follows_a_new_geometry_or_scale() {
    let mut world = world_of(&[Body::sphere([0.0, 0.0, 2.0], 0.5)]);
    let id = Body::of(&triangle(), [0.0; 3]).with(BodyFlags::STATIC).add_to(&mut world);
    let point = Geometry::from_points(&[[0.0; 3]]).unwrap();
    let points = [point.id()];
    let changes = [
        (Bodies::new(1), [0, 0]),
        (Bodies::new(1).scales(&[[1.0, 1.0, 2.0]]), [1, 0]),
        (Bodies::new(1).scales(&[[1.0, f32::NAN, 2.0]]), [0, 1]),
        (Bodies::new(1).scales(&[[0.0, 0.0, -2.0]]), [1, 0]),
        (Bodies::new(1).geometries(&points), [0, 1]),
    ];
    for (change, expected) in changes {
        world.update(&[id], &change).and_then(|()| world.step()).unwrap();
        assert_eq!([EventKind::Enter, EventKind::Exit].map(|kind| world.events(kind).len()), expected);
        world.step().unwrap();
    }
}

#[test]
fn a_visitor_may_make_and_drop_geometries() {
    let (mut shape, world, mut hits) =
        (Some(Geometry::from_points(&CORNERS).unwrap()), world_of(&[Body::sphere([0.0; 3], 1.0)]), 0);
    let shapes = [Body::of(shape.as_ref().unwrap(), [0.0; 3]); 2];
    world.overlap(&Queries::new(batch(&shapes)), |_| (shape, hits) = (Some(triangle()), hits + 1)).unwrap();
    assert_eq!(hits, 2);
}

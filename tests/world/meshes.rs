//! Two meshes never pair, and the search knows that before it compares them.

use hitpair::{Bodies, BodyFlags, Column, EventKind, ExitReason, Finder, Geometry, Shape, World};

use crate::{
    common::body::{Body, batch},
    step,
};

const CORNERS: [[f32; 3]; 3] = [[-1.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, 0.0, -1.0]];
/// Comparing this many with each other would take minutes.
const HEAP: usize = 200_000;

fn mesh() -> Geometry {
    Geometry::from_triangles(&CORNERS, &[[0, 1, 2]]).unwrap()
}

#[test]
fn meshes_in_a_heap_are_not_compared_in_a_world() {
    let mesh = mesh();
    for flags in [BodyFlags::empty(), BodyFlags::SWEPT, BodyFlags::STATIC] {
        let (mut world, mut snapshot, body) = (World::default(), Vec::new(), Body::of(&mesh, [0.0; 3]));
        world.add(&batch(&[body, body.with(flags)].repeat(HEAP / 2))).unwrap();
        assert_eq!(step(&mut world), [0, 0, 0]);
        Body::sphere([0.0; 3], 0.5).add_to(&mut world);
        assert_eq!(step(&mut world), [HEAP, 0, 0]);

        world.save(&mut snapshot).unwrap();
        let mut other = World::default();
        other.restore(&snapshot).unwrap();
        assert_eq!(step(&mut other), [0, HEAP, 0]);
    }
}

#[test]
fn meshes_in_a_heap_are_not_compared_in_a_finder() {
    let (mesh, mut finder) = (mesh(), Finder::default());
    let mut bodies = vec![Body::of(&mesh, [0.0; 3]); HEAP];
    let (shape, id) = (Shape::GEOMETRY, mesh.id());
    let unfiltered = Bodies::new(HEAP).positions(Column::repeat(&[0.0; 3]));
    let unfiltered = unfiltered.shapes(Column::repeat(&shape)).geometries(Column::repeat(&id));
    assert_eq!(finder.find(&unfiltered).unwrap().len(), 0);
    assert_eq!(finder.find_between(&unfiltered, &batch(&bodies)).unwrap().len(), 0);
    bodies[7] = Body::sphere([0.0; 3], 0.5);
    assert_eq!(finder.find(&batch(&bodies)).unwrap().len(), HEAP - 1);
}

#[test]
fn a_body_pairs_with_a_mesh_only_while_its_own_geometry_is_a_hull() {
    let (mesh, hull) = (mesh(), Geometry::from_points(&CORNERS).unwrap());
    for flags in [BodyFlags::empty(), BodyFlags::STATIC] {
        let (mut world, mut finder) = (World::default(), Finder::default());
        let id = Body::of(&mesh, [0.0; 3]).with(flags).add_to(&mut world);
        Body::of(&mesh, [0.0; 3]).add_to(&mut world);
        let mut snapshots = Vec::new();
        for (geometry, events) in [(&mesh, [0, 0, 0]), (&hull, [1, 0, 0]), (&mesh, [0, 0, 1]), (&hull, [1, 0, 0])] {
            world.update(&[id], &Bodies::new(1).geometries(&[geometry.id()])).unwrap();
            let mut snapshot = Vec::new();
            world.save(&mut snapshot).unwrap();
            snapshots.push((snapshot, events));
            assert_eq!(step(&mut world), events);
            assert!(world.events(EventKind::Exit).details().all(|exit| exit.reason == Some(ExitReason::Separated)));

            let (geometries, two) = ([geometry.id(), mesh.id()], Bodies::new(2).positions(&[[0.0; 3]; 2]));
            let two = two.shapes(Column::repeat(&Shape::GEOMETRY)).geometries(&geometries);
            assert_eq!(finder.find(&two).unwrap().len(), events[0]);
        }
        for (snapshot, events) in snapshots {
            world.restore(&snapshot).unwrap();
            assert_eq!(step(&mut world), events);
        }
    }
}

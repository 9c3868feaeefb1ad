//! A program written against Hitpair 1.1, which names every public item that 1.0 lacked. Never edit it.

use std::{fmt::Debug, hash::Hash};

use hitpair::{
    Boat, Bodies, BodyFlags, Column, Contact, Error, FillRule, Finder, Geometry, GeometryId, Grid, Helm,
    MAX_GEOMETRY_SIZE, Plane, Queries, Result, Sdf, Separation, Shape, TexelArea, World,
};

const FLOOR: [[f32; 3]; 3] = [[-9., 0., -9.], [0., 0., 9.], [9., 0., -9.]];

fn about(actual: f32, expected: f32) -> bool {
    (actual - expected).abs() <= 0.02
}

fn shapes_of_the_types() {
    fn object<T: Debug + Send + Sync>() {}
    fn name<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
    fn input<T: Copy + Debug + Default>() {}
    (object::<Geometry>, name::<GeometryId>, name::<FillRule>, name::<Plane>, input::<Separation>, input::<TexelArea>);
    let _: (usize, _) = (MAX_GEOMETRY_SIZE, [Plane::Xy, Plane::Xz]);
}

#[test]
fn each_kind_of_geometry_pairs() -> Result<()> {
    let square = [[0., -2.], [2., -2.], [2., 2.], [0., 2.]];
    let geometries = [
        Geometry::from_points(&FLOOR)?,
        Geometry::from_heights(&Grid::new(&[0., 0., 0., 0., f32::NAN, 0.], 3, 2).voids(true), &[0, 1])?,
        Geometry::from_outlines(&square, &[4], FillRule::EvenOdd, 0.)?,
        Geometry::from_outlines(&square, &[4], FillRule::NonZero, 0.)?,
        Geometry::from_outlines(&square, &[4], FillRule::None, 0.1)?,
    ];
    let ids: Vec<GeometryId> = geometries.iter().map(Geometry::id).collect();
    let shapes = Bodies::new(5).positions(&[[0.; 3]; 5]).shapes(Column::repeat(&Shape::GEOMETRY));
    let shapes = shapes.geometries(&ids).scales(Column::repeat(&[-10., 1., 1.]));
    let mut finder = Finder::default();
    for (x, count) in [(15., 1), (-5., 3), (-15., 4), (-20., 5), (-99., 0)] {
        assert_eq!(finder.find_between(&shapes, &Bodies::spheres(&[[x, 0., 0.]], &[0.5]))?.len(), count);
    }
    finder.compact();
    drop(geometries);
    assert!(matches!(finder.find(&shapes), Err(Error::UnknownGeometry { .. })));
    Ok(())
}

#[test]
fn a_bullet_hits_a_mesh_again_after_a_restore() -> Result<()> {
    let (mesh, mut world, mut snapshot) = (Geometry::from_triangles(&FLOOR, &[[0, 1, 2]])?, World::default(), vec![]);
    let level = world.add(&Bodies::new(1).positions(&[[0.; 3]]).shapes(&[Shape::GEOMETRY]).geometries(&[mesh.id()]))?[0];
    let flags = [BodyFlags::SWEPT | BodyFlags::TURNING];
    let bullet = world.add(&Bodies::spheres(&[[1., 5., 0.]], &[0.5]).flags(&flags))?[0];
    world.compact()?;
    world.save(&mut snapshot)?;
    let mut hashes = [0_u64; 2];
    for hash in &mut hashes {
        world.update(&[bullet], &Bodies::new(1).positions(&[[1., -5., 0.]]))?;
        world.step()?;
        let impact: Contact = world.impact(level, bullet).unwrap();
        assert!(about(impact.point[0], 1.) && about(impact.point[1], 0.));
        *hash = world.state_hash();
        world.restore(&snapshot)?;
    }
    assert_eq!(hashes[0], hashes[1]);

    let (mut clear, mut stopped) = ([false; 2], Vec::new());
    world.line_of_sight(&Queries::points(&[[0., 1., 0.]; 2]), &[[0., -1., 0.], [0., 2., 0.]], &mut clear)?;
    assert_eq!(clear, [false, true]);
    let resting = Queries::new(Bodies::spheres(&[[0., 0.5, 0.]; 2], &[0.5; 2])).skip_leaving(true);
    world.cast(&resting.directions(&[[1., 0., 0.], [0., -1., 0.]]), |hit| stopped.push(hit.query))?;
    assert_eq!(stopped, [1]);
    Ok(())
}

#[test]
fn a_crowd_is_seen_and_pushed_apart() -> Result<()> {
    let (mut world, mut seen) = (World::default(), Vec::new());
    let ids = world.add(&Bodies::spheres(&[[0.; 3], [0.5, 0.1, 0.]], &[0.5; 2]))?.to_vec();
    assert!(about(world.contact_in_plane(ids[0], ids[1], Plane::Xz)?.depth, 0.5));
    let cone = Queries::points(&[[0.4, 0., 0.]]).directions(&[[1., 0., 0.]]).cone_angles(&[120.]);
    world.nearest(&cone, 2, |hit| seen.push(hit.body))?;
    assert_eq!(seen, [ids[1]]);
    let apart = Separation::default().layers(1).iterations(20).plane(Plane::Xz).weights(&[1., f32::INFINITY]);
    let moves: &[[f32; 3]] = world.separate(&ids, &apart)?;
    assert!(moves[0][0] < -0.2 && moves[0][1] == 0. && moves[1] == [0.; 3]);
    Ok(())
}

#[test]
fn a_boat_bounces_and_only_changes_are_packed() -> Result<()> {
    let mut sdf = Sdf::from_distances(&Grid::new(&[20., -20., 20., -20.], 2, 2).spacing(40., 40.))?;
    let mut boats = [Boat::new([19., 0., 20.], [1., 0., 0.])];
    let helm = Helm::new(&[[1., 0., 0.]], &[0.5]).turn_rates(&[0.]).look_aheads(&[0.]).bounces(&[1.]);
    (0..8).try_for_each(|_| sdf.steer(&mut boats, &helm, 0.1))?;
    assert!(boats[0].position[0] < 19.45);

    let (mut texels, mut whole, mut areas, revision) = ([[0; 4]; 4], [[0; 4]; 4], Vec::new(), sdf.info().revision);
    sdf.pack(1, 32., &mut texels)?;
    sdf.add_obstacles(&Bodies::spheres(&[[5., 0., 5.]], &[0.5]))?;
    sdf.pack_changes(1, 32., revision, &mut texels, |TexelArea { first, size, .. }| areas.push(first[0] + size[0]))?;
    sdf.pack(1, 32., &mut whole)?;
    assert!(!areas.is_empty() && areas.iter().all(|&end: &usize| end <= 2) && texels == whole);
    Ok(())
}

//! The columns of a 2D game, against the same values in space.

use fastrand::Rng;
use hitpair::{Bodies, Column, FillRule, Finder, Geometry, Options, Plane, Queries, Shape, World};

use crate::{KINDS, queries::ask};

struct Sprites {
    positions: Vec<[f32; 2]>,
    half_extents: Vec<[f32; 2]>,
    degrees: Vec<f32>,
    shapes: Vec<Shape>,
}

impl Sprites {
    fn new(rng: &mut Rng, count: usize) -> Self {
        let side = (count as f32).sqrt();
        Self {
            positions: Vec::from_iter((0..count).map(|_| [rng.f32() * side, rng.f32() * side])),
            half_extents: Vec::from_iter((0..count).map(|_| [rng.f32() * 0.6, rng.f32() * 0.6])),
            degrees: Vec::from_iter((0..count).map(|_| rng.f32() * 1000.0 - 500.0)),
            shapes: Vec::from_iter((0..count).map(|index| [Shape::SPHERE, Shape::CAPSULE, Shape::BOX][index % 3])),
        }
    }

    fn common(&self) -> Bodies<'_> {
        Bodies::new(self.shapes.len()).shapes(&self.shapes).radii(Column::repeat(&0.3))
    }

    /// Calls `visit` with the batch in 2D, and with the same in space.
    fn both(&self, visit: impl FnOnce([Bodies; 2])) {
        let positions = Vec::from_iter(self.positions.iter().map(|&[x, y]| [x, y, 0.0]));
        let half_extents = Vec::from_iter(self.half_extents.iter().map(|&[x, y]| [x, y, (x * x + y * y).sqrt()]));
        let halves = self.degrees.iter().map(|&degrees| libm::sincos(f64::from(degrees).to_radians() / 2.0));
        let rotations = Vec::from_iter(halves.map(|(sin, cos)| [0.0, 0.0, sin as f32, cos as f32]));
        visit([
            (self.common().positions(Column::xy(&self.positions)).half_extents(Column::xy(&self.half_extents)))
                .rotations(Column::angles(&self.degrees)),
            self.common().positions(&positions).half_extents(&half_extents).rotations(&rotations),
        ]);
    }
}

#[test]
fn vectors_and_angles_in_2d_give_what_the_same_values_give_in_space() {
    for count in [30, 3000] {
        let (rng, mut worlds) = (&mut Rng::with_seed(4), [(); 2].map(|()| World::new(Options::default())));
        let mut ids = Vec::new();
        Sprites::new(rng, count).both(|batches| {
            let [flat, whole] = batches.each_ref().map(|it| Finder::new(Options::default()).find(it).unwrap().to_vec());
            assert!(flat.len() > count / 2 && flat == whole);
            ids = [0, 1].map(|side| worlds[side].add(&batches[side]).unwrap().to_vec()).concat();
        });
        for _ in 0..3 {
            Sprites::new(rng, count).both(|batches| {
                let [flat, whole] = [0, 1].map(|side| {
                    let world = &mut worlds[side];
                    world.update(&ids[..count], &batches[side]).unwrap();
                    world.step().unwrap();
                    let hits = ask(world, &Queries::new(batches[side]).directions(Column::repeat(&[1.0, 0.0, 0.0])), 2);
                    (KINDS.map(|kind| Vec::from_iter(world.events(kind).iter())), hits)
                });
                assert!(flat.0[0].len() > count / 2 && flat == whole);
            });
        }
    }
}

#[test]
fn the_contacts_of_a_2d_game_lie_in_its_plane_from_every_call_and_after_a_restore() {
    Sprites::new(&mut Rng::with_seed(5), 600).both(|[flat, whole]| {
        let (mut finder, [mut world, mut copy, mut in_space]) = (Finder::default(), [(); 3].map(|()| World::default()));
        let ids = world.add(&flat).unwrap().to_vec();
        in_space.add(&whole).unwrap();
        let mut snapshot = Vec::new();
        world.save(&mut snapshot).unwrap();
        copy.restore(&snapshot).unwrap();
        let mut along_z = 0;
        for pair in finder.find(&flat).unwrap().to_vec() {
            let [a, b] = [pair.a, pair.b].map(|index| ids[index as usize]);
            let expected = in_space.contact_in_plane(a, b, Plane::Xy).unwrap();
            for contact in [finder.contact(pair), world.contact(a, b), copy.contact(a, b)].map(Result::unwrap) {
                assert!(contact.normal[2] == 0.0 && (contact.depth - expected.depth).abs() < 1e-5, "{contact:?}");
            }
            along_z += usize::from(in_space.contact(a, b).unwrap().normal[2].abs() > 0.5);
        }
        assert!(along_z > 5, "the same shapes in space must still part along z, but {along_z} do");
        world.overlap(&Queries::new(flat).contacts(true), |hit| assert!(hit.normal[2] == 0.0, "{hit:?}")).unwrap();
    });
}

#[test]
fn a_hull_that_passes_over_a_2d_box_has_no_depth_in_it() {
    let corners = [[0.0, 0.0, 5.0], [1.0, 0.0, 5.0], [0.0, 1.0, 5.0], [0.0, 0.0, 6.0]];
    let (hull, mut world) = (Geometry::from_points(&corners).unwrap(), World::default());
    let geometries = [hull.id(); 2];
    let bodies = Bodies::new(2).positions(Column::xy(&[[0.0; 2]; 2])).half_extents(&[[1.0; 3]; 2]);
    let ids = world.add(&bodies.shapes(&[Shape::GEOMETRY, Shape::BOX]).geometries(&geometries)).unwrap().to_vec();
    assert_eq!(world.contact(ids[0], ids[1]).unwrap().depth, -4.0);
}

#[test]
fn a_circle_inside_a_polygon_or_a_scaled_hull_of_a_2d_game_leaves_it_sideways() {
    let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
    let cube = [-1.0, 1.0].map(|z| square.map(|[x, y]| [x, y, z]));
    let geometries =
        [Geometry::from_outlines(&square, &[4], FillRule::EvenOdd, 0.0), Geometry::from_points(cube.as_flattened())];
    for (geometry, half_depth) in geometries.map(Result::unwrap).into_iter().zip([0.0, 1.0]) {
        let (ids, mut world) = ([geometry.id()], World::default());
        let wall = Bodies::new(1).positions(Column::xy(&[[0.0; 2]])).shapes(&[Shape::GEOMETRY]).geometries(&ids);
        let circle = Bodies::new(1).positions(Column::xy(&[[-1.8, 0.0]])).radii(&[0.3]);
        let [a, b] = [wall.scales(Column::xy(&[[2.0, 3.0]])), circle].map(|body| world.add(&body).unwrap()[0]);
        let contact = world.contact(a, b).unwrap();
        assert!(contact.normal == [-1.0, 0.0, 0.0] && (contact.depth - 0.5).abs() < 1e-5, "{contact:?}");
        let mut hits = Vec::new();
        world.overlap(&Queries::new(circle).contacts(true), |hit| hits.push(hit)).unwrap();
        assert!(hits[0].normal == contact.normal && hits[0].distance == -contact.depth, "{hits:?}");
        let above = world.add(&Bodies::spheres(&[[0.0, 0.0, 1.5]], &[0.1])).unwrap()[0];
        assert!((world.contact(a, above).unwrap().depth + 1.4 - half_depth).abs() < 1e-5);
    }
}

#[test]
fn an_angle_turns_from_x_towards_y_and_one_that_is_not_finite_makes_its_body_invalid() {
    let (positions, shapes) = ([[0.0, 0.0], [1.0, 1.0]], [Shape::BOX, Shape::SPHERE]);
    for (degrees, pairs, invalid) in [(45.0, 1, 0), (-45.0, 0, 0), (36_000_045.0, 1, 0), (f32::INFINITY, 0, 1)] {
        let bodies = Bodies::new(2).positions(Column::xy(&positions)).shapes(&shapes).radii(Column::repeat(&0.1));
        let bodies = bodies.half_extents(Column::xy(Column::repeat(&[2.0, 0.1])));
        let mut world = World::new(Options::default());
        world.add(&bodies.rotations(Column::angles(Column::repeat(&degrees)))).unwrap();
        assert_eq!((crate::step(&mut world)[0], world.invalid().len()), (pairs, invalid), "{degrees}");
    }
}

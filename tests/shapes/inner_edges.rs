//! Edges that triangles share neither leak nor catch, and casts that start at rest.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4};

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{BodyFlags, EventKind, Geometry, Grid, Queries, Separation, Terrain, World};

use crate::{
    cast_in,
    common::{
        body::{Body, batch, moved_to},
        seeded,
        specimens::{SPECIMENS, sheet},
    },
    leaving, near, plain, skipping, world_of,
};

/// A ball, a capsule that stands, one that lies, a box and a hull, each with its centre 0.5 over its lowest point.
fn resting() -> [Body; 5] {
    let (lying, cube) = ([0.0, 0.0, 1.0, 1.0], &SPECIMENS[6].geometry);
    let (at, turned) = ([0.0; 3], Quat::from_rotation_y(0.4).into());
    [
        Body::sphere(at, 0.5),
        Body::capsule(at, 0.25, 0.25),
        Body::capsule(at, 0.7, 0.5).turned(lying),
        Body::cuboid(at, [0.7, 0.5, 0.2]).turned(turned),
        Body::of(cube, at),
    ]
}

/// Flat floors from (0, 0) to (16, 16): a grid, a ragged one, one with T-junctions and scraps, and a height field.
fn floors() -> Vec<Geometry> {
    let (rng, grid) = (&mut Rng::with_seed(1), sheet(16, |[x, z]| [x, 0.0, z]));
    let mut jitter = |at: f32| at * 0.25 + if at % 64.0 == 0.0 { 0.0 } else { rng.f32() * 0.1 };
    let ragged = sheet(64, |[x, z]| [jitter(x), 0.0, jitter(z)]);
    let (mut points, mut triangles) = sheet(8, |[x, z]| [x, 0.0, 2.0 * z]);
    points.extend([[8.0, 0.0, 0.0], [16.0, 0.0, 0.0], [8.0, 0.0, 16.0], [16.0, 0.0, 16.0]]);
    triangles.extend([[81, 84, 82], [81, 84, 83], [4, 40, 76], [30, 30, 31], [40, 40, 40]]);
    let meshes =
        [grid, ragged, (points, triangles)].map(|(points, triangles)| Geometry::from_triangles(&points, &triangles));
    meshes
        .into_iter()
        .chain([Geometry::from_heights(&Grid::new(&[0.0; 289], 17, 17), &[])])
        .map(Result::unwrap)
        .collect()
}

fn place(body: Body, frame: Quat, at: Vec3) -> Body {
    body.at((frame * at).into()).turned((frame * Quat::from_array(body.rotation).normalize()).into())
}

/// A place on the floor, often at a corner of its triangles, and a level direction, often along their edges.
fn spot(rng: &mut Rng, height: f32) -> (Vec3, Vec3) {
    let [x, z] = [(); 2].map(|()| if rng.bool() { rng.u32(3..14) as f32 } else { 3.0 + 10.0 * rng.f32() });
    let (sine, cosine) = (rng.f32() * 6.3).sin_cos();
    (
        Vec3::new(x, height, z),
        [Vec3::X, Vec3::NEG_Z, Vec3::new(1.0, 0.0, 1.0), Vec3::new(sine, 0.0, cosine)][rng.usize(..4)],
    )
}

#[test]
fn a_body_at_rest_slides_over_a_flat_mesh_and_leaves_it_but_cannot_go_in() {
    let rng = &mut Rng::with_seed(2);
    for (floor, frame) in
        floors().iter().flat_map(|floor| [Quat::IDENTITY, Quat::from_rotation_x(0.5)].map(|frame| (floor, frame)))
    {
        let (world, up) = (world_of(&[Body::of(floor, [0.0; 3]).turned(frame.into())]), frame * Vec3::Y);
        for (body, sunk) in resting().into_iter().flat_map(|body| [0.0, 1e-7, 1e-4, 0.02, 0.2].map(|sunk| (body, sunk)))
        {
            for _ in 0..seeded(120).cases / 24 {
                let (at, along) = spot(rng, 0.5 - sunk);
                let (body, along) = (place(body, frame, at), frame * along);
                for (direction, rule) in [
                    (along, leaving as fn(Queries) -> Queries),
                    (along, skipping),
                    (along + up, leaving),
                    (up, leaving),
                ] {
                    let hit = cast_in(&world, body, direction.into(), rule);
                    assert!(hit.is_none(), "{hit:?} along {direction} for {body:?}");
                }
                for direction in [-up, along - 0.01 * up] {
                    let hit = cast_in(&world, body, direction.into(), leaving);
                    assert!(
                        hit.is_some_and(|hit| hit.distance < 1e-3 && near(hit.normal, up, 1e-4)),
                        "{hit:?} along {direction} for {body:?}"
                    );
                }
                let hit = cast_in(&world, body, (-up).into(), skipping);
                assert!(hit.is_none_or(|hit| sunk < 1e-6 && near(hit.normal, up, 1e-3)), "{hit:?} for {body:?}");
            }
        }
    }
}

#[test]
fn a_flat_mesh_gives_every_landing_and_every_contact_an_upright_normal() {
    let rng = &mut Rng::with_seed(3);
    for floor in floors() {
        let (floor, pole) = (Body::of(&floor, [0.0; 3]), Body::cuboid([0.0; 3], [0.02, 0.5, 0.02]));
        let world = world_of(&[floor]);
        for body in resting().into_iter().chain([pole]).cycle().take(seeded(200).cases as usize * 2) {
            let (sunk, (at, along)) = ([0.0, 0.01, 0.4][rng.usize(..3)], spot(rng, 0.5));
            let contact = floor.contact(body.at((at - sunk * Vec3::Y).into()));
            assert!(
                near(contact.normal, Vec3::Y, 1e-4) && (contact.depth - sunk).abs() < 1e-5,
                "{contact:?} for {body:?} at {at}"
            );
            let hit = cast_in(&world, body.at((at + Vec3::Y - along).into()), (along - Vec3::Y).into(), plain).unwrap();
            assert!(near(hit.normal, Vec3::Y, 1e-4) && hit.point[1].abs() < 1e-5, "{hit:?} for {body:?} at {at}");
        }
    }
}

/// A floor to x = 10, a ramp or a wall from there, and a sheer drop at x = 2.
fn trough(rise: [f32; 2]) -> Geometry {
    let profile = |x: f32| {
        [x.clamp(2.0, 10.0) + rise[0] * (x - 10.0).max(0.0), rise[1] * (x - 10.0).max(0.0) - (2.0 - x).max(0.0)]
    };
    let (points, triangles) = sheet(16, |[x, z]| [profile(x)[0], profile(x)[1], z]);
    Geometry::from_triangles(&points, &triangles).unwrap()
}

#[test]
fn a_sliding_body_is_stopped_by_a_wall_or_a_ramp_of_the_same_mesh_and_not_by_a_drop() {
    for rise in [[0.0, 1.0], [1.0, 1.0], [1.0, 0.1]] {
        let (mesh, normal) = (trough(rise), Vec3::new(-rise[1], rise[0], 0.0).normalize());
        let world = world_of(&[Body::of(&mesh, [0.0; 3])]);
        let on_corner =
            Body::cuboid([0.0; 3], [0.5 * FRAC_1_SQRT_2; 3]).turned(Quat::from_rotation_z(FRAC_PI_4).into());
        for (body, sunk) in
            resting().into_iter().chain([on_corner]).flat_map(|body| [0.0, 0.02].map(|sunk| (body, sunk)))
        {
            for (rule, z) in [(leaving as fn(Queries) -> Queries, 8.0), (skipping, 8.3)] {
                let body = body.at([5.0, 0.5 - sunk, z]);
                let hit = cast_in(&world, body, [1.0, 0.0, 0.0], rule).unwrap();
                assert!(near(hit.normal, normal, 1e-4) && (3.7..=5.0).contains(&hit.distance), "{hit:?} for {body:?}");
                assert_eq!(cast_in(&world, body, [-1.0, 0.0, 0.0], rule), None, "{body:?}");
            }
        }
    }
}

/// A closed, lumpy box about the origin, whose faces share no index.
fn shell(rng: &mut Rng) -> (Vec<[f32; 3]>, Geometry) {
    let (mut points, mut triangles, lump) = (Vec::new(), Vec::new(), rng.f32() * 9.0);
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -4.0), (axis, 4.0)]) {
        let (face, cells) = sheet(8, |[u, v]| {
            let at = Vec3::from([0, 1, 2].map(|part| [side, u - 4.0, v - 4.0][(part + axis) % 3]));
            (at.normalize() * (5.0 + 0.3 * (lump * at.dot(Vec3::new(1.0, 2.0, 3.0))).sin())).into()
        });
        triangles.extend(cells.iter().map(|corners| corners.map(|index| index + points.len() as u32)));
        points.extend(face);
    }
    let geometry = Geometry::from_triangles(&points, &triangles).unwrap();
    let middles: Vec<_> = triangles
        .iter()
        .map(|&[a, b, _]| Vec3::from(points[a as usize]).midpoint(points[b as usize].into()).into())
        .collect();
    ([points, middles].concat(), geometry)
}

#[test]
fn no_ray_or_swept_sphere_leaks_through_a_shared_edge_or_corner() {
    let rng = &mut Rng::with_seed(4);
    for scale in [[1.0; 3], [-3.0, 0.5, 1.0], [1e-3; 3], [400.0; 3]] {
        let (aims, geometry) = shell(rng);
        let mut world = world_of(&[Body::of(&geometry, [0.0; 3]).scaled(scale).with(BodyFlags::STATIC)]);
        let aims: Vec<_> = aims.iter().map(|&aim| Vec3::from(aim) * Vec3::from(scale)).collect();
        for (radius, from) in [0.0, 1e-20, 1e-6, 0.1]
            .into_iter()
            .flat_map(|radius| [0.0, 0.25].map(|from| (radius * scale[1], [from * scale[1]; 3])))
        {
            let bullet = Body { layers: 2, mask: 1, ..Body::sphere(from, radius).with(BodyFlags::SWEPT) };
            let ways = aims.iter().map(|&aim| aim - Vec3::from(from));
            assert!(ways.clone().all(|way| {
                cast_in(&world, bullet, way.into(), plain).is_some_and(|hit| hit.distance <= 1.2 * way.length())
            }));
            let ids = world.add(&batch(&vec![bullet; aims.len()])).unwrap().to_vec();
            let ends: Vec<_> = ways.map(|way| (Vec3::from(from) + 2.0 * way).to_array()).collect();
            world.update(&ids, &hitpair::Bodies::new(ids.len()).positions(&ends)).unwrap();
            world.step().unwrap();
            let enters = world.events(EventKind::Enter);
            assert_eq!(enters.len(), ids.len());
            assert!(enters.iter().all(|event| world.impact(event.a, event.b).is_some()));
            world.remove(&ids).unwrap();
        }
    }
}

#[test]
fn a_body_at_rest_on_a_convex_body_is_stopped_only_when_it_goes_further_in() {
    let slab = Body::cuboid([0.0, -1.0, 0.0], [9.0, 1.0, 9.0]);
    for floor in [slab, Body::of(&SPECIMENS[6].geometry, slab.position).scaled([18.0, 2.0, -18.0])] {
        let world = world_of(&[floor, Body::cuboid([8.0, 1.0, 0.0], [1.0; 3])]);
        for body in resting().into_iter().flat_map(|body| [0.5, 0.45].map(|y| body.at([0.3, y, 0.2]))) {
            assert!(
                [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.3]].iter().all(|&way| cast_in(&world, body, way, leaving).is_none())
            );
            let (down, along) =
                (cast_in(&world, body, [1.0, -0.01, 0.0], leaving), cast_in(&world, body, [1.0, 0.0, 0.0], leaving));
            assert!(down.is_some_and(|hit| hit.distance == 0.0 && near(hit.normal, Vec3::Y, 1e-5)), "{down:?}");
            assert!(along.is_some_and(|hit| hit.distance > 5.0 && near(hit.normal, Vec3::NEG_X, 1e-5)), "{along:?}");
            assert_eq!(cast_in(&world, body, [0.0, -1.0, 0.0], |queries| leaving(skipping(queries))), None);
        }
    }
}

#[test]
fn a_ray_from_a_point_on_a_mesh_rests_on_its_front_also_in_a_mirror() {
    for scale in [[1.0; 3], [-1.0, 1.0, 1.0]] {
        let mesh = trough([0.0, 1.0]);
        let (world, ray) =
            (world_of(&[Body::of(&mesh, [0.0; 3]).scaled(scale)]), Body::sphere([5.3 * scale[0], 0.0, 8.1], 0.0));
        assert_eq!(cast_in(&world, ray, [0.0, 1.0, 0.0], leaving), None);
        assert!(cast_in(&world, ray, [0.0, -1.0, 0.0], leaving).is_some_and(|hit| hit.normal == [0.0, 1.0, 0.0]));
        for rule in [leaving, skipping] {
            let hit = cast_in(&world, ray, [scale[0], 0.0, 0.0], rule);
            assert!(hit.is_some_and(|hit| (hit.distance - 4.7).abs() < 1e-5), "{hit:?}");
        }
    }
}

#[test]
fn terrain_stops_capsules_and_boxes_where_the_same_heights_as_a_geometry_do() {
    let (rng, mut terrain, mut hits) = (&mut Rng::with_seed(5), Terrain::default(), 0);
    let heights: Vec<_> = (0..289).map(|index| if index % 17 < 8 { 0.0 } else { rng.f32() }).collect();
    let (grid, surface) = (Grid::new(&heights, 17, 17), Vec::from_iter((0..256).map(|cell| u8::from(cell != 140))));
    terrain.set_tile(3, &grid).and_then(|()| terrain.set_holes(3, &surface, 16, 16)).unwrap();
    let field = Geometry::from_heights(&grid, &surface).unwrap();
    let world = world_of(&[Body::of(&field, [0.0; 3])]);
    let on_terrain = |body: Body, direction: Vec3, rule: fn(Queries) -> Queries| {
        let (bodies, directions, mut found) = ([body], [direction.to_array()], None);
        terrain.cast(&rule(Queries::new(batch(&bodies)).directions(&directions)), |hit| found = Some(hit)).unwrap();
        found
    };
    for _ in 0..2000 {
        let ((at, along), body) = (spot(rng, 3.5), Body::random(rng, 1.0));
        let (body, direction) = (body.at(at.into()), along - Vec3::Y * rng.f32());
        let (ours, theirs) = (on_terrain(body, direction, plain), cast_in(&world, body, direction.into(), plain));
        assert_eq!(ours.is_some(), theirs.is_some(), "{body:?}");
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            assert!((ours.distance - theirs.distance).abs() < 1e-4 && ours.user_data == 3, "{ours:?} {theirs:?}");
            hits += 1;
        }
    }
    assert!(hits > 1000, "{hits}");
    for body in resting()[..4].iter().flat_map(|body| [0.5, 0.48].map(|y| body.at([4.3, y, 3.6]))) {
        assert_eq!((on_terrain(body, Vec3::Z, leaving), on_terrain(body, Vec3::Z, skipping)), (None, None), "{body:?}");
        assert_eq!(on_terrain(body, Vec3::Y, leaving), None);
        assert!(on_terrain(body, Vec3::NEG_Y, skipping).is_none_or(|hit| hit.normal == [0.0, 1.0, 0.0]));
        assert!(
            on_terrain(body, Vec3::NEG_Y, leaving)
                .is_some_and(|hit| hit.distance == 0.0 && near(hit.normal, Vec3::Y, 1e-5))
        );
        assert!(on_terrain(body, Vec3::X, leaving).is_some_and(|hit| hit.distance > 1.0 && hit.normal[1] > 0.0));
        assert!(on_terrain(body.at([4.0, -9.0, 4.0]), Vec3::X, plain).is_some_and(|hit| hit.distance == 0.0));
    }
}

#[test]
fn a_separation_on_the_ground_pushes_a_body_out_of_the_walls_of_a_mesh_and_not_out_of_its_floor() {
    let (room, mut world) = (trough([0.0, 1.0]), World::default());
    let walls = [
        Body::of(&room, [0.0; 3]),
        Body::of(&room, [0.0, 0.0, 0.0]).turned(Quat::from_rotation_y(-FRAC_PI_2).into()).at([16.0, 0.0, 0.0]),
    ];
    world.add(&batch(&walls.map(|wall| wall.with(BodyFlags::STATIC)))).unwrap();
    for body in [resting()[0], Body::capsule([0.0; 3], 0.1, 0.5), resting()[4]] {
        let id = body.add_to(&mut world);
        for (from, expected) in
            [([9.7, 0.45, 9.6], [-0.2, 0.0, -0.1]), ([9.7, 0.45, 6.2], [-0.2, 0.0, 0.0]), ([6.1, 0.45, 6.2], [0.0; 3])]
        {
            world.update(&[id], &moved_to(&from)).unwrap();
            let moved = world.separate(&[id], &Separation::default().plane(hitpair::Plane::Xz)).unwrap()[0];
            assert!(near(moved, expected, 1e-3), "{moved:?} for {body:?} at {from:?}");
        }
        world.remove(&[id]).unwrap();
    }
}

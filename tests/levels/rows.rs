//! Small inputs that release 1.1 got wrong, each with its near relatives.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{Geometry, Grid, Hit, Plane, Terrain};

use crate::{
    common::{
        body::{Body, batch},
        specimens::sheet,
    },
    maps::{dungeon, floor_points, heading, is_open_floor},
    movers::{capsule, cubic_hull, cuboid, describe, flat_movers, kind, moved, solid_movers, sphere},
    solids::{Block, Form, Mesh},
    stage::{Stage, Start, cast_at_terrain, separation, world},
    tally::Tally,
};

/// Pushes are compared to within this, which covers the overlap that a separation leaves.
const BAND: f32 = 1e-3;

fn check_push(tally: &mut Tally, stage: &mut Stage, body: Body, plane: Option<Plane>, expected: Vec3) {
    let push = stage.push(body, plane);
    tally.check(&format!("{}, push of a {}", stage.form.name, kind(&body)), push.distance(expected) < BAND, || {
        format!("{push} and not {expected}, in {plane:?}, for {}", describe(&body))
    });
}

/// Checks both the contact and the push of a body whose one shortest way out is `expected`.
fn check_way_out(tally: &mut Tally, stage: &mut Stage, body: Body, plane: Option<Plane>, expected: Vec3) {
    let contact = stage.contact(body, plane);
    let is_right = (Vec3::from(contact.normal) * contact.depth).distance(expected) < 1e-4;
    tally.check(&format!("{}, contact of a {}", stage.form.name, kind(&body)), is_right, || {
        format!("{contact:?} and not {expected}, for {}", describe(&body))
    });
    check_push(tally, stage, body, plane, expected);
}

/// Checks that no seam stops a body that touches a surface, whether it is cast `along` it or walks for 150 steps while
/// it leans `into` it.
fn check_slide(tally: &mut Tally, stage: &mut Stage, body: Body, plane: Option<Plane>, along: Vec3, into: Vec3) {
    let name = format!("{}, a {}", stage.form.name, kind(&body));
    for (start, sunk) in Start::SKIPPING.into_iter().flat_map(|start| [0.0, 4e-5, 0.02].map(|sunk| (start, sunk))) {
        let body = moved(body, sunk * into);
        let hit = stage.cast(body, along, start);
        tally.check(&format!("{name} is cast"), hit.is_none(), || {
            format!("{hit:?} with {start:?} along {along}, for {}", describe(&body))
        });
    }
    for lean in [0.02, 0.1, 0.15, 0.3] {
        let end = (0..150).fold(body, |body, _| {
            let body = moved(body, 0.1 * along + lean * into);
            moved(body, stage.push(body, plane))
        });
        let walked = Vec3::from(end.position) - Vec3::from(body.position);
        tally.check(&format!("{name} walks"), walked.distance(15.0 * along) < 0.01, || {
            format!("by {walked} along {along}, leaning by {lean} in {plane:?}, for {}", describe(&body))
        });
    }
}

fn is_hit_at(hit: Option<Hit>, distance: f32, band: f32) -> bool {
    hit.is_some_and(|hit| (hit.distance - distance).abs() < band)
}

#[test]
fn a_body_near_the_corner_of_a_mesh_cube_leaves_by_the_face_that_it_is_in() {
    let (cube, mut tally) = (Block::new([-1.0; 3], [1.0; 3]), Tally::default());
    let mut mirrored = Form::meshes("mirrored mesh", &[cube]);
    mirrored.bodies[0].scale = [-1.0, 1.0, 1.0];
    for mut stage in [Form::hulls("hull", &[cube]), Form::meshes("mesh", &[cube]), mirrored].map(Stage::new) {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            for signs in 0..8 {
                let [x, y, z] = [0, 1, 2].map(|axis| Vec3::AXES[order[axis]] * [1.0, -1.0][signs >> axis & 1]);
                let beside_face = capsule(0.3, 0.5).turned(Quat::from_rotation_arc(Vec3::Y, y).into());
                for body in [cuboid([0.5; 3]), cubic_hull([0.5; 3]), sphere(0.5), beside_face] {
                    let body = body.at((-1.45 * x - 0.5 * y + 0.9 * z).into());
                    check_way_out(&mut tally, &mut stage, body, None, -0.05 * x);
                }
            }
        }
    }
    tally.finish(48);
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn a_box_in_the_dungeon_is_only_as_deep_as_it_has_sunk() {
    let (mut stage, mut tally) = (Stage::new(Form::mesh("dungeon", &dungeon())), Tally::default());
    for body in [cuboid, cubic_hull].map(|shape| shape([0.4, 0.9, 0.4]).at([24.98217, 15.798394, -75.40223])) {
        let (contact, push) = (stage.contact(body, None), stage.push(body, None));
        let way = Vec3::from(contact.normal) * contact.depth;
        tally.check(&format!("contact of a {}", kind(&body)), way.distance(0.05 * Vec3::Y) < 2.0 * BAND, || {
            format!("{way}")
        });
        // It is also 0.032 deep in a step, so it takes both moves to free it.
        assert!(stage.overlaps(moved(body, 0.06 * Vec3::Y)));
        let is_out = !stage.overlaps(moved(body, push + BAND * push.normalize_or_zero()));
        let is_right = is_out && push.distance(Vec3::new(0.0, 0.05, -0.0324)) < 2.0 * BAND;
        tally.check(&format!("push of a {}", kind(&body)), is_right, || format!("{push}"));
    }
    tally.finish(1);
}

#[test]
fn a_polygon_that_is_sunk_into_a_polygon_floor_comes_straight_out() {
    let mut tally = Tally::default();
    for quarters in 0..4 {
        let turn = Quat::from_rotation_z(quarters as f32 * std::f32::consts::FRAC_PI_2);
        let [along, up] = [Vec3::X, Vec3::Y].map(|axis| (turn * axis).round());
        let floor = [Block::new((20.0 * along).min(-up), (20.0 * along).max(-up))];
        for mut stage in [Form::hulls("flat hull", &floor), Form::polygons("polygon", &floor)].map(Stage::new) {
            for body in flat_movers(0.4).map(|body| body.turned(turn.into())) {
                for x in [6.35, 0.4, 10.0, 19.5] {
                    let body = body.at((x * along + 0.28 * up).into());
                    check_way_out(&mut tally, &mut stage, body, Some(Plane::Xy), 0.12 * up);
                }
            }
        }
    }
    tally.finish(16);
}

#[test]
fn a_body_slides_over_abutting_squares() {
    let mut tally = Tally::default();
    for (along, across) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::X)] {
        let row = Block::new(-10.0 * along - 0.5 * across, 10.0 * along + 0.5 * across);
        let squares = row.cut((Vec3::ONE + 19.0 * along).as_uvec3().into());
        let forms = [
            Form::boxes("one box", &[row]),
            Form::tiles("tiles", &squares),
            Form::polygons("flush polygons", &squares),
            Form::boxes("flush boxes", &squares),
        ];
        for mut stage in forms.map(Stage::new) {
            for body in flat_movers(0.4).into_iter().chain([cuboid([0.4; 3])]) {
                let body = body.turned(Quat::from_rotation_arc(Vec3::Y, across).into());
                for (along, up) in [(along, across), (-along, across), (along, -across)] {
                    let body = body.at((0.9 * up - 7.5 * along).into());
                    check_slide(&mut tally, &mut stage, body, Some(Plane::Xy), along, -up);
                }
            }
        }
    }
    tally.finish(12);
}

#[test]
fn a_body_slides_over_flush_static_bodies_and_along_a_wall_of_them() {
    let mut tally = Tally::default();
    for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
        let row = Block::new(-0.5 - 9.5 * along, 0.5 + 9.5 * along);
        let cubes = row.cut((Vec3::ONE + 19.0 * along).as_uvec3().into());
        let forms = [
            Form::boxes("one box", &[row]),
            Form::boxes("flush boxes", &cubes),
            Form::hulls("flush hulls", &cubes),
            Form::meshes("flush meshes", &cubes),
        ];
        let lying = capsule(0.3, 0.4).turned(Quat::from_rotation_arc(Vec3::Y, along).into());
        for mut stage in forms.map(Stage::new) {
            for (out, plane) in [(Vec3::Y, None), (Vec3::NEG_Y, None), (across, None), (-across, Some(Plane::Xz))] {
                for body in [cuboid([0.4; 3]), cubic_hull([0.4; 3]), sphere(0.4), lying] {
                    for along in [along, -along] {
                        check_slide(
                            &mut tally,
                            &mut stage,
                            body.at((0.9 * out - 7.5 * along).into()),
                            plane,
                            along,
                            -out,
                        );
                    }
                }
            }
        }
    }
    tally.finish(32);
}

#[test]
fn a_body_that_separation_has_put_on_long_thin_planks_slides_over_them() {
    let (rng, mut tally) = (&mut Rng::with_seed(1), Tally::default());
    for (name, length, width) in [("40 by 0.1", 40.0, 0.1), ("400 by 0.1", 400.0, 0.1), ("40 by 0.02", 40.0, 0.02)] {
        let mut planks = Mesh::default();
        planks.add_face(Block::new([0.0; 3], [length, 0.0, 100.0 * width]), 1, true, [1, 1, 100]);
        let mut stage = Stage::new(Form::mesh(name, &planks));
        for body in solid_movers(0.5).repeat(12) {
            let body = body.at([length * (0.1 + 0.8 * rng.f32()), 0.45, width * (30.0 + 40.0 * rng.f32())]);
            let (body, direction) = (moved(body, stage.push(body, None)), heading(rng));
            for (start, direction) in
                Start::SKIPPING.into_iter().flat_map(|start| [(start, Vec3::X), (start, direction)])
            {
                let hit = stage.cast(body, direction, start);
                let is_right = hit.is_none() && (body.position[1] - 0.5).abs() < BAND;
                tally.check(&format!("{name}, a {}", kind(&body)), is_right, || {
                    format!("{hit:?} with {start:?} along {direction}, for {}", describe(&body))
                });
            }
        }
    }
    tally.finish(48);
}

#[test]
#[ignore = "needs HITPAIR_TEST_DATA"]
fn a_body_that_separation_has_put_on_the_level_floor_of_the_dungeon_slides_over_it() {
    let (mesh, rng, mut tally) = (dungeon(), &mut Rng::with_seed(2), Tally::default());
    let mut stage = Stage::new(Form::mesh("dungeon", &mesh));
    for (foot, body) in floor_points(&mesh, 0.999_999, 2).zip(solid_movers(0.5).repeat(4000)) {
        let (body, direction) = (body.at((foot + 0.5 * Vec3::Y).into()), heading(rng));
        if !is_open_floor(&mesh, foot, 0.25 * direction, Vec3::splat(0.5)) {
            continue;
        }
        let sunk = moved(body, -0.05 * Vec3::Y);
        let body = moved(sunk, stage.push(sunk, None));
        for start in Start::SKIPPING {
            let hit = stage.cast_within(body, direction, 0.25, start);
            tally.check(&format!("{start:?}, a {}", kind(&body)), hit.is_none(), || {
                format!("{hit:?} along {direction}, for {}", describe(&body))
            });
        }
    }
    tally.finish(500);
}

#[test]
fn a_body_exactly_on_a_seam_of_a_floor_is_pushed_as_it_is_beside_the_seam() {
    let ((points, triangles), mut tally) = (sheet(8, |[x, z]| [x, 0.0, z]), Tally::default());
    let forms = [
        Form::hulls("hull", &[Block::new([0.0, -4.0, 0.0], [8.0, 0.0, 8.0])]),
        Form::mesh("mesh", &Mesh { points, triangles }),
        Form::of("height field", Geometry::from_heights(&Grid::new(&[0.0; 81], 9, 9), &[])),
    ];
    // Each reaches 1 below its centre.
    let bodies = [
        capsule(0.5, 0.5),
        capsule(0.75, 0.25),
        cuboid([0.5, 1.0, 0.0]),
        cuboid([0.0, 1.0, 1.0]),
        cuboid([1.0; 3]),
        cubic_hull([0.5, 1.0, 0.0]),
    ];
    for mut stage in forms.map(Stage::new) {
        // Beside the seams, on a corner, on an edge along each axis, and on a diagonal.
        for [x, z] in [[4.3, 4.1], [4.0, 4.0], [4.5, 4.0], [4.0, 4.25], [4.5, 4.5]] {
            for body in bodies {
                check_way_out(&mut tally, &mut stage, body.at([x, 0.5, z]), None, 0.5 * Vec3::Y);
            }
        }
    }
    tally.finish(5);
}

#[test]
fn bodies_at_one_point_spread_out_over_the_plane() {
    let mut tally = Tally::default();
    let solid = solid_movers(0.5).map(|body| (body, Plane::Xz, 2));
    for (body, plane, second_axis) in solid.into_iter().chain(flat_movers(0.5).map(|body| (body, Plane::Xy, 1))) {
        let (mut world, mut places) = (world(), [Vec3::ZERO; 30]);
        let ids = world.add(&batch(&[body; 30])).unwrap().to_vec();
        for _ in 0..200 {
            let pushes = world.separate(&ids, &separation(Some(plane))).unwrap();
            places.iter_mut().zip(pushes).for_each(|(place, &push)| *place += Vec3::from(push));
        }
        let pairs = (0..30).flat_map(|a| (0..a).map(move |b| (a, b)));
        let depth =
            pairs.map(|(a, b)| world.contact_in_plane(ids[a], ids[b], plane).unwrap().depth).fold(0.0, f32::max);
        let spread = places.into_iter().fold(Vec3::MIN, Vec3::max) - places.into_iter().fold(Vec3::MAX, Vec3::min);
        // Packed into a square, their centres would be spread over about 5 each way.
        let is_patch = [0, second_axis].iter().all(|&axis| (2.0..12.0).contains(&spread[axis]));
        let is_right = depth < 0.01 && is_patch && spread[3 - second_axis] == 0.0;
        tally.check(&format!("{plane:?}, {}", kind(&body)), is_right, || format!("spread over {spread}, {depth} deep"));
    }
    tally.finish(1);
}

#[test]
fn a_cast_along_a_row_of_samples_stops_at_a_step_between_two_tiles() {
    let mut tally = Tally::default();
    for direction in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let (mut terrain, next) = (Terrain::default(), 16.0 * direction);
        terrain.set_tile(0, &Grid::new(&[0.0; 289], 17, 17)).unwrap();
        terrain.set_tile(1, &Grid::new(&[0.3; 289], 17, 17).origin(next.x, next.z)).unwrap();
        // The lowest point of each is 0.1 over the lower tile.
        for (body, y, distance) in
            [(sphere(0.5), 0.6, 5.6), (capsule(0.5, 0.5), 1.1, 5.6), (cuboid([0.5; 3]), 0.6, 5.5)]
        {
            for (start, aside) in Start::ALL.into_iter().flat_map(|start| [0.0, 0.3, 0.5, 1.0].map(|by| (start, by))) {
                let body =
                    body.at((Vec3::new(8.0, y, 8.0) + 2.0 * direction + aside * direction.cross(Vec3::Y)).into());
                let hit = cast_at_terrain(&terrain, body, direction, start);
                tally.check(&format!("{start:?}, a {}", kind(&body)), is_hit_at(hit, distance, 1e-4), || {
                    format!("{hit:?} and not {distance} along {direction}, for {}", describe(&body))
                });
            }
        }
    }
    tally.finish(16);
}

#[test]
fn a_grazing_cast_far_from_the_origin_lands_on_the_floor() {
    let (heights, mut floor, mut terrain) = (vec![0.0; 601 * 11], Mesh::default(), Terrain::default());
    let grid = Grid::new(&heights, 601, 11).origin(4700.0, 4995.0);
    terrain.set_tile(0, &grid).unwrap();
    floor.add_face(Block::new([4700.0, 0.0, 4995.0], [5300.0, 0.0, 5005.0]), 1, true, [600, 1, 10]);
    let stages =
        [Form::mesh("mesh", &floor), Form::of("height field", Geometry::from_heights(&grid, &[]))].map(Stage::new);
    let mut tally = Tally::default();
    for (x, z, way) in [(4705.0, 5000.3, 1.0), (4705.0, 5000.0, 1.0), (5295.0, 5000.3, -1.0), (4990.5, 5001.5, 1.0)] {
        for (body, start) in solid_movers(0.02).into_iter().flat_map(|body| Start::ALL.map(|start| (body, start))) {
            let (body, direction) = (body.at([x, 0.07, z]), Vec3::new(way, -0.0009, 0.0));
            let on_stages = stages.iter().map(|stage| (stage.form.name, stage.cast(body, direction, start)));
            let takes_shape = body.shape != hitpair::Shape::GEOMETRY;
            let on_terrain = takes_shape.then(|| ("terrain", cast_at_terrain(&terrain, body, direction, start)));
            for (name, hit) in on_stages.chain(on_terrain) {
                let is_right = is_hit_at(hit, 55.556, 0.01) && hit.is_some_and(|hit| hit.normal[1] > 0.9999);
                tally.check(&format!("{name}, {start:?}"), is_right, || {
                    format!("{hit:?} along {direction}, for {}", describe(&body))
                });
            }
        }
    }
    tally.finish(12);
}

#[test]
fn no_thin_body_that_starts_clear_inside_a_closed_mesh_is_cast_out_of_it() {
    let (rng, mut tally) = (&mut Rng::with_seed(3), Tally::default());
    for (name, middle) in [
        ("at the origin", Vec3::ZERO),
        ("far away", Vec3::new(5000.0, 0.0, 5000.0)),
        ("very far away", Vec3::splat(50_000.0)),
    ] {
        let mut shell = Mesh::closed(Block::new([-4.0; 3], [4.0; 3]), [8; 3]);
        for point in &mut shell.points {
            let lump = 0.3 * Vec3::from(*point).dot(Vec3::new(1.0, 2.0, 3.0)).sin();
            *point = (middle + (5.0 + lump) * Vec3::from(*point).normalize()).into();
        }
        let stage = Stage::new(Form::mesh(name, &shell));
        for body in [capsule(0.5, 0.0), sphere(0.0), cuboid([0.5, 0.0, 0.5]), capsule(0.5, 1e-4)].repeat(1500) {
            let [from, aside] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| 2.0 * rng.f32() - 1.0)));
            let (from, rotation) = if rng.bool() {
                (middle + from.round(), Quat::IDENTITY.into())
            } else {
                (middle + from, [(); 4].map(|()| rng.f32() - 0.5))
            };
            // Half are aimed exactly at a corner.
            let aim = Vec3::from(shell.points[rng.usize(..shell.points.len())]) + aside * f32::from(rng.u8(..2));
            let (body, direction) = (body.at(from.into()).turned(rotation), aim - from);
            let first_touch = stage.cast(body, direction, Start::Plain).expect("a plain cast does not leak").distance;
            for start in Start::SKIPPING {
                let hit = stage.cast(body, direction, start);
                tally.check(
                    &format!("{name}, {start:?}, a {}", kind(&body)),
                    is_hit_at(hit, first_touch, BAND),
                    || format!("{hit:?} and not {first_touch} along {direction}, for {}", describe(&body)),
                );
            }
        }
    }
    tally.finish(1500);
}

#[test]
fn a_settled_crowd_far_from_the_origin_gets_moves_of_zero() {
    let (rng, mut tally) = (&mut Rng::with_seed(4), Tally::default());
    for middle in [[1000.0, 0.0, 1000.0], [-1000.0, 0.0, 30.0], [8000.0, 0.0, -8000.0]].map(Vec3::from) {
        for body in [sphere(0.5), capsule(0.5, 0.5), cuboid([0.5; 3])] {
            let mut place = || middle + 7.0 * Vec3::new(rng.f32(), 0.0, rng.f32());
            let (mut world, mut crowd) = (world(), [(); 60].map(|()| body.at(place().into())));
            let ids = world.add(&batch(&crowd)).unwrap().to_vec();
            // The number of calls until no position changes, and the moves that are not zero in the last of them.
            let settled = (0..2000).find_map(|calls| {
                let (pushes, before) = (world.separate(&ids, &separation(Some(Plane::Xz))).unwrap(), crowd);
                crowd.iter_mut().zip(pushes).for_each(|(body, &push)| *body = moved(*body, push.into()));
                (crowd == before).then(|| (calls, pushes.iter().filter(|&&push| push != [0.0; 3]).count()))
            });
            tally.check(kind(&body), settled.is_some_and(|(calls, idle)| calls > 0 && idle == 0), || match settled {
                Some((calls, idle)) => format!("{idle} moves change nothing after {calls} calls near {middle}"),
                None => format!("it never settles near {middle}"),
            });
        }
    }
    tally.finish(3);
}

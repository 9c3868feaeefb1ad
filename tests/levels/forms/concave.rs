//! The corner of a room, and an L in 2D, in every form.
//!
//! The solid is a cube or a square about the origin, without the part where every coordinate is positive. So each wall
//! is a plane through the origin, and the right results follow from how far a body reaches along each axis.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use hitpair::{FillRule, Geometry, Hit, Plane};

use super::{between, cases, sites::Site};
use crate::{
    common::body::Body,
    movers::{describe, random_mover, reach},
    solids::{Block, Form, Mesh},
    stage::{Stage, Start},
    tally::Tally,
};

/// The pieces of the solid, if the whole block is cut into so many.
fn pieces(block: Block, counts: [u32; 3]) -> Vec<Block> {
    let middle = block.min.midpoint(block.max);
    block.cut(counts).into_iter().filter(|piece| piece.min.cmplt(middle).any()).collect()
}

/// The half of the block that is behind each wall.
fn slabs(block: Block, axes: usize) -> Vec<Block> {
    let half = 0.5 * (block.max - block.min);
    Vec3::AXES[..axes].iter().map(|&axis| Block::new(block.min, block.max - half * axis)).collect()
}

/// The solid's surface, with so many cells along each side of an eighth of the block.
fn surface(block: Block, counts: [u32; 3]) -> Mesh {
    let (mut mesh, eighths) = (Mesh::default(), pieces(block, [2; 3]));
    for (axis, is_upper) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        for &piece in &eighths {
            if eighths.iter().all(|other| other.face(axis, !is_upper).min != piece.face(axis, is_upper).min) {
                mesh.add_face(piece, axis, is_upper, counts);
            }
        }
    }
    mesh
}

fn solid_forms(block: Block) -> Vec<Form> {
    let bricks = pieces(block, [6; 3]);
    vec![
        Form::boxes("one box for each wall", &slabs(block, 3)),
        Form::mesh("mesh", &surface(block, [1; 3])),
        Form::mesh("fine mesh", &surface(block, [12; 3])),
        Form::mesh("thin mesh", &surface(block, [60, 1, 1])),
        Form::boxes("flush boxes", &bricks),
        Form::hulls("flush hulls", &bricks),
        Form::meshes("flush meshes", &bricks),
    ]
}

fn flat_forms(block: Block) -> Vec<Form> {
    let (Block { min, max }, middle, squares) = (block, block.min.midpoint(block.max), pieces(block, [12, 12, 1]));
    let letter =
        [[min.x, min.y], [max.x, min.y], [max.x, middle.y], [middle.x, middle.y], [middle.x, max.y], [min.x, max.y]];
    vec![
        Form::boxes("one box for each wall", &slabs(block, 2)),
        Form::of("polygon", [Geometry::from_outlines(&letter, &[6], FillRule::EvenOdd, 0.0).unwrap()]),
        Form::tiles("tiles", &squares),
        Form::tiles("one tile for each wall", &slabs(block, 2)),
        Form::boxes("flush boxes", &squares),
        Form::polygons("flush polygons", &squares),
    ]
}

/// One body near the corner.
struct Case<'a> {
    site: &'a Site,
    body: Body,
    /// How deep it is in the wall across each axis. It is negative for a wall that it is clear of.
    depths: Vec3,
    plane: Option<Plane>,
}

impl Case<'_> {
    fn describe(&self) -> String {
        format!("for {}, with the corner {}", describe(&self.body), self.site.name)
    }

    /// Whether the part of the body that is nearest to a wall is all under the floor. The wall ends at the floor, so
    /// the forms may then differ on when it is touched.
    fn meets_a_wall_underground(&self) -> bool {
        let height = f64::from(self.site.position_of(&self.body).y);
        let reach = |direction: DVec3| reach(&self.body, self.site.turn.as_dquat() * direction);
        // How fast the reach grows as its direction tilts up is the height of that part over the body's centre.
        let rise = |direction: DVec3| (reach((direction + 1e-3 * DVec3::Y).normalize()) - reach(direction)) / 1e-3;
        [DVec3::NEG_X, DVec3::NEG_Z].into_iter().any(|direction| height + rise(direction) < 0.01)
    }

    /// Whether a cast along a direction of the site stops at the first wall that it nears, with that wall's normal.
    fn is_first_touch(&self, hit: Option<Hit>, direction: Vec3) -> bool {
        hit.is_some_and(|hit| {
            let (depths, band) = (self.depths - hit.distance * direction, self.site.band());
            let normal = self.site.turn.inverse() * Vec3::from(hit.normal);
            let is_met = |axis: usize| direction[axis] < 0.0 && depths[axis].abs() < band;
            (0..3).all(|axis| direction[axis] >= 0.0 || depths[axis] < band)
                && (0..3).any(|axis| is_met(axis) && normal.distance(Vec3::AXES[axis]) < 1e-3)
        })
    }
}

/// Calls `check` for each form and for many bodies, whose depth in each wall `depth` draws. It gets the wall's axis,
/// and whether the case is round-numbered.
fn for_each_case(
    is_flat: bool,
    depth: impl Fn(&mut Rng, usize, bool) -> f32,
    mut check: impl FnMut(&mut Tally, &mut Stage, &Case, &mut Rng),
) {
    let (mut tally, half) = (Tally::default(), Vec3::new(6.0, 6.0, if is_flat { 0.0 } else { 6.0 }));
    for (site, seed) in Site::all(is_flat).iter().zip(1..) {
        let mut stages = site.stages(Block::new(-half, half), if is_flat { flat_forms } else { solid_forms });
        let rng = &mut Rng::with_seed(seed);
        for is_round_numbered in cases() {
            let body = random_mover(rng, is_flat, is_round_numbered);
            let mut depths = Vec3::from([0, 1, 2].map(|axis| depth(rng, axis, is_round_numbered)));
            let mut position = Vec3::from(Vec3::AXES.map(|axis| reach(&body, axis.as_dvec3()) as f32)) - depths;
            if is_flat {
                (depths.z, position.z) = (f32::MIN, 0.0);
            }
            let case =
                Case { site, body: site.place(body.at(position.into())), depths, plane: is_flat.then_some(Plane::Xy) };
            let seed = rng.u64(..);
            stages.iter_mut().for_each(|stage| check(&mut tally, stage, &case, &mut Rng::with_seed(seed)));
        }
    }
    tally.finish(300);
}

/// Most often in the wall, but with the centre outside it.
fn shallow(rng: &mut Rng, _axis: usize, is_round_numbered: bool) -> f32 {
    if is_round_numbered { [-0.5, 0.0, 0.0625, 0.125][rng.usize(..4)] } else { 0.25 * rng.f32() - 0.1 }
}

fn check_contacts(is_flat: bool) {
    for_each_case(is_flat, shallow, |tally, stage, case, _| {
        if stage.form.bodies.len() > 1 {
            return;
        }
        let (contact, cores) = (stage.contact(case.body, case.plane), case.depths - case.body.radius);
        let (normal, band) = (case.site.turn.inverse() * Vec3::from(contact.normal), case.site.band());
        let core = cores.max_element();
        let leads_out =
            (0..3).all(|axis| normal[axis].abs() < 1e-3 || normal[axis] > 0.0 && cores[axis] > core - 2.0 * band);
        let expected = case.body.radius + core;
        let is_right = (contact.depth - expected).abs() < band && normal.is_normalized() && leads_out;
        tally.check(stage.form.name, is_right, || format!("{contact:?} and not {expected}, {}", case.describe()));
    });
}

fn check_pushes(is_flat: bool, plane: Option<Plane>) {
    for_each_case(is_flat, shallow, |tally, stage, case, _| {
        if plane == Some(Plane::Xz) && case.meets_a_wall_underground() {
            return;
        }
        let way_out = case.depths.max(Vec3::ZERO);
        let expected = case.site.turn * if plane == Some(Plane::Xz) { way_out.with_y(0.0) } else { way_out };
        let push = stage.push(case.body, plane);
        tally.check(stage.form.name, push.distance(expected) < 1e-4 + 2.0 * case.site.band(), || {
            format!("{push} and not {expected}, {}", case.describe())
        });
    });
}

fn check_casts_that_start_clear(is_flat: bool) {
    let clear = |rng: &mut Rng, _, is_round_numbered| between(rng, -2.0, -0.25, is_round_numbered);
    for_each_case(is_flat, clear, |tally, stage, case, rng| {
        // Straight into the corner, square at one wall, or anywhere between.
        let corner = if is_flat { case.depths.with_z(0.0) } else { case.depths };
        let shares = [Vec3::ONE, Vec3::AXES[rng.usize(..2)], Vec3::from([(); 3].map(|()| 0.1 + rng.f32()))];
        let direction = (corner * shares[rng.usize(..3)]).normalize();
        for start in Start::ALL {
            let hit = stage.cast(case.body, case.site.turn * direction, start);
            tally.check(stage.form.name, case.is_first_touch(hit, direction), || {
                format!("{hit:?}, {start:?} along {}, {}", case.site.turn * direction, case.describe())
            });
        }
    });
}

fn check_slides_to_a_wall(is_flat: bool) {
    let on_floor = |rng: &mut Rng, axis, is_round_numbered| match axis {
        1 => [1e-3, 0.02, 0.125][rng.usize(..3)],
        _ => between(rng, -3.0, -0.25, is_round_numbered),
    };
    for_each_case(is_flat, on_floor, |tally, stage, case, rng| {
        if case.meets_a_wall_underground() {
            return;
        }
        let aside = if is_flat || rng.bool() { 0.0 } else { rng.f32() };
        let direction = Vec3::new(-1.0, 0.0, -aside).normalize();
        // `SkipInside` passes over all of a filled polygon that a cast starts in, its walls too.
        let is_one_polygon = is_flat && stage.form.bodies.len() == 1;
        for &start in &Start::SKIPPING[..if is_one_polygon { 1 } else { 2 }] {
            let hit = stage.cast(case.body, case.site.turn * direction, start);
            tally.check(&format!("{}, {start:?}", stage.form.name), case.is_first_touch(hit, direction), || {
                format!("{hit:?} along {}, {}", case.site.turn * direction, case.describe())
            });
        }
    });
}

#[test]
fn a_contact_in_the_corner_of_a_room_is_that_of_the_deepest_wall() {
    check_contacts(false);
}

#[test]
fn a_contact_in_the_corner_of_an_l_is_that_of_the_deeper_wall() {
    check_contacts(true);
}

#[test]
fn a_push_in_the_corner_of_a_room_leads_out_of_all_of_its_walls() {
    check_pushes(false, None);
}

#[test]
fn with_a_plane_a_push_in_the_corner_of_a_room_leads_out_of_its_walls_and_not_of_its_floor() {
    check_pushes(false, Some(Plane::Xz));
}

#[test]
fn a_push_in_the_corner_of_an_l_leads_out_of_both_of_its_walls() {
    check_pushes(true, Some(Plane::Xy));
}

#[test]
fn a_cast_into_the_corner_of_a_room_stops_at_the_first_wall() {
    check_casts_that_start_clear(false);
}

#[test]
fn a_cast_into_the_corner_of_an_l_stops_at_the_first_wall() {
    check_casts_that_start_clear(true);
}

#[test]
fn a_body_slides_over_the_floor_of_a_room_as_far_as_the_wall() {
    check_slides_to_a_wall(false);
}

#[test]
fn a_body_slides_over_the_foot_of_an_l_as_far_as_the_wall() {
    check_slides_to_a_wall(true);
}

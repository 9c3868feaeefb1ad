//! A block in every form, against the same block as one box.

use fastrand::Rng;
use glam::{Quat, Vec3};
use hitpair::{Hit, Plane};

use super::{between, cases, sites::Site};
use crate::{
    common::body::Body,
    movers::{describe, moved, random_mover, reach, without_outline},
    solids::{Block, Form, Mesh},
    stage::{Stage, Start},
    tally::Tally,
};

/// Where the pieces of unequal sizes meet, as shares of the block's extent.
const UNEQUAL: [&[f32]; 2] = [&[0.0, 0.125, 0.14, 0.5, 0.57, 0.875, 1.0], &[0.0, 0.03, 0.5, 0.8, 1.0]];

/// Slices that are 0.1 wide, placed as a tile map places them, so that rounding leaves tiny gaps and overlaps.
fn tenths(block: Block) -> Vec<Block> {
    let slice = |x: f32| Block::new(block.min.with_x(x), block.max.with_x(x + 0.1));
    (0..80).map(|index| slice(block.min.x + 0.1 * index as f32)).collect()
}

/// Pieces that each reach 0.01 into their neighbours.
fn overlapping(block: Block, counts: [u32; 3]) -> Vec<Block> {
    let grow = |piece: Block| Block::new((piece.min - 0.01).max(block.min), (piece.max + 0.01).min(block.max));
    block.cut(counts).into_iter().map(grow).collect()
}

fn solid_forms(block: Block) -> Vec<Form> {
    let (mut unequal, bricks) = (Mesh::default(), block.cut([4, 3, 3]));
    for (axis, is_upper) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        // Each face is cut in its own way, so that corners of one lie on edges of the next.
        unequal.add_face(block, axis, is_upper, [3 + axis as u32, 7 - 2 * axis as u32, 2 + u32::from(is_upper)]);
    }
    vec![
        Form::boxes("box", &[block]),
        Form::hulls("hull", &[block]),
        Form::meshes("mesh", &[block]),
        Form::mesh("fine mesh", &Mesh::closed(block, [16, 12, 12])),
        Form::mesh("thin mesh", &Mesh::closed(block, [80, 1, 1])),
        Form::mesh("mesh with T-junctions", &unequal),
        Form::boxes("flush boxes", &bricks),
        Form::boxes("flush boxes of unequal sizes", &block.cut_at(UNEQUAL[0], UNEQUAL[1])),
        Form::boxes("flush boxes of 0.1", &tenths(block)),
        Form::boxes("overlapping boxes", &overlapping(block, [4, 3, 3])),
        Form::hulls("flush hulls", &bricks),
        Form::meshes("flush meshes", &bricks),
    ]
}

fn flat_forms(block: Block) -> Vec<Form> {
    let (mut sheet, squares) = (Mesh::default(), block.cut([8, 6, 1]));
    sheet.add_face(block, 2, true, [8, 6, 1]);
    vec![
        Form::boxes("box", &[block]),
        Form::hulls("flat hull", &[block]),
        Form::polygons("polygon", &[block]),
        // A flat mesh is an area to the bodies in its plane.
        Form::of("flat mesh", [sheet.geometry()]),
        Form::tiles("tiles", &squares),
        Form::tiles("tiles of unequal sizes", &block.cut_at(UNEQUAL[0], UNEQUAL[1])),
        Form::tiles("tiles of 0.1", &tenths(block)),
        Form::tiles("overlapping tiles", &overlapping(block, [8, 6, 1])),
        Form::boxes("flush boxes", &squares),
        Form::hulls("flush flat hulls", &squares),
        Form::polygons("flush polygons", &squares),
    ]
}

/// The block at one site, in all of its forms. The first of them is the box.
struct Scene {
    site: Site,
    is_flat: bool,
    half: Vec3,
    stages: Vec<Stage>,
    rng: Rng,
}

impl Scene {
    fn all(is_flat: bool) -> impl Iterator<Item = Self> {
        let half = Vec3::new(4.0, 3.0, if is_flat { 0.0 } else { 3.0 });
        Site::all(is_flat).into_iter().zip(1..).map(move |(site, seed)| {
            let stages = site.stages(Block::new(-half, half), if is_flat { flat_forms } else { solid_forms });
            Self { site, is_flat, half, stages, rng: Rng::with_seed(seed) }
        })
    }

    fn plane(&self) -> Option<Plane> {
        self.is_flat.then_some(Plane::Xy)
    }

    fn any_face(&mut self) -> Vec3 {
        Vec3::AXES[self.rng.usize(..if self.is_flat { 2 } else { 3 })] * [1.0, -1.0][self.rng.usize(..2)]
    }

    /// A point in the plane of the face with this normal, up to `margin` beyond its rim.
    fn point_on(&mut self, face: Vec3, margin: f32, is_round_numbered: bool) -> Vec3 {
        let mut part = |half: f32| between(&mut self.rng, -half - margin, half + margin, is_round_numbered);
        let point = Vec3::from(self.half.to_array().map(|half| if half == 0.0 { 0.0 } else { part(half) }));
        point.reject_from_normalized(face) + face * self.half
    }

    /// A body near a face, an edge or a corner. One in eight is anywhere in the block.
    fn body_near(&mut self, face: Vec3, is_round_numbered: bool) -> Body {
        let lowest = if self.rng.u8(..8) == 0 { -3.0 } else { -0.25 };
        let height = between(&mut self.rng, lowest, 1.0, is_round_numbered);
        let position = self.point_on(face, 0.5, is_round_numbered) + height * face;
        random_mover(&mut self.rng, self.is_flat, is_round_numbered).at(position.into())
    }

    /// A body that is `sunk` deep in a face, and well within its rim.
    fn body_on(&mut self, face: Vec3, sunk: f32, is_round_numbered: bool) -> Body {
        let body = random_mover(&mut self.rng, self.is_flat, is_round_numbered);
        let height = reach(&body, face.as_dvec3()) as f32 - sunk;
        body.at((self.point_on(face, -1.5, is_round_numbered) + height * face).into())
    }

    /// How far a body's centre is inside the block. It is negative outside.
    fn centre_depth(&self, body: &Body) -> f32 {
        let depths = self.half - self.site.position_of(body).abs();
        if self.is_flat { depths.truncate().min_element() } else { depths.min_element() }
    }

    /// The name under which a form's results are counted, if the form stands for the block where this body is.
    fn group(&self, form: &Form, body: &Body) -> Option<String> {
        match self.centre_depth(body) {
            depth if depth < -0.01 => Some(form.name.to_owned()),
            // A separation sees only the bodies nearby, so it cannot know the way out from deep among many.
            depth if form.is_hollow || form.bodies.len() > 1 && depth > 0.25 => None,
            _ => Some(format!("{}, centre inside", form.name)),
        }
    }

    /// How far a body that has gone `by` must move along a unit `normal` to be wholly beyond the block. For a normal of
    /// the block where they meet this is their depth, and for any other direction it is more.
    fn depth_along(&self, body: &Body, by: Vec3, normal: Vec3) -> f32 {
        let local = self.site.turn.inverse() * normal;
        let block = self.half.dot(local.abs()) - self.site.position_of(body).dot(local) - by.dot(normal);
        block + reach(body, -normal.as_dvec3()) as f32
    }

    /// Whether a normal is one of the block's, to within 1e-4 radians and the site's rounding.
    fn is_normal(&self, body: &Body, by: Vec3, normal: Vec3, depth: f32) -> bool {
        normal.is_normalized() && (self.depth_along(body, by, normal) - depth).abs() < 1e-3 + 2.0 * self.site.band()
    }

    fn describe(&self, body: &Body) -> String {
        format!("for {}, with the block {}", describe(body), self.site.name)
    }

    /// Checks that each form pushes a body as far as the box does, and out of the block.
    fn check_pushes(&mut self, tally: &mut Tally, body: Body, plane: Option<Plane>) -> bool {
        let expected = self.stages[0].push(without_outline(body), plane);
        for index in 0..self.stages.len() {
            let Some(group) = self.group(&self.stages[index].form, &body) else { continue };
            let (push, band) = (self.stages[index].push(body, plane), 2.0 * self.site.band());
            // Of two ways out that tie, either is right.
            let rest = self.stages[0].push(moved(without_outline(body), push), plane);
            let is_right = (push.length() - expected.length()).abs() < band && rest.length() < 2.0 * band;
            tally.check(&group, is_right, || format!("{push} and not {expected}, {}", self.describe(&body)));
        }
        expected != Vec3::ZERO
    }
}

fn check_contacts(is_flat: bool) {
    let (mut tally, mut touching, mut apart) = (Tally::default(), 0, 0);
    for mut scene in Scene::all(is_flat) {
        for is_round_numbered in cases() {
            let (face, plane) = (scene.any_face(), scene.plane());
            let body = scene.body_near(face, is_round_numbered);
            let body = scene.site.place(body);
            let expected = scene.stages[0].contact(without_outline(body), plane).depth;
            *if expected > 0.0 { &mut touching } else { &mut apart } += 1;
            for index in 0..scene.stages.len() {
                let form = &scene.stages[index].form;
                let Some(group) = scene.group(form, &body).filter(|_| form.bodies.len() == 1) else { continue };
                let contact = scene.stages[index].contact(body, plane);
                let is_right = (contact.depth - expected).abs() < scene.site.band()
                    && scene.is_normal(&body, Vec3::ZERO, contact.normal.into(), expected);
                tally.check(&group, is_right, || format!("{contact:?} and not {expected}, {}", scene.describe(&body)));
            }
        }
    }
    assert!(touching > 150 && apart > 50, "{touching} touch and {apart} are apart");
    tally.finish(40);
}

fn check_pushes(is_flat: bool) {
    let (mut tally, mut pushed) = (Tally::default(), 0);
    for mut scene in Scene::all(is_flat) {
        for is_round_numbered in cases() {
            let face = scene.any_face();
            let body = scene.body_near(face, is_round_numbered);
            pushed += u32::from(scene.check_pushes(&mut tally, scene.site.place(body), scene.plane()));
        }
    }
    assert!(pushed > 150, "{pushed}");
    tally.finish(40);
}

fn check_casts_that_start_clear(is_flat: bool) {
    let (mut tally, mut hits, mut misses) = (Tally::default(), 0, 0);
    let distance = |hit: Option<Hit>| hit.map_or(f32::INFINITY, |hit| hit.distance);
    for mut scene in Scene::all(is_flat) {
        // A cast that grazes may go either way, so a hit must lie between those on a larger and on a smaller block.
        let margin = scene.site.band() * scene.half.min(Vec3::ONE);
        let limits = scene.site.stages(Block::new(-scene.half, scene.half), |block| {
            [margin, -margin].map(|by| Form::boxes("limit", &[block.grown(by)])).into()
        });
        for is_round_numbered in cases() {
            let face = scene.any_face();
            let from = scene.point_on(face, 2.0, is_round_numbered) + 2.0 * face;
            let aim = scene.point_on(face, 1.0, is_round_numbered);
            let direction = scene.site.turn * if scene.rng.u8(..3) == 0 { -face } else { (aim - from).normalize() };
            let body = scene.site.place(random_mover(&mut scene.rng, is_flat, is_round_numbered).at(from.into()));
            let [least, most] =
                [0, 1].map(|limit| distance(limits[limit].cast(without_outline(body), direction, Start::Plain)));
            *if most.is_finite() { &mut hits } else { &mut misses } += 1;
            for (stage, start) in scene.stages.iter().flat_map(|stage| Start::ALL.map(|start| (stage, start))) {
                let hit = stage.cast(body, direction, start);
                let is_right = (least..=most).contains(&distance(hit))
                    && hit.is_none_or(|hit| scene.is_normal(&body, hit.distance * direction, hit.normal.into(), 0.0));
                tally.check(stage.form.name, is_right, || {
                    format!("{hit:?} and not {least} to {most}, {start:?} along {direction}, {}", scene.describe(&body))
                });
            }
        }
    }
    assert!(hits > 250 && misses > 15, "{hits} hit and {misses} miss");
    tally.finish(1200);
}

fn check_casts_that_start_on_a_face(is_flat: bool) {
    let mut tally = Tally::default();
    for mut scene in Scene::all(is_flat) {
        for is_round_numbered in cases() {
            // Only round numbers along the axes can touch exactly.
            let is_exact = is_round_numbered && scene.site.turn == Quat::IDENTITY;
            let sunk = [if is_exact { 0.0 } else { scene.site.band() }, 0.02, 0.125][scene.rng.usize(..3)];
            let face = scene.any_face();
            let body = scene.body_on(face, sunk, is_round_numbered);
            let toward = scene.point_on(face, 0.0, is_round_numbered) - Vec3::from(body.position);
            let along =
                toward.reject_from_normalized(face).normalize_or(face.abs().cross(Vec3::Z).normalize_or(Vec3::X));
            let (body, along, out) = (scene.site.place(body), scene.site.turn * along, scene.site.turn * face);
            for stage in &scene.stages {
                let mut check = |what: &str, direction: Vec3, start, is_right: &dyn Fn(Option<Hit>) -> bool| {
                    let hit = stage.cast(body, direction, start);
                    tally.check(&format!("{}, {what}", stage.form.name), is_right(hit), || {
                        format!("{hit:?}, {start:?} along {direction}, {}", scene.describe(&body))
                    });
                };
                for start in Start::SKIPPING {
                    check("sliding", along, start, &|hit| hit.is_none());
                    check("leaving", along + 0.5 * out, start, &|hit| hit.is_none());
                }
                let is_stopped = |hit: Hit| hit.distance < 1e-4 && out.distance(hit.normal.into()) < 1e-3;
                check("going in", along - 0.5 * out, Start::SkipLeaving, &|hit| hit.is_some_and(is_stopped));
                if sunk > 0.0 {
                    check("going in", along, Start::Plain, &|hit| hit.is_some_and(|hit| hit.distance == 0.0));
                }
            }
        }
    }
    tally.finish(400);
}

#[test]
fn a_block_gives_the_same_contacts_in_every_form() {
    check_contacts(false);
}

#[test]
fn a_rectangle_gives_the_same_contacts_in_every_form() {
    check_contacts(true);
}

#[test]
fn a_block_gives_the_same_pushes_in_every_form() {
    check_pushes(false);
}

#[test]
fn a_rectangle_gives_the_same_pushes_in_every_form() {
    check_pushes(true);
}

#[test]
fn with_a_plane_the_walls_of_a_block_push_alike_in_every_form_and_its_top_and_bottom_do_not_push() {
    let (mut tally, mut pushed) = (Tally::default(), 0);
    for mut scene in Scene::all(false) {
        for is_round_numbered in cases() {
            let face = scene.any_face();
            if face.y == 0.0 {
                // All of the body is between the top and the bottom, and its way out is through neither.
                let body = scene.body_near(face, is_round_numbered);
                let body = body.at((Vec3::from(body.position) * Vec3::new(1.0, 0.25, 1.0)).into());
                if scene.centre_depth(&scene.site.place(body)) <= 0.25 {
                    pushed += u32::from(scene.check_pushes(&mut tally, scene.site.place(body), Some(Plane::Xz)));
                }
                continue;
            }
            let sunk = [0.0, 0.02, 0.1][scene.rng.usize(..3)];
            let body = scene.body_on(face, sunk, is_round_numbered);
            let body = scene.site.place(body);
            for index in 0..scene.stages.len() {
                let push = scene.stages[index].push(body, Some(Plane::Xz));
                let group =
                    format!("{}, {}", scene.stages[index].form.name, if face.y > 0.0 { "top" } else { "bottom" });
                tally.check(&group, push == Vec3::ZERO, || format!("{push} {}", scene.describe(&body)));
            }
        }
    }
    assert!(pushed > 80, "{pushed}");
    tally.finish(30);
}

#[test]
fn a_block_stops_a_cast_that_starts_clear_at_the_same_place_in_every_form() {
    check_casts_that_start_clear(false);
}

#[test]
fn a_rectangle_stops_a_cast_that_starts_clear_at_the_same_place_in_every_form() {
    check_casts_that_start_clear(true);
}

#[test]
fn a_body_on_a_block_can_slide_and_leave_but_not_go_in_in_every_form() {
    check_casts_that_start_on_a_face(false);
}

#[test]
fn a_body_on_a_rectangle_can_slide_and_leave_but_not_go_in_in_every_form() {
    check_casts_that_start_on_a_face(true);
}

//! The same heights as a terrain, as a geometry and as a mesh, for bodies whose centres are over the ground.

use fastrand::Rng;
use glam::Vec3;
use hitpair::{Geometry, Grid, Hit, Queries, Shape, Terrain};

use super::{between, cases};
use crate::{
    common::{
        body::{Body, batch},
        specimens::sheet,
    },
    movers::{describe, moved, random_mover},
    solids::{Form, Mesh},
    stage::{Stage, Start, cast_at_terrain},
    tally::Tally,
};

struct Land {
    name: String,
    terrain: Terrain,
    stages: [Stage; 2],
    middle: Vec3,
    /// How far two lengths may differ here: by the library's own tolerance, and by the rounding of positions to f32.
    band: f32,
}

impl Land {
    /// Rough land and terraces, at the origin and far from it. No height is above 1.
    fn all() -> impl Iterator<Item = Self> {
        let corners = [Vec3::ZERO, Vec3::new(1000.0, 0.0, -3000.0)];
        corners.into_iter().flat_map(|corner| ["rough", "terraced"].map(|kind| Self::new(kind, corner)))
    }

    fn new(kind: &str, corner: Vec3) -> Self {
        let rng = &mut Rng::with_seed(1);
        let mut height = |x: f32, z: f32| {
            if kind == "rough" { rng.f32() } else { 0.5 * (((x / 3.0).floor() + (z / 4.0).floor()) % 3.0) }
        };
        let (points, triangles) = sheet(32, |[x, z]| (corner + Vec3::new(x, height(x, z), z)).into());
        let (heights, mut terrain): (Vec<_>, _) = (points.iter().map(|point| point[1]).collect(), Terrain::default());
        let grid = Grid::new(&heights, 33, 33).origin(corner.x, corner.z);
        terrain.set_tile(0, &grid).unwrap();
        let field = Form::of("height field", [Geometry::from_heights(&grid, &[]).unwrap()]);
        Self {
            name: format!("on {kind} land from {corner}"),
            terrain,
            stages: [field, Form::mesh("mesh", &Mesh { points, triangles })].map(Stage::new),
            middle: corner + Vec3::new(16.0, 0.0, 16.0),
            band: 1e-4 + 2.0 * f32::EPSILON * corner.abs().max_element(),
        }
    }

    /// A body that is clear of the ground, of a shape that a terrain takes.
    fn body_over(&self, rng: &mut Rng, is_round_numbered: bool) -> Body {
        let [x, z] = [(); 2].map(|()| between(rng, -8.0, 8.0, is_round_numbered));
        let mut movers = std::iter::repeat_with(|| random_mover(rng, false, is_round_numbered));
        movers.find(|body| body.shape != Shape::GEOMETRY).unwrap().at((self.middle + Vec3::new(x, 3.0, z)).into())
    }
}

#[test]
fn heights_give_the_same_contacts_and_pushes_in_every_form() {
    let (rng, mut tally) = (&mut Rng::with_seed(2), Tally::default());
    for mut land in Land::all() {
        for is_round_numbered in cases() {
            let (body, sunk) = (land.body_over(rng, is_round_numbered), [0.02, 0.0625, 0.125][rng.usize(..3)]);
            let drop = cast_at_terrain(&land.terrain, body, Vec3::NEG_Y, Start::Plain).unwrap().distance;
            let (body, mut expected) = (moved(body, -(drop + sunk) * Vec3::Y), f32::NAN);
            land.terrain.contacts(&Queries::new(batch(&[body])), |hit| expected = -hit.distance).unwrap();
            let place = format!("for {}, {}", describe(&body), land.name);
            for stage in &mut land.stages {
                let (contact, push) = (stage.contact(body, None), stage.push(body, None));
                let frees = |way: Vec3| !stage.overlaps(moved(body, way + 10.0 * land.band * way.normalize_or_zero()));
                // In a crease, a round body's contact is with the nearest side alone, and its push is longer.
                let is_round = body.shape != Shape::BOX;
                let is_right = (contact.depth - expected).abs() < land.band
                    && (is_round || frees(Vec3::from(contact.normal) * contact.depth));
                tally.check(&format!("{}, contact", stage.form.name), is_right, || {
                    format!("{contact:?} and not {expected}, {place}")
                });
                let lengths = expected - 2.0 * land.band..=land.band + if is_round { sunk } else { expected };
                tally.check(
                    &format!("{}, push", stage.form.name),
                    lengths.contains(&push.length()) && frees(push),
                    || format!("{push} and not a way out of {lengths:?}, {place}"),
                );
            }
        }
    }
    tally.finish(400);
}

#[test]
fn heights_stop_a_cast_that_starts_clear_at_the_same_place_in_every_form() {
    let (rng, mut tally) = (&mut Rng::with_seed(3), Tally::default());
    for land in Land::all() {
        for is_round_numbered in cases() {
            let [x, z] = [(); 2].map(|()| between(rng, -2.0, 2.0, is_round_numbered));
            let (body, direction) = (land.body_over(rng, is_round_numbered), Vec3::new(x, -1.0, z).normalize());
            // A cast that grazes may go either way, so a hit must lie between those of a lower and of a higher start.
            let [least, most] = [-land.band, land.band].map(|rise| {
                cast_at_terrain(&land.terrain, moved(body, rise * Vec3::Y), direction, Start::Plain).unwrap().distance
            });
            // The normal faces the cast, and is no steeper than the steepest triangle.
            let is_right = |hit: Hit| {
                (least..=most).contains(&hit.distance)
                    && direction.dot(hit.normal.into()) < 1e-3
                    && hit.normal[1] > 0.57
            };
            for start in Start::ALL {
                let on_stages = land.stages.iter().map(|stage| (stage.form.name, stage.cast(body, direction, start)));
                for (name, hit) in
                    on_stages.chain([("terrain", cast_at_terrain(&land.terrain, body, direction, start))])
                {
                    tally.check(&format!("{name}, {start:?}"), hit.is_some_and(is_right), || {
                        format!(
                            "{hit:?} and not {least} to {most} along {direction}, for {}, {}",
                            describe(&body),
                            land.name
                        )
                    });
                }
            }
        }
    }
    tally.finish(400);
}

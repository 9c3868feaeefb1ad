//! The terrain's samples, casts and contacts.

mod against_parry;
mod brute_force;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod land;
mod tiles;

use common::body::{Body, batch};
use hitpair::{Bodies, Column, GroundSample, Hit, Queries, Terrain};

const DOWN: [f32; 3] = [0.0, -1.0, 0.0];

#[derive(Clone, Copy, Debug)]
struct Cast {
    from: [f32; 3],
    direction: [f32; 3],
    radius: f32,
    max_distance: f32,
    skip_inside: bool,
}

impl Cast {
    fn ray(from: [f32; 3], direction: [f32; 3]) -> Self {
        Self { from, direction, radius: 0.0, max_distance: f32::INFINITY, skip_inside: false }
    }

    fn on(self, terrain: &Terrain) -> Option<Hit> {
        let (from, mut found) = ([self.from], None);
        let queries = Queries::new(Bodies::spheres(&from, Column::repeat(&self.radius)))
            .directions(Column::repeat(&self.direction))
            .max_distances(Column::repeat(&self.max_distance));
        terrain.cast(&queries.skip_inside(self.skip_inside), |hit| assert!(found.replace(hit).is_none())).unwrap();
        found
    }

    fn distance(self, terrain: &Terrain) -> Option<f32> {
        self.on(terrain).map(|hit| hit.distance)
    }
}

fn sample(terrain: &Terrain, x: f32, z: f32) -> GroundSample {
    let mut samples = [GroundSample::default()];
    terrain.sample(&[[x, 0.0, z]], &mut samples).unwrap();
    samples[0]
}

fn contact(terrain: &Terrain, body: Body) -> Option<Hit> {
    let mut found = None;
    terrain.contacts(&Queries::new(batch(&[body])), |hit| assert!(found.replace(hit).is_none())).unwrap();
    found
}

fn near<const N: usize>(a: [f32; N], b: [f32; N], band: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= band)
}

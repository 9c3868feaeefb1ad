//! Seeded batches of queries.

use fastrand::Rng;

use super::scenes::{Scene, direction, point_in};

/// How many nearest bodies are asked for.
pub const K: usize = 8;
const BATCH: usize = 10_000;

#[derive(Clone, Copy)]
pub enum Question {
    Ray,
    Nearest,
}

#[derive(Clone)]
pub struct Questions {
    pub kind: Question,
    pub origins: Vec<[f32; 3]>,
    pub directions: Vec<[f32; 3]>,
    pub max_distance: f32,
}

impl Questions {
    /// A batch for each query.
    pub fn singly(&self) -> Vec<Self> {
        let single = |(&origin, &direction)| Self { origins: vec![origin], directions: vec![direction], ..*self };
        self.origins.iter().zip(&self.directions).map(single).collect()
    }

    /// From anywhere in the scene, in any direction, over a tenth of its length.
    pub fn about(scene: &Scene, kind: Question) -> Self {
        let corner = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| scene.positions.iter().map(|at| at[axis]).reduce(pick).unwrap())
        };
        let (region, rng) = ([corner(f32::min), corner(f32::max)], &mut Rng::with_seed(4));
        Self {
            kind,
            origins: (0..BATCH).map(|_| point_in(rng, region)).collect(),
            directions: (0..BATCH).map(|_| direction(rng)).collect(),
            max_distance: (region[1][0] - region[0][0]) / 10.0,
        }
    }
}

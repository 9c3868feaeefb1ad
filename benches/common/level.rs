//! A level as one mesh: hills, a town of large walls and small ledges, and boulders.

use std::f32::consts::{PI, TAU};

use fastnoise_lite::{FastNoiseLite, FractalType};
use fastrand::Rng;
use glam::{Quat, Vec3};

pub const WIDTH: f32 = 300.0;
const TRIANGLES: usize = 100_000;

pub struct Level {
    pub points: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    noise: FastNoiseLite,
}

impl Level {
    pub fn new() -> Self {
        let (rng, mut noise) = (&mut Rng::with_seed(2020), FastNoiseLite::with_seed(2020));
        noise.set_fractal_type(Some(FractalType::FBm));
        let mut level = Self { points: Vec::new(), triangles: Vec::new(), noise };
        level.add_sheet(140, |level, u, v| level.ground(u * WIDTH, v * WIDTH));
        for _ in 0..250 {
            let (middle, half) =
                (level.spot(rng, 0.0), Vec3::new(2.0, 3.0, 2.0) + 4.0 * Vec3::from([(); 3].map(|()| rng.f32())));
            let turn = Quat::from_rotation_y(rng.f32() * TAU);
            level.add_box(middle, turn, half);
            for _ in 0..10 {
                let offset = half * Vec3::new([-1.0, 1.0][rng.usize(..2)], rng.f32(), 2.0 * rng.f32() - 1.0);
                level.add_box(middle + turn * offset, turn, Vec3::new(0.3, 0.1, 0.6));
            }
        }
        while level.triangles.len() < TRIANGLES {
            let (middle, radius) = (level.spot(rng, 0.0), 0.5 + 1.5 * rng.f32());
            level.add_sheet(6, |_, u, v| {
                middle + Quat::from_rotation_y(TAU * u) * Quat::from_rotation_x(PI * v) * Vec3::Y * radius
            });
        }
        level.triangles.truncate(TRIANGLES);
        level
    }

    /// A random place so far over the ground.
    pub fn spot(&self, rng: &mut Rng, clearance: f32) -> Vec3 {
        self.ground(rng.f32() * WIDTH, rng.f32() * WIDTH) + Vec3::Y * clearance
    }

    fn ground(&self, x: f32, z: f32) -> Vec3 {
        Vec3::new(x, 8.0 * self.noise.get_noise_2d(x, z), z)
    }

    fn add_box(&mut self, middle: Vec3, turn: Quat, half: Vec3) {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let corner = |u: f32, v: f32| {
                Vec3::from([0, 1, 2].map(|part| [side, 2.0 * u - 1.0, 2.0 * v - 1.0][(part + axis) % 3]))
            };
            self.add_sheet(1, |_, u, v| middle + turn * (half * corner(u, v)));
        }
    }

    /// A square of cells, whose corners `place` puts where they belong from two shares of its side.
    fn add_sheet(&mut self, cells: u32, place: impl Fn(&Self, f32, f32) -> Vec3) {
        let (first, side) = (self.points.len() as u32, cells + 1);
        for index in 0..side * side {
            self.points
                .push(place(self, (index % side) as f32 / cells as f32, (index / side) as f32 / cells as f32).into());
        }
        let corners = (0..cells * cells).map(|cell| first + cell / cells * side + cell % cells);
        self.triangles.extend(corners.flat_map(|at| [[at, at + side + 1, at + 1], [at, at + side, at + side + 1]]));
    }
}

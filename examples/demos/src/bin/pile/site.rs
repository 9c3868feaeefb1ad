//! The terrain, and the square in its middle that bodies are dropped on.

use anyhow::Result;
use fastnoise_lite::{FastNoiseLite, FractalType};
use fastrand::Rng;
use hitpair::{Grid, GroundSample, Shape, Terrain};

use crate::crowd::{Crowd, RADIUS};

const SIZE: [f32; 3] = [2000.0, 100.0, 800.0];
const SAMPLES: usize = 513;
/// The distance between the bodies of a layer, at which two cubes cannot touch however they are turned.
const SLOT: f32 = 3.125;

pub struct Site {
    pub terrain: Terrain,
    /// The square has this many slots along each side.
    slots: usize,
    rng: Rng,
}

impl Site {
    pub fn new(side: f32) -> Result<Self> {
        let mut noise = FastNoiseLite::with_seed(7);
        noise.set_frequency(Some(0.002));
        noise.set_fractal_type(Some(FractalType::FBm));
        let [width, height, depth] = SIZE;
        let (dx, dz) = (width / (SAMPLES - 1) as f32, depth / (SAMPLES - 1) as f32);
        let sample = |index: usize| noise.get_noise_2d((index % SAMPLES) as f32 * dx, (index / SAMPLES) as f32 * dz);
        let heights: Vec<_> = (0..SAMPLES * SAMPLES).map(sample).collect();
        let grid = Grid::new(&heights, SAMPLES, SAMPLES).scale(0.5 * height).offset(0.5 * height);
        let mut terrain = Terrain::default();
        terrain.set_tile(0, &grid.spacing(dx, dz).origin(-0.5 * width, -0.5 * depth))?;
        Ok(Self { terrain, slots: (side / SLOT) as usize, rng: Rng::with_seed(1) })
    }

    pub fn ground(&self, x: f32, z: f32) -> GroundSample {
        let mut samples = [GroundSample::default()];
        self.terrain.sample(&[[x, 0.0, z]], &mut samples).expect("there is one position for one sample");
        samples[0]
    }

    /// Adds a layer of spheres and cubes, each a little over whatever is under it.
    pub fn pour(&mut self, crowd: &mut Crowd) {
        let settled = crowd.positions.len();
        let shift = [(); 2].map(|()| self.rng.f32() - 0.5 * self.slots as f32);
        for slot in 0..self.slots * self.slots {
            let (x, z) =
                (((slot % self.slots) as f32 + shift[0]) * SLOT, ((slot / self.slots) as f32 + shift[1]) * SLOT);
            let under = crowd.positions[..settled].iter().filter(|at| (at[0] - x).abs().max((at[2] - z).abs()) < SLOT);
            let top = under.map(|at| at[1]).fold(self.ground(x, z).height, f32::max);
            let shape = if self.rng.bool() { Shape::SPHERE } else { Shape::BOX };
            crowd.add(shape, [x, top + 3.2 * RADIUS, z], [(); 4].map(|()| self.rng.f32() - 0.5));
        }
    }
}

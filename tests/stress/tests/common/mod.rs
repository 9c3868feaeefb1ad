//! A crowd and an island, for the tests that need ordinary input.
#![allow(dead_code, reason = "each suite uses its own part")]

use hitpair::ffi::*;
use hitpair_stress::{
    call,
    calls::{Handle, packed, repeated},
    sized,
};

/// Spheres of radius 0.5 there overlap about two others each.
pub fn crowd(count: usize, seed: u64) -> Vec<[f32; 3]> {
    let (mut rng, side) = (fastrand::Rng::with_seed(seed), (2.0 * count as f32).cbrt());
    (0..count).map(|_| [(); 3].map(|()| rng.f32() * side)).collect()
}

pub fn spheres(positions: &[[f32; 3]]) -> HitpairBodies {
    sized!(HitpairBodies { count: positions.len() as u32, positions: packed(positions), radii: repeated(&0.5f32) })
}

pub fn hills(side: usize) -> Vec<f32> {
    (0..side * side)
        .map(|sample| ((sample % side) as f32 / 9.0).sin() + ((sample / side) as f32 / 7.0).cos() - 0.5)
        .collect()
}

pub fn grid(heights: &[f32]) -> HitpairGrid {
    let side = heights.len().isqrt() as u32;
    sized!(HitpairGrid { width: side, height: side, data: heights.as_ptr().cast(), spacing_x: 1.0, spacing_z: 1.0 })
}

pub fn rays(shapes: &HitpairBodies) -> HitpairQueries {
    sized!(HitpairQueries { shapes, directions: repeated(&[1.0f32, -0.3, 0.2]) })
}

pub fn finder(flags: u32, threads: u32) -> Handle {
    let options = sized!(HitpairOptions { flags, threads });
    Handle::new(|out| call!(hitpair_finder_create(&options, out)), hitpair_finder_destroy).unwrap()
}

pub fn world(flags: u32, threads: u32) -> Handle {
    let options = sized!(HitpairOptions { flags, threads });
    Handle::new(|out| call!(hitpair_world_create(&options, out)), hitpair_world_destroy).unwrap()
}

pub fn terrain() -> Handle {
    Handle::new(|out| call!(hitpair_terrain_create(out)), hitpair_terrain_destroy).unwrap()
}

pub fn window(size: u32, threads: u32) -> Handle {
    let options = sized!(HitpairWindowOptions { size, threads });
    Handle::new(|out| call!(hitpair_sdf_create_window(&options, out)), hitpair_sdf_destroy).unwrap()
}

pub fn events(world: u64, kind: u32) -> u32 {
    let mut total = 0;
    call!(hitpair_world_events(world, kind, std::ptr::null_mut(), 0, &raw mut total));
    total
}

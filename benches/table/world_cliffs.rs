//! The time of a heap of meshes, and the memory that a world keeps after a peak, each at two sizes.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::ptr::null;

use fastrand::Rng;
use hitpair::ffi::*;

use crate::{
    common::{
        abi::{api, call, column, repeat},
        plugin::{batch, options},
    },
    ms,
    race::alternate,
    rows,
};

api! {
    hitpair_geometry_from_triangles(*const HitpairColumn, u32, *const u32, u32, *mut u64);
    hitpair_geometry_destroy(u64);
    hitpair_finder_create(*const HitpairOptions, *mut u64);
    hitpair_finder_find(u64, *const HitpairBodies, *const HitpairBodies);
    hitpair_finder_destroy(u64);
    hitpair_world_create(*const HitpairOptions, *mut u64);
    hitpair_world_add(u64, *const HitpairBodies, *mut u64);
    hitpair_world_update(u64, *const u64, *const HitpairBodies);
    hitpair_world_remove(u64, *const u64, u32);
    hitpair_world_step(u64);
    hitpair_world_compact(u64);
    hitpair_world_destroy(u64);
}

/// Times the frames of two batches in turn. In each, the bodies go to the other of two sets of positions.
type Race = fn([HitpairBodies; 2], [HitpairColumn; 2]) -> [f64; 2];

const HEAPS: [(&str, (usize, Race)); 4] = [
    ("20,000 in a world", (20_000, race_worlds)),
    ("200,000 in a world", (200_000, race_worlds)),
    ("20,000 in a finder", (20_000, race_finders)),
    ("200,000 in a finder", (200_000, race_finders)),
];

/// The static bodies at the peak, and those that are left and go on being moved.
const PEAKS: [(&str, [usize; 2]); 2] =
    [("from 300,000 to 1,000", [300_000, 1000]), ("from 3M to 10,000", [3_000_000, 10_000])];

pub fn print() {
    for (name, (count, race)) in rows("mesh heaps", "Meshes, ms | Kept apart by masks, ms | Ratio", &HEAPS) {
        let [case, usual] = heap(count, race);
        println!("| {name} | {} | {} | {:.2} |", ms(case), ms(usual), case / usual);
    }
    for (name, [peak, left]) in rows("memory left", "At the peak, MB | By itself, MB | After Compact, MB", &PEAKS) {
        let [peak, by_itself, compacted] = fall(peak, left);
        println!("| {name} | {peak:.1} | {by_itself:.2} | {compacted:.2} |");
    }
}

fn scatter(count: usize, side: f32, seed: u64) -> Vec<[f32; 3]> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| [(); 3].map(|()| rng.f32() * side)).collect()
}

fn world_of(bodies: &HitpairBodies, ids: &mut [u64]) -> u64 {
    let mut world = 0;
    call!(hitpair_world_create(&options(1), &raw mut world));
    call!(hitpair_world_add(world, bodies, ids.as_mut_ptr()));
    call!(hitpair_world_step(world));
    world
}

fn move_and_step(world: u64, ids: &[u64], positions: HitpairColumn) {
    call!(hitpair_world_update(world, ids.as_ptr(), &HitpairBodies { positions, ..batch(ids.len()) }));
    call!(hitpair_world_step(world));
}

fn heap(count: usize, race: Race) -> [f64; 2] {
    let corners = [[0f32; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let (faces, mut mesh) = ([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], 0);
    call!(hitpair_geometry_from_triangles(&column(&corners), 4, faces.as_ptr(), 4, &raw mut mesh));
    let places = [1, 2].map(|seed| scatter(count, 0.5, seed));
    let positions = places.each_ref().map(|places| column(places));
    let (shapes, geometries) = (repeat(&HITPAIR_SHAPE_GEOMETRY), repeat(&mesh));
    let meshes = HitpairBodies { positions: positions[0], shapes, geometries, ..batch(count) };
    let times = race([meshes, HitpairBodies { masks: repeat(&2u32), ..meshes }], positions);
    call!(hitpair_geometry_destroy(mesh));
    times
}

fn race_worlds(sides: [HitpairBodies; 2], positions: [HitpairColumn; 2]) -> [f64; 2] {
    let [(first, mut first_frame), (second, mut second_frame)] = sides.map(|bodies| {
        let (mut ids, mut turn) = (vec![0; bodies.count as usize], 0);
        let world = world_of(&bodies, &mut ids);
        (world, move || {
            turn ^= 1;
            move_and_step(world, &ids, positions[turn]);
        })
    });
    let times = alternate([&mut first_frame, &mut second_frame]);
    [first, second].into_iter().for_each(|world| call!(hitpair_world_destroy(world)));
    times.map(|times| times.mean)
}

fn race_finders(sides: [HitpairBodies; 2], positions: [HitpairColumn; 2]) -> [f64; 2] {
    let [(first, mut first_frame), (second, mut second_frame)] = sides.map(|bodies| {
        let (mut finder, mut turn) = (0, 0);
        call!(hitpair_finder_create(&options(1), &raw mut finder));
        (finder, move || {
            turn ^= 1;
            call!(hitpair_finder_find(finder, &HitpairBodies { positions: positions[turn], ..bodies }, null()));
        })
    });
    let times = alternate([&mut first_frame, &mut second_frame]);
    [first, second].into_iter().for_each(|finder| call!(hitpair_finder_destroy(finder)));
    times.map(|times| times.mean)
}

/// A world's megabytes at its peak, 1,000 steps after it, and once it has been compacted.
fn fall(peak: usize, left: usize) -> [f64; 3] {
    let (places, mut ids) = ([1, 2].map(|seed| scatter(peak, 1000.0, seed)), vec![0; peak]);
    let (radii, flags) = (repeat(&0.5f32), repeat(&HITPAIR_BODY_STATIC));
    let before = megabytes_in_use();
    let world = world_of(&HitpairBodies { positions: column(&places[0]), radii, flags, ..batch(peak) }, &mut ids);
    let after_steps = |steps: usize| {
        (1..=steps).for_each(|step| move_and_step(world, &ids[..left], column(&places[step % 2])));
        megabytes_in_use() - before
    };
    let at_peak = after_steps(0);
    call!(hitpair_world_remove(world, ids[left..].as_ptr(), (peak - left) as u32));
    let by_itself = after_steps(1000);
    call!(hitpair_world_compact(world));
    let compacted = after_steps(10);
    call!(hitpair_world_destroy(world));
    [at_peak, by_itself, compacted]
}

/// The C allocator is asked, since a counting one in this program would not see a library that is loaded.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn megabytes_in_use() -> f64 {
    // SAFETY: it has no preconditions.
    let usage = unsafe { libc::mallinfo2() };
    (usage.uordblks + usage.hblkhd) as f64 / 1e6
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
fn megabytes_in_use() -> f64 {
    f64::NAN
}

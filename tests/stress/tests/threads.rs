//! Hosts that call from many threads at once, and destroy what is in use.

mod common;

use std::{
    ptr::{null, null_mut},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use common::*;
use hitpair::ffi::*;
use hitpair_stress::{
    call,
    calls::{Handle, packed},
    must,
};

type Call<'a> = &'a (dyn Fn(u64) -> HitpairStatus + Sync);

/// Repeats each call on two threads. Once each has succeeded and some were refused, it destroys the object under them.
fn contend(handle: Handle, calls: &[Call]) {
    let (id, destroy) = handle.leak();
    let counts: Vec<_> = calls.iter().map(|_| AtomicUsize::new(0)).collect();
    let busy = AtomicUsize::new(0);
    thread::scope(|scope| {
        let repeat = |(call, count): (&Call, &AtomicUsize)| loop {
            let start = Instant::now();
            match call(id) {
                HITPAIR_OK => count.fetch_add(1, Relaxed),
                HITPAIR_ERROR_BUSY => busy.fetch_add(1, Relaxed),
                status => return assert_eq!(status, HITPAIR_ERROR_INVALID_HANDLE),
            };
            // Resting for longer than the call took gives the others their turn, however slow the build is.
            thread::sleep((start.elapsed() * 4 + Duration::from_micros(300)).mul_f32(fastrand::f32()));
        };
        let threads: Vec<_> =
            calls.iter().zip(&counts).flat_map(|it| [it; 2]).map(|it| scope.spawn(move || repeat(it))).collect();
        let has_met = || busy.load(Relaxed) > 20 && counts.iter().all(|count| count.load(Relaxed) > 3);
        while !has_met() && !threads.iter().any(|thread| thread.is_finished()) {
            thread::sleep(Duration::from_millis(1));
        }
        while destroy(id) == HITPAIR_ERROR_BUSY {
            thread::yield_now();
        }
    });
    assert_eq!(destroy(id), HITPAIR_ERROR_INVALID_HANDLE);
}

/// Keeps a call's status, once its answer is known to be the one that a lone caller gets.
fn same(expected: u32, call: impl FnOnce(*mut u32) -> HitpairStatus) -> HitpairStatus {
    let mut total = 0;
    let status = call(&raw mut total);
    assert!(status != HITPAIR_OK || (total == expected && total > 0));
    status
}

#[test]
fn a_finder_with_threads_of_its_own_is_busy_or_right_until_it_is_destroyed() {
    let (finder, positions, mut pairs) = (finder(0, 3), crowd(40_000, 1), 0);
    must!(hitpair_finder_find(finder.0, &spheres(&positions), null()));
    must!(hitpair_finder_pairs(finder.0, null_mut(), 0, &raw mut pairs));
    contend(
        finder,
        &[&|finder| call!(hitpair_finder_find(finder, &spheres(&positions), null())), &|finder| {
            same(pairs, |total| call!(hitpair_finder_pairs(finder, null_mut(), 0, total)))
        }],
    );
}

#[test]
fn a_world_whose_readers_build_its_indexes_is_busy_or_right_until_it_is_destroyed() {
    let (world, positions, mut ids, mut hits) = (world(0, 2), crowd(3000, 2), vec![0; 3000], 0);
    let cast = |world, total| call!(hitpair_world_cast(world, &rays(&spheres(&positions[..99])), null_mut(), 0, total));
    must!(hitpair_world_add(world.0, &spheres(&positions), ids.as_mut_ptr()));
    cast(world.0, &raw mut hits);
    contend(
        world,
        &[
            &|world| call!(hitpair_world_update(world, ids.as_ptr(), &spheres(&positions))),
            &|world| call!(hitpair_world_step(world)),
            &|world| same(hits, |total| cast(world, total)),
            &|world| call!(hitpair_world_overlaps_of(world, ids[0], null_mut(), null_mut(), 0, &mut 0)),
        ],
    );
}

#[test]
fn a_window_that_rebuilds_is_busy_or_right_until_it_is_destroyed() {
    let (terrain, window, heights, positions) = (terrain(), window(128, 0), hills(200), crowd(500, 3));
    must!(hitpair_terrain_set_tile(terrain.0, 0, &grid(&heights)));
    let (terrain_id, flags) = (terrain.0, || u32::from(fastrand::u8(..4) == 0));
    contend(
        window,
        &[
            &|sdf| call!(hitpair_sdf_follow(sdf, terrain_id, 99.0, 99.0, fastrand::f32(), flags())),
            &|sdf| call!(hitpair_sdf_add_obstacles(sdf, &spheres(&positions[..1]), &mut 0)),
            &|sdf| {
                call!(hitpair_sdf_sample(
                    sdf,
                    &packed(&positions),
                    500,
                    [0.0; 500].as_mut_ptr(),
                    null_mut(),
                    null_mut()
                ))
            },
        ],
    );
    let window = common::window(128, 0);
    contend(
        terrain,
        &[
            &|terrain| call!(hitpair_sdf_follow(window.0, terrain, 99.0, 99.0, fastrand::f32(), flags())),
            &|terrain| call!(hitpair_terrain_set_tile(terrain, 0, &grid(&heights))),
            &|terrain| call!(hitpair_terrain_cast(terrain, &rays(&spheres(&positions)), null_mut(), 0, &mut 0)),
        ],
    );
}

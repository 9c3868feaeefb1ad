//! The table of rollbacks.
#![expect(unsafe_code, reason = "it calls the C ABI")]

use std::{collections::VecDeque, ffi::c_void};

use crate::{
    common::{
        Contestant,
        abi::{api, call},
        plugin::{self, PluginWorld},
        scenes::{self, Scene},
    },
    ms,
    race::{Times, time},
    rows,
};

api! {
    hitpair_world_save(u64, *mut c_void, u64, *mut u64);
    hitpair_world_restore(u64, *const c_void, u64);
    hitpair_world_state_hash(u64, *mut u64);
}

/// How many frames a rollback goes back.
const DEPTH: usize = 6;

type NamedScene = (&'static str, fn() -> Scene);

const SCENES: [NamedScene; 3] =
    [("walkers", || scenes::uniform(10_000)), ("shapes", scenes::shapes), ("open world", scenes::open_world)];

/// Each frame is saved, stepped and hashed. After every ten, the world goes back.
pub fn print() {
    let columns = "Snapshot, kB | Step, ms | Save | Restore | The step after it | Hash";
    for (name, make) in rows("snapshots", columns, &SCENES) {
        let mut scene = make().at(scenes::JOG);
        let mut world = PluginWorld::new(&plugin::API, &scene, false);
        let mut ring: VecDeque<_> = (0..DEPTH).map(|_| (vec![0u8; 16 << 20], 0, scene.clone())).collect();
        let [mut steps, mut saves, mut restores, mut first_steps, mut hashes] = [const { Vec::new() }; 5];
        for frame in 0..600 {
            ring.rotate_left(1);
            let (bytes, size, then) = &mut ring[DEPTH - 1];
            let room = bytes.len() as u64;
            time(&mut saves, || call!(hitpair_world_save(world.handle, bytes.as_mut_ptr().cast(), room, size)));
            then.clone_from(&scene);
            scene.advance();
            time(if frame % 10 == 0 { &mut first_steps } else { &mut steps }, || world.frame(&scene));
            time(&mut hashes, || call!(hitpair_world_state_hash(world.handle, &mut 0)));
            if frame % 10 == 9 {
                let (bytes, size, then) = &ring[0];
                time(&mut restores, || call!(hitpair_world_restore(world.handle, bytes.as_ptr().cast(), *size)));
                scene.clone_from(then);
            }
        }
        let means =
            [steps, saves, restores, first_steps, hashes].map(|mut times| Times::of(times.split_off(DEPTH)).mean);
        println!("| {name} | {} | {} |", ring[0].1 / 1000, means.map(ms).join(" | "));
    }
}

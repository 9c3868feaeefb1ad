//! Prints the world's lead over two whole physics engines on the lattice.
#![allow(dead_code, reason = "it uses part of what the benchmarks share")]

#[path = "../../common"]
mod common {
    pub mod abi;
    mod contestant;
    pub mod plugin;
    pub mod questions;
    pub mod rapier;
    pub mod scenes;

    pub use contestant::Contestant;
}
mod physx;
#[path = "../../table/race.rs"]
mod race;

use common::{Contestant, plugin::PluginWorld, rapier::Rapier, scenes};
use physx::PhysX;
use race::{race, within_rounding};

fn main() {
    println!("| Scene | Pairs | Hitpair, ms | rapier3d, ms | Lead | PhysX, ms | Lead |\n|---|--:|--:|--:|--:|--:|--:|");
    let enter = |scene: &scenes::Scene| -> Vec<Box<dyn Contestant>> {
        let own: [Box<dyn Contestant>; 2] = [Box::new(PluginWorld::new(scene, false)), Box::new(Rapier::new(scene))];
        own.into_iter().chain(physx::BROAD_PHASES.map(|kind| Box::new(PhysX::new(scene, kind)) as _)).collect()
    };
    for (name, mut scene) in [("lattice", scenes::lattice()), ("lattice, standing still", scenes::lattice().halted())] {
        let (times, pairs) = race(&mut scene, enter, within_rounding);
        let (own, rapier, physx) = (times[0].median, times[1].median, race::Times::fastest(&times[2..]).median);
        let (over_rapier, over_physx) = (rapier / own, physx / own);
        println!("| {name} | {pairs} | {own:.3} | {rapier:.2} | {over_rapier:.0}× | {physx:.2} | {over_physx:.0}× |");
    }
}

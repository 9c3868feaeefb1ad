use hitpair::{Probe, ProbeOptions, ProbeScene, Result, Terrain, Traversal, World};

pub fn run(feet: [f32; 3], direction: [f32; 3], world: World, terrain: Terrain, player: u64) -> Result<Traversal> {
    // Sample: probe.run
    Ok(ahead)
}

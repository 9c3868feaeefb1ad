//! What the criterion benchmarks and the table share.
#![allow(dead_code, reason = "each uses its own part")]

pub mod abi;
pub mod parry;
pub mod plugin;
pub mod questions;
pub mod rapier;
pub mod scenes;
pub mod shores;

use scenes::Scene;

/// Something that is timed over the frames of a scene.
pub trait Contestant {
    /// Handles the scene's current frame, and returns the number of overlapping pairs, or of hits.
    fn frame(&mut self, scene: &Scene) -> usize;
}

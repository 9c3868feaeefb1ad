//! What the criterion benchmarks and the table share.

pub mod plugin;
pub mod rivals;
pub mod scenes;

use scenes::Scene;

/// Something that is timed over the frames of a scene.
pub trait Contestant {
    /// Handles the scene's current frame, and returns the number of overlapping pairs.
    fn frame(&mut self, scene: &Scene) -> usize;
}

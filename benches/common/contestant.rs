//! What is timed.

use super::scenes::Scene;

/// Something that is timed over the frames of a scene.
pub trait Contestant {
    /// Handles the scene's current frame, and returns the number of overlapping pairs, or of hits.
    fn frame(&mut self, scene: &Scene) -> usize;
}

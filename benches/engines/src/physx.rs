//! PhysX 4.1's triggers, as a rival of the world.

use physx_sys::PxBroadPhaseType;

use crate::{
    common::{Contestant, scenes::Scene},
    physx_scene::PhysXScene,
};

pub const BROAD_PHASES: [PxBroadPhaseType::Enum; 2] = [PxBroadPhaseType::eSAP, PxBroadPhaseType::eABP];

pub struct PhysX(PhysXScene);

/// PhysX reports no trigger against a trigger, so the lattice is a checkerboard of triggers and plain shapes.
/// Only neighbours along an axis overlap there, and they always differ.
fn is_trigger_site(position: [f32; 3]) -> bool {
    position.iter().map(|at| at.round()).sum::<f32>() % 2.0 == 0.0
}

impl PhysX {
    pub fn new(bodies: &Scene, broad_phase: PxBroadPhaseType::Enum) -> Self {
        let mut scene = PhysXScene::new(broad_phase);
        for (&position, &radius) in bodies.positions.iter().zip(&bodies.radii) {
            scene.add_sphere(position, radius, is_trigger_site(position));
        }
        Self(scene)
    }
}

impl Contestant for PhysX {
    /// It sets poses, since a kinematic target is reported a frame late.
    fn frame(&mut self, bodies: &Scene) -> usize {
        for (body, &position) in bodies.positions.iter().enumerate() {
            self.0.set_position(body, position);
        }
        self.0.step();
        self.0.overlaps()
    }
}

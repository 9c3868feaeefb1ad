//! rapier3d's sensors, on its collision pipeline alone: no rigid bodies, no solver and no sweeps.

use rapier3d::prelude::*;

use super::{Contestant, scenes::Scene};

pub struct Rapier {
    world: PhysicsWorld,
    colliders: Vec<ColliderHandle>,
}

impl Rapier {
    pub fn new(scene: &Scene) -> Self {
        let mut world = PhysicsWorld::new();
        let colliders = (0..scene.moving()).map(|body| world.insert_collider(sensor(scene, body), None)).collect();
        Self { world, colliders }
    }
}

fn sensor(scene: &Scene, body: usize) -> ColliderBuilder {
    let [layers, mask] = [&scene.layers, &scene.masks]
        .map(|bits| bits.get(body).map_or(Group::ALL, |&bits| Group::from_bits_retain(bits)));
    ColliderBuilder::ball(scene.radii[body])
        .translation(scene.positions[body].into())
        .sensor(true)
        .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
        .active_collision_types(ActiveCollisionTypes::all())
}

impl Contestant for Rapier {
    fn frame(&mut self, scene: &Scene) -> usize {
        for body in scene.respawned.clone() {
            self.world.remove_collider(self.colliders[body]);
            self.colliders[body] = self.world.insert_collider(sensor(scene, body), None);
        }
        for (&collider, &position) in self.colliders.iter().zip(&scene.positions) {
            self.world.colliders[collider].set_translation(position.into());
        }
        self.world.detect_collisions(&(), &());
        self.world.narrow_phase.intersection_pairs().filter(|&(_, _, intersecting)| intersecting).count()
    }
}

//! parry3d's `Bvh`, used directly.

use parry3d::{
    bounding_volume::Aabb,
    math::Vector,
    partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace},
};

use super::{Contestant, scenes::Scene};

/// Updates the leaves, refits, traverses the tree against itself, and applies the exact test.
pub struct Parry {
    tree: Bvh,
    workspace: BvhWorkspace,
    optimize: bool,
    pairs: Vec<(u32, u32)>,
}

impl Parry {
    /// Every way of running it. The table reports the fastest.
    pub fn variants(scene: &Scene) -> [Self; 2] {
        let leaves: Vec<_> = (0..scene.moving()).map(|body| bounds(scene, body)).collect();
        [false, true].map(|optimize| Self {
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves),
            workspace: BvhWorkspace::default(),
            optimize,
            pairs: Vec::new(),
        })
    }
}

impl Contestant for Parry {
    fn frame(&mut self, scene: &Scene) -> usize {
        for body in 0..scene.moving() {
            self.tree.insert_or_update_partially(bounds(scene, body), body as u32, 0.0);
        }
        if self.optimize {
            self.tree.optimize_incremental(&mut self.workspace);
        }
        self.tree.refit(&mut self.workspace);
        self.pairs.clear();
        self.tree.traverse_bvtt_single_tree::<false>(&mut self.workspace, &mut |a, b| {
            if overlap(scene, a as usize, b as usize) {
                self.pairs.push((a, b));
            }
        });
        self.pairs.len()
    }
}

/// A little wide, so that rounding drops no pair that the exact test accepts.
fn bounds(scene: &Scene, body: usize) -> Aabb {
    Aabb::from_half_extents(scene.positions[body].into(), Vector::splat(scene.radii[body] * 1.0001))
}

fn overlap(scene: &Scene, a: usize, b: usize) -> bool {
    if !scene.layers.is_empty() && (scene.layers[a] & scene.masks[b] == 0 || scene.layers[b] & scene.masks[a] == 0) {
        return false;
    }
    let [dx, dy, dz] = [0, 1, 2].map(|axis| scene.positions[a][axis] - scene.positions[b][axis]);
    let reach = scene.radii[a] + scene.radii[b];
    (dx * dx + dy * dy) + dz * dz <= reach * reach
}

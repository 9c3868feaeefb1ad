//! What stands in for the scene's pair filter while widened spheres are searched.

use super::moved::MovedBodies;
use crate::{
    base::{Pair, keep},
    broad_phase::{PairFilter, Scene},
    shape::Obb,
};

/// Lists every candidate that has no moved body. Only resting bodies are asked for OBBs, which last as long as the list.
pub struct Lister<'a> {
    pub pair_filter: &'a dyn PairFilter,
    pub moved: &'a MovedBodies,
}

impl PairFilter for Lister<'_> {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.pair_filter.are_exact(ids)
    }

    fn obb(&self, id: u32) -> Option<Obb> {
        self.pair_filter.obb(id)
    }

    fn keep(&self, candidates: &mut [Pair], _exact: bool) -> usize {
        self.moved.keep_others(candidates)
    }
}

/// Decides on a moved body and a widened sphere that it touches. That sphere's body has moved since, and may have strayed.
pub struct Latecomer<'a> {
    pub scene: Scene<'a>,
    pub moved: &'a MovedBodies,
    /// Whether the spheres of all the members are the bodies themselves.
    pub exact: bool,
}

impl PairFilter for Latecomer<'_> {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.scene.pair_filter.is_none_or(|pair_filter| pair_filter.are_exact(ids))
    }

    fn obb(&self, id: u32) -> Option<Obb> {
        self.scene.pair_filter?.obb(id)
    }

    fn keep(&self, candidates: &mut [Pair], _exact: bool) -> usize {
        let (Scene { spheres, pair_filter, .. }, moved) = (self.scene, self.moved);
        let touching = keep(candidates, |Pair { a, b }| {
            (moved.has(a) != moved.has(b)) & spheres[a as usize].overlaps(&spheres[b as usize])
        });
        pair_filter.map_or(touching, |pair_filter| pair_filter.keep(&mut candidates[..touching], self.exact))
    }
}

//! What stands in for the scene's judge while widened spheres are searched.

use super::strays::Strays;
use crate::{
    pairs::{Judge, Pair, Scene, keep},
    shape::Hull,
};

/// Lists every candidate that has no stray. Only resting bodies are asked for hulls, which last as long as the list.
pub struct Lister<'a> {
    pub judge: &'a dyn Judge,
    pub strays: &'a Strays,
}

impl Judge for Lister<'_> {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.judge.are_exact(ids)
    }

    fn hull(&self, id: u32) -> Option<Hull> {
        self.judge.hull(id)
    }

    fn keep(&self, candidates: &mut [Pair], _exact: bool) -> usize {
        self.strays.keep_others(candidates)
    }
}

/// Decides on a stray and a widened sphere that it touches. That sphere's body has moved since, and may have strayed.
pub struct Latecomer<'a> {
    pub scene: Scene<'a>,
    pub strays: &'a Strays,
    /// Whether the spheres of all the members are the bodies themselves.
    pub exact: bool,
}

impl Judge for Latecomer<'_> {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.scene.judge.is_none_or(|judge| judge.are_exact(ids))
    }

    fn hull(&self, id: u32) -> Option<Hull> {
        self.scene.judge?.hull(id)
    }

    fn keep(&self, candidates: &mut [Pair], _exact: bool) -> usize {
        let (Scene { spheres, judge, .. }, strays) = (self.scene, self.strays);
        let touching = keep(candidates, |Pair { a, b }| {
            (strays.has(a) != strays.has(b)) & spheres[a as usize].overlaps(&spheres[b as usize])
        });
        judge.map_or(touching, |judge| judge.keep(&mut candidates[..touching], self.exact))
    }
}

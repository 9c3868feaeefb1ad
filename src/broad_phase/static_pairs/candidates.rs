//! Querying the static tree for candidates, and passing them through the narrow phase.

use crate::{
    base::{BodyFlags, CHUNK, Error, Pair, PairList, Result, buffer},
    broad_phase::Scene,
    bvh::{Aabb, Bvh, Item, JoinBuffers},
    shape::{ThickSegment, Volume},
};

/// Bodies that query the tree together.
pub const BATCH: usize = 256;

#[derive(Debug, Default)]
pub struct QueryBuffers {
    pub queries: Vec<Item>,
    volumes: Vec<Volume>,
    pub join: JoinBuffers,
}

/// The candidates: those to keep for the next frame, and then any others.
pub struct List<'a> {
    pub scene: Scene<'a>,
    pub candidates: &'a mut PairList,
    pub kept: usize,
    /// How many have been through the narrow phase.
    pub tested: usize,
    pub room: usize,
    pub limit: u32,
    pub out: &'a mut PairList,
}

impl List<'_> {
    /// Adds the candidates of up to [`BATCH`] bodies, or of one with a segment. Returns false if the list overflowed, and
    /// so forgot all that it was not to keep.
    pub fn query(
        &mut self,
        tree: &Bvh,
        ids: &[u32],
        volume_of: impl Fn(u32) -> Volume,
        segment: Option<ThickSegment>,
        buffers: &mut QueryBuffers,
    ) -> Result<bool> {
        let (Scene { filters, narrow_phase, .. }, mut fits) = (self.scene, true);
        let queries = buffer::scratch(&mut buffers.queries, BATCH)?;
        let volumes = buffer::scratch(&mut buffers.volumes, BATCH)?;
        for (((query, volume), &id), place) in queries.iter_mut().zip(&mut *volumes).zip(ids).zip(0..) {
            *volume = volume_of(id);
            let filter = filters[id as usize];
            *query = Item {
                aabb: Aabb::of_volume(volume),
                id: place,
                layers: if filter.exclusive.contains(BodyFlags::STATIC) { 0 } else { filter.mask },
            };
        }
        let queries = &queries[..ids.len()];
        tree.join(narrow_phase.level, queries, segment, &mut buffers.join, |pairs| {
            let near = narrow_phase.keep_near(volumes, pairs);
            for pair in &mut pairs[..near] {
                let id = ids[pair.a as usize];
                *pair = Pair { a: id.min(pair.b), b: id.max(pair.b) };
            }
            let meet = |pair: Pair| filters[pair.a as usize].meets(filters[pair.b as usize]);
            self.candidates.extend_filtered(&pairs[..near], meet)?;
            fits &= self.candidates.len() <= self.room;
            if self.candidates.len() <= self.room { Ok(()) } else { self.test_and_forget() }
        })?;
        Ok(fits)
    }

    pub fn test_and_forget(&mut self) -> Result<()> {
        let narrow_phase = &self.scene.narrow_phase;
        for candidates in self.candidates[self.tested..].chunks(CHUNK) {
            narrow_phase.test(candidates).append_marked(narrow_phase.level, candidates, self.out)?;
            if self.out.len() > self.limit as usize {
                return Err(Error::TooManyPairs { limit: self.limit });
            }
        }
        self.candidates.set_len(self.kept);
        self.tested = self.kept;
        Ok(())
    }

    /// Queries for bodies whose candidates are not kept, and tests all that is left.
    pub fn query_once(
        &mut self,
        tree: &Bvh,
        ordinary: &[u32],
        slanting: &[u32],
        buffers: &mut QueryBuffers,
    ) -> Result<()> {
        let scene = self.scene;
        let volume_of = |id| scene.volumes.get(id);
        self.room = self.kept + CHUNK;
        for batch in ordinary.chunks(BATCH) {
            self.query(tree, batch, volume_of, None, buffers)?;
        }
        for &id in slanting {
            self.query(tree, &[id], volume_of, scene.narrow_phase.segment(id), buffers)?;
        }
        self.test_and_forget()
    }
}

//! The candidates that last from frame to frame, and which of them were pairs in the last.

use crate::{
    base::{CHUNK, Error, Pair, PairList, Result, buffer, simd::*},
    broad_phase::Continuity,
    narrow_phase::{Marks, NarrowPhase},
};

/// Confirming pairs takes a pass over the last frame's unconfirmed ones, which pays if it confirms this part of them.
const WORTH_CONFIRMING: usize = 3;

bitflags::bitflags! {
    /// What the list has of a body.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    struct Standing: u8 {
        /// A moving body, with all the static ones that touch its fat volume.
        const MOVING = 1;
        const STATIC = 1 << 1;
        /// Its candidates must go.
        const OUTDATED = 1 << 2;
    }
}

#[derive(Debug, Default)]
pub struct KeptList {
    /// The first `len` are kept. Others follow them while they wait for the narrow phase.
    pub candidates: PairList,
    len: usize,
    /// For each that is kept, 1 if it was a pair when it was last tested. It comes in whole chunks.
    were_pairs: Vec<u8>,
    /// By id.
    standings: Vec<Standing>,
    outdated: Vec<u32>,

    begun: PairList,
    unconfirmed: PairList,
}

impl KeptList {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.candidates.clear();
        self.standings.clear();
        self.outdated.clear();
        self.len = 0;
    }

    /// Makes room for the ids below `bound`.
    pub fn cover(&mut self, bound: usize) -> Result<()> {
        buffer::reserve(&mut self.outdated, bound)?;
        buffer::scratch(&mut self.standings, bound).map(drop)
    }

    /// Marks a body's candidates to be dropped. Returns false if they already are, or the id is not covered.
    #[inline(always)]
    pub fn outdate(&mut self, id: u32) -> bool {
        let standing = self.standings.get_mut(id as usize);
        let is_new = standing.is_some_and(|it| std::mem::replace(it, Standing::OUTDATED) != Standing::OUTDATED);
        self.outdated.extend(is_new.then_some(id));
        is_new
    }

    pub fn drop_outdated(&mut self) {
        if self.outdated.is_empty() {
            return;
        }
        // Few go in most frames, so the last ones fill their places. Going backwards, those are always ones that stay.
        for first in (0..self.len).step_by(CHUNK).rev() {
            let chunk = &self.candidates[first..self.len.min(first + CHUNK)];
            let gone = Marks::of(chunk, |pair| !is_listed(&self.standings, pair));
            for place in gone.places_backwards().map(|place| first + place) {
                self.len -= 1;
                (self.candidates[place], self.were_pairs[place]) =
                    (self.candidates[self.len], self.were_pairs[self.len]);
            }
        }
        self.outdated.drain(..).for_each(|id| self.standings[id as usize] = Standing::empty());
        self.candidates.set_len(self.len);
    }

    /// Keeps the candidates that wait, which must be all those of these moving bodies.
    pub fn keep(&mut self, ids: &[u32]) -> Result<()> {
        let end = self.candidates.len();
        buffer::keep_headroom(&mut self.were_pairs, end.next_multiple_of(CHUNK))?;
        buffer::scratch(&mut self.were_pairs, end.next_multiple_of(CHUNK))?[self.len..end].fill(0);
        for id in self.candidates[self.len..].iter().flat_map(|pair| [pair.a, pair.b]) {
            self.standings[id as usize] = Standing::STATIC;
        }
        ids.iter().for_each(|&id| self.standings[id as usize] = Standing::MOVING);
        self.len = end;
        Ok(())
    }

    /// Appends the pairs among the candidates from `first` on, which are new, and forgets those that are not kept.
    pub fn test_new(&mut self, narrow_phase: &NarrowPhase, first: usize, limit: u32, out: &mut PairList) -> Result<()> {
        for (candidates, first) in self.candidates[first..].chunks(CHUNK).zip((first..).step_by(CHUNK)) {
            let pairs = narrow_phase.test(candidates);
            let kept = pairs.places().map(|place| first + place).take_while(|&place| place < self.len);
            kept.for_each(|place| self.were_pairs[place] = 1);
            pairs.append_marked(narrow_phase.level, candidates, out)?;
            check_limit(out, limit)?;
        }
        self.candidates.set_len(self.len);
        Ok(())
    }

    /// Adds the pairs among the kept candidates to `out`, whose continuity is `last`. If that pays, those that the last
    /// frame had too join the confirmed ones, and it returns their number.
    pub fn retest(
        &mut self,
        narrow_phase: &NarrowPhase,
        last: Continuity,
        limit: u32,
        out: &mut PairList,
    ) -> Result<Option<usize>> {
        let (level, start) = (narrow_phase.level, out.len());
        self.begun.clear();
        self.unconfirmed.clear();
        for (candidates, were_pairs) in self.candidates.chunks(CHUNK).zip(self.were_pairs.as_chunks_mut().0) {
            let now = narrow_phase.test(candidates);
            let then = dispatch!(level, simd => Marks::of_bytes(simd, were_pairs, candidates.len(), 1));
            now.zip(then, |now, then| now & then).append_marked(level, candidates, out)?;
            for place in now.zip(then, |now, then| now ^ then).places() {
                were_pairs[place] ^= 1;
                let changed = if now.has(place) { &mut self.begun } else { &mut self.unconfirmed };
                changed.extend(&candidates[place..=place])?;
            }
        }
        let lasting = out.len() - start;
        let pays = lasting > 0 && WORTH_CONFIRMING * lasting >= last.unconfirmed.len();
        if pays {
            out[last.confirmed..].rotate_right(lasting);
            for pairs in last.unconfirmed.chunks(CHUNK) {
                let listed = Marks::of(pairs, |pair| is_listed(&self.standings, pair));
                listed.append_unmarked(level, pairs, &mut self.unconfirmed)?;
            }
        }
        out.extend(&self.begun)?;
        self.begun.keep_headroom()?;
        self.unconfirmed.keep_headroom()?;
        check_limit(out, limit).map(|()| pays.then_some(lasting))
    }

    /// After a [`retest`](Self::retest) that confirmed pairs, the rest of the last frame's.
    pub fn unconfirmed(&self) -> &[Pair] {
        &self.unconfirmed
    }
}

/// Whether the list has a pair if it touches at all.
#[inline(always)]
fn is_listed(standings: &[Standing], pair: Pair) -> bool {
    standings[pair.a as usize] | standings[pair.b as usize] == Standing::MOVING | Standing::STATIC
}

fn check_limit(pairs: &PairList, limit: u32) -> Result<()> {
    if pairs.len() > limit as usize { Err(Error::TooManyPairs { limit }) } else { Ok(()) }
}

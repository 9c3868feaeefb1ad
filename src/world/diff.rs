//! Telling which overlaps began, lasted and ended.
//!
//! A pair of plain spheres lasts exactly if it passes the test at both steps, so most pairs are settled by testing each
//! step's list at the other step's poses. Only the pairs of unsure bodies are looked up, in a hash table. While
//! a pair cache holds, it knows most of the lasting pairs already.

use super::store::Store;
use crate::{
    base::{
        CHUNK, Pair, PairList, Result, buffer, keep,
        simd::{LANES, SimdLevel},
    },
    broad_phase::Marks,
};

#[derive(Debug, Default)]
pub struct Diff {
    /// The last step's pairs that are not known to last. After [`finish`](Self::finish), those that ended.
    pub ended: PairList,
    /// The pairs that began.
    pub begun: PairList,
    /// Open addressing over `ended`: an index plus 1, or 0. It is empty if no body in `ended` is unsure.
    table: Vec<u32>,
    any_unsure: bool,
    lasting: usize,
}

impl Diff {
    pub fn clear(&mut self) {
        self.ended.clear();
        self.table.clear();
        (self.lasting, self.any_unsure) = (0, false);
    }

    /// Sets aside those of up to [`CHUNK`] of the last step's pairs that may have ended.
    pub fn doubt(&mut self, level: SimdLevel, store: &Store, pairs: &[Pair]) -> Result<()> {
        let mut lasting = Marks::of_overlaps(level, &store.spheres, pairs);
        if store.any_unsure {
            self.any_unsure |= lasting.clear_unsure(level, &store.before, pairs);
        }
        lasting.append_unmarked(level, pairs, &mut self.ended)
    }

    /// Follows the last call of [`doubt`](Self::doubt). The first `lasting` of this step's pairs need no test.
    pub fn end_doubts(&mut self, lasting: usize) -> Result<()> {
        self.lasting = lasting;
        self.ended.keep_headroom_for(CHUNK)?;
        if self.any_unsure {
            let size = 4 * self.ended.len() + 1;
            buffer::keep_headroom(&mut self.table, size)?;
            self.table.resize(size, 0);
            for (index, &pair) in self.ended.iter().enumerate() {
                let place = self.probe(pair).find(|&place| self.table[place] == 0).expect("the table is mostly empty");
                self.table[place] = index as u32 + 1;
            }
        }
        Ok(())
    }

    /// The places at which `pair` may be, without end.
    #[inline(always)]
    fn probe(&self, pair: Pair) -> impl Iterator<Item = usize> + use<> {
        let (size, key) = (self.table.len(), u64::from(pair.a) << 32 | u64::from(pair.b));
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let first = ((hash * size as u64) >> 32) as usize;
        std::iter::successors(Some(first), move |&place| Some(if place + 1 == size { 0 } else { place + 1 }))
    }

    #[inline(always)]
    fn position(&self, pair: Pair) -> Option<usize> {
        if self.table.is_empty() {
            return None;
        }
        let mut entries = self.probe(pair).map_while(|place| self.table[place].checked_sub(1));
        entries.find(|&index| self.ended[index as usize] == pair).map(|index| index as usize)
    }

    /// For a pair with an unsure body, whether the last step had it.
    pub fn may_have_ended(&self, pair: Pair) -> bool {
        self.position(pair).is_some()
    }

    /// Leaves the pairs that lasted in `found`, and moves the others to `begun`.
    pub fn finish(&mut self, level: SimdLevel, store: &Store, found: &mut PairList) -> Result<()> {
        self.begun.clear();
        let (count, mut lasting) = (found.len(), self.lasting);
        found.clear();
        let pairs = found.room(count + LANES)?;
        for first in (self.lasting..count).step_by(CHUNK) {
            let range = first..count.min(first + CHUNK);
            let lasted = Marks::of_overlaps(level, &store.before, &pairs[range.clone()]);
            lasted.append_unmarked(level, &pairs[range.clone()], &mut self.begun)?;
            lasting += lasted.move_marked(level, &mut pairs[lasting..], range.start - lasting..range.end - lasting);
        }
        self.begun.keep_headroom_for(CHUNK)?;

        if !self.table.is_empty() {
            const MATCHED: Pair = Pair { a: 0, b: 0 };
            let mut begun = std::mem::take(&mut self.begun);
            let new = keep(&mut begun, |pair| {
                let Some(index) = self.position(pair) else { return true };
                (self.ended[index], pairs[lasting]) = (MATCHED, pair);
                lasting += 1;
                false
            });
            begun.set_len(new);
            self.begun = begun;
            let ended = keep(&mut self.ended, |pair| pair != MATCHED);
            self.ended.set_len(ended);
            self.table.clear();
        }
        found.set_len(lasting);
        Ok(())
    }
}

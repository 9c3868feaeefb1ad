//! Pairs of indices, and a list of them that kernels can write past the end of.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::{Result, buffer};

/// Two overlapping bodies, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    /// The lower index or, between two sets, the index into the first.
    pub a: u32,
    /// The higher index or, between two sets, the index into the second.
    pub b: u32,
}

#[derive(Debug, Default)]
pub struct PairList {
    /// The first `len` are the list, and the rest is room.
    pairs: Vec<Pair>,
    len: usize,
}

impl PairList {
    /// Room for `count` pairs after the last. [`set_len`](Self::set_len) adds those that were written.
    #[inline]
    pub fn room(&mut self, count: usize) -> Result<&mut [Pair]> {
        Ok(&mut buffer::scratch(&mut self.pairs, self.len + count)?[self.len..])
    }

    #[inline]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps some spare capacity, so that a frame with a few more pairs than the last does not allocate.
    pub fn keep_headroom(&mut self) -> Result<()> {
        let wanted = |share: usize| self.len + self.len / share + 4096 / share;
        if self.pairs.capacity() < wanted(8) {
            let wanted = wanted(3);
            buffer::reserve(&mut self.pairs, wanted)?;
        }
        Ok(())
    }

    /// Orders the pairs by `a`, then `b`, in time linear in their number and in `bound`, which every index is below.
    pub fn sort(&mut self, bound: usize, spare: &mut Self, counts: &mut Vec<u32>) -> Result<()> {
        // Clearing the counts of a large, quiet scene would cost more than comparing its few pairs.
        if self.len < bound / 16 {
            self.sort_unstable();
            return Ok(());
        }
        let counts = buffer::scratch(counts, bound)?;
        spare.clear();
        let between = spare.room(self.len)?;
        counting_sort(self, between, counts, |pair| pair.b);
        counting_sort(between, self, counts, |pair| pair.a);
        spare.set_len(self.len);
        spare.keep_headroom()
    }
}

fn counting_sort(from: &[Pair], to: &mut [Pair], counts: &mut [u32], key: impl Fn(&Pair) -> u32) {
    counts.fill(0);
    for pair in from {
        counts[key(pair) as usize] += 1;
    }
    let mut total = 0;
    for count in counts.iter_mut() {
        total += std::mem::replace(count, total);
    }
    for pair in from {
        let place = &mut counts[key(pair) as usize];
        to[*place as usize] = *pair;
        *place += 1;
    }
}

impl Deref for PairList {
    type Target = [Pair];

    fn deref(&self) -> &[Pair] {
        &self.pairs[..self.len]
    }
}

impl DerefMut for PairList {
    fn deref_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs[..self.len]
    }
}

/// Moves the pairs that pass to the front, in order, and returns their number.
#[inline(always)]
pub fn keep(pairs: &mut [Pair], mut test: impl FnMut(Pair) -> bool) -> usize {
    let mut kept = 0;
    for read in 0..pairs.len() {
        let pair = pairs[read];
        pairs[kept] = pair;
        kept += usize::from(test(pair));
    }
    kept
}

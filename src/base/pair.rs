//! Pairs of indices, and a list of them that kernels can write past the end of.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::base::{Result, buffer};

/// Kernels work through a list this many pairs at a time.
pub const CHUNK: usize = 1024;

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

    /// Makes sure that room for `count` pairs in all needs no allocation, nor any page that is yet to be mapped.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        buffer::scratch(&mut self.pairs, count).map(drop)
    }

    #[inline]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    pub fn extend(&mut self, pairs: &[Pair]) -> Result<()> {
        self.room(pairs.len())?.copy_from_slice(pairs);
        self.len += pairs.len();
        Ok(())
    }

    /// Appends the pairs that pass a test.
    #[inline(always)]
    pub fn extend_filtered(&mut self, pairs: &[Pair], test: impl Fn(Pair) -> bool) -> Result<()> {
        for pairs in pairs.chunks(CHUNK) {
            let (room, mut count) = (self.room(pairs.len())?, 0);
            for &pair in pairs {
                room[count] = pair;
                count += usize::from(test(pair));
            }
            self.len += count;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Gives back the room.
    pub fn shrink(&mut self) {
        buffer::fit(&mut self.pairs, self.len);
    }

    /// See [`buffer::keep_headroom`].
    pub fn keep_headroom(&mut self) -> Result<()> {
        self.keep_headroom_for(CHUNK)
    }

    /// As [`keep_headroom`](Self::keep_headroom), for a list that is filled by asking for this much room at a time.
    pub fn keep_headroom_for(&mut self, room: usize) -> Result<()> {
        buffer::keep_headroom(&mut self.pairs, self.len + room)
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
        buffer::counting_sort(self, between, counts, |pair| pair.b);
        buffer::counting_sort(between, self, counts, |pair| pair.a);
        spare.set_len(self.len);
        spare.keep_headroom()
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

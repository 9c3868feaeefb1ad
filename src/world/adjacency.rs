//! The overlaps of each body, as lists linked through the pairs.

use crate::{Pair, Result, buffer};

/// An end of a pair is twice its index, plus 1 for `b`. Links hold an end plus 1, so that 0 closes a list.
#[derive(Debug, Default)]
pub struct Adjacency {
    first: Vec<usize>,
    next: Vec<usize>,
    /// The slots that have a list, so that a build need not clear those of a whole world at rest.
    listed: Vec<u32>,
}

impl Adjacency {
    pub fn build(&mut self, pairs: &[Pair], slots: usize) -> Result<()> {
        for slot in self.listed.drain(..) {
            self.first[slot as usize] = 0;
        }
        let ends: &[u32] = bytemuck::cast_slice(pairs);
        buffer::keep_headroom(&mut self.next, ends.len())?;
        buffer::reserve(&mut self.listed, slots)?;
        let (first, next) = (buffer::scratch(&mut self.first, slots)?, buffer::scratch(&mut self.next, ends.len())?);
        for (end, &slot) in ends.iter().enumerate().rev() {
            next[end] = std::mem::replace(&mut first[slot as usize], end + 1);
            if next[end] == 0 {
                self.listed.push(slot);
            }
        }
        Ok(())
    }

    pub fn partners(&self, pairs: &[Pair], slot: u32) -> impl Iterator<Item = u32> {
        let ends: &[u32] = bytemuck::cast_slice(pairs);
        let first = self.first.get(slot as usize).and_then(|link| link.checked_sub(1));
        std::iter::successors(first, |&end| self.next[end].checked_sub(1)).map(|end| ends[end ^ 1])
    }
}

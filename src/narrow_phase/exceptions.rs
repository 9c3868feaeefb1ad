//! Bodies that never overlap although their filters meet: those of one owner, and single pairs that are ignored.

use std::collections::BTreeSet;

use crate::base::{Pair, Result, buffer};

#[derive(Clone, Copy, Default)]
pub struct Exceptions<'a> {
    /// By id. Empty if no body has an owner.
    pub owners: &'a [u64],
    pub ignored: Option<&'a IgnoredPairs>,
}

impl Exceptions<'_> {
    pub fn is_empty(&self) -> bool {
        self.owners.is_empty() && self.ignored.is_none()
    }

    /// Whether two bodies have different owners, and do not ignore each other.
    #[inline(always)]
    pub fn allow(&self, pair: Pair) -> bool {
        let is_unrelated = self.owners.is_empty() || {
            let (a, b) = (self.owners[pair.a as usize], self.owners[pair.b as usize]);
            (a == 0) | (a != b)
        };
        is_unrelated & self.ignored.is_none_or(|ignored| !ignored.contains(pair))
    }
}

#[derive(Debug, Default)]
pub struct IgnoredPairs {
    /// Each pair, both ways round.
    pairs: BTreeSet<(u32, u32)>,
    /// By id: whether a body may be in one, which spares most pairs the search.
    is_named: Vec<bool>,
}

impl IgnoredPairs {
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    /// Makes room for ids below `bound`.
    pub fn cover(&mut self, bound: usize) -> Result<()> {
        buffer::scratch(&mut self.is_named, bound).map(drop)
    }

    /// Gives back the room for ids from `bound` on.
    pub fn fit(&mut self, bound: usize) {
        buffer::fit(&mut self.is_named, bound);
    }

    pub fn set(&mut self, a: u32, b: u32, is_ignored: bool) {
        for (own, other) in [(a, b), (b, a)] {
            self.is_named[own as usize] |= is_ignored;
            _ = if is_ignored { self.pairs.insert((own, other)) } else { self.pairs.remove(&(own, other)) };
        }
    }

    /// Each pair once, in order.
    pub fn iter(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().filter(|(a, b)| a < b).map(|&(a, b)| Pair { a, b })
    }

    pub fn len(&self) -> usize {
        self.pairs.len() / 2
    }

    /// The pairs must be in order, and covered.
    pub fn replace(&mut self, pairs: impl Iterator<Item = Pair> + Clone) {
        if !self.iter().eq(pairs.clone()) {
            self.pairs.clear();
            pairs.for_each(|Pair { a, b }| self.set(a, b, true));
        }
    }

    /// Forgets every pair of a body.
    pub fn remove(&mut self, id: u32) {
        if self.is_named.get_mut(id as usize).is_some_and(std::mem::take) {
            while let Some(&(_, other)) = self.pairs.range((id, 0)..(id + 1, 0)).next() {
                self.set(id, other, false);
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, Pair { a, b }: Pair) -> bool {
        let is_named = |id: u32| self.is_named.get(id as usize) == Some(&true);
        is_named(a) && is_named(b) && self.pairs.contains(&(a, b))
    }
}

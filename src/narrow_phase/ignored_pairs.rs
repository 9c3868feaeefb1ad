//! The set of pairs that are ignored.
//!
//! It is a hash map, since room in one can be reserved before a change, and a lack of memory reported. The entries of
//! each body also form a doubly linked list, so that removing a body costs only as much as it has pairs.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, DefaultHasher},
};

use crate::base::{Error, Pair, Result, buffer};

/// Ends a list.
const NONE: u32 = u32::MAX;

/// The partners before and after one in a body's list.
#[derive(Clone, Copy, Debug)]
struct Links {
    before: u32,
    after: u32,
}

/// The keys are a body and its partner. The hasher has no random seed, for which it would have to ask the system.
type Entries = HashMap<(u32, u32), Links, BuildHasherDefault<DefaultHasher>>;

#[derive(Debug, Default)]
pub struct IgnoredPairs {
    /// Each pair, both ways round.
    entries: Entries,
    /// By id: the first partner in the body's list. Most bodies have none, which spares their pairs the lookup.
    firsts: Vec<u32>,
}

impl IgnoredPairs {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn len(&self) -> usize {
        self.entries.len() / 2
    }

    #[inline(always)]
    pub fn contains(&self, Pair { a, b }: Pair) -> bool {
        self.first_partner(a).is_some() && self.first_partner(b).is_some() && self.entries.contains_key(&(a, b))
    }

    /// Each pair once, with the lower id first. Their order may differ between platforms.
    pub fn iter(&self) -> impl Iterator<Item = Pair> {
        self.entries.keys().filter(|(a, b)| a < b).map(|&(a, b)| Pair { a, b })
    }

    /// Makes room for `pairs` pairs in all, of ids below `bound`.
    pub fn reserve(&mut self, pairs: usize, bound: usize) -> Result<()> {
        if pairs == 0 {
            return Ok(());
        }
        buffer::reserve(&mut self.firsts, bound)?;
        self.firsts.resize(bound.max(self.firsts.len()), NONE);
        let more = pairs.saturating_sub(self.len()).saturating_mul(2);
        let bytes = pairs.saturating_mul(2 * size_of::<((u32, u32), Links)>());
        self.entries.try_reserve(more).map_err(|_| Error::OutOfMemory { bytes })
    }

    /// Gives back the room for ids from `bound` on, and for pairs that have gone.
    pub fn fit(&mut self, bound: usize) {
        buffer::fit(&mut self.firsts, bound);
        // `shrink_to_fit` would abort if there were no memory for the smaller map.
        let mut smaller = Entries::default();
        if self.entries.capacity() > 2 * self.entries.len() && smaller.try_reserve(self.entries.len()).is_ok() {
            smaller.extend(self.entries.drain());
            self.entries = smaller;
        }
    }

    /// There must be room for a pair that is new.
    pub fn set(&mut self, pair @ Pair { a, b }: Pair, is_ignored: bool) {
        if self.contains(pair) != is_ignored {
            let change = if is_ignored { Self::link } else { Self::unlink };
            change(self, a, b);
            change(self, b, a);
        }
    }

    /// The pairs must be distinct, and there must be room for them.
    pub fn replace(&mut self, pairs: impl ExactSizeIterator<Item = Pair> + Clone) {
        if pairs.len() != self.len() || !pairs.clone().all(|pair| self.contains(pair)) {
            self.entries.drain().for_each(|((id, _), _)| self.firsts[id as usize] = NONE);
            pairs.for_each(|pair| self.set(pair, true));
        }
    }

    /// Forgets every pair of a body.
    pub fn remove(&mut self, id: u32) {
        while let Some(partner) = self.first_partner(id) {
            self.set(Pair { a: id, b: partner }, false);
        }
    }

    #[inline(always)]
    fn first_partner(&self, id: u32) -> Option<u32> {
        self.firsts.get(id as usize).copied().filter(|&partner| partner != NONE)
    }

    /// Puts a partner at the front of a body's list.
    fn link(&mut self, id: u32, partner: u32) {
        let after = std::mem::replace(&mut self.firsts[id as usize], partner);
        self.entries.insert((id, partner), Links { before: NONE, after });
        if let Some(links) = self.entries.get_mut(&(id, after)) {
            links.before = partner;
        }
    }

    fn unlink(&mut self, id: u32, partner: u32) {
        let Links { before, after } = self.entries.remove(&(id, partner)).expect("a pair is there both ways round");
        match self.entries.get_mut(&(id, before)) {
            Some(links) => links.after = after,
            None => self.firsts[id as usize] = after,
        }
        if let Some(links) = self.entries.get_mut(&(id, after)) {
            links.before = before;
        }
    }
}

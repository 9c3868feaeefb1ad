//! Bodies that never overlap although their filters meet: those of one owner, and single pairs that are ignored.

use super::IgnoredPairs;
use crate::base::Pair;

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

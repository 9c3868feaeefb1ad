//! Passing a task's candidates through the filters and the pair filter, and counting them against the limits.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{index::PairFilter, runs::Sink};
use crate::base::{Error, Filter, Pair, PairList, keep};

/// A thread adds to the shared totals after this many candidates.
pub const REPORT_EVERY: usize = 2048;

/// Why a task ended early.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    /// One of the shared totals is over its limit.
    OverLimit,
    OutOfMemory(usize),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory { bytes } => Self::OutOfMemory(bytes),
            _ => Self::OverLimit,
        }
    }
}

/// A sum over all threads. Whether it ends above its limit does not depend on their timing.
pub struct Total {
    sum: AtomicU64,
    limit: u64,
}

impl Total {
    pub fn add(&self, count: usize) -> Result<(), Stop> {
        let over = count > 0 && self.sum.fetch_add(count as u64, Relaxed) + count as u64 > self.limit;
        if over { Err(Stop::OverLimit) } else { Ok(()) }
    }

    pub fn sum(&self) -> usize {
        self.sum.load(Relaxed) as usize
    }

    pub fn is_over(&self) -> bool {
        self.sum.load(Relaxed) > self.limit
    }
}

pub struct Totals {
    pub found: Total,
    /// The candidates that filters rejected, and those that the pair filter did.
    wasted: Total,
    pub refused: Total,
}

impl Totals {
    /// For a search that adds to `found` pairs.
    pub fn new(found: usize, limit: u32, allowed_waste: u64) -> Self {
        let total = |sum: usize, limit| Total { sum: AtomicU64::new(sum as u64), limit };
        Self { found: total(found, limit.into()), wasted: total(0, allowed_waste), refused: total(0, u64::MAX) }
    }

    /// Also stops the search once the pair filter has refused this many.
    pub fn refusing(mut self, limit: u64) -> Self {
        self.refused.limit = limit;
        self
    }
}

pub struct Output<'a> {
    pairs: &'a mut PairList,
    filters: Option<&'a [Filter]>,
    pair_filter: Option<&'a dyn PairFilter>,
    exact: bool,
    totals: &'a Totals,
    /// Found, wasted and refused since the last report.
    counts: [usize; 3],
}

impl<'a> Output<'a> {
    pub fn new(
        pairs: &'a mut PairList,
        filters: Option<&'a [Filter]>,
        pair_filter: Option<&'a dyn PairFilter>,
        exact: bool,
        totals: &'a Totals,
    ) -> Self {
        Self { pairs, filters, pair_filter, exact, totals, counts: [0; 3] }
    }

    pub fn report(&mut self) -> Result<(), Stop> {
        let [found, wasted, refused] = std::mem::take(&mut self.counts);
        self.totals.found.add(found)?;
        self.totals.wasted.add(wasted)?;
        self.totals.refused.add(refused)
    }
}

impl Sink for Output<'_> {
    fn room(&mut self, count: usize) -> Result<&mut [Pair], Stop> {
        Ok(self.pairs.room(count)?)
    }

    fn take(&mut self, count: usize) -> Result<(), Stop> {
        let start = self.pairs.len();
        self.pairs.set_len(start + count);
        let candidates = &mut self.pairs[start..];
        let met = self
            .filters
            .map_or(count, |filters| keep(candidates, |pair| filters[pair.a as usize].meets(filters[pair.b as usize])));
        let accepted = self.pair_filter.map_or(met, |pair_filter| pair_filter.keep(&mut candidates[..met], self.exact));
        self.pairs.set_len(start + accepted);
        let [found, wasted, refused] = &mut self.counts;
        (*found, *wasted, *refused) = (*found + accepted, *wasted + count - met, *refused + met - accepted);
        if *found + *wasted + *refused >= REPORT_EVERY { self.report() } else { Ok(()) }
    }
}

//! Keeping a step's events: their order, their times of impact and the reasons for exits.

use super::{
    Event, EventDetail, ExitReason,
    diff::Diff,
    store::{State, Store},
};
use crate::{
    base::{BodyId, Pair, PairList, Result, buffer, keep},
    shape::{Contact, ShapeCache},
};

/// An event that has been copied out of the store, since its slots may be reused.
pub type Record = (Event, EventDetail);

#[derive(Debug, Default)]
pub struct Log {
    /// The overlaps of the last step that succeeded: those that stayed, then those that entered.
    pub overlaps: PairList,
    /// After a failed step, the fields below are empty.
    pub stays: usize,
    /// The pairs that entered are the `timed` ones, which take in all with a swept body, and the `enters` after the
    /// stays.
    pub enters: usize,
    pub timed: Vec<(Pair, f32)>,
    /// Where the swept ones among those first touched, in the order of their ids.
    pub impacts: Vec<(Event, Contact)>,
    /// The pairs that exited are the `exits` and the `separated`. Those have only moved apart, so the store still tells
    /// all about them.
    pub exits: Vec<Record>,
    pub separated: PairList,
    pub invalid: Vec<BodyId>,

    /// The overlaps of the step under way, and room to sort them.
    pub found: PairList,
    spare: PairList,
    counts: Vec<u32>,
}

impl Log {
    pub fn clear(&mut self) {
        (self.stays, self.enters) = (0, 0);
        self.timed.clear();
        self.impacts.clear();
        self.exits.clear();
        self.separated.clear();
        self.invalid.clear();
    }

    /// Takes the events of the step under way. `found` goes from the pairs that lasted to all of them.
    pub fn record(&mut self, store: &Store, diff: &mut Diff, sorted: bool) -> Result<()> {
        if sorted {
            for list in [&mut self.found, &mut diff.begun, &mut diff.ended] {
                list.sort(store.ids().len(), &mut self.spare, &mut self.counts)?;
            }
        }
        self.stays = if self.overlaps.is_empty() { 0 } else { self.found.len() };
        self.found.extend(&diff.begun)?;
        self.found.keep_headroom()?;
        self.enters = self.found.len() - self.stays;
        if store.counts().swept > 0 {
            self.time_enters(store, sorted)?;
        }
        buffer::keep_headroom(&mut self.exits, diff.ended.len())?;
        if !store.dirty().is_empty() {
            let separated = keep(&mut diff.ended, |pair| {
                let is_recorded = sorted || store.either_has(pair, State::DIRTY);
                self.exits.extend(is_recorded.then(|| store.exit(pair)));
                !is_recorded
            });
            diff.ended.set_len(separated);
        }
        self.separated.extend(&diff.ended)?;
        self.separated.keep_headroom()
    }

    /// Must come before any change to the owners or the user data, since an exit keeps those of its step.
    pub fn record_separated(&mut self, store: &Store) {
        self.exits.extend(self.separated.iter().map(|&pair| (store.event(pair), store.separation(pair))));
        self.separated.clear();
    }

    fn time_enters(&mut self, store: &Store, sorted: bool) -> Result<()> {
        let (begun, paths, cache) =
            (&mut self.found[self.stays..], store.paths(), &mut ShapeCache::new(store.shapes()));
        self.enters = if sorted { 0 } else { buffer::partition(begun, |&pair| !store.either_has(pair, State::SWEPT)) };
        let begun = &begun[self.enters..];
        buffer::keep_headroom(&mut self.timed, begun.len())?;
        buffer::keep_headroom(&mut self.impacts, begun.len())?;
        for &pair in begun {
            let impact = if store.either_has(pair, State::SWEPT) { paths.impact(cache, pair) } else { None };
            let (time, contact) = impact.unwrap_or((1.0, None));
            self.timed.push((pair, time as f32 + 0.0));
            self.impacts.extend(contact.map(|contact| (store.event(pair), contact)));
        }
        self.impacts.sort_unstable_by_key(|impact| impact.0);
        if !sorted {
            self.timed.sort_unstable_by_key(|&(pair, time)| (time.to_bits(), pair));
        }
        Ok(())
    }

    pub fn record_invalid(&mut self, store: &Store, slots: impl Iterator<Item = u32> + Clone) -> Result<()> {
        buffer::reserve(&mut self.invalid, slots.clone().count())?;
        self.invalid.extend(slots.map(|slot| store.ids()[slot as usize]));
        self.invalid.sort_unstable();
        Ok(())
    }

    pub fn shrink(&mut self) {
        (self.found, self.spare, self.counts) = Default::default();
        self.overlaps.shrink();
        buffer::shrink(&mut self.timed);
        buffer::shrink(&mut self.impacts);
        self.separated.shrink();
        let exits = self.exits.len() + self.separated.len();
        buffer::fit(&mut self.exits, exits);
        buffer::shrink(&mut self.invalid);
    }
}

impl Store {
    #[inline(always)]
    pub fn event(&self, pair: Pair) -> Event {
        Event { a: self.ids()[pair.a as usize], b: self.ids()[pair.b as usize] }
    }

    #[inline(always)]
    pub fn detail(&self, pair: Pair, time: f32) -> EventDetail {
        let slots = [pair.a as usize, pair.b as usize];
        EventDetail {
            user_data: slots.map(|slot| self.user_data()[slot]),
            owners: slots.map(|slot| self.owners()[slot]),
            time,
            reason: None,
        }
    }

    /// The detail of an exit whose bodies have only moved apart.
    #[inline(always)]
    pub fn separation(&self, pair: Pair) -> EventDetail {
        EventDetail { reason: Some(ExitReason::Separated), ..self.detail(pair, 1.0) }
    }

    #[inline(always)]
    pub fn exit(&self, pair: Pair) -> Record {
        let (Pair { a, b }, detail) = (pair, self.detail(pair, 1.0));
        let reason = if !self.either_has(pair, State::DIRTY) {
            ExitReason::Separated
        } else if !self.has(a, State::ALIVE) || !self.has(b, State::ALIVE) {
            ExitReason::Removed
        } else if self.shapes().bound(a).is_none() || self.shapes().bound(b).is_none() {
            ExitReason::Invalid
        } else if !self.filters()[a as usize].as_given().meets(self.filters()[b as usize])
            || !self.exceptions().allow(pair)
        {
            ExitReason::Filtered
        } else {
            ExitReason::Separated
        };
        (self.event(pair), EventDetail { reason: Some(reason), ..detail })
    }
}

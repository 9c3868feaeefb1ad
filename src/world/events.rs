//! What a step reports.

use bytemuck::{Pod, Zeroable};

use super::{
    World,
    store::{State, Store},
};
use crate::{
    base::{BodyId, Pair, PairList, Result, error::require},
    shape::Contact,
};

/// Two bodies of a world. In an event, `a < b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// The first body.
    pub a: BodyId,
    /// The second body.
    pub b: BodyId,
}

/// The three are disjoint: the current overlaps are those that entered and those that stayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EventKind {
    /// Overlaps in this step, and did not in the last. Unless results are sorted, these come in the order of impact.
    Enter,
    /// Overlaps in both.
    Stay,
    /// Overlapped in the last step, and does not now.
    Exit,
}

/// Why an overlap ended. If several apply, the first of `Removed`, `Invalid` and `Filtered` is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExitReason {
    /// The bodies no longer touch.
    Separated = 1,
    /// One of them was removed.
    Removed = 2,
    /// Their layers, flags or owners changed, or the pair is now ignored.
    Filtered = 3,
    /// One of them became invalid.
    Invalid = 4,
}

/// The rest of what is known of an [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EventDetail {
    /// Of `a` and of `b`. An exit carries these also for a body that was removed.
    pub user_data: [u64; 2],
    /// Of `a` and of `b`.
    pub owners: [u64; 2],
    /// For an enter with a swept body, the share of the step after which they first touched. Otherwise 1.
    pub time: f32,
    /// For an exit, why.
    pub reason: Option<ExitReason>,
}

/// An event that has been copied out of the store, since its slots may be reused.
pub type Record = (Event, EventDetail);

#[derive(Debug, Default)]
pub struct Log {
    /// The overlaps of the last step that succeeded: those that stayed, then those that entered.
    pub overlaps: PairList,
    /// After a failed step, the fields below are empty.
    pub stays: usize,
    /// The pairs that entered are either the `enters` after the stays or, in a world with swept bodies, `timed`.
    pub enters: usize,
    pub timed: Vec<(Pair, f32)>,
    /// Where the swept ones among those first touched, in the order of their ids.
    pub impacts: Vec<(Event, Contact)>,
    pub exits: Vec<Record>,
    pub invalid: Vec<BodyId>,

    /// The overlaps of the step under way, and room to sort them.
    pub found: PairList,
    pub spare: PairList,
    pub counts: Vec<u32>,
}

impl Log {
    pub fn clear(&mut self) {
        (self.stays, self.enters) = (0, 0);
        self.timed.clear();
        self.impacts.clear();
        self.exits.clear();
        self.invalid.clear();
    }
}

impl Store {
    #[inline(always)]
    pub fn event(&self, pair: Pair) -> Event {
        Event { a: self.ids[pair.a as usize], b: self.ids[pair.b as usize] }
    }

    #[inline(always)]
    pub fn detail(&self, pair: Pair, time: f32) -> EventDetail {
        let slots = [pair.a as usize, pair.b as usize];
        EventDetail {
            user_data: slots.map(|slot| self.user_data[slot]),
            owners: slots.map(|slot| self.owners[slot]),
            time,
            reason: None,
        }
    }

    #[inline(always)]
    pub fn exit(&self, pair: Pair) -> Record {
        let (Pair { a, b }, detail) = (pair, self.detail(pair, 1.0));
        let [owner, other_owner] = detail.owners;
        let reason = if !self.is_unsure(a) && !self.is_unsure(b) {
            ExitReason::Separated
        } else if !self.has(a, State::ALIVE) || !self.has(b, State::ALIVE) {
            ExitReason::Removed
        } else if self.shapes().bound(a).is_none() || self.shapes().bound(b).is_none() {
            ExitReason::Invalid
        } else if !self.filters[a as usize].meets(self.filters[b as usize])
            || (owner != 0 && owner == other_owner)
            || self.is_ignored(pair)
        {
            ExitReason::Filtered
        } else {
            ExitReason::Separated
        };
        (self.event(pair), EventDetail { reason: Some(reason), ..detail })
    }
}

/// The events of one kind from the last step. They are empty if it failed.
#[derive(Clone, Copy, Debug)]
pub struct Events<'a> {
    store: &'a Store,
    /// Only one of these has items.
    pairs: &'a [Pair],
    timed: &'a [(Pair, f32)],
    records: &'a [Record],
}

impl<'a> Events<'a> {
    /// The number of events.
    pub fn len(&self) -> usize {
        self.pairs.len() + self.timed.len() + self.records.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The events.
    pub fn iter(&self) -> impl Iterator<Item = Event> + use<'a> {
        // Through the store, the slice would be loaded again after each write to the host's memory.
        let ids = &self.store.ids[..];
        let event = move |pair: Pair| Event { a: ids[pair.a as usize], b: ids[pair.b as usize] };
        let timed = self.timed.iter().map(move |&(pair, _)| event(pair));
        self.pairs.iter().copied().map(event).chain(timed).chain(self.records.iter().map(|record| record.0))
    }

    /// Their details, in the same order.
    pub fn details(&self) -> impl Iterator<Item = EventDetail> + use<'a> {
        let (store, timed) = (self.store, self.pairs.iter().map(|&pair| (pair, 1.0)).chain(self.timed.iter().copied()));
        timed.map(move |(pair, time)| store.detail(pair, time)).chain(self.records.iter().map(|record| record.1))
    }
}

impl World {
    /// The last step's events of one kind, one for each pair of bodies.
    pub fn events(&self, kind: EventKind) -> Events<'_> {
        let (log, none) = (&self.log, Events { store: &self.store, pairs: &[], timed: &[], records: &[] });
        match kind {
            EventKind::Enter => Events { pairs: &log.overlaps[log.stays..][..log.enters], timed: &log.timed, ..none },
            EventKind::Stay => Events { pairs: &log.overlaps[..log.stays], ..none },
            EventKind::Exit => Events { records: &log.exits, ..none },
        }
    }

    /// The last step's events of one kind, one for each pair of owners. A body without an owner is its own.
    ///
    /// Each event names one of the pairs of bodies that stands for it, and its detail names the owners.
    ///
    /// # Errors
    /// The world was made without [`Options::owner_events`](crate::Options::owner_events).
    pub fn owner_events(&self, kind: EventKind) -> Result<Events<'_>> {
        require!(
            self.options.owner_events,
            "events by owner were not asked for in the world's options; turn on owner events"
        );
        Ok(Events { store: &self.store, pairs: &[], timed: &[], records: &self.owners.events[kind as usize] })
    }
}

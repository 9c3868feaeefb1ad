//! When, where and at what angle a swept pair first touched.

use glam::DVec3;

use super::{Event, World, store::Store};
use crate::{
    BodyId, Contact, Pair, Shape,
    shape::{Impact, SolidCache, cast, contact, narrow, widen},
};

/// The first touch of a pair with a swept body in this step, or `None` if they did not touch.
#[inline(always)]
pub fn sweep(store: &Store, solids: &mut SolidCache, Pair { a, b }: Pair) -> Option<Impact> {
    let (from_a, from_b) = (widen(store.start(a)), widen(store.start(b)));
    let [a, b] = solids.pair(a, b);
    let way = (a.centre - from_a) - (b.centre - from_b);
    cast(&a.at(from_a), way, 1.0, &b.at(from_b))
}

/// How the pair met at the moment of `impact`, or `None` if neither has moved relative to the other.
pub fn contact_at(store: &Store, solids: &mut SolidCache, pair: Pair, impact: Impact) -> Option<Contact> {
    let starts = [pair.a, pair.b].map(|slot| widen(store.start(slot)));
    let ends = solids.pair(pair.a, pair.b);
    let ways = [0, 1].map(|side| ends[side].centre - starts[side]);
    let [a, b] = [0, 1].map(|side| ends[side].at(starts[side] + ways[side] * impact.time));
    let (point, normal): (DVec3, _) = match (-impact.normal).try_normalize().filter(|_| impact.time > 0.0) {
        Some(normal) if a.shape == Shape::SPHERE => (a.centre + normal * a.radius, normal),
        Some(normal) if b.shape == Shape::SPHERE => (b.centre - normal * b.radius, normal),
        Some(normal) => (widen(contact(&a, &b).point), normal),
        None => (widen(contact(&a, &b).point), (ways[0] - ways[1]).try_normalize()?),
    };
    Some(Contact { point: narrow(point), normal: narrow(normal), depth: 0.0 })
}

impl World {
    /// Where two bodies first touched, if they entered in the last step by way of a sweep. Either may have been removed
    /// since. The normal points from `a` towards `b`, and the depth is 0.
    ///
    /// If they touched from the start of the step, the normal is the direction in which `a` moved relative to `b`.
    pub fn impact(&self, a: BodyId, b: BodyId) -> Option<Contact> {
        let pair = Event { a: a.min(b), b: a.max(b) };
        let (_, found) = self.log.impacts[self.log.impacts.binary_search_by_key(&pair, |impact| impact.0).ok()?];
        Some(if a < b { found } else { Contact { normal: found.normal.map(|part| 0.0 - part), ..found } })
    }
}

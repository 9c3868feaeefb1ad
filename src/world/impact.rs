//! When, where and at what angle a swept pair first touched.

use glam::DVec3;

use super::{Event, World, store::Store};
use crate::{
    base::{BodyId, Pair},
    shape::{Contact, Impact, ShapeCache, ShapeKind, cast, contact, to_f32, to_f64},
};

/// The first touch of a pair with a swept body in this step, or `None` if they did not touch.
#[inline(always)]
pub fn sweep(store: &Store, shapes: &mut ShapeCache, Pair { a, b }: Pair) -> Option<Impact> {
    let (from_a, from_b) = (to_f64(store.start(a)), to_f64(store.start(b)));
    let [a, b] = shapes.pair(a, b);
    let displacement = (a.centre - from_a) - (b.centre - from_b);
    cast(&a.at(from_a), displacement, 1.0, &b.at(from_b))
}

/// How the pair met at the moment of `impact`, or `None` if neither has moved relative to the other.
pub fn contact_at(store: &Store, shapes: &mut ShapeCache, pair: Pair, impact: Impact) -> Option<Contact> {
    let starts = [pair.a, pair.b].map(|slot| to_f64(store.start(slot)));
    let ends = shapes.pair(pair.a, pair.b);
    let displacements = [0, 1].map(|side| ends[side].centre - starts[side]);
    let [a, b] = [0, 1].map(|side| ends[side].at(starts[side] + displacements[side] * impact.time));
    let (point, normal): (DVec3, _) = match (-impact.normal).try_normalize().filter(|_| impact.time > 0.0) {
        Some(normal) if a.kind == ShapeKind::Sphere => (a.centre + normal * a.radius, normal),
        Some(normal) if b.kind == ShapeKind::Sphere => (b.centre - normal * b.radius, normal),
        Some(normal) => (to_f64(contact(&a, &b).point), normal),
        None => (to_f64(contact(&a, &b).point), (displacements[0] - displacements[1]).try_normalize()?),
    };
    Some(Contact { point: to_f32(point), normal: to_f32(normal), depth: 0.0 })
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

//! Keeping one hull out of the others, which stand still while it moves. Hulls are capsules, and are measured exactly.

use std::cell::Cell;

use glam::DVec2;

use super::hull::Pose;
use crate::shape::{Segment, segments};

/// A boat as the others see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vessel {
    pub pose: Pose,
    pub velocity: DVec2,
    pub asked_speed: f64,
    pub radius: f64,
    pub half_length: f64,
}

impl Vessel {
    /// From the middle to the bow.
    pub fn length(&self) -> f64 {
        self.half_length + self.radius
    }

    /// From a point to its hull.
    pub fn distance(&self, point: DVec2) -> f64 {
        let (way, heading) = (point - self.pose.at, self.pose.heading);
        way.distance(heading * way.dot(heading).clamp(-self.half_length, self.half_length)) - self.radius
    }

    /// The water between this hull at `pose` and another, and the way from the other's keel to its own.
    pub fn gap(&self, pose: Pose, other: &Self) -> (f64, DVec2) {
        let own = Segment { axis: pose.heading.extend(0.0), half: self.half_length };
        let theirs = Segment { axis: other.pose.heading.extend(0.0), half: other.half_length };
        let away = -segments(own, theirs, (other.pose.at - pose.at).extend(0.0)).gap.truncate();
        (away.length() - self.radius - other.radius, away)
    }
}

/// The default has no hulls.
#[derive(Clone, Copy, Default)]
pub struct OtherHulls<'a>(pub Option<&'a NearbyHulls<'a>>);

/// A boat, and those that it could touch in this step.
pub struct NearbyHulls<'a> {
    pub own: &'a Vessel,
    pub near: &'a [Vessel],
    /// The gap that a move must leave, so that the rounding of two positions cannot close it.
    pub skin: f64,
    /// The way out where no other is better. It differs from boat to boat.
    pub last_resort: DVec2,
    pub has_met: Cell<bool>,
}

impl OtherHulls<'_> {
    /// Whether any has been in the way.
    pub fn has_met(self) -> bool {
        self.0.is_some_and(|nearby| nearby.has_met.get())
    }

    /// The water between the hull at `pose` and the nearest other one.
    pub fn gap(self, pose: Pose) -> f64 {
        let Some(NearbyHulls { own, near, .. }) = self.0 else { return f64::INFINITY };
        near.iter().map(|other| own.gap(pose, other).0).fold(f64::INFINITY, f64::min)
    }

    /// What takes a hull that has gone a little way into others out again, so that it slides along them.
    pub fn push(self, pose: Pose) -> Option<DVec2> {
        let (nearby, mut pushed) = (self.0?, pose);
        for other in nearby.near {
            pushed.at += nearby.way_out_of(pushed, other, 2.0).unwrap_or_default();
        }
        (pushed.at != pose.at).then(|| pushed.at - pose.at)
    }

    /// The way out of the hulls that it overlaps, if there are any. Much smaller ones must get out of its way instead.
    pub fn way_out(self, pose: Pose) -> Option<DVec2> {
        let (nearby, size) = (self.0?, |vessel: &Vessel| vessel.length() * vessel.radius);
        let others = nearby.near.iter().filter(|other| 10.0 * size(other) >= size(nearby.own));
        let ways = others.filter_map(|other| nearby.way_out_of(pose, other, 0.25));
        let (sum, lengths) = ways.fold((DVec2::ZERO, 0.0), |(sum, lengths), way| (sum + way, lengths + way.length()));
        // Between two hulls the ways cancel, and it would take a row of boats very long to make room.
        (lengths > 0.0).then(|| sum + nearby.last_resort * (lengths - sum.length()))
    }

    /// Whether a move leaves the skin to every hull, or else comes no nearer to it.
    pub fn allow(self, from: Pose, to: Pose) -> bool {
        let Some(NearbyHulls { own, near, skin, has_met, .. }) = self.0 else { return true };
        let is_clear = |other| {
            let (gap, _) = own.gap(to, other);
            gap >= *skin || gap >= own.gap(from, other).0
        };
        let is_allowed = near.iter().all(is_clear);
        has_met.set(has_met.get() || !is_allowed);
        is_allowed
    }
}

impl NearbyHulls<'_> {
    /// The move that leaves a gap of two skins, if there are fewer than `skins` now.
    fn way_out_of(&self, pose: Pose, other: &Vessel, skins: f64) -> Option<DVec2> {
        let (gap, away) = self.own.gap(pose, other);
        (gap < skins * self.skin).then(|| {
            self.has_met.set(true);
            let keels_cross = away.length() < self.skin;
            let away = if keels_cross { pose.at - other.pose.at } else { away };
            away.normalize_or(self.last_resort) * (2.0 * self.skin - gap)
        })
    }
}

//! Easing a boat away from land that is near its way, but not in it.
//!
//! A few points ahead each push sideways, the harder the deeper they are in the boat's clearance, while its course
//! pulls with a limited force. Along a shore the two balance at the clearance. In a strait the banks cancel, so a boat
//! takes the middle of any that its hull fits.

use super::{
    hull::{Hull, Pose},
    pilot::Pilot,
};
use crate::sdf::reader::SAFE_SHARE;

/// A boat starts to ease away at this many times its clearance.
const ONSET: f64 = 1.5;
/// The most that the course pulls, as an angle. It is what land pushes with at the clearance.
const PULL: f64 = ONSET - 1.0;
/// It takes about as long to find the balance as to turn by this angle, which smooths out a ragged shore.
const SETTLING: f64 = 0.1;
/// The steps in a row in which the direction must swing as it would towards a goal. Noise seldom does for so long.
const SURE_SWINGS: u8 = 6;

impl Pilot<'_> {
    /// The turn that balances the `wanted` one with the push of the land, unless there is no push.
    pub fn ease(&self, wanted: f64) -> Option<f64> {
        let (Hull { radius, least, half_length, .. }, Pose { at, heading }) = (*self.hull, self.pose);
        let (onset, length) = (ONSET * self.clearance, half_length + self.reach);
        if onset <= 0.0 || SAFE_SHARE * self.distance(at) > length + radius + onset {
            return None;
        }
        let points = libm::ceil(2.0 * length / (radius + onset)).clamp(4.0, 12.0) as u32;
        // The hardest push to each side, and how quickly a turn changes any.
        let (mut to_starboard, mut to_port, mut stiffness) = (0f64, 0f64, 0f64);
        for ahead in (1..=points).map(|point| length * f64::from(point) / f64::from(points)) {
            let point = at + heading * ahead;
            let gap = (self.distance(point) - radius).max(0.1 * onset);
            if gap < onset {
                let (force, span) = (onset / gap - 1.0, 0.9 * (radius + gap));
                let [port, starboard] = [span, -span].map(|aside| self.distance(point + heading.perp() * aside));
                // Along the middle of a channel, a smaller difference is only the ripple that texels leave.
                let rise = port - starboard - (port - starboard).clamp(least - radius, radius - least);
                let push = force * (rise / (2.0 * span)).clamp(-1.0, 1.0);
                (to_starboard, to_port) = (to_starboard.min(push), to_port.max(push));
                stiffness = stiffness.max(ahead * (onset / (gap * gap) + force / span));
            }
        }
        // A part of one step of Newton's method, so that the heading never overshoots the balance.
        let part = (self.max_turn / SETTLING).min(1.0) / (1.0 + stiffness);
        (stiffness > 0.0).then(|| part * (wanted.clamp(-PULL, PULL) + to_starboard + to_port))
    }

    /// Gives up what clearance and look-ahead would keep the boat from a goal that is near the shore.
    ///
    /// A boat is told no goal. But if it is being sent to one, the direction that it is asked for swings as it goes,
    /// and the faster the nearer that is. `before` and `now` are the angles from that direction to its heading, before
    /// and after it has `sailed`. `swings` counts the steps in a row that have looked so.
    pub fn mind_goal(&mut self, [before, now]: [f64; 2], sailed: f64, swings: &mut u8) {
        if before == 0.0 || sailed <= 0.0 {
            return;
        }
        let abeam = libm::sin(before);
        // A long step shows as much as several short ones.
        let worth = 1 + (self.max_turn / SETTLING) as u8;
        *swings = if (now - before) * abeam > 0.0 { swings.saturating_add(worth) } else { 0 };
        // No goal is on land. A direction that a player turns towards the shore seems to lead to one there.
        let goal =
            || self.pose.at + self.orders.velocity * (0.8 * sailed * abeam / ((now - before) * self.orders.speed));
        if *swings >= SURE_SWINGS && self.hull.field.distance(goal()) > self.hull.least {
            // While the goal is nearly dead ahead, the swing says little.
            let distance = sailed * (abeam * abeam + 0.002) / ((now - before) * abeam);
            self.clearance = self.clearance.min(0.25 * distance);
            self.reach = self.reach.min((0.7 * distance - self.hull.half_length).max(0.1 * self.reach));
        }
    }
}

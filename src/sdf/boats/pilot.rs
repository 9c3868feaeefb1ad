//! Choosing a boat's turn: towards its course where that is clear, and otherwise along the shore.
//!
//! Only the headings that the boat can reach in this step are tried, and it unwinds a detour the way that it came. So
//! it follows a coast round a bay and out again, rather than turning back in.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::hull::{Hull, Pose};

pub struct Pilot<'a> {
    pub hull: &'a Hull<'a>,
    pub pose: Pose,
    /// How far to look beyond the bow.
    pub reach: f64,
    pub max_turn: f64,
}

pub struct Course {
    pub turn: f64,
    /// The turn that would bring the boat onto its course.
    pub wanted: f64,
    pub avoiding: bool,
}

impl Pilot<'_> {
    /// `detour` is the angle from the course to the heading after the last step, or 0 if nothing was in the way.
    pub fn choose(&self, course: DVec2, detour: f64) -> Course {
        let heading = self.pose.heading;
        let shortest = libm::atan2(heading.perp_dot(course), heading.dot(course));
        let unwound = shortest - TAU * libm::round((shortest + detour) / TAU);
        let wanted = if unwound.abs() < 1.5 * PI { unwound } else { shortest };
        let direct = wanted.clamp(-self.max_turn, self.max_turn);
        let free = self.free_run(direct);
        if free >= self.reach {
            return Course { turn: direct, wanted, avoiding: detour != 0.0 && direct != wanted };
        }
        Course { turn: self.avoid(direct, free, if detour == 0.0 { 0.0 } else { -wanted }), wanted, avoiding: true }
    }

    /// The turn for a boat that has land `free` ahead after the `direct` one. `side` has the sign of its detour so far.
    fn avoid(&self, direct: f64, free: f64, side: f64) -> f64 {
        let side = if side.abs() > self.max_turn {
            side
        } else {
            let ahead = self.pose.turned(direct).heading;
            let landfall = self.pose.at + ahead * (self.hull.half_length + free);
            let lean = ahead.perp_dot(self.hull.slope(landfall, self.hull.radius));
            // Head on, the shore does not say. A boat then keeps to its side, or turns to starboard.
            if lean.abs() > 0.02 { lean } else { side - f64::MIN_POSITIVE }
        };
        let away = self.max_turn.copysign(side);
        let mut best = (free, direct);
        for turn in [0.0, away, -away] {
            let run = if turn == direct { free } else { self.free_run(turn) };
            if run >= self.reach {
                return self.least_turn(if turn * direct >= 0.0 { direct } else { 0.0 }, turn);
            }
            if run > best.0 || (run == best.0 && turn == away) {
                best = (run, turn);
            }
        }
        // The longest run leads through a winding channel, but also into a corner. Close to that, keep turning.
        if best.0 > 0.5 * self.reach && best.1 != 0.0 { best.1 } else { away }
    }

    /// Narrows in on where the turns that are blocked meet those that are clear. A boat that could hold its heading
    /// stops short of that by the search's precision, or it would take back what it overshot in the last step.
    fn least_turn(&self, mut blocked: f64, mut clear: f64) -> f64 {
        let (precision, could_hold) = (0.1 * self.max_turn, clear == 0.0);
        while (blocked - clear).abs() > precision {
            let middle = 0.5 * (blocked + clear);
            *(if self.free_run(middle) >= self.reach { &mut clear } else { &mut blocked }) = middle;
        }
        if could_hold { clear - clear.clamp(-precision, precision) } else { clear }
    }

    /// How far the bow could go after this turn, up to the reach.
    fn free_run(&self, turn: f64) -> f64 {
        let Hull { field, least, half_length, .. } = *self.hull;
        let heading = self.pose.turned(turn).heading;
        let bow = self.pose.at + heading * half_length;
        // The hull keeps the boat safe, so this can stride over a graze.
        let (stride, mut gone, mut gap) = ((0.5 * least).max(self.reach / 64.0), 0.0, field.distance(bow) - least);
        while gone + gap.max(0.0) < self.reach {
            let step = gap.max(stride);
            let next = field.distance(bow + heading * (gone + step)) - least;
            if next < 0.0 && next < gap {
                return gone + step * gap.max(0.0) / (gap - next);
            }
            (gone, gap) = (gone + step, next);
        }
        self.reach
    }
}

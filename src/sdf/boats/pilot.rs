//! Choosing a boat's turn: towards its course where that is clear, and otherwise along the shore or past another boat.
//!
//! Only the headings that the boat can reach in this step are tried, and it unwinds a detour the way that it came. So
//! it follows a coast round a bay and out again, rather than turning back in.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::{
    detour::Detour,
    helm::Orders,
    hull::{Hull, Pose},
    traffic::Traffic,
};

/// The least share of its speed that a boat slows down to for land.
const DEAD_SLOW: f64 = 0.03;
/// A boat that is this angle off its course keeps to that side of whatever it meets.
const COMMITTED: f64 = 0.6;

pub struct Pilot<'a> {
    pub hull: &'a Hull<'a>,
    pub traffic: &'a Traffic<'a>,
    pub orders: &'a Orders,
    pub pose: Pose,
    /// How far to look beyond the bow.
    pub reach: f64,
    pub clearance: f64,
    pub max_turn: f64,
}

pub struct Course {
    pub turn: f64,
    /// The share of its speed to go at.
    pub throttle: f64,
    /// The turn that would bring the boat onto its course.
    pub wanted: f64,
    pub is_avoiding: bool,
}

impl Pilot<'_> {
    /// `last` is the detour after the previous step, and `sailed` is the distance covered in that step. `swings` is
    /// kept for [`mind_goal`](Self::mind_goal).
    pub fn choose(mut self, last: Detour, sailed: f64, swings: &mut u8) -> Course {
        let detour = f64::from(last.angle());
        let (heading, course) = (self.pose.heading, self.orders.velocity);
        let shortest = libm::atan2(heading.perp_dot(course), heading.dot(course));
        let unwound = (shortest - TAU * libm::round((shortest + detour) / TAU)) % TAU;
        // After most of a circle, it is shorter to complete that.
        let wanted = if unwound.abs() < 1.5 * PI { unwound } else { shortest };
        let full_reach = self.reach;
        self.mind_goal([detour, -unwound], sailed, swings);
        let eased = self.ease(wanted);
        let direct = eased.unwrap_or(wanted).clamp(-self.max_turn, self.max_turn);
        let mut course = Course { turn: direct, throttle: 1.0, wanted, is_avoiding: eased.is_some() };
        let mut free = self.free_run(direct);
        if free < self.reach {
            let side = match f64::from(last.rudder()) {
                _ if detour != 0.0 && unwound.abs() > COMMITTED => -unwound,
                rudder if rudder != 0.0 && free < 0.8 * self.reach => rudder,
                rudder => self.side_to_pass(direct, free, rudder),
            };
            let (turn, run) = self.avoid(direct, free, side);
            (course, free) =
                (Course { turn, throttle: self.throttle(turn, run), wanted: unwound, is_avoiding: true }, run);
        }
        if self.reach < full_reach {
            // It may be wrong about the goal, so it comes no faster than lets it turn away.
            let wary = Self { reach: full_reach, ..self };
            course.throttle = course.throttle.min(wary.throttle(-unwound, wary.free_run(course.turn)));
        }
        self.give_way(&mut course, free);
        course
    }

    /// The turn for a boat that has land `free` ahead after the `direct` one, and its free run after that. `side` has
    /// the sign of the way round.
    fn avoid(&self, direct: f64, free: f64, side: f64) -> (f64, f64) {
        let away = self.max_turn.copysign(side);
        let (mut best, mut run_away) = ((direct, free), free);
        for turn in [0.0, away, -away] {
            let run = if turn == direct { free } else { self.free_run(turn) };
            if run >= self.reach {
                return (self.least_turn(direct, turn, |turn| self.free_run(turn) >= self.reach), run);
            }
            if run > best.1 || (run == best.1 && turn == away) {
                best = (turn, run);
            }
            run_away = if turn == away { run } else { run_away };
        }
        // The longest run leads through a winding channel, but also into a corner. Close to that, keep turning.
        if best.1 > 0.5 * self.reach { best } else { (away, run_away) }
    }

    /// Which side to turn to, as a sign, for land that is `free` ahead after the `direct` turn.
    fn side_to_pass(&self, direct: f64, free: f64, side: f64) -> f64 {
        let (ahead, radius) = (self.pose.turned(direct).heading, self.hull.radius);
        let landfall = self.pose.at + ahead * (self.hull.half_length + free);
        let lean = if self.is_by_a_boat(landfall) {
            let [port, starboard] = [radius, -radius].map(|aside| self.distance(landfall + ahead.perp() * aside));
            (port - starboard) / (2.0 * radius)
        } else {
            ahead.perp_dot(self.hull.slope(landfall, radius))
        };
        // Head on, the shore does not say. A boat then keeps to its side, or turns to starboard.
        if lean.abs() > 0.02 { lean } else { side - f64::MIN_POSITIVE }
    }

    /// A boat that has neither a `free` run nor room for its turning circle slows down, which makes that circle
    /// smaller.
    fn throttle(&self, turn: f64, free: f64) -> f64 {
        let (Pose { at, heading }, radius) = (self.pose, self.orders.turning_radius.min(0.5 * self.reach));
        let half_length = self.hull.half_length;
        let run = free - (self.hull.length() - self.hull.least) - 0.5 * self.clearance;
        if run >= radius {
            return 1.0;
        }
        // The radius that fits if the shore is straight, first for the middle and then for the bow, which swings wider.
        let (here, centre) = (self.distance(at), self.distance(at + heading.perp() * radius.copysign(turn)));
        let per_gap = 0.85 / (1.0 - (centre - here) / radius).max(1e-3);
        let for_middle = (per_gap * (here - self.hull.radius)).max(0.0);
        let fits = for_middle - per_gap * (DVec2::new(for_middle, half_length).length() - for_middle);
        let share = (run.max(fits.max(DEAD_SLOW * radius)) / radius).min(1.0);
        // It stops short of a boat, which is near enough for it to keep turning.
        let is_a_boat = free < radius && self.is_by_a_boat(at + heading * (half_length + free));
        if is_a_boat { share.min(free / radius) } else { share }
    }

    /// Turns from a boat that is under way, unless that leaves less than the `free` run, and slows down for it.
    fn give_way(&self, course: &mut Course, free: f64) {
        let meet = |turn: f64| self.traffic.first_conflict(self.pose.turned(turn).heading);
        if !self.traffic.has_threats() {
            return;
        }
        let Some(first) = meet(course.turn) else { return };
        let away = meet(0.0).filter(|ahead| ahead.side != 0.0).map_or(0.0, |ahead| self.max_turn.copysign(ahead.side));
        let turn =
            if meet(away).is_some() { away } else { self.least_turn(course.turn, away, |it| meet(it).is_none()) };
        if self.free_run(turn) >= free.min(0.9 * self.reach) {
            course.turn = turn;
        }
        let braking = meet(course.turn).map_or(1.0, |left| left.brake);
        (course.throttle, course.is_avoiding) = (course.throttle.min(first.throttle).min(braking), true);
    }

    /// Narrows in on where the turns that are blocked meet those that are clear. A boat that could hold its heading
    /// stops short of that by the search's precision, or it would take back what it overshot in the last step.
    fn least_turn(&self, blocked: f64, mut clear: f64, is_clear: impl Fn(f64) -> bool) -> f64 {
        let (precision, could_hold) = (0.1 * self.max_turn, clear == 0.0);
        // The caller has tried holding the heading before any turn.
        let mut blocked = if blocked * clear >= 0.0 { blocked } else { 0.0 };
        while (blocked - clear).abs() > precision {
            let middle = 0.5 * (blocked + clear);
            *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
        }
        if could_hold { clear - clear.clamp(-precision, precision) } else { clear }
    }

    /// From a point to the land, or to a boat that is nearly still.
    #[inline(always)]
    pub fn distance(&self, point: DVec2) -> f64 {
        self.traffic.distance(point, self.hull.field.distance(point))
    }

    fn is_by_a_boat(&self, point: DVec2) -> bool {
        let to_land = self.hull.field.distance(point);
        self.traffic.distance(point, to_land) < to_land
    }

    /// How far the bow could go after this turn before it meets land or a boat that stays where it is, up to the reach.
    fn free_run(&self, turn: f64) -> f64 {
        let (Hull { least, half_length, .. }, heading) = (*self.hull, self.pose.turned(turn).heading);
        let bow = self.pose.at + heading * half_length;
        // The hull keeps the boat safe, so this can stride over a graze.
        let (stride, mut gone, mut gap) = ((0.5 * least).max(self.reach / 64.0), 0.0, self.distance(bow) - least);
        while gone + gap.max(0.0) < self.reach {
            let step = gap.max(stride);
            let next = self.distance(bow + heading * (gone + step)) - least;
            if next < 0.0 && next < gap {
                return gone + step * gap.max(0.0) / (gap - next);
            }
            (gone, gap) = (gone + step, next);
        }
        self.reach
    }
}

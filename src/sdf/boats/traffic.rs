//! Which other boats a boat would run into, if all kept their velocities. Those that are nearly still count as land.

use glam::DVec2;

use super::{helm::Orders, other_hulls::Vessel};
use crate::base::{Result, buffer};

/// A boat looks at most this many of its lengths ahead for others, which bounds the number of its neighbours.
const MOST_LENGTHS: f64 = 16.0;
/// The share of its clearance that a boat keeps from another, which keeps as much.
const MARGIN: f64 = 0.5;
/// A boat sails round another as round land if that has less than this share of its speed.
const STILL: f64 = 0.25;
/// A boat drops astern of one that it would cross at this share of that one's speed.
const YIELDING: f64 = 0.6;
/// The cosine of the most that a boat's course may differ from the heading of a slower one that it overtakes.
const SAME_WAY: f64 = 0.97;

/// A boat that some turn of this step could make it run into.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    offset: DVec2,
    velocity: DVec2,
    half_keel: DVec2,
    /// The least distance between the two keels.
    least_distance: f64,
    /// How much nearer than now that is.
    room: f64,
    /// Whether it is too fast to be passed, so that a boat that is behind it slows down.
    is_as_fast: bool,
    has_priority: bool,
}

/// The first threat on some heading.
#[derive(Clone, Copy)]
pub struct Conflict {
    /// The time until then, as a share of the time that the boat looks ahead.
    pub share: f64,
    /// It has the sign of the turn that widens the miss. The other boat finds the same, so their turns add up.
    /// It is 0 for a boat that should hold its heading.
    pub side: f64,
    /// The share of its speed that the boat should keep, to let the other go first.
    pub throttle: f64,
    /// The most that it should keep if it cannot turn clear.
    pub brake: f64,
}

pub struct Traffic<'a> {
    own: &'a Vessel,
    speed: f64,
    seconds: f64,
    /// How many seconds it looks ahead.
    horizon: f64,
    margin: f64,
    max_turn: f64,
    course: DVec2,
    lookout: &'a mut Lookout,
}

/// The boats that one boat minds.
#[derive(Debug, Default)]
pub struct Lookout {
    threats: Vec<Threat>,
    still: Vec<Vessel>,
}

impl Lookout {
    pub fn reserve(&mut self, boats: usize) -> Result<()> {
        buffer::reserve(&mut self.threats, boats)?;
        buffer::reserve(&mut self.still, boats)
    }
}

/// How far from its middle a boat minds others.
pub fn range(own: &Vessel, orders: &Orders) -> f64 {
    own.length() + sight(own, orders) + margin(own, orders)
}

fn sight(own: &Vessel, orders: &Orders) -> f64 {
    if orders.speed > 0.0 { orders.look_ahead.min(MOST_LENGTHS * 2.0 * own.length()) } else { 0.0 }
}

fn margin(own: &Vessel, orders: &Orders) -> f64 {
    MARGIN * orders.clearance.min(sight(own, orders))
}

impl<'a> Traffic<'a> {
    /// `lookout` must have room for all that it is shown. With less `water` between its hull and the land than its
    /// clearance, a boat also passes nearer to others.
    pub fn new(own: &'a Vessel, orders: &Orders, (seconds, water): (f64, f64), lookout: &'a mut Lookout) -> Self {
        lookout.threats.clear();
        lookout.still.clear();
        let horizon = if orders.speed > 0.0 { sight(own, orders) / orders.speed } else { 0.0 };
        let (margin, max_turn) = (margin(own, orders).min(MARGIN * water.max(0.0)), orders.max_turn(seconds));
        Self { own, speed: orders.speed, seconds, horizon, margin, max_turn, course: orders.velocity, lookout }
    }

    /// Keeps another boat if it is a threat. One that has priority has already made this step's move.
    #[inline(always)]
    pub fn watch(&mut self, other: &Vessel, has_priority: bool) {
        if self.horizon > 0.0 && other.velocity.length_squared() < STILL * STILL * self.speed * self.speed {
            self.lookout.still.push(*other);
            // One that has only been held up will go on. If both waited for that, neither would.
            if other.asked_speed < STILL * self.speed || !has_priority {
                return;
            }
        }
        // Both must judge by the same moment, or each could take itself to be behind.
        let own = self.own;
        let offset = other.pose.at - own.pose.at - other.velocity * if has_priority { self.seconds } else { 0.0 };
        let way = (own.pose.heading * self.speed - other.velocity) * self.horizon;
        let nearest = offset - way * (offset.dot(way) / way.length_squared().max(1e-300)).clamp(0.0, 1.0);
        let reach = own.length() + other.length() + self.margin + self.speed * self.horizon * self.max_turn;
        if self.horizon > 0.0 && nearest.length_squared() < reach * reach {
            // Within the margin already, it only comes no nearer.
            let gap = own.gap(own.pose, other).0.max(0.0);
            let margin = (0.99 * gap).min(self.margin);
            let overtakes = self.course.dot(other.pose.heading) > (SAME_WAY * self.speed).max(1.01 * other.asked_speed);
            self.lookout.threats.push(Threat {
                offset,
                velocity: other.velocity,
                half_keel: other.pose.heading * other.half_length,
                least_distance: own.radius + other.radius + margin,
                room: gap - margin,
                is_as_fast: other.asked_speed > 0.7 * self.speed && !overtakes,
                has_priority,
            });
        }
    }

    pub fn has_threats(&self) -> bool {
        !self.lookout.threats.is_empty()
    }

    /// From a point to the nearest hull that is still, less half the margin, if that is below `to_land`.
    #[inline(always)]
    pub fn distance(&self, point: DVec2, to_land: f64) -> f64 {
        self.lookout.still.iter().fold(to_land, |least, other| least.min(other.distance(point) - 0.5 * self.margin))
    }

    pub fn first_conflict(&self, heading: DVec2) -> Option<Conflict> {
        let conflicts = self.lookout.threats.iter().filter_map(|threat| self.meet(heading, threat));
        conflicts.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// Seen along their relative velocity, the two hulls together are taken as one box with round corners.
    fn meet(&self, heading: DVec2, threat: &Threat) -> Option<Conflict> {
        let (way, closing) = (heading * self.speed - threat.velocity).normalize_and_length();
        let (along, miss) = (way.dot(threat.offset), way.perp_dot(threat.offset));
        let keels = |axis: DVec2| self.own.half_length * axis.dot(heading).abs() + axis.dot(threat.half_keel).abs();
        let width = keels(way.perp()) + threat.least_distance;
        // One that is being overtaken holds its course.
        if along <= 0.0 || miss.abs() >= width || way.dot(heading) <= 0.0 {
            return None;
        }
        let past_keels = (miss.abs() - (width - threat.least_distance)).max(0.0);
        let run = along
            - keels(way)
            - (threat.least_distance * threat.least_distance - past_keels * past_keels).max(0.0).sqrt();
        // Two on converging courses would turn until they are abreast, and stay so. The one that is behind slows down.
        let (their_heading, their_speed) = threat.velocity.normalize_and_length();
        let tie_break = if threat.has_priority { 0.01 } else { -0.01 } * width;
        let yields = threat.is_as_fast && threat.offset.dot(heading + their_heading) + tie_break > 0.0;
        let slowing = (1.0 - YIELDING * their_speed / self.speed).max(0.0) * heading.dot(their_heading).max(0.0);
        // Of two that close from the side, the other turns away. Head on, both turn to starboard.
        let is_abeam = way.dot(heading) < 0.4 && heading.dot(their_heading) > 0.0;
        // The one that is ahead acts later. If it kept clear in time, the other would see no reason to slow down.
        let share = run.max(threat.room) / (closing * self.horizon * if is_abeam && !yields { 0.5 } else { 1.0 });
        // One that follows slows down gradually, or its speed would jump in every step at the edge of the conflict.
        // Any other must drop back, or it would be led off its course.
        let follows = !is_abeam && self.course.dot(their_heading) > SAME_WAY * self.speed;
        let onset = if follows { (4.0 * (1.0 - share)).min(1.0) } else { 1.0 };
        let least_speed = if follows { 0.9 * threat.velocity.dot(heading) / self.speed } else { 0.0 };
        (share < 1.0).then_some(Conflict {
            share,
            side: match is_abeam {
                true if yields => 0.0,
                true => -heading.perp_dot(way),
                false => -miss - 0.05 * width,
            },
            throttle: if yields { 1.0 - slowing * onset } else { 1.0 },
            brake: if is_abeam { 1.0 } else { (2.0 * share).max(least_speed) },
        })
    }
}

//! Boats that are turned away from the shore and from each other, rather than stopped.
//!
//! Two layers keep a boat safe. Its pilot looks ahead and chooses a turn and a speed, so that it seldom touches
//! anything. Its hull then moves as far as land and other hulls allow, whatever the pilot chose.

mod clearance;
mod detour;
mod fleet;
mod helm;
mod hull;
mod other_hulls;
mod pilot;
mod traffic;

pub(super) use fleet::Fleets;
pub use helm::Helm;

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};

use super::{Sdf, reader::Reader};
use crate::base::{Result, error::check_size, origin::Origin};
use detour::{Detour, FloatAndByte};
use helm::Orders;
use hull::{Hull, Pose};
use pilot::Pilot;
use traffic::Traffic;

/// A boat that makes less than this share of the headway that it is asked for falls behind. Following a shore at 45° to
/// its course is enough.
const FAIR_HEADWAY: f64 = 2.0 / 3.0;
/// It is stuck once it is behind by this many times the room that it needs to turn round.
const PATIENCE: f64 = 16.0;
/// The share of its speed at which a boat backs out of a tight spot.
const ASTERN: f64 = 0.3;
/// A bounce fades to about a third while the boat is asked to go this many times its length.
const REBOUND_LENGTHS: f64 = 2.0;

/// What happened to a boat in its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BoatStatus(u32);

bitflags::bitflags! {
    impl BoatStatus: u32 {
        /// Land or another boat is keeping it from the direction that was asked for.
        const AVOIDING = 1;
        /// Its hull touched the shore or an obstacle.
        const TOUCHING = 2;
        /// It began the step on land, and was pushed out if there is water.
        const AGROUND = 4;
        /// It has been pinned for more than half a turn's time, or has long made no headway.
        const STUCK = 8;
        /// It is beyond the field's grid. Unless that is open sea, it waits where land cannot be ruled out.
        const OUTSIDE = 16;
        /// One of its numbers is a NaN, is above 1e18, or is a negative size. It is left as it was.
        const INVALID = 32;
        /// Its hull touched that of another boat.
        const BUMPING = 64;
    }
}

/// A boat's state, which [`Sdf::steer`] carries from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Boat {
    /// The middle of the hull. Its y is left alone.
    pub position: [f32; 3],
    /// The direction of the bow, whose y is 0 after a step. A zero one takes that of the velocity.
    pub heading: [f32; 3],
    /// The speed over the last step, without any push off land.
    pub speed: f32,
    /// What happened in the last step.
    pub status: BoatStatus,
    detour: Detour,
    /// The velocity that it has from bouncing, as a share of its speed. The byte is the pilot's count of swings.
    rebound_x: FloatAndByte,
    rebound_z: f32,
    /// The headway that land and other boats have cost it, less what it has made up since.
    lost_headway: f32,
}

impl Boat {
    /// A boat at rest.
    pub fn new(position: [f32; 3], heading: [f32; 3]) -> Self {
        Self { position, heading, ..Self::default() }
    }
}

impl Sdf {
    /// Moves a fleet on by `seconds`. Each boat turns towards its velocity as far as land and the other boats allow,
    /// goes forward at up to that velocity's speed, and slides along what it still touches. None passes through land or
    /// into another, however long the step.
    ///
    /// # Errors
    /// A column does not have a value for each boat, `seconds` or a clearance is negative or a NaN, over 2²⁴ pairs of
    /// boats are within sight of each other, or memory ran out. No boat has changed then.
    pub fn steer(&self, boats: &mut [Boat], helm: &Helm, seconds: f32) -> Result<()> {
        let boats = Cell::from_mut(boats).as_slice_of_cells();
        self.steer_each(boats.iter().map(Cell::get), helm, seconds, |index, boat| boats[index].set(boat))
    }

    /// It reads all the boats before it writes one.
    pub(crate) fn steer_each(
        &self,
        boats: impl ExactSizeIterator<Item = Boat>,
        helm: &Helm,
        seconds: f32,
        write: impl FnMut(usize, Boat),
    ) -> Result<()> {
        check_size("seconds", seconds)?;
        helm.check(boats.len())?;
        let sea = Sea { field: self.reader()?, origin: self.origin, seconds: seconds.into() };
        self.fleets.with(|fleet| fleet.steer(&sea, boats, helm, write))
    }
}

/// What all boats of one call share.
struct Sea<'a> {
    field: Reader<'a>,
    origin: Origin,
    seconds: f64,
}

impl Boat {
    /// The first half of a step, which comes before any boat sails: it floats the hull off land. Returns where that
    /// leaves it, and whether it can sail.
    fn float(&mut self, sea: &Sea, hull: &Hull, heading: DVec2, orders: &Orders) -> (Pose, bool) {
        let (field, heading) = (hull.field, heading.try_normalize().unwrap_or(orders.velocity.normalize_or(DVec2::Y)));
        let mut pose = Pose { at: sea.origin.fixed_xz(self.position), heading };
        self.status = if field.is_outside(pose.at) { BoatStatus::OUTSIDE } else { BoatStatus::empty() };
        if self.status == BoatStatus::OUTSIDE && field.distance(pose.at) <= 0.0 && field.obstacle(pose.at).is_none() {
            self.speed = 0.0;
            return (pose, false);
        }
        if ![self.detour.angle(), self.rebound_x.float(), self.rebound_z, self.lost_headway]
            .iter()
            .all(|it| it.is_finite())
        {
            (self.detour, self.rebound_x, self.rebound_z, self.lost_headway) = Default::default();
        }
        self.status.set(BoatStatus::AGROUND, hull.float(&mut pose));
        (pose, true)
    }

    /// The second half of a step. Returns how far the boat has sailed.
    fn step(&mut self, sea: &Sea, hull: Hull, pose: &mut Pose, orders: &Orders, traffic: &Traffic) -> DVec2 {
        let is_afloat = !self.status.contains(BoatStatus::AGROUND) || hull.field.distance(pose.at) > 0.0;
        if is_afloat {
            hull.leave_other_hulls(pose);
        }
        let (start, asked) = (pose.at, orders.speed * sea.seconds);
        if asked > 0.0 && is_afloat {
            let hindrance = self.sail(&hull.leashed(start, asked), pose, orders, traffic, sea.seconds);
            self.status |= hindrance;
        }
        self.status.set(BoatStatus::BUMPING, hull.others.has_met());
        if asked > 0.0 {
            let room = hull.length() + (2.0 * orders.turning_radius).min(hull.field.diagonal);
            let is_stuck = self.is_stuck(pose.at - start, pose.heading, orders.velocity * sea.seconds, room);
            self.status.set(BoatStatus::STUCK, is_stuck);
        }
        let [x, z] = sea.origin.current_xz(pose.at);
        self.position = [x, self.position[1], z];
        self.heading = [pose.heading.x as f32, 0.0, pose.heading.y as f32];
        self.speed = if asked > 0.0 { (pose.at.distance(start).min(asked) / sea.seconds) as f32 } else { 0.0 };
        pose.at - start
    }

    /// Turns, and goes on. Returns what hindered it.
    fn sail(&mut self, hull: &Hull, pose: &mut Pose, orders: &Orders, traffic: &Traffic, seconds: f64) -> BoatStatus {
        let (reach, asked) = (orders.look_ahead.min(hull.field.diagonal), orders.speed * seconds);
        let (max_turn, mut swings) = (orders.max_turn(seconds), self.rebound_x.byte());
        if self.detour.is_outdated(pose.heading, orders.velocity) {
            // A boat that was stuck gets a fresh start with its new goal.
            (self.detour, self.lost_headway, swings) = Default::default();
        }
        let pilot = Pilot { hull, traffic, orders, pose: *pose, reach, clearance: orders.clearance, max_turn };
        let course = pilot.choose(self.detour, f64::from(self.speed) * seconds, &mut swings);
        let is_off_course = course.is_avoiding || self.detour.angle() != 0.0;
        let (turn, rudder) =
            if is_off_course { self.detour.steady(course.turn, max_turn) } else { (course.turn, self.detour.rudder()) };
        let turned = hull.turn(pose, turn);
        let is_avoiding = course.is_avoiding || (is_off_course && turn != course.wanted);
        self.detour =
            if is_avoiding { Detour::new(turned - course.wanted, rudder) } else { Detour::ended(rudder, max_turn) };

        let mut rebound = if orders.bounce > 0.0 {
            Vec2::new(self.rebound_x.float(), self.rebound_z).as_dvec2()
        } else {
            DVec2::ZERO
        };
        let (way, share) = (pose.heading + rebound).normalize_and_length();
        // A boat that has slowed down to turn, and has no room for that either, goes astern.
        let throttle = if turned != turn && course.throttle < ASTERN { -ASTERN } else { course.throttle };
        let was_stopped = hull.advance(pose, way * throttle.signum(), asked * throttle.abs() * share.min(1.0));
        let blocker_is_land = !hull.others.has_met() || hull.touches_land(*pose);
        rebound *= 1.0 / (1.0 + asked / (REBOUND_LENGTHS * 2.0 * hull.length()));
        if was_stopped && blocker_is_land && orders.bounce > 0.0 {
            let normal = hull.shore_normal(*pose);
            rebound += normal * ((1.0 + orders.bounce) * (-(pose.heading + rebound).dot(normal)).max(0.0));
        }
        let rebound = if rebound.length() < 1e-3 { Vec2::ZERO } else { rebound.as_vec2() };
        (self.rebound_x, self.rebound_z) = (FloatAndByte::new(rebound.x, swings), rebound.y);

        let mut status = BoatStatus::empty();
        status.set(BoatStatus::AVOIDING, is_avoiding);
        status.set(BoatStatus::TOUCHING, blocker_is_land && (was_stopped || turned != turn));
        status
    }

    /// Headway is along the way that was asked for. `room` is what the boat needs to turn round.
    fn is_stuck(&mut self, moved: DVec2, heading: DVec2, asked: DVec2, room: f64) -> bool {
        let (is_hindered, (way, length)) =
            (!(self.status - BoatStatus::OUTSIDE).is_empty(), asked.normalize_and_length());
        // A pinned boat loses headway eight times as fast, so it is stuck after about half a turn's time.
        let is_held = self.status.intersects(BoatStatus::TOUCHING | BoatStatus::BUMPING | BoatStatus::AGROUND);
        let lost = if is_held && moved.dot(heading) < 0.1 * length {
            8.0 * length
        } else {
            FAIR_HEADWAY * length - moved.dot(way)
        };
        let (lost_headway, most) =
            (f64::from(self.lost_headway) + if is_hindered { lost } else { lost.min(0.0) }, PATIENCE * room);
        self.lost_headway = lost_headway.clamp(0.0, most + 0.5 * room) as f32;
        is_hindered && lost_headway > most
    }
}

//! Boats that are turned away from the shore rather than stopped by it.

mod hull;
mod pilot;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec3Swizzles};

use super::{Sdf, reader::Reader};
use crate::base::{Column, MAX_MAGNITUDE, Result, error::check_size, origin::Origin, to_f64};
use hull::{Hull, Pose};
use pilot::Pilot;

/// A boat that makes less than this share of the headway that it is asked for falls behind. Following a shore at 45° to
/// its course is enough.
const FAIR_HEADWAY: f64 = 2.0 / 3.0;
/// It is stuck once it is behind by this many times the room that it needs to turn round.
const PATIENCE: f64 = 16.0;
/// A bounce fades to about a third while the boat is asked to go this many times its length.
const REBOUND_LENGTHS: f64 = 2.0;

/// What happened to a boat in its last step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BoatStatus(u32);

bitflags::bitflags! {
    impl BoatStatus: u32 {
        /// Land is keeping it from the direction that was asked for.
        const AVOIDING = 1;
        /// Its hull touched the shore or an obstacle.
        const TOUCHING = 2;
        /// It began the step on land, and was pushed out if there is water.
        const AGROUND = 4;
        /// It has been pinned for more than half a turn's time, or land has long kept it from making headway.
        const STUCK = 8;
        /// It is beyond the field's grid. Where land cannot be ruled out, it waits.
        const OUTSIDE = 16;
        /// One of its numbers is a NaN, is above 1e18, or is a negative size. It is left as it was.
        const INVALID = 32;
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
    /// The angle from the direction that was asked for to the heading, counted the way that the boat went round.
    detour: f32,
    /// The velocity that it has from bouncing, as a share of its speed.
    rebound: [f32; 2],
    /// The headway that land has cost it, less what it has made up since.
    arrears: f32,
}

impl Boat {
    /// A boat at rest.
    pub fn new(position: [f32; 3], heading: [f32; 3]) -> Self {
        Self { position, heading, ..Self::default() }
    }
}

/// What a batch of boats is asked to do, and their hulls, as borrowed columns.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Helm<'a> {
    pub(crate) velocities: Column<'a, [f32; 3]>,
    pub(crate) radii: Column<'a, f32>,
    pub(crate) half_lengths: Option<Column<'a, f32>>,
    pub(crate) turn_rates: Option<Column<'a, f32>>,
    pub(crate) look_aheads: Option<Column<'a, f32>>,
    pub(crate) bounces: Option<Column<'a, f32>>,
}

impl<'a> Helm<'a> {
    /// The velocity that each boat should have in open water, whose y is ignored, and half the width of its hull.
    pub fn new(velocities: impl Into<Column<'a, [f32; 3]>>, radii: impl Into<Column<'a, f32>>) -> Self {
        Self {
            velocities: velocities.into(),
            radii: radii.into(),
            half_lengths: None,
            turn_rates: None,
            look_aheads: None,
            bounces: None,
        }
    }

    /// Makes the hulls capsules, with half this segment along the heading. Without it they are round.
    pub fn half_lengths(self, half_lengths: impl Into<Column<'a, f32>>) -> Self {
        Self { half_lengths: Some(half_lengths.into()), ..self }
    }

    /// The fastest that each can turn, in radians a second. Without it: 1.
    pub fn turn_rates(self, turn_rates: impl Into<Column<'a, f32>>) -> Self {
        Self { turn_rates: Some(turn_rates.into()), ..self }
    }

    /// How far beyond the bow each looks for land. With 0 it only slides. Without it: its turning circle's diameter.
    pub fn look_aheads(self, look_aheads: impl Into<Column<'a, f32>>) -> Self {
        Self { look_aheads: Some(look_aheads.into()), ..self }
    }

    /// The share of its speed towards a shore with which each comes back from it: from 0, which only slides, to 1, which
    /// is elastic. Its heading stays, and the push fades within a few lengths. Without it: 0.
    pub fn bounces(self, bounces: impl Into<Column<'a, f32>>) -> Self {
        Self { bounces: Some(bounces.into()), ..self }
    }

    fn check(&self, count: usize) -> Result<()> {
        self.velocities.check(format_args!("helm.velocities"), count)?;
        let sizes = [
            ("radii", Some(self.radii)),
            ("half_lengths", self.half_lengths),
            ("turn_rates", self.turn_rates),
            ("look_aheads", self.look_aheads),
            ("bounces", self.bounces),
        ];
        sizes
            .into_iter()
            .try_for_each(|(name, column)| column.map_or(Ok(()), |it| it.check(format_args!("helm.{name}"), count)))
    }

    /// `None` if a number is out of range.
    fn orders(&self, index: usize) -> Option<Orders> {
        let size = |column: Option<Column<f32>>, otherwise: f64| match column.map(|column| column.get(index)) {
            Some(size) => (0.0..=MAX_MAGNITUDE).contains(&size).then_some(f64::from(size)),
            None => Some(otherwise),
        };
        let (velocity, turn_rate) = (flat(self.velocities.get(index))?, size(self.turn_rates, 1.0)?);
        let turning_circle = if turn_rate > 0.0 { 2.0 * velocity.length() / turn_rate } else { 0.0 };
        Some(Orders {
            velocity,
            radius: size(Some(self.radii), 0.0)?,
            half_length: size(self.half_lengths, 0.0)?,
            turn_rate,
            look_ahead: size(self.look_aheads, turning_circle)?,
            bounce: size(self.bounces, 0.0)?.min(1.0),
        })
    }
}

struct Orders {
    velocity: DVec2,
    radius: f64,
    half_length: f64,
    turn_rate: f64,
    look_ahead: f64,
    bounce: f64,
}

fn flat(vector: [f32; 3]) -> Option<DVec2> {
    (vector[0].abs() <= MAX_MAGNITUDE && vector[2].abs() <= MAX_MAGNITUDE).then(|| to_f64(vector).xz())
}

impl Sdf {
    /// Moves boats on by `seconds`. Each turns towards its velocity as far as land ahead allows, goes forward at that
    /// velocity's speed, and slides along what it still touches. None passes through land, however long the step.
    ///
    /// # Errors
    /// A column does not have a value for each boat, `seconds` is negative or a NaN, or memory ran out.
    pub fn steer(&self, boats: &mut [Boat], helm: &Helm, seconds: f32) -> Result<()> {
        let steer = self.steerer(helm, boats.len(), seconds)?;
        boats.iter_mut().enumerate().for_each(|(index, boat)| steer(index, boat));
        Ok(())
    }

    /// Checks the arguments, and returns what steers the boat at an index.
    pub(crate) fn steerer(&self, helm: &Helm, count: usize, seconds: f32) -> Result<impl Fn(usize, &mut Boat)> {
        check_size("seconds", seconds)?;
        helm.check(count)?;
        let reader = self.reader()?;
        Ok(move |index, boat: &mut Boat| match (helm.orders(index), flat(boat.position), flat(boat.heading)) {
            (Some(orders), Some(_), Some(heading)) => boat.step(&reader, self.origin, heading, &orders, seconds.into()),
            _ => (boat.status, boat.speed) = (BoatStatus::INVALID, 0.0),
        })
    }
}

impl Boat {
    fn step(&mut self, field: &Reader, origin: Origin, heading: DVec2, orders: &Orders, seconds: f64) {
        let heading = heading.try_normalize().unwrap_or(orders.velocity.normalize_or(DVec2::Y));
        let mut pose = Pose { at: origin.fixed_xz(self.position), heading };
        let rounding = 6e-8 * to_f64(self.position).xz().abs().max_element();
        let (hull, mut status) = (Hull::new(field, orders.radius, orders.half_length, rounding), BoatStatus::empty());
        if field.is_outside(pose.at) {
            status |= BoatStatus::OUTSIDE;
            if field.distance(pose.at) <= 0.0 && field.obstacle(pose.at).is_none() {
                return (self.status, self.speed) = (status, 0.0);
            }
        }
        if ![self.detour, self.rebound[0], self.rebound[1], self.arrears].iter().all(|memory| memory.is_finite()) {
            *self = Self::new(self.position, self.heading);
        }
        status.set(BoatStatus::AGROUND, hull.float(&mut pose));

        let (start, asked) = (pose.at, orders.velocity.length() * seconds);
        if asked > 0.0 {
            let (hull, max_turn) = (hull.leashed(start, asked), orders.turn_rate * seconds);
            if !status.contains(BoatStatus::AGROUND) || field.distance(start) > 0.0 {
                status |= self.sail(&hull, &mut pose, orders, asked, max_turn);
            }
            let turning_circle = if max_turn > 0.0 { (2.0 * asked / max_turn).min(field.diagonal) } else { 0.0 };
            let is_hindered = status.intersects(BoatStatus::AVOIDING | BoatStatus::TOUCHING | BoatStatus::AGROUND);
            let room = hull.length() + turning_circle;
            status.set(BoatStatus::STUCK, self.is_stuck(pose.at - start, orders.velocity * seconds, is_hindered, room));
        }
        let [x, z] = origin.current_xz(pose.at);
        self.position = [x, self.position[1], z];
        self.heading = [pose.heading.x as f32, 0.0, pose.heading.y as f32];
        let speed = if asked > 0.0 { pose.at.distance(start).min(asked) / seconds } else { 0.0 };
        (self.status, self.speed) = (status, speed as f32);
    }

    /// Turns, and goes on by `asked`. Returns what hindered it.
    fn sail(&mut self, hull: &Hull, pose: &mut Pose, orders: &Orders, asked: f64, max_turn: f64) -> BoatStatus {
        let (reach, max_turn) = (orders.look_ahead.min(hull.field.diagonal), max_turn.min(std::f64::consts::FRAC_PI_2));
        let course = Pilot { hull, pose: *pose, reach, max_turn }.choose(orders.velocity, self.detour.into());
        let turned = hull.turn(pose, course.turn);
        self.detour = if course.avoiding { (turned - course.wanted) as f32 } else { 0.0 };

        let mut rebound = if orders.bounce > 0.0 { Vec2::from(self.rebound).as_dvec2() } else { DVec2::ZERO };
        let (way, share) = (pose.heading + rebound).normalize_and_length();
        let touched = hull.advance(pose, way, asked * share.min(1.0));
        rebound *= 1.0 / (1.0 + asked / (REBOUND_LENGTHS * 2.0 * hull.length()));
        if touched && orders.bounce > 0.0 {
            let normal = hull.shore_normal(*pose);
            rebound += normal * ((1.0 + orders.bounce) * (-(pose.heading + rebound).dot(normal)).max(0.0));
        }
        self.rebound = if rebound.length() < 1e-3 { [0.0; 2] } else { rebound.as_vec2().to_array() };

        let mut status = BoatStatus::empty();
        status.set(BoatStatus::AVOIDING, course.avoiding);
        status.set(BoatStatus::TOUCHING, touched || turned != course.turn);
        status
    }

    /// Headway is along the way that was asked for. `room` is what the boat needs to turn round.
    fn is_stuck(&mut self, moved: DVec2, asked: DVec2, is_hindered: bool, room: f64) -> bool {
        let (way, length) = asked.normalize_and_length();
        // One that is pinned is given an eighth as long, which is about half a turn's time.
        let lost = if moved.length() < 0.1 * length { 8.0 * length } else { FAIR_HEADWAY * length - moved.dot(way) };
        let (arrears, most) =
            (f64::from(self.arrears) + if is_hindered { lost } else { lost.min(0.0) }, PATIENCE * room);
        self.arrears = arrears.clamp(0.0, most + 0.5 * room) as f32;
        is_hindered && arrears > most
    }
}

//! Boats that are turned away from the shore rather than stopped by it.

mod hull;
mod pilot;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec3Swizzles};

use super::{Sdf, reader::Reader};
use crate::base::{Column, MAX_MAGNITUDE, Result, error::check_size, origin::Origin, to_f64};
use hull::{Hull, Pose};
use pilot::Pilot;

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
        /// It has been pinned for more than half a turn's time, or has gone in circles.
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
    /// The way from where it last made progress, and the distance that it has been asked to go since.
    drift: [f32; 2],
    effort: f32,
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

    fn check(&self, count: usize) -> Result<()> {
        self.velocities.check(format_args!("helm.velocities"), count)?;
        let sizes = [
            ("radii", Some(self.radii)),
            ("half_lengths", self.half_lengths),
            ("turn_rates", self.turn_rates),
            ("look_aheads", self.look_aheads),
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
        })
    }
}

struct Orders {
    velocity: DVec2,
    radius: f64,
    half_length: f64,
    turn_rate: f64,
    look_ahead: f64,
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
        let (hull, mut status) = (Hull::new(field, orders.radius, orders.half_length), BoatStatus::empty());
        if field.is_outside(pose.at) {
            status |= BoatStatus::OUTSIDE;
            if field.distance(pose.at) <= 0.0 && field.obstacle(pose.at).is_none() {
                return (self.status, self.speed) = (status, 0.0);
            }
        }
        if ![self.detour, self.drift[0], self.drift[1], self.effort].iter().all(|memory| memory.is_finite()) {
            *self = Self::new(self.position, self.heading);
        }
        status.set(BoatStatus::AGROUND, hull.float(&mut pose));

        let (start, asked) = (pose.at, orders.velocity.length() * seconds);
        if asked > 0.0 {
            let (reach, max_turn) = (orders.look_ahead.min(field.diagonal), orders.turn_rate * seconds);
            let pilot = Pilot { hull: &hull, pose, reach, max_turn: max_turn.min(std::f64::consts::FRAC_PI_2) };
            let course = pilot.choose(orders.velocity, self.detour.into());
            let turned = hull.turn(&mut pose, course.turn);
            self.detour = if course.avoiding { (turned - course.wanted) as f32 } else { 0.0 };
            status.set(BoatStatus::AVOIDING, course.avoiding);
            status.set(BoatStatus::TOUCHING, hull.advance(&mut pose, asked) || turned != course.turn);

            let hindered = status.intersects(BoatStatus::AVOIDING | BoatStatus::TOUCHING | BoatStatus::AGROUND);
            let turning_circle = (2.0 * asked / max_turn).min(field.diagonal);
            let room = hull.length() + if max_turn > 0.0 { turning_circle } else { 0.0 };
            status.set(BoatStatus::STUCK, self.is_stuck(pose.at - start, if hindered { asked } else { 0.0 }, room));
        }
        let [x, z] = origin.current_xz(pose.at);
        self.position = [x, self.position[1], z];
        self.heading = [pose.heading.x as f32, 0.0, pose.heading.y as f32];
        self.speed = if asked > 0.0 { (pose.at.distance(start) / seconds).min(f32::MAX.into()) as f32 } else { 0.0 };
        self.status = status;
    }

    /// Progress is leaving a circle of twice the `room` that the boat needs to turn round. `asked` is 0 in open water.
    fn is_stuck(&mut self, moved: DVec2, asked: f64, room: f64) -> bool {
        let drift = DVec2::new(self.drift[0].into(), self.drift[1].into()) + moved;
        // A boat that goes in circles is given four times as long as one that is pinned.
        let effort = f64::from(self.effort) + if moved.length() < 0.1 * asked { 4.0 * asked } else { asked };
        let (drift, effort) = if drift.length() > 2.0 * room { (DVec2::ZERO, 0.0) } else { (drift, effort) };
        (self.drift, self.effort) = (drift.as_vec2().to_array(), effort as f32);
        asked > 0.0 && effort > 8.0 * room
    }
}

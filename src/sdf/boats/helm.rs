//! What boats are asked to do, and the defaults that follow from their hulls.

use glam::{DVec2, Vec3Swizzles};

use crate::base::{Column, MAX_MAGNITUDE, Result, error::require, to_f64};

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
    pub(crate) clearances: Option<Column<'a, f32>>,
    pub(crate) owners: Option<Column<'a, u64>>,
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
            clearances: None,
            owners: None,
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

    /// How far beyond the bow each looks for land and for other boats. With 0 it only slides. Any other is raised to
    /// what its clearance needs. Without it: its turning circle's diameter.
    pub fn look_aheads(self, look_aheads: impl Into<Column<'a, f32>>) -> Self {
        Self { look_aheads: Some(look_aheads.into()), ..self }
    }

    /// The share of its speed towards a shore with which each comes back from it: from 0, which only slides, to 1,
    /// which is elastic. Its heading stays, and the push fades within a few lengths. Without it: 0.
    pub fn bounces(self, bounces: impl Into<Column<'a, f32>>) -> Self {
        Self { bounces: Some(bounces.into()), ..self }
    }

    /// The water that each keeps between its hull and the shore or an obstacle, where there is room. With 0, and
    /// without it, that is half its turning radius plus about half its width, and falls to nothing as it slows down.
    pub fn clearances(self, clearances: impl Into<Column<'a, f32>>) -> Self {
        Self { clearances: Some(clearances.into()), ..self }
    }

    /// A boat ignores the obstacles and the boats that have its owner, such as those that it carries. 0 is no owner.
    pub fn owners(self, owners: impl Into<Column<'a, u64>>) -> Self {
        Self { owners: Some(owners.into()), ..self }
    }

    pub(super) fn check(&self, count: usize) -> Result<()> {
        self.velocities.check(format_args!("helm.velocities"), count)?;
        let sizes = [
            ("radii", Some(self.radii)),
            ("half_lengths", self.half_lengths),
            ("turn_rates", self.turn_rates),
            ("look_aheads", self.look_aheads),
            ("bounces", self.bounces),
            ("clearances", self.clearances),
        ];
        for (name, column) in sizes {
            column.map_or(Ok(()), |it| it.check(format_args!("helm.{name}"), count))?;
        }
        for (index, clearance) in self.clearances.into_iter().flat_map(|it| it.values(0..count)).enumerate() {
            let is_size = (0.0..=MAX_MAGNITUDE).contains(&clearance);
            require!(is_size, "helm.clearances[{index}] is {clearance}, but must be from 0 to 1e18");
        }
        self.owners.map_or(Ok(()), |it| it.check(format_args!("helm.owners"), count))
    }

    /// `None` if a number is out of range.
    pub(super) fn orders(&self, index: usize) -> Option<Orders> {
        let size = |column: Option<Column<f32>>, otherwise: f64| match column.map(|column| column.get(index)) {
            Some(size) => (0.0..=MAX_MAGNITUDE).contains(&size).then_some(f64::from(size)),
            None => Some(otherwise),
        };
        let (velocity, turn_rate) = (flat(self.velocities.get(index))?, size(self.turn_rates, 1.0)?);
        let (radius, half_length) = (size(Some(self.radii), 0.0)?, size(self.half_lengths, 0.0)?);
        let speed = velocity.length();
        let turning_radius = if turn_rate > 0.0 { speed / turn_rate } else { 0.0 };
        let look_ahead = size(self.look_aheads, 2.0 * turning_radius)?;
        // A boat that looks less far ahead than it needs to turn is given the clearance of a nimbler one.
        let room = turning_radius.min(0.5 * look_ahead);
        let clearance = match size(self.clearances, 0.0)? {
            given if given > 0.0 && look_ahead > 0.0 => given,
            _ => (radius + 0.5 * half_length).min(room) + 0.5 * room,
        };
        Some(Orders {
            velocity,
            speed,
            radius,
            half_length,
            turn_rate,
            turning_radius,
            look_ahead: look_ahead.max(clearance + room),
            clearance,
            bounce: size(self.bounces, 0.0)?.min(1.0),
            owner: self.owners.map_or(0, |owners| owners.get(index)),
        })
    }
}

/// One boat's row of a [`Helm`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Orders {
    pub velocity: DVec2,
    pub speed: f64,
    pub radius: f64,
    pub half_length: f64,
    pub turn_rate: f64,
    /// It is 0 for a boat that cannot turn.
    pub turning_radius: f64,
    pub look_ahead: f64,
    pub clearance: f64,
    pub bounce: f64,
    pub owner: u64,
}

impl Orders {
    pub fn max_turn(&self, seconds: f64) -> f64 {
        (self.turn_rate * seconds).min(std::f64::consts::FRAC_PI_2)
    }
}

/// The x and z of a vector, unless they are out of range.
pub fn flat(vector: [f32; 3]) -> Option<DVec2> {
    (vector[0].abs() <= MAX_MAGNITUDE && vector[2].abs() <= MAX_MAGNITUDE).then(|| to_f64(vector).xz())
}

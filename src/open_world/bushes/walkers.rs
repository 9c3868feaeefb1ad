//! A batch of walkers as the caller describes it.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::base::{
    Column, MAX_MAGNITUDE, Result,
    error::{check_size, invalid},
    origin::Origin,
    to_f64,
};

/// A batch of walkers, as borrowed columns.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Walkers<'a> {
    pub(crate) positions: Column<'a, [f32; 3]>,
    pub(crate) velocities: Column<'a, [f32; 3]>,
    pub(crate) radii: Column<'a, f32>,
    pub(crate) look_aheads: Option<Column<'a, f32>>,
    pub(crate) heights: Option<Column<'a, f32>>,
}

/// One walker that is moving, in the map's fixed coordinates.
pub struct Walker {
    pub position: DVec3,
    /// A unit vector.
    pub ahead: DVec2,
    pub speed: f64,
    pub radius: f64,
    /// How far ahead it looks.
    pub reach: f64,
    pub height: f64,
}

impl<'a> Walkers<'a> {
    /// Where the feet of each are, its velocity, whose y is ignored, and half its width.
    pub fn new(
        positions: impl Into<Column<'a, [f32; 3]>>,
        velocities: impl Into<Column<'a, [f32; 3]>>,
        radii: impl Into<Column<'a, f32>>,
    ) -> Self {
        let (positions, velocities, radii) = (positions.into(), velocities.into(), radii.into());
        Self { positions, velocities, radii, look_aheads: None, heights: None }
    }

    /// How many seconds before it would touch a bush each starts to dodge. Without it: 1.
    pub fn look_aheads(self, look_aheads: impl Into<Column<'a, f32>>) -> Self {
        Self { look_aheads: Some(look_aheads.into()), ..self }
    }

    /// A bush that stands more than this above or below the feet is on another floor. Without it: 2.
    pub fn heights(self, heights: impl Into<Column<'a, f32>>) -> Self {
        Self { heights: Some(heights.into()), ..self }
    }

    pub(super) fn check(&self, count: usize) -> Result<()> {
        self.positions.check(format_args!("walkers.positions"), count)?;
        self.velocities.check(format_args!("walkers.velocities"), count)?;
        let sizes = [("radii", Some(self.radii)), ("look_aheads", self.look_aheads), ("heights", self.heights)];
        for (name, column) in sizes.into_iter().filter_map(|(name, column)| Some((name, column?))) {
            column.check(format_args!("walkers.{name}"), count)?;
            for (index, size) in column.values(0..count).enumerate() {
                check_size("", size).map_err(|error| invalid!("walkers.{name}[{index}]{error}"))?;
            }
        }
        Ok(())
    }

    /// `None` if it is at rest, or nowhere.
    pub(super) fn get(&self, index: usize, origin: Origin) -> Option<Walker> {
        let (position, velocity) = (self.positions.get(index), self.velocities.get(index));
        let valid = position.iter().chain([&velocity[0], &velocity[2]]).all(|part| part.abs() <= MAX_MAGNITUDE);
        let size = |column: Option<Column<f32>>, otherwise| column.map_or(otherwise, |it| f64::from(it.get(index)));
        let velocity = to_f64(velocity).xz();
        Some(Walker {
            position: origin.fixed(position),
            ahead: velocity.try_normalize().filter(|_| valid)?,
            speed: velocity.length(),
            radius: self.radii.get(index).into(),
            reach: velocity.length() * size(self.look_aheads, 1.0),
            height: size(self.heights, 2.0),
        })
    }
}

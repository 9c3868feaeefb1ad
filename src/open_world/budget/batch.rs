//! A budget's settings, props and foci as the caller describes them, and their checks.

use bytemuck::{Pod, Zeroable};

use crate::base::{
    Column, MAX_BODIES, MAX_MAGNITUDE, Result,
    error::{check_number, check_point, check_size, require},
};

/// Settings of a [`Budget`](super::Budget). Start from `BudgetOptions::default()`. Each one's zero is its default.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct BudgetOptions {
    pub(super) max_active: u32,
    pub(super) max_toggles: u32,
    pub(super) hysteresis: f32,
    pub(super) range: f32,
}

impl BudgetOptions {
    /// The most props that are active at once. The default is 1,000.
    pub fn max_active(self, max_active: u32) -> Self {
        Self { max_active, ..self }
    }

    /// The most props that one update switches, on and off together. By default there is no limit.
    pub fn max_toggles(self, max_toggles: u32) -> Self {
        Self { max_toggles, ..self }
    }

    /// An active prop counts as this much nearer. The default is none.
    pub fn hysteresis(self, hysteresis: f32) -> Self {
        Self { hysteresis, ..self }
    }

    /// A prop that counts as farther than this is off even if there is room. By default there is no limit.
    pub fn range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// With the defaults filled in.
    pub(super) fn checked(self) -> Result<Self> {
        check_size("options.hysteresis", self.hysteresis)?;
        check_size("options.range", self.range)?;
        Ok(Self {
            max_active: if self.max_active == 0 { 1000 } else { self.max_active },
            max_toggles: if self.max_toggles == 0 { u32::MAX } else { self.max_toggles },
            range: if self.range == 0.0 { f32::MAX } else { self.range },
            ..self
        })
    }
}

/// How a prop behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct PropFlags(u32);

bitflags::bitflags! {
    impl PropFlags: u32 {
        /// Ranks before every prop that is not pinned, wherever it is.
        const PINNED = 1;
    }
}

/// A batch of props, as borrowed columns. Each is the sphere around some colliders.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Props<'a> {
    pub(crate) count: usize,
    pub(crate) positions: Option<Column<'a, [f32; 3]>>,
    pub(crate) radii: Option<Column<'a, f32>>,
    pub(crate) priorities: Option<Column<'a, f32>>,
    pub(crate) flags: Option<Column<'a, PropFlags>>,
    pub(crate) user_data: Option<Column<'a, u64>>,
}

impl<'a> Props<'a> {
    /// `count` props with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    /// Centres.
    pub fn positions(self, positions: impl Into<Column<'a, [f32; 3]>>) -> Self {
        Self { positions: Some(positions.into()), ..self }
    }

    /// Without it: 0.
    pub fn radii(self, radii: impl Into<Column<'a, f32>>) -> Self {
        Self { radii: Some(radii.into()), ..self }
    }

    /// Each counts as this much nearer, or farther if it is negative. Without it: 0.
    pub fn priorities(self, priorities: impl Into<Column<'a, f32>>) -> Self {
        Self { priorities: Some(priorities.into()), ..self }
    }

    /// Without it: none.
    pub fn flags(self, flags: impl Into<Column<'a, PropFlags>>) -> Self {
        Self { flags: Some(flags.into()), ..self }
    }

    /// Any value, which comes back with the prop's id. Without it: 0.
    pub fn user_data(self, user_data: impl Into<Column<'a, u64>>) -> Self {
        Self { user_data: Some(user_data.into()), ..self }
    }

    pub(super) fn check(&self, name: &str) -> Result<()> {
        let batch = Batch::new(name, self.count)?;
        batch.points("positions", self.positions)?;
        batch.sizes("radii", self.radii)?;
        batch.each("priorities", self.priorities, |value| value.abs() <= MAX_MAGNITUDE, check_number)?;
        let known = |flags| PropFlags::all().contains(flags);
        batch.each("flags", self.flags, known, |name, flags| {
            require!(known(flags), "{name} is {:#x}, which has unknown bits", flags.0);
            Ok(())
        })?;
        batch.each("user_data", self.user_data, |_| true, |_, _| Ok(()))
    }
}

/// Whatever needs colliders around it, such as players and vehicles, as borrowed columns.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Foci<'a> {
    pub(crate) count: usize,
    pub(crate) positions: Column<'a, [f32; 3]>,
    pub(crate) velocities: Option<Column<'a, [f32; 3]>>,
    pub(crate) radii: Option<Column<'a, f32>>,
    pub(crate) look_aheads: Option<Column<'a, f32>>,
}

impl<'a> Foci<'a> {
    /// One focus at each position.
    pub fn new(positions: &'a [[f32; 3]]) -> Self {
        Self { count: positions.len(), positions: positions.into(), velocities: None, radii: None, look_aheads: None }
    }

    /// Without it: at rest.
    pub fn velocities(self, velocities: impl Into<Column<'a, [f32; 3]>>) -> Self {
        Self { velocities: Some(velocities.into()), ..self }
    }

    /// Each needs every prop within this of its path. Without it: 0.
    pub fn radii(self, radii: impl Into<Column<'a, f32>>) -> Self {
        Self { radii: Some(radii.into()), ..self }
    }

    /// Each one's path is where its velocity takes it in this many seconds. Without it: 1.
    pub fn look_aheads(self, look_aheads: impl Into<Column<'a, f32>>) -> Self {
        Self { look_aheads: Some(look_aheads.into()), ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        let batch = Batch::new("foci", self.count)?;
        batch.points("positions", Some(self.positions))?;
        batch.points("velocities", self.velocities)?;
        batch.sizes("radii", self.radii)?;
        batch.sizes("look_aheads", self.look_aheads)
    }
}

struct Batch<'a> {
    name: &'a str,
    count: usize,
}

impl<'a> Batch<'a> {
    fn new(name: &'a str, count: usize) -> Result<Self> {
        require!(count <= MAX_BODIES, "{name}.count is {count}, above the limit of {MAX_BODIES}");
        Ok(Self { name, count })
    }

    /// `explain` gets the first value that is not `valid`, so that no name is formatted for the others.
    fn each<T: Pod>(
        &self,
        field: &str,
        column: Option<Column<T>>,
        valid: impl Fn(T) -> bool,
        explain: impl Fn(&str, T) -> Result<()>,
    ) -> Result<()> {
        let Some(column) = column else { return Ok(()) };
        column.check(format_args!("{}.{field}", self.name), self.count)?;
        let invalid = column.values(0..self.count).position(|value| !valid(value));
        invalid.map_or(Ok(()), |index| explain(&format!("{}.{field}[{index}]", self.name), column.get(index)))
    }

    fn points(&self, field: &str, column: Option<Column<[f32; 3]>>) -> Result<()> {
        let valid = |point: [f32; 3]| point.iter().all(|part| part.abs() <= MAX_MAGNITUDE);
        self.each(field, column, valid, |name, point| check_point(name, point))
    }

    fn sizes(&self, field: &str, column: Option<Column<f32>>) -> Result<()> {
        self.each(field, column, |size| (0.0..=MAX_MAGNITUDE).contains(&size), check_size)
    }
}

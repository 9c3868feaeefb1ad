//! How much of a wave's height is left near the shore. `HitpairShoreline.hlsl` has the same formula.

use super::Sdf;
use crate::base::{
    Column, Result,
    error::{check_size, require},
};

impl Sdf {
    /// Writes what to multiply a wave by at each position: 0 on land and up to `calm_distance` from it, rising as a
    /// smoothstep to 1 at `open_distance`.
    ///
    /// # Errors
    /// There is not one position for each factor, or the distances are negative or out of order.
    pub fn wave_damping<'a>(
        &self,
        positions: impl Into<Column<'a, [f32; 3]>>,
        calm_distance: f32,
        open_distance: f32,
        factors: &mut [f32],
    ) -> Result<()> {
        let (positions, count) = (positions.into(), factors.len());
        positions.check(format_args!("positions"), count)?;
        self.damp_each(positions, count, [calm_distance, open_distance], |index, factor| factors[index] = factor)
    }

    pub(crate) fn damp_each(
        &self,
        positions: Column<[f32; 3]>,
        count: usize,
        [calm, open]: [f32; 2],
        mut write: impl FnMut(usize, f32),
    ) -> Result<()> {
        check_size("calm_distance", calm)?;
        check_size("open_distance", open)?;
        require!(open > calm, "open_distance is {open}, but must be above calm_distance, which is {calm}");
        self.sample_blocks(positions, count, |first, block| {
            for (lane, distance) in block.distances().iter().enumerate() {
                let share = ((distance - calm) / (open - calm)).clamp(0.0, 1.0);
                write(first + lane, share * share * (3.0 - 2.0 * share));
            }
        })
    }
}

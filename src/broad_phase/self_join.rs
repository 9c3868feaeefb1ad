//! The join of a grid with itself. Each body looks only forward, so each pair is found once.

use std::ops::Range;

use super::{
    hash_grid::HashGrid,
    layout::Layout,
    output::Stop,
    runs::{BATCH, Runs},
};

/// Finds the pairs whose earlier body is in `places`.
pub fn join(grid: HashGrid, places: Range<usize>, runs: &mut Runs) -> Result<(), Stop> {
    let Layout { dimensions, row, slab, slices, .. } = grid.group.layout;
    match dimensions {
        0 => join_runs(grid, places, [0], runs),
        2 => join_runs(grid, places, [0, row - slices], runs),
        _ => {
            let ahead = slab - slices;
            join_runs(grid, places, [0, row - slices, ahead - row, ahead, ahead + row], runs)
        }
    }
}

fn join_runs<const RUNS: usize>(
    grid: HashGrid,
    places: Range<usize>,
    offsets: [u32; RUNS],
    runs: &mut Runs,
) -> Result<(), Stop> {
    for first in places.clone().step_by(BATCH) {
        runs.test_neighbours(first..places.end.min(first + BATCH), offsets)?;
    }
    let layout = &grid.group.layout;
    if layout.dimensions == 0 {
        return Ok(());
    }
    // The few runs that cross the end of the table go on at its start.
    for (run, offset) in offsets.into_iter().enumerate() {
        let length = if run == 0 { layout.slices + 1 } else { 2 * layout.slices + 1 };
        for wrapped in 1..length {
            let slot = wrapped.wrapping_sub(length + offset) & layout.cells.mask;
            let bodies = (grid.start(slot) as usize).max(places.start)..(grid.start(slot + 1) as usize).min(places.end);
            for place in bodies {
                runs.push(place, 0..wrapped)?;
            }
        }
    }
    runs.drain()
}

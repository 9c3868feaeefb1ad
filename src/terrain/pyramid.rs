//! The lowest and the highest ground in ever larger blocks of a tile, which lets a search pass over most of it.

use glam::IVec2;

use super::Tile;
use crate::base::{Result, buffer};

/// A block is `1 << STEP` times as wide as those of the level below. Together they take an eighth as much as the
/// heights.
pub const STEP: i32 = 2;

/// Level `n` has blocks that are `1 << STEP * (n + 1)` cells wide. The last has one.
#[derive(Debug)]
pub struct MinMaxPyramid {
    levels: Vec<Level>,
    pub whole: [f64; 2],
}

#[derive(Debug)]
struct Level {
    width: usize,
    ranges: Vec<[f32; 2]>,
}

const EMPTY: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

fn join(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [if b[0] < a[0] { b[0] } else { a[0] }, if b[1] > a[1] { b[1] } else { a[1] }]
}

impl Level {
    /// Joins `width` x `height` items in blocks, each of which also takes `shared` items of the next.
    fn new<I: Iterator<Item = [f32; 2]>>(
        (width, height): (usize, usize),
        shared: usize,
        row: impl Fn(usize) -> I,
    ) -> Result<Self> {
        let blocks = |items: usize| {
            (0..items - shared).step_by(1 << STEP).map(move |first| first..items.min(first + (1 << STEP) + shared))
        };
        let (mut ranges, mut columns) = (Vec::new(), Vec::new());
        buffer::reserve(&mut ranges, blocks(width).len() * blocks(height).len())?;
        let columns = buffer::scratch(&mut columns, width)?;
        for rows in blocks(height) {
            columns.fill(EMPTY);
            for z in rows {
                columns.iter_mut().zip(row(z)).for_each(|(column, item)| *column = join(*column, item));
            }
            ranges.extend(blocks(width).map(|block| columns[block].iter().copied().fold(EMPTY, join)));
        }
        Ok(Self { width: blocks(width).len(), ranges })
    }
}

impl MinMaxPyramid {
    pub fn new(tile: &Tile) -> Result<Self> {
        let samples = (tile.cells.x as usize + 1, tile.cells.y as usize + 1);
        let (mut levels, mut level) =
            (Vec::new(), Level::new(samples, 1, |z| tile.row(z as i32).iter().map(|&height| [height; 2]))?);
        while level.ranges.len() > 1 {
            let Level { width, ref ranges } = level;
            let next = Level::new((width, ranges.len() / width), 0, |z| ranges[z * width..][..width].iter().copied())?;
            buffer::push(&mut levels, std::mem::replace(&mut level, next))?;
        }
        let whole = level.ranges[0].map(f64::from);
        buffer::push(&mut levels, level)?;
        Ok(Self { levels, whole })
    }

    /// The range of the block that holds `cell` and is `1 << shift` cells wide.
    #[inline(always)]
    pub fn range(&self, shift: i32, cell: IVec2) -> [f64; 2] {
        let (level, block) = (&self.levels[(shift / STEP) as usize - 1], cell >> shift);
        level.ranges[block.y as usize * level.width + block.x as usize].map(f64::from)
    }
}

/// The `shift` of the largest blocks that are narrower than this many cells, or 0 for single cells.
#[inline(always)]
pub fn shift_below(cells: i32) -> i32 {
    (cells - 1).max(1).ilog2() as i32 / STEP * STEP
}

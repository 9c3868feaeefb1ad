//! Which texels the obstacles have changed since some revision, so that only those are packed again.

use std::collections::VecDeque;

use glam::DVec2;

use super::{Sdf, obstacles::ObstacleTree, pack::SQUARE};
use crate::{
    base::{Result, buffer},
    bvh::rects::Rect,
};

/// With more changes than this, finding their texels would cost about as much as packing all.
const MOST_CHANGES: usize = 1024;

/// A rectangle of a field's texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TexelArea {
    /// The column and the row of its first texel.
    pub first: [usize; 2],
    /// Its texels along x and z.
    pub size: [usize; 2],
}

#[derive(Debug)]
pub struct ChangeLog {
    /// Where obstacles came or went, each with the first revision that has the change.
    entries: VecDeque<(u64, Rect)>,
    /// All changes after this revision are there.
    start: u64,
}

impl ChangeLog {
    pub fn starting_at(start: u64) -> Self {
        Self { entries: VecDeque::new(), start }
    }

    /// For a revision in which anything may have changed.
    pub fn restart(&mut self, revision: u64) {
        self.entries.clear();
        self.start = revision;
    }

    pub fn note(&mut self, revision: u64, area: Rect) {
        if self.entries.len() == MOST_CHANGES {
            self.start = self.entries.pop_front().map_or(revision, |(dropped, _)| dropped.max(self.start));
        }
        match self.entries.try_reserve_exact(MOST_CHANGES - self.entries.len()) {
            Ok(()) => self.entries.push_back((revision, area)),
            Err(_) => self.restart(revision),
        }
    }
}

impl Sdf {
    /// As [`pack`](Self::pack), for `texels` that hold what that gave with the same version and range at an earlier
    /// [`revision`](super::SdfInfo::revision). It writes only the areas that may have changed since, and calls `visit`
    /// with each. After a window's rebuild or hundreds of changes, and for revision 0, that is the whole field.
    ///
    /// # Errors
    /// As for [`pack`](Self::pack).
    pub fn pack_changes(
        &self,
        version: u32,
        range: f32,
        revision: u64,
        texels: &mut [[u8; 4]],
        mut visit: impl FnMut(TexelArea),
    ) -> Result<()> {
        let (mut packer, size) = (self.packer(version, range, texels)?, [self.frame.width, self.frame.height]);
        let mut pack = |area| {
            packer.pack(area);
            visit(area);
        };
        if !(self.changes.start..=self.revision).contains(&revision) {
            pack(TexelArea { first: [0; 2], size });
            return Ok(());
        }
        let [columns, rows] = size.map(|side| side.div_ceil(SQUARE));
        let mut squares = Squares {
            field: self,
            obstacles: self.obstacles.tree()?,
            columns,
            changed: buffer::zeroed(columns * rows)?,
        };
        for (_, area) in self.changes.entries.iter().rev().take_while(|&&(first, _)| first > revision) {
            squares.mark(area, [0; 2], size[0].max(size[1]).next_power_of_two().max(SQUARE));
        }
        for (z, row) in (0..).step_by(SQUARE).zip(squares.changed.chunks(columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let width = (run.len() * SQUARE).min(size[0] - x);
                if run[0] {
                    pack(TexelArea { first: [x, z], size: [width, SQUARE.min(size[1] - z)] });
                }
                x += width;
            }
        }
        Ok(())
    }
}

struct Squares<'a> {
    field: &'a Sdf,
    obstacles: Option<ObstacleTree<'a>>,
    columns: usize,
    changed: Vec<bool>,
}

impl Squares<'_> {
    /// Marks the squares of a block in which something within `area` can be, or can have been, the nearest land.
    fn mark(&mut self, area: &Rect, first: [usize; 2], side: usize) {
        let (field, size) = (self.field, [self.field.frame.width, self.field.frame.height]);
        let square = first[1] / SQUARE * self.columns + first[0] / SQUARE;
        if first[0] >= size[0] || first[1] >= size[1] || (side == SQUARE && self.changed[square]) {
            return;
        }
        // A texel's normal depends on its neighbours.
        let (low, high) = (first.map(|at| at.max(1) - 1), [0, 1].map(|axis| (first[axis] + side).min(size[axis] - 1)));
        let block = Rect { min: field.place(low), max: field.place(high) };
        let gap = (area.min - block.max).max(block.min - area.max).max(DVec2::ZERO).length() * (1.0 - 1e-6);
        if gap > 0.0 {
            let beaten_within = gap - 0.5 * block.min.distance(block.max);
            let by_obstacle = || self.obstacles.as_ref().and_then(|all| all.nearest(block.centre(), beaten_within));
            let rows = || field.texels.chunks(size[0].max(2)).take(high[1] + 1).skip(low[1]);
            let by_shore = || rows().all(|row| row[low[0]..=high[0]].iter().all(|&texel| f64::from(texel) < gap));
            if gap > field.max_distance.into() || by_obstacle().is_some() || (side == SQUARE && by_shore()) {
                return;
            }
        }
        if side == SQUARE {
            return self.changed[square] = true;
        }
        for [x, z] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            self.mark(area, [first[0] + x * side / 2, first[1] + z * side / 2], side / 2);
        }
    }
}

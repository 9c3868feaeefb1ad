//! A ray over one tile.
//!
//! It is never tested against a triangle. It carries which side of the ground it is on from piece to piece, and hits
//! where that changes, so no rounding can open a crack along an edge.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::{
    patch::Patch,
    relief::{STEP, shift_below},
    tile::SEAM,
};
use crate::{rects::Rect, shape::Impact};

/// In the terrain's fixed coordinates.
#[derive(Clone, Copy)]
pub struct Ray {
    pub from: DVec3,
    /// A unit vector, or zero.
    pub way: DVec3,
    /// The time to cross one unit along each axis. It is finite, which keeps zero times infinity out of slab tests.
    pub pace: DVec3,
    pub skip_inside: bool,
}

impl Ray {
    #[inline(always)]
    pub fn new(from: DVec3, direction: DVec3, skip_inside: bool) -> Self {
        let way = direction.normalize_or_zero() + 0.0;
        Self { from, way, pace: way.recip().min(DVec3::splat(1e200)), skip_inside }
    }

    /// When it enters and leaves a rectangle. If it misses, it leaves first.
    #[inline(always)]
    pub fn over(&self, rect: &Rect) -> (f64, f64) {
        slabs(rect, self.from.xz(), self.pace.xz())
    }
}

#[inline(always)]
fn slabs(rect: &Rect, from: DVec2, pace: DVec2) -> (f64, f64) {
    let (a, b) = ((rect.min - from) * pace, (rect.max - from) * pace);
    (greater(a.min(b).max_element(), 0.0), a.max(b).min_element())
}

/// One instruction, where `f64::min` takes several to pass over a NaN.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A ray in one tile's cells and heights, and how far it has come.
struct March<'a> {
    patch: &'a Patch,
    from: DVec2,
    way: DVec2,
    /// Its height at time 0, less a rounding error so that touching counts, and its rise in a unit of time.
    level: f64,
    climb: f64,
    skip_inside: bool,
    time: f64,
    /// `None` over a hole, through which it may change sides.
    above: Option<bool>,
}

/// The first hit up to `limit`. `in_the_open` tells whether a point is over the ground of another tile.
#[inline(always)]
pub fn march(patch: &Patch, ray: &Ray, limit: f64, in_the_open: impl Fn(DVec3) -> bool) -> Option<Impact> {
    let (start, [lowest, highest]) = (ray.from - patch.corner, patch.relief.whole);
    let (from, pace) = (start.xz() * patch.per_spacing, ray.pace.xz() * patch.tile.spacing);
    let (entry, exit) = slabs(&patch.area, from, pace);
    let (slack, climb) = (1e-13 * (start.y.abs() + highest.abs() + lowest.abs()), ray.way.y);
    // The lip continues the outermost triangles, so it can stand a little beyond the range of the heights.
    let (level, margin) = (start.y - slack, 2.0 * SEAM * (highest - lowest) + 4.0 * slack + 1e-30);
    let to_top = (highest + margin - level) * ray.pace.y;
    let (time, end) = if climb < 0.0 {
        (greater(entry, to_top), greater(entry, (lowest - margin - level) * ray.pace.y))
    } else {
        (entry, to_top)
    };
    let end = lesser(end, lesser(exit, limit));
    if time > end {
        return None;
    }

    let way = ray.way.xz() * patch.per_spacing;
    let mut march = March { patch, from, way, level, climb, skip_inside: ray.skip_inside, time, above: None };
    let mut cell = patch.cell(from + way * time);
    if !patch.is_hole(cell) {
        let (height, rise) = patch.tile.surface(cell, from + way * time - cell.as_dvec2());
        let depth = height - march.height(time);
        march.above = Some(depth < 0.0);
        if depth >= 0.0 && time == 0.0 && !ray.skip_inside {
            return Some(Impact::AT_START);
        }
        if depth >= 0.0 && time > 0.0 && in_the_open(ray.from + ray.way * time) {
            return Some(Impact { time, normal: march.step_normal(depth, rise, pace) });
        }
    }

    let (forward, cells) = (pace.cmpgt(DVec2::ZERO), patch.tile.cells);
    let span = lesser((way * (end - time)).abs().max_element(), cells.max_element().into());
    let top = shift_below(span as i32);
    let mut shift = 0;
    loop {
        let first = cell >> shift << shift;
        let lines = IVec2::select(forward, first + (1 << shift), first);
        let inner = lines.cmpgt(IVec2::ZERO) & lines.cmplt(cells);
        let exits = DVec2::select(inner, (lines.as_dvec2() - from) * pace, DVec2::INFINITY);
        let leave = greater(lesser(exits.min_element(), end), march.time);
        if shift == 0 {
            if let Some(impact) = march.cross(cell, leave) {
                return Some(impact);
            }
        } else if !march.pass(patch.relief.range(shift, cell), leave) {
            shift -= STEP;
            continue;
        }
        if leave >= end {
            return None;
        }
        march.time = leave;
        // One coordinate steps over the line. The other stays in the block and never goes back, whatever the rounding.
        let reached = patch.cell(from + way * leave);
        let (ahead, behind) = (reached.max(cell).min(lines - 1), reached.min(cell).max(lines));
        let (within, beyond) = (IVec2::select(forward, ahead, behind), IVec2::select(forward, lines, lines - 1));
        let line;
        (cell, line) = if exits.x <= exits.y {
            (IVec2::new(beyond.x, within.y), lines.x)
        } else {
            (IVec2::new(within.x, beyond.y), lines.y)
        };
        if shift < top && line & ((1 << (shift + STEP)) - 1) == 0 {
            shift += STEP;
        }
    }
}

impl March<'_> {
    #[inline(always)]
    fn height(&self, time: f64) -> f64 {
        self.level + self.climb * time
    }

    /// Whether it stays clear of a block's range of heights until `leave`.
    #[inline(always)]
    fn pass(&mut self, [low, high]: [f64; 2], leave: f64) -> bool {
        let (now, then, margin) = (self.height(self.time), self.height(leave), 2.0 * SEAM * (high - low));
        let over = lesser(now, then) > high + margin;
        let clear = over || greater(now, then) < low - margin;
        if clear {
            self.above = Some(over);
        }
        clear
    }

    /// Goes over a cell until `leave`, in one piece or in one on each side of the diagonal.
    #[inline(always)]
    fn cross(&mut self, cell: IVec2, leave: f64) -> Option<Impact> {
        if self.patch.is_hole(cell) {
            self.above = None;
            return None;
        }
        let ([a, b, c, d], from) = (self.patch.tile.corners(cell), self.from - cell.as_dvec2());
        let (near, far) = (from + self.way * self.time, from + self.way * leave);
        let (near_side, far_side) = (near.x - near.y, far.x - far.y);
        let rise = |side: f64| if side >= 0.0 { DVec2::new(b - a, d - b) } else { DVec2::new(d - c, c - a) };
        let clearance = |time: f64, at: DVec2, side: f64| (time, self.height(time) - (a + rise(side).dot(at)));
        let (mut start, end) = (clearance(self.time, near, near_side), clearance(leave, far, far_side));
        if near_side * far_side < 0.0 {
            let time = self.time + (leave - self.time) * (near_side / (near_side - far_side));
            let middle = clearance(time, from + self.way * time, near_side);
            if let Some(impact) = self.piece(start, middle, rise(near_side)) {
                return Some(impact);
            }
            start = middle;
        }
        self.piece(start, end, rise(if far_side == 0.0 { near_side } else { far_side }))
    }

    /// Goes over one triangle, given the time and the height above it at both ends.
    #[inline(always)]
    fn piece(&mut self, (start, before): (f64, f64), (end, after): (f64, f64), rise: DVec2) -> Option<Impact> {
        let (was_above, is_above) = (self.above.unwrap_or(before > 0.0), after > 0.0);
        self.above = Some(is_above);
        if was_above == is_above || (is_above && self.skip_inside) {
            return None;
        }
        let share = if (before > 0.0) == was_above { before / (before - after) } else { 0.0 };
        let normal = self.patch.normal(rise);
        Some(Impact { time: start + (end - start) * share, normal: if was_above { normal } else { -normal } })
    }

    /// Where it comes in under the border, this tile is higher than its neighbour: by rounding, or by a real step.
    #[cold]
    fn step_normal(&self, depth: f64, rise: DVec2, pace: DVec2) -> DVec3 {
        let Rect { min, max } = self.patch.area;
        let entries = ((min - self.from) * pace).min((max - self.from) * pace);
        if depth <= SEAM * self.patch.tile.spacing.min_element() {
            self.patch.normal(rise)
        } else if entries.x >= entries.y {
            DVec3::X * -pace.x.signum()
        } else {
            DVec3::Z * -pace.y.signum()
        }
    }
}

//! A tile as collision sees it: with holes, and with a search for the triangles that matter.

use std::sync::Arc;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::{
    Tile,
    pyramid::{MinMaxPyramid, shift_below},
    tile::SEAM,
};
use crate::{
    base::{Column, Result, buffer, error::require, origin::Origin},
    bvh::rects::Rect,
    shape::Triangle,
};

#[derive(Debug)]
pub struct Patch {
    pub tile: Arc<Tile>,
    pub pyramid: MinMaxPyramid,
    /// The first sample's place at height 0, in the terrain's fixed coordinates.
    pub corner: DVec3,
    pub per_spacing: DVec2,
    /// In cells. It is wider than the tile by what rounding to f32 can have left between neighbours.
    pub area: Rect,
    /// A bit for each cell, or nothing if there is no hole.
    holes: Vec<u64>,
}

/// What a search is after. All positions are relative to the point that it was started from.
pub trait Seeker {
    /// The part of the XZ plane that still matters within a box, if any does.
    fn wanted(&self, min: DVec3, max: DVec3) -> Option<Rect>;
    fn visit(&mut self, triangle: &Triangle, key: u64);
    /// Blocks are visited in this direction.
    fn heading(&self) -> DVec2 {
        DVec2::ONE
    }
}

impl Patch {
    pub fn new(tile: Arc<Tile>, origin: Origin) -> Result<Self> {
        let (cells, per_spacing) = (tile.cells.as_dvec2(), tile.spacing.recip());
        let farthest = tile.corner.abs().max((tile.corner - origin.0.xz()).abs()) * per_spacing + cells;
        let lip = (farthest * f64::from(2.0 * f32::EPSILON)).min(DVec2::splat(SEAM));
        Ok(Self {
            pyramid: MinMaxPyramid::new(&tile)?,
            corner: DVec3::new(tile.corner.x, tile.base, tile.corner.y),
            per_spacing,
            area: Rect { min: -lip, max: cells + lip },
            holes: Vec::new(),
            tile,
        })
    }

    pub fn set_holes(&mut self, surface: Column<u8>, width: usize, height: usize) -> Result<()> {
        let IVec2 { x, y } = self.tile.cells;
        require!(
            [width, height] == [0; 2] || [width, height] == [x as usize, y as usize],
            "surface has {width} x {height} cells, but the tile has {x} x {y}, one fewer each way than its heights"
        );
        let cells = width * height;
        surface.check(format_args!("surface"), cells)?;
        self.holes = buffer::zero_bits(surface, cells)?;
        Ok(())
    }

    #[inline(always)]
    pub fn is_hole(&self, cell: IVec2) -> bool {
        buffer::has_bit(&self.holes, cell.y as usize * self.tile.cells.x as usize + cell.x as usize)
    }

    /// The cell that is nearest to a position in cells.
    #[inline(always)]
    pub fn cell(&self, at: DVec2) -> IVec2 {
        at.as_ivec2().max(IVec2::ZERO).min(self.tile.cells - 1)
    }

    /// The upward normal, of any length, of ground that rises by so much across a cell.
    #[inline(always)]
    pub fn normal(&self, rise: DVec2) -> DVec3 {
        let slope = rise * self.per_spacing;
        DVec3::new(-slope.x, 1.0, -slope.y)
    }

    /// The height in fixed coordinates and the normal, of any length, unless there is no ground there.
    #[inline(always)]
    pub fn ground(&self, point: DVec2) -> Option<(f64, DVec3)> {
        let at = (point - self.corner.xz()) * self.per_spacing;
        let cell = self.cell(at);
        if !self.area.touches(&Rect::point(at)) || self.is_hole(cell) {
            return None;
        }
        let (height, rise) = self.tile.surface(cell, at - cell.as_dvec2());
        Some((height + self.corner.y, self.normal(rise)))
    }

    /// Shows `seeker` every triangle that it may want, as seen from a point in fixed coordinates.
    pub fn search(&self, from: DVec3, seeker: &mut impl Seeker) {
        self.enter(self.corner - from, [IVec2::ZERO, self.tile.cells - 1], self.pyramid.whole, seeker);
    }

    /// The box of the cells from `first` to `last`.
    #[inline(always)]
    pub fn bounds(&self, corner: DVec3, [first, last]: [IVec2; 2], [low, high]: [f64; 2]) -> (DVec3, DVec3) {
        let (min, max) = (first.as_dvec2() * self.tile.spacing, (last + 1).as_dvec2() * self.tile.spacing);
        (corner + DVec3::new(min.x, low, min.y), corner + DVec3::new(max.x, high, max.y))
    }

    fn enter(&self, corner: DVec3, cells: [IVec2; 2], range: [f64; 2], seeker: &mut impl Seeker) {
        let (min, max) = self.bounds(corner, cells, range);
        let Some(area) = seeker.wanted(min, max) else { return };
        // The margin takes in a cell whose edge is only touched.
        let [first, last] = [(area.min, -1e-9), (area.max, 1e-9)].map(|(at, margin)| {
            ((at - corner.xz()) * self.per_spacing + margin).as_ivec2().max(cells[0]).min(cells[1])
        });
        let (shift, backwards) = (shift_below((last - first).max_element() + 1), seeker.heading().cmplt(DVec2::ZERO));
        let (low, high) = (first >> shift, last >> shift);
        for z in 0..=high.y - low.y {
            for x in 0..=high.x - low.x {
                let start = IVec2::select(backwards, high - IVec2::new(x, z), low + IVec2::new(x, z)) << shift;
                if shift == 0 {
                    self.visit(corner, start, seeker);
                } else {
                    let block = [start.max(first), (start + ((1 << shift) - 1)).min(last)];
                    self.enter(corner, block, self.pyramid.range(shift, start), seeker);
                }
            }
        }
    }

    #[inline(always)]
    fn visit(&self, corner: DVec3, cell: IVec2, seeker: &mut impl Seeker) {
        let [a, b, c, d] = self.tile.corners(cell);
        let (min, max) = self.bounds(corner, [cell; 2], [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]);
        if seeker.wanted(min, max).is_none() || self.is_hole(cell) {
            return;
        }
        let mut points = [(min.x, a, min.z), (max.x, b, min.z), (min.x, c, max.z), (max.x, d, max.z)]
            .map(|(x, height, z)| DVec3::new(x, corner.y + height, z));
        if cell.min_element() == 0 || (cell + 1).cmpeq(self.tile.cells).any() {
            self.extend_to_lip(cell, &mut points);
        }
        let [near, right, left, far] = points;
        for corners in [[near, far, right], [near, left, far]] {
            seeker.visit(&Triangle(corners), self.tile.key);
        }
    }

    /// Carries a cell at the border on over the lip, so that not even a corner of a box finds a crack there.
    #[cold]
    fn extend_to_lip(&self, cell: IVec2, points: &mut [DVec3; 4]) {
        let (lip, inner) = (-self.area.min, *points);
        for (corner, point) in points.iter_mut().enumerate() {
            for axis in 0..2 {
                let line = cell[axis] + (corner >> axis & 1) as i32;
                if line == 0 || line == self.tile.cells[axis] {
                    *point += (inner[corner] - inner[corner ^ 1 << axis]) * lip[axis];
                }
            }
        }
    }
}

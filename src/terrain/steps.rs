//! The walls where a tile ends above another. No tile stores them, since they come and go with its neighbours.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::{
    Tiles,
    patch::{Patch, Seeker},
    tile::SEAM,
};
use crate::shape::Triangle;

/// One of the four sides of a tile, as it is seen from a point in fixed coordinates.
struct Border<'a> {
    tiles: &'a Tiles<'a>,
    patch: &'a Patch,
    from: DVec3,
    /// The axis that it faces along, and whether it faces the positive way.
    axis: usize,
    is_far: bool,
}

impl Tiles<'_> {
    /// As [`Patch::search`], and also shows the walls of the tile's steps, whose normals lead out of it.
    #[inline(always)]
    pub(super) fn search_with_steps(&self, patch: &Patch, from: DVec3, seeker: &mut impl Seeker) {
        patch.search(from, seeker);
        if self.patches.len() > 1 {
            for (axis, is_far) in [(0, false), (0, true), (1, false), (1, true)] {
                Border { tiles: self, patch, from, axis, is_far }.search(0, patch.tile.cells[1 - axis] - 1, seeker);
            }
        }
    }
}

impl Border<'_> {
    /// The cell at a place along it.
    fn cell(&self, along: i32) -> IVec2 {
        let mut cell = IVec2::splat(along);
        cell[self.axis] = if self.is_far { self.patch.tile.cells[self.axis] - 1 } else { 0 };
        cell
    }

    fn search(&self, first: i32, last: i32, seeker: &mut impl Seeker) {
        let (corner, highest) = (self.patch.corner - self.from, self.patch.pyramid.whole[1]);
        let (min, max) = self.patch.bounds(corner, [first, last].map(|along| self.cell(along)), [-1e30, highest]);
        if seeker.wanted(min, max).is_none() {
            return;
        }
        if first < last {
            self.search(first, first.midpoint(last), seeker);
            self.search(first.midpoint(last) + 1, last, seeker);
        } else if let Some(triangles) = self.wall(self.cell(first)) {
            triangles.iter().for_each(|triangle| seeker.visit(triangle, self.patch.tile.key));
        }
    }

    /// From a cell's edge down into the ground beyond it, if that is lower by more than rounding.
    fn wall(&self, cell: IVec2) -> Option<[Triangle; 2]> {
        let (&Self { patch, axis, is_far, .. }, tile) = (self, &self.patch.tile);
        let top = |share: f64| {
            let mut within = DVec2::splat(share);
            within[axis] = f64::from(is_far);
            let at = (cell.as_dvec2() + within) * tile.spacing;
            patch.corner + DVec3::new(at.x, tile.surface(cell, within).0, at.y)
        };
        let outwards = DVec2::AXES[axis] * tile.spacing * if is_far { 1.0 } else { -1.0 };
        let (beyond, least_step) = (outwards * (2.0 * -patch.area.min[axis] + 1e-9), SEAM * tile.spacing.min_element());
        let feet = [0.01, 0.5, 0.99].map(top).into_iter().filter_map(|top| {
            self.tiles.ground(top.xz() + beyond).map(|ground| ground.height).filter(|&foot| top.y - foot > least_step)
        });
        let foot = feet.reduce(f64::min).filter(|_| !patch.is_hole(cell))?;
        let [a, b] = if is_far == (axis == 0) { [top(0.0), top(1.0)] } else { [top(1.0), top(0.0)] };
        let bottom = foot.min(a.y).min(b.y) - tile.spacing.min_element();
        let [a, b, c, d] = [a, b, b.with_y(bottom), a.with_y(bottom)].map(|at| at - self.from);
        Some([Triangle([a, b, c]), Triangle([a, c, d])])
    }
}

//! The one tile around a small area, found without a search.
//!
//! Walking the tree of 16 tiles took longer than the rest of a short cast, since none of its branches can be predicted.

use std::sync::Arc;

use glam::DVec2;

use super::{Tile, tile::SEAM};
use crate::{
    base::{Result, buffer},
    bvh::rects::{Rect, RectTree},
};

/// A table that wraps around, with squares of the first tile's size. It serves worlds whose tiles are laid out as
/// Unity's are, and for any other it only finds less.
#[derive(Debug, Default)]
pub struct Directory {
    corner: DVec2,
    per_size: DVec2,
    /// A power of two.
    side: usize,
    /// A tile's index, and a part of it that no other tile reaches into.
    squares: Vec<Option<(usize, Rect)>>,
}

impl Directory {
    pub fn build(&mut self, tiles: &[Arc<Tile>], tree: &RectTree) -> Result<()> {
        self.squares.clear();
        let Some(first) = tiles.first() else { return Ok(()) };
        (self.corner, self.per_size) = (first.corner, (first.cells.as_dvec2() * first.spacing).recip());
        self.side = (2 * tiles.len().isqrt()).next_power_of_two();
        buffer::scratch(&mut self.squares, self.side * self.side)?;
        for (index, tile) in tiles.iter().enumerate() {
            let (inside, mut alone) = (tile.bounds().grown(-4.0 * SEAM * tile.spacing.max_element()), true);
            tree.touching(&inside, |other| alone &= other == index);
            if alone {
                let square = self.square(inside.centre());
                self.squares[square] = Some((index, inside));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn square(&self, point: DVec2) -> usize {
        // The offset makes truncation round down.
        let at = ((point - self.corner) * self.per_size + f64::from(1 << 24)).as_ivec2();
        let mask = self.side.wrapping_sub(1);
        (at.y as usize & mask) * self.side + (at.x as usize & mask)
    }

    /// If this gives a tile, no other touches `area`.
    #[inline(always)]
    pub fn only_tile(&self, area: &Rect) -> Option<usize> {
        let (index, inside) = self.squares.get(self.square(area.min))?.as_ref()?;
        (inside.min.cmple(area.min) & area.max.cmple(inside.max)).all().then_some(*index)
    }
}

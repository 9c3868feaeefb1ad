//! Ground of any size, made of tiles of heights.

mod resample;
mod tile;

pub(crate) use resample::Resampler;
pub(crate) use tile::Tile;

use std::sync::Arc;

use crate::{
    Grid, Result, buffer,
    lazy::{Current, Lazy},
    origin::Origin,
    rects::{Rect, RectTree},
};

/// A height field made of tiles, which can come and go as a world streams.
///
/// Neighbouring tiles share their border samples, as Unity's terrains do. Where tiles overlap, the highest counts.
#[derive(Debug, Default)]
pub struct Terrain {
    /// In the order of their keys. A window's rebuild shares them, so none is ever changed.
    tiles: Vec<Arc<Tile>>,
    tree: Lazy<RectTree>,
    pub(crate) origin: Origin,
}

impl Terrain {
    /// Copies `heights` as the tile with this key, which is any number, in place of the one that had it.
    ///
    /// # Errors
    /// The grid is malformed, has a side of one sample, or holds a NaN or a magnitude above 1e18; or memory ran out.
    pub fn set_tile(&mut self, key: u64, heights: &Grid) -> Result<()> {
        let tile = Arc::new(Tile::new(key, heights, self.origin)?);
        match self.tiles.binary_search_by_key(&key, |tile| tile.key) {
            Ok(place) => self.tiles[place] = tile,
            Err(place) => {
                let len = self.tiles.len();
                buffer::reserve(&mut self.tiles, len + 1)?;
                self.tiles.insert(place, tile);
            }
        }
        self.tree.expire();
        Ok(())
    }

    /// Removes the tile with this key, and returns whether there was one.
    pub fn remove_tile(&mut self, key: u64) -> bool {
        self.tree.expire();
        self.tiles.binary_search_by_key(&key, |tile| tile.key).map(|place| self.tiles.remove(place)).is_ok()
    }

    /// Subtracts `new_origin` from the position of every tile.
    ///
    /// # Errors
    /// It has a NaN, or a magnitude above 1e18.
    pub fn shift_origin(&mut self, new_origin: [f32; 3]) -> Result<()> {
        self.origin.shift(new_origin)
    }

    pub(crate) fn index(&self) -> Result<Tiles<'_>> {
        let tree = self.tree.get(|tree| tree.build(self.tiles.iter().map(|tile| tile.bounds())))?;
        Ok(Tiles { all: &self.tiles, tree })
    }
}

/// The tiles, ready to be searched.
pub(crate) struct Tiles<'a> {
    pub all: &'a [Arc<Tile>],
    tree: Current<'a, RectTree>,
}

impl<'a> Tiles<'a> {
    #[inline(always)]
    pub fn touching(&self, area: &Rect, mut visit: impl FnMut(&'a Arc<Tile>)) {
        self.tree.touching(area, |index| visit(&self.all[index]));
    }
}

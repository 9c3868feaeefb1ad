//! Ground of any size, made of tiles of heights.

mod cast;
mod contact;
mod directory;
mod march;
mod patch;
mod pyramid;
mod resample;
mod sample;
mod shape_cast;
mod steps;
mod tile;

pub(crate) use resample::Resampler;
pub use sample::GroundSample;
pub(crate) use tile::Tile;

use std::sync::Arc;

use crate::{
    base::{Column, Grid, Result, buffer, error::invalid, lazy::Lazy, origin::Origin},
    bvh::rects::{Rect, RectTree},
};
use directory::Directory;
use patch::Patch;

/// A height field made of tiles, which can come and go as a world streams.
///
/// Neighbouring tiles share their border samples, as Unity's terrains do. Where tiles overlap, the highest counts.
///
/// ```
/// use hitpair::{Grid, Queries, Terrain};
///
/// let mut terrain = Terrain::default();
/// terrain.set_tile(7, &Grid::new(&[2.0; 9], 3, 3).spacing(10.0, 10.0))?;
/// let mut hits = Vec::new();
/// let down = Queries::points(&[[5.0, 6.0, 5.0]]).directions(&[[0.0, -1.0, 0.0]]);
/// terrain.cast(&down, |hit| hits.push((hit.user_data, hit.distance)))?;
/// assert_eq!(hits, [(7, 4.0)]);
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Terrain {
    /// In the order of their keys. A window's rebuild shares them, so none is ever changed.
    tiles: Vec<Arc<Tile>>,
    /// One for each tile.
    patches: Vec<Patch>,
    index: Lazy<Index>,
    pub(crate) origin: Origin,
}

impl Terrain {
    /// Copies `heights` as the tile with this key, which is any number, in place of the one that had it. The new
    /// tile has no holes.
    ///
    /// # Errors
    /// The grid is malformed, has a side of one sample, or holds a NaN or a magnitude above 1e18; or memory ran out.
    pub fn set_tile(&mut self, key: u64, heights: &Grid) -> Result<()> {
        let tile = Arc::new(Tile::new(key, heights, self.origin)?);
        let patch = Patch::new(tile.clone(), self.origin)?;
        match self.place(key) {
            Ok(place) => (self.tiles[place], self.patches[place]) = (tile, patch),
            Err(place) => {
                let len = self.tiles.len();
                buffer::reserve(&mut self.tiles, len + 1)?;
                buffer::reserve(&mut self.patches, len + 1)?;
                self.tiles.insert(place, tile);
                self.patches.insert(place, patch);
            }
        }
        self.index.expire();
        Ok(())
    }

    /// Removes the tile with this key, and returns whether there was one.
    pub fn remove_tile(&mut self, key: u64) -> bool {
        let Ok(place) = self.place(key) else { return false };
        self.tiles.remove(place);
        self.patches.remove(place);
        self.index.expire();
        true
    }

    /// Replaces the holes of a tile. `surface` has a byte for each of its `width` x `height` cells, row by row from the
    /// lowest z. As in Unity's `GetHoles`, 0 is a hole and anything else is ground. With 0 x 0 cells, it has no holes.
    ///
    /// Samples, casts and contacts find nothing in a hole. To a shoreline it is still land.
    ///
    /// # Errors
    /// No tile has the key, or the size is not the tile's; or memory ran out.
    pub fn set_holes(&mut self, key: u64, surface: &[u8], width: usize, height: usize) -> Result<()> {
        self.set_hole_column(key, surface.into(), width, height)
    }

    pub(crate) fn set_hole_column(&mut self, key: u64, surface: Column<u8>, width: usize, height: usize) -> Result<()> {
        let place = self.place(key).map_err(|_| invalid!("key is {key}, which no tile has"))?;
        self.patches[place].set_holes(surface, width, height)
    }

    /// Subtracts `new_origin` from the position of every tile.
    ///
    /// # Errors
    /// It has a NaN, or a magnitude above 1e18.
    pub fn shift_origin(&mut self, new_origin: [f32; 3]) -> Result<()> {
        self.origin.shift(new_origin)
    }

    fn place(&self, key: u64) -> Result<usize, usize> {
        self.tiles.binary_search_by_key(&key, |tile| tile.key)
    }

    pub(crate) fn index(&self) -> Result<Tiles<'_>> {
        let index = self.index.get(|Index { tree, directory }| {
            tree.build(self.tiles.iter().map(|tile| tile.bounds()))?;
            directory.build(&self.tiles, tree)
        })?;
        Ok(Tiles { all: &self.tiles, patches: &self.patches, index })
    }
}

#[derive(Debug, Default)]
struct Index {
    tree: RectTree,
    directory: Directory,
}

/// The tiles, ready to be searched.
pub(crate) struct Tiles<'a> {
    pub all: &'a [Arc<Tile>],
    patches: &'a [Patch],
    index: &'a Index,
}

impl<'a> Tiles<'a> {
    #[inline(always)]
    pub fn touching(&self, area: &Rect, mut visit: impl FnMut(&'a Arc<Tile>)) {
        self.index.tree.touching(area, |index| visit(&self.all[index]));
    }

    /// If this gives a tile, no other touches `area`.
    #[inline(always)]
    fn only_patch(&self, area: &Rect) -> Option<&'a Patch> {
        match self.patches {
            [patch] => Some(patch),
            _ => self.index.directory.only_tile(area).map(|index| &self.patches[index]),
        }
    }

    /// Calls `visit` with each tile that may touch `area`.
    #[inline(always)]
    fn near(&self, area: &Rect, mut visit: impl FnMut(&Patch)) {
        match self.only_patch(area) {
            Some(patch) => visit(patch),
            None => self.index.tree.touching(area, |index| visit(&self.patches[index])),
        }
    }
}

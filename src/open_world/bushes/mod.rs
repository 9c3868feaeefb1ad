//! Small obstacles without colliders, which walkers dodge with an animation.

mod dodge;
mod walkers;

pub use dodge::{Dodge, DodgeSide};
pub use walkers::Walkers;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{
    base::{
        Column, MAX_BODIES, Result, buffer,
        error::{check_point, check_size, invalid, require},
        lazy::Lazy,
        origin::Origin,
    },
    bvh::rects::{Rect, RectTree},
};

/// A circle on the ground, in the map's fixed coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Bush {
    position: DVec3,
    radius: f64,
}

impl Bush {
    fn bounds(&self) -> Rect {
        Rect::around(self.position.xz(), DVec2::splat(self.radius))
    }
}

/// It has at least one bush.
#[derive(Debug)]
struct Tile {
    key: u64,
    bounds: Rect,
    bushes: Vec<Bush>,
    tree: RectTree,
}

/// Tiles of bushes, which can come and go as a world streams. A tile is any set of bushes, of any size and shape.
///
/// ```
/// use hitpair::{BushMap, Dodge, DodgeSide, Walkers};
///
/// let mut map = BushMap::default();
/// map.set_tile(7, &[[-0.25, 0.0, 3.0]], &[0.5])?;
/// let mut dodges = [Dodge::default()];
/// map.dodge(&mut dodges, &Walkers::new(&[[0.0; 3]], &[[0.0, 0.0, 4.0]], &[0.25]), 0.02)?;
/// assert_eq!((dodges[0].side, dodges[0].offset), (DodgeSide::RIGHT, 0.5));
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct BushMap {
    /// In the order of their keys.
    tiles: Vec<Tile>,
    tree: Lazy<RectTree>,
    origin: Origin,
}

impl BushMap {
    /// Copies bushes as the tile with this key, which is any number, in place of the one that had it. A position is
    /// where a bush meets the ground.
    ///
    /// # Errors
    /// A value is missing, a NaN, above 1e18 or a negative radius, or memory ran out. Nothing has changed then.
    pub fn set_tile<'a>(&mut self, key: u64, positions: &[[f32; 3]], radii: impl Into<Column<'a, f32>>) -> Result<()> {
        self.set_tile_columns(key, positions.into(), radii.into(), positions.len())
    }

    pub(crate) fn set_tile_columns(
        &mut self,
        key: u64,
        positions: Column<[f32; 3]>,
        radii: Column<f32>,
        count: usize,
    ) -> Result<()> {
        require!(count <= MAX_BODIES, "count is {count}, above the limit of {MAX_BODIES} bushes in a tile");
        radii.check(format_args!("radii"), count)?;
        let bushes = buffer::try_collect((0..count).map(|index| {
            let (position, radius) = (positions.get(index), radii.get(index));
            check_point(format_args!("positions[{index}]"), position)?;
            check_size("", radius).map_err(|error| invalid!("radii[{index}]{error}"))?;
            Ok(Bush { position: self.origin.fixed(position), radius: radius.into() })
        }))?;
        let Some(bounds) = bushes.iter().map(Bush::bounds).reduce(|a, b| a.union(&b)) else {
            self.remove_tile(key);
            return Ok(());
        };
        let mut tree = RectTree::default();
        tree.build(bushes.iter().map(Bush::bounds))?;
        let (tile, len) = (Tile { key, bounds, bushes, tree }, self.tiles.len());
        match self.tiles.binary_search_by_key(&key, |tile| tile.key) {
            Ok(place) => self.tiles[place] = tile,
            Err(place) => {
                buffer::reserve(&mut self.tiles, len + 1)?;
                self.tiles.insert(place, tile);
            }
        }
        self.tree.expire();
        Ok(())
    }

    /// Removes the tile with this key, and returns whether there was one with any bushes.
    pub fn remove_tile(&mut self, key: u64) -> bool {
        let place = self.tiles.binary_search_by_key(&key, |tile| tile.key);
        place.map(|place| (self.tiles.remove(place), self.tree.expire())).is_ok()
    }

    /// Subtracts `new_origin` from the position of every bush. A [`Dodge`] that is under way goes on.
    ///
    /// # Errors
    /// It has a NaN, or a magnitude above 1e18.
    pub fn shift_origin(&mut self, new_origin: [f32; 3]) -> Result<()> {
        self.origin.shift(new_origin)
    }

    /// Brings each walker's dodge up to date, `seconds` after the last call. A walker that is at rest, or whose
    /// position or velocity has a NaN, has nothing to dodge. Any number of threads may ask at once.
    ///
    /// # Errors
    /// A column does not have a value for each dodge, a size or `seconds` is negative or a NaN, or memory ran out.
    pub fn dodge(&self, dodges: &mut [Dodge], walkers: &Walkers, seconds: f32) -> Result<()> {
        let update = self.dodger(walkers, dodges.len(), seconds)?;
        dodges.iter_mut().enumerate().for_each(|(index, dodge)| update(index, dodge));
        Ok(())
    }

    /// Checks the arguments, and returns what updates the dodge at an index.
    pub(crate) fn dodger(&self, walkers: &Walkers, count: usize, seconds: f32) -> Result<impl Fn(usize, &mut Dodge)> {
        check_size("seconds", seconds)?;
        walkers.check(count)?;
        let tree = self.tree.get(|tree| tree.build(self.tiles.iter().map(|tile| tile.bounds)))?;
        let bushes = Bushes { tiles: &self.tiles, tree };
        Ok(move |index, dodge: &mut Dodge| {
            dodge.update(&bushes, walkers.get(index, self.origin).as_ref(), self.origin, seconds);
        })
    }
}

/// The bushes, ready to be searched.
struct Bushes<'a> {
    tiles: &'a [Tile],
    tree: &'a RectTree,
}

impl Bushes<'_> {
    /// Calls `visit` with each bush whose bounds touch `area`.
    fn touching(&self, area: &Rect, mut visit: impl FnMut(&Bush)) {
        self.tree.touching(area, |index| {
            let Tile { bushes, tree, .. } = &self.tiles[index];
            tree.touching(area, |index| visit(&bushes[index]));
        });
    }
}

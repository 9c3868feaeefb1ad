//! Where one field of a window lies and what it is made from, which also says when it is out of date.

use glam::DVec2;

use super::WindowOptions;
use crate::{base::grid::GridFrame, bvh::rects::Rect, terrain::Tiles};

/// Positions are in the terrain's fixed coordinates unless they say otherwise.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its origin is not used.
    pub frame: GridFrame,
    pub corner_in_field: DVec2,
    pub max_distance: f32,
    /// How many heights are read beyond each side, and where all that are read lie.
    pub margin: [usize; 2],
    pub area: Rect,
    pub spacing: DVec2,
    pub sea_level: f64,
    middle_cell: Rect,
    tiles: Census,
}

/// How many tiles an area has, and the serial of the newest. Any change to them changes one or the other.
type Census = (usize, Option<u64>);

fn census(tiles: &Tiles, area: &Rect) -> Census {
    let mut census = Census::default();
    tiles.touching(area, |tile| census = (census.0 + 1, census.1.max(Some(tile.serial))));
    census
}

impl Plan {
    /// `to_field` leads from the terrain's fixed coordinates to the field's. Without any tile, the spacing stays
    /// `before`.
    pub fn new(
        options: &WindowOptions,
        tiles: &Tiles,
        focus: DVec2,
        sea_level: f64,
        to_field: DVec2,
        before: DVec2,
    ) -> Self {
        let rank = |spacing: DVec2, bounds: Rect| (spacing.element_product(), bounds.gap(focus).length_squared());
        let finest = tiles
            .all
            .iter()
            .reduce(|a, b| if rank(b.spacing, b.bounds()) < rank(a.spacing, a.bounds()) { b } else { a });
        let (anchor, spacing) = finest.map_or((DVec2::ZERO, before), |tile| (tile.corner, tile.spacing));
        let spacing = if options.spacing == 0.0 { spacing } else { DVec2::splat(options.spacing.into()) };

        let (size, whole) = (options.size as usize, |cells: DVec2| cells.map(libm::round));
        let corner = anchor + (whole((focus - anchor) / spacing) - (size / 2) as f64) * spacing;
        let side = size as f64 * spacing.min_element();
        let max_distance = if options.max_distance == 0.0 { side / 8.0 } else { side.min(options.max_distance.into()) };
        let margin = (max_distance / spacing).map(libm::ceil);
        let area = Rect { min: corner - margin * spacing, max: corner + (margin + (size - 1) as f64) * spacing };
        Self {
            frame: GridFrame { width: size, height: size, origin: [0.0; 2], spacing: spacing.as_vec2().to_array() },
            corner_in_field: corner + to_field,
            max_distance: max_distance as f32,
            margin: margin.to_array().map(|samples| samples as usize),
            area,
            spacing,
            sea_level,
            middle_cell: Rect::around(focus, spacing * (size as f64 / 6.0)),
            tiles: census(tiles, &area),
        }
    }

    pub fn serves(&self, tiles: &Tiles, focus: DVec2, sea_level: f64) -> bool {
        self.middle_cell.gap(focus) == DVec2::ZERO
            && sea_level == self.sea_level
            && census(tiles, &self.area) == self.tiles
    }
}

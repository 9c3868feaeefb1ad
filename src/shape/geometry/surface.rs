//! How meshes, height fields and outlines are kept: as a BVH whose leaves are packs of eight triangles.
//!
//! An edge of an outline is a triangle whose last two corners are the same.

use super::{
    FillRule,
    height_field::{BLOCK_ROWS, HeightField},
};
use crate::{
    base::{Result, buffer, simd::*},
    bvh::{Aabb, Builder, Bvh, Item},
};

/// By corner, then axis, then triangle.
#[derive(Clone, Debug, Default)]
#[repr(C, align(32))]
pub struct TrianglePack(pub [[[f32; LANES]; 3]; 3]);

impl TrianglePack {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, corners: [[f32; 3]; 3]) {
        for ([x, y, z], corner) in self.0.iter_mut().zip(corners) {
            [x[lane], y[lane], z[lane]] = corner;
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> [[f32; 3]; 3] {
        self.0.each_ref().map(|[x, y, z]| [x[lane % LANES], y[lane % LANES], z[lane % LANES]])
    }
}

#[derive(Debug)]
enum Leaves {
    /// A leaf's id is the place of its pack times eight, plus the number of its last triangle.
    Packs(Vec<TrianglePack>),
    /// A leaf's id is the number of its block.
    Heights(HeightField),
}

#[derive(Debug)]
pub struct Surface {
    pub tree: Bvh,
    leaves: Leaves,
    pub bounds: Aabb,
    /// `None` for a mesh or a height field.
    pub outline_fill: Option<FillRule>,
    pub radius: f32,
    /// The results are the same with any.
    pub level: SimdLevel,
}

impl Surface {
    pub fn mesh(count: usize, corners: impl Fn(usize) -> [[f32; 3]; 3]) -> Result<Self> {
        let bounds = |index| corners(index).into_iter().fold(Aabb::EMPTY, |all, corner| all.including(corner.into()));
        let (mut tree, mut packs) = (Bvh::default(), Vec::new());
        buffer::reserve(&mut packs, count.div_ceil(LANES))?;
        Builder::default().load(items(count, bounds))?.build_packed(&mut tree, &mut |triangles| {
            let mut pack = TrianglePack::default();
            triangles.iter().enumerate().for_each(|(lane, item)| pack.set(lane, corners(item.id as usize)));
            buffer::push(&mut packs, pack)?;
            Ok(((packs.len() - 1) * LANES + triangles.len() - 1) as u32)
        })?;
        Ok(Self::new(tree, Leaves::Packs(packs)))
    }

    pub fn outlines(count: usize, edge: impl Fn(usize) -> [[f32; 3]; 2], fill: FillRule, radius: f32) -> Result<Self> {
        let mesh = Self::mesh(count, |index| [0, 1, 1].map(|end| edge(index)[end]))?;
        Ok(Self { outline_fill: Some(fill), radius, ..mesh })
    }

    pub fn height_field(field: HeightField) -> Result<Self> {
        let mut tree = Bvh::default();
        let blocks = items(field.block_count(), |block| field.block_bounds(block));
        Builder::default().load(blocks)?.build_shallow(&mut tree)?;
        Ok(Self::new(tree, Leaves::Heights(field)))
    }

    fn new(tree: Bvh, leaves: Leaves) -> Self {
        Self { bounds: tree.aabb(), tree, leaves, outline_fill: None, radius: 0.0, level: SimdLevel::default() }
    }

    pub fn is_filled(&self) -> bool {
        self.outline_fill.is_some_and(|fill| fill != FillRule::None)
    }

    #[inline(always)]
    pub fn packs_in_a_leaf(&self) -> usize {
        match self.leaves {
            Leaves::Packs(_) => 1,
            Leaves::Heights(_) => BLOCK_ROWS,
        }
    }

    /// One of a leaf's packs, and its lanes that have a triangle. A pack that is not stored is made in `room`.
    #[inline(always)]
    pub fn pack<'a>(&'a self, leaf: u32, index: usize, room: &'a mut Option<TrianglePack>) -> (&'a TrianglePack, u8) {
        match &self.leaves {
            Leaves::Packs(packs) => (&packs[leaf as usize / LANES], first_lanes(leaf as usize % LANES + 1)),
            Leaves::Heights(field) => {
                let pack = room.get_or_insert_default();
                let lanes = field.pack(leaf as usize, index, pack);
                (pack, lanes)
            }
        }
    }

    /// Says that a leaf may soon be visited.
    #[inline(always)]
    pub fn prefetch(&self, leaf: u32) {
        if let Leaves::Packs(packs) = &self.leaves {
            prefetch(&packs[leaf as usize / LANES]);
        }
    }
}

fn items(count: usize, bounds: impl Fn(usize) -> Aabb) -> impl Iterator<Item = Item> {
    (0..count).map(move |index| Item { aabb: bounds(index), id: index as u32, layers: 1 })
}

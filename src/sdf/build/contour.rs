//! The shore as line segments, by marching squares, and which samples are land.

use glam::Vec2;

use crate::{
    base::{Result, buffer, grid::GridFrame, simd::*},
    bvh::rects::{Rect, RectTree},
};

/// The side of a block, in cells. One word holds a row of its land bits.
const BLOCK: usize = 32;

/// The x and z of its start, then of its end. Land is on the left, so every end is also a start: of the next segment,
/// or at the border of one without a length.
pub type Segment = [f32; 4];

/// The heights that a field is made from: one for each texel, and a margin all around.
///
/// Segments are measured from the first texel and in units of the larger spacing, so that they fit an f32 at any scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lattice {
    pub texels: [usize; 2],
    pub margin: [usize; 2],
    /// The spacing, in those units.
    pub step: Vec2,
    pub unit: f32,
}

impl Lattice {
    pub fn new(frame: &GridFrame, margin: [usize; 2]) -> Self {
        let unit = frame.texel();
        Self { texels: [frame.width, frame.height], margin, step: Vec2::from_array(frame.spacing) / unit, unit }
    }

    pub fn samples(&self, axis: usize) -> usize {
        self.texels[axis] + 2 * self.margin[axis]
    }

    /// A lone row or column has cells without a width, so that it has a shore too.
    fn cells(&self, axis: usize) -> usize {
        (self.samples(axis) - 1).max(1)
    }

    /// The words in a row of land bits. A spare one lets any bit be read with those after it.
    fn words(&self) -> usize {
        self.samples(0).div_ceil(BLOCK) + 1
    }

    #[inline(always)]
    fn coordinate(&self, axis: usize, sample: usize) -> f32 {
        (sample.min(self.samples(axis) - 1) as i32 - self.margin[axis] as i32) as f32 * self.step[axis]
    }
}

/// A row of blocks.
#[derive(Debug, Default)]
pub struct Band {
    /// Block by block.
    segments: Vec<Segment>,
    /// For each block that has any: the bounds of its segments, and where they end.
    blocks: Vec<(Rect, usize)>,
    /// A bit for each sample, for one row more than the band has cells.
    land: Vec<u32>,
}

impl Band {
    /// `rows` is scratch. `read_row` fills in the heights of one row of the lattice.
    pub fn trace(
        &mut self,
        level: SimdLevel,
        lattice: &Lattice,
        index: usize,
        sea_level: f32,
        rows: &mut Vec<f32>,
        read_row: impl Fn(usize, &mut [f32]) -> Result<()>,
    ) -> Result<()> {
        let (width, words, first) = (lattice.samples(0), lattice.words(), index * BLOCK);
        let (stride, cell_rows) = (words * BLOCK, BLOCK.min(lattice.cells(1) - first));
        let rows = buffer::scratch(rows, stride * (cell_rows + 1))?;
        let land = buffer::scratch(&mut self.land, words * (cell_rows + 1))?;
        for (z, (row, bits)) in rows.chunks_mut(stride).zip(land.chunks_mut(words)).enumerate() {
            read_row((first + z).min(lattice.samples(1) - 1), &mut row[..width])?;
            row[width] = row[width - 1];
            dispatch!(level, simd => classify(simd, row, sea_level, bits));
        }

        self.segments.clear();
        self.blocks.clear();
        for word in 0..lattice.cells(0).div_ceil(BLOCK) {
            let (start, in_grid) =
                (self.segments.len(), u32::MAX >> (BLOCK - BLOCK.min(lattice.cells(0) - word * BLOCK)));
            buffer::reserve(&mut self.segments, start + 4 * BLOCK * BLOCK)?;
            for z in 0..cell_rows {
                let (near, far) = (two_words(land, z * words + word), two_words(land, (z + 1) * words + word));
                let mut mixed = ((near ^ near >> 1) | (far ^ far >> 1) | (near ^ far)) as u32 & in_grid;
                let zs = [first + z, first + z + 1].map(|z| lattice.coordinate(1, z));
                while mixed != 0 {
                    let bit = mixed.trailing_zeros() as usize;
                    mixed &= mixed - 1;
                    let x = word * BLOCK + bit;
                    let corners = &rows[z * stride + x..][..stride + 2];
                    let heights = [corners[0], corners[1], corners[stride], corners[stride + 1]];
                    let cell = Cell { heights, xs: [x, x + 1].map(|x| lattice.coordinate(0, x)), zs };
                    let before = self.segments.len();
                    cell.trace((near >> bit & 3 | (far >> bit & 3) << 2) as usize, sea_level, &mut self.segments);
                    if x == 0 || first + z == 0 || x + 1 == lattice.cells(0) || first + z + 1 == lattice.cells(1) {
                        for new in before..self.segments.len() {
                            let [.., x, z] = self.segments[new];
                            self.segments.push([x, z, x, z]);
                        }
                    }
                }
            }
            if self.segments.len() > start {
                buffer::push(&mut self.blocks, (bounds(&self.segments[start..]), self.segments.len()))?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn classify<S: Simd>(simd: S, row: &[f32], sea_level: f32, bits: &mut [u32]) {
    for (word, heights) in bits.iter_mut().zip(row.as_chunks::<BLOCK>().0) {
        *word = 0;
        for (byte, eight) in heights.as_chunks().0.iter().enumerate() {
            *word |= (f32x8::load_array_ref(simd, eight).simd_gt(sea_level).to_bitmask() as u32) << (LANES * byte);
        }
    }
}

#[inline(always)]
fn two_words(words: &[u32], first: usize) -> u64 {
    u64::from(words[first]) | u64::from(words[first + 1]) << BLOCK
}

fn bounds(segments: &[Segment]) -> Rect {
    let (mut low, mut high) = ([f32::MAX; 4], [f32::MIN; 4]);
    for segment in segments {
        low = std::array::from_fn(|at| if segment[at] < low[at] { segment[at] } else { low[at] });
        high = std::array::from_fn(|at| if segment[at] > high[at] { segment[at] } else { high[at] });
    }
    let ends = |[ax, az, bx, bz]: Segment| (Vec2::new(ax, az).as_dvec2(), Vec2::new(bx, bz).as_dvec2());
    let (low, high) = (ends(low), ends(high));
    Rect { min: low.0.min(low.1), max: high.0.max(high.1) }
}

struct Cell {
    /// Near left, near right, far left, far right. The bits of a case are in the same order.
    heights: [f32; 4],
    xs: [f32; 2],
    zs: [f32; 2],
}

impl Cell {
    #[inline(always)]
    fn trace(&self, case: usize, sea_level: f32, segments: &mut Vec<Segment>) {
        const NEAR: u8 = 0;
        const FAR: u8 = 1;
        const LEFT: u8 = 2;
        const RIGHT: u8 = 3;
        /// The edges that the shore runs from and to while the far right corner is sea. 0 and 6 are not used.
        const EDGES: [[u8; 2]; 8] =
            [[0; 2], [NEAR, LEFT], [RIGHT, NEAR], [RIGHT, LEFT], [LEFT, FAR], [NEAR, FAR], [0; 2], [RIGHT, FAR]];

        let ([a, b, c, d], [x0, x1], [z0, z1]) = (self.heights, self.xs, self.zs);
        let (from, to) = ([a, c, a, b], [b, d, c, d]);
        // All four edges at once cost no more than one. The comparisons also turn the NaN of a level edge into 0.
        let along: [f32; 4] = std::array::from_fn(|edge| {
            let along = (sea_level - from[edge]) / (to[edge] - from[edge]);
            let along = if along > 0.0 { along } else { 0.0 };
            if along < 1.0 { along } else { 1.0 }
        });
        let xs = [x0 + along[0] * (x1 - x0), x0 + along[1] * (x1 - x0), x0, x1];
        let zs = [z0, z1, z0 + along[2] * (z1 - z0), z0 + along[3] * (z1 - z0)];
        let mut join = |case: usize| {
            // Swapping land and sea only turns the shore round.
            let swapped = case >> 3 & 1;
            let edges = EDGES[(case ^ (15 * swapped)) & 7];
            let [start, end] = [swapped, 1 - swapped].map(|which| usize::from(edges[which] & 3));
            segments.push([xs[start], zs[start], xs[end], zs[end]]);
        };
        if case != 6 && case != 9 {
            return join(case);
        }
        // A saddle: the mean of the corners says which diagonal is unbroken. The other two corners are cut off.
        let cuts = match (case, (a + d) + (b + c) > 4.0 * sea_level) {
            (6, true) => [14, 7],
            (6, false) => [2, 4],
            (_, true) => [13, 11],
            (_, false) => [1, 8],
        };
        cuts.into_iter().for_each(join);
    }
}

/// The whole shore, with its blocks in a tree.
#[derive(Debug, Default)]
pub struct Contour {
    pub lattice: Lattice,
    pub tree: RectTree,
    pub bands: Vec<Band>,
    /// For each item of the tree, its band and its place there.
    blocks: Vec<(u32, u32)>,
}

impl Contour {
    /// Returns the bands, each of which must be traced before [`finish`](Self::finish).
    pub fn begin(&mut self, lattice: Lattice) -> Result<&mut [Band]> {
        let count = lattice.cells(1).div_ceil(BLOCK);
        self.lattice = lattice;
        buffer::reserve(&mut self.bands, count)?;
        self.bands.resize_with(count, Band::default);
        Ok(&mut self.bands)
    }

    pub fn finish(&mut self) -> Result<()> {
        self.blocks.clear();
        buffer::reserve(&mut self.blocks, self.bands.iter().map(|band| band.blocks.len()).sum())?;
        for (band, index) in self.bands.iter().zip(0..) {
            self.blocks.extend((0..band.blocks.len() as u32).map(|place| (index, place)));
        }
        self.tree.build(self.blocks.iter().map(|&(band, place)| self.bands[band as usize].blocks[place as usize].0))
    }

    /// The segments of one item of the tree. There is at least one.
    #[inline(always)]
    pub fn block(&self, item: usize) -> &[Segment] {
        let (band, place) = self.blocks[item];
        let (Band { segments, blocks, .. }, place) = (&self.bands[band as usize], place as usize);
        &segments[place.checked_sub(1).map_or(0, |before| blocks[before].1)..blocks[place].1]
    }

    /// A bit for each of 64 texels from `x` on, set for land. Those beyond the lattice are unspecified.
    #[inline(always)]
    pub fn land(&self, x: usize, z: usize) -> u64 {
        let (x, z, words) = (x + self.lattice.margin[0], z + self.lattice.margin[1], self.lattice.words());
        let band = (z / BLOCK).min(self.bands.len() - 1);
        let row = &self.bands[band].land[(z - band * BLOCK) * words..][x / BLOCK..words];
        let bits = u128::from(two_words(row, 0)) | u128::from(row.get(2).copied().unwrap_or(0)) << (2 * BLOCK);
        (bits >> (x % BLOCK)) as u64
    }
}

//! Finding the items that overlap each of a batch of AABBs, breadth first.

use super::{Aabb, Bvh, Item, LEAF, Node, ThickSegment};
use crate::base::{CHUNK, Pair, Result, buffer, simd::*};

/// Node tests in one round of a join. Their hits fit half a chunk.
const ROUND: usize = CHUNK / LANES / 2;
/// A tree of more nodes than this is unlikely to stay in a core's cache between frames.
const CACHED_NODES: usize = 2048;

/// The memory of a join.
#[derive(Debug, Default)]
pub struct JoinBuffers {
    /// A stack of tests to make: the places of the queries, and the nodes.
    tests: [Vec<u32>; 2],
    pairs: Vec<Pair>,
}

impl Bvh {
    /// Finds the items whose AABBs overlap those of some queries, and that are on one of a query's `layers`. `found`
    /// gets them up to [`CHUNK`] at a time, as pairs of the query's id and the item's.
    /// With a `segment` there is one query, and only that segment through the centre of its AABB counts.
    ///
    /// The tests of a round do not depend on each other, so it has no branch to mispredict, and its cache misses
    /// overlap.
    pub fn join(
        &self,
        level: SimdLevel,
        queries: &[Item],
        segment: Option<ThickSegment>,
        buffers: &mut JoinBuffers,
        mut found: impl FnMut(&mut [Pair]) -> Result<()>,
    ) -> Result<()> {
        buffer::scratch(&mut buffers.pairs, CHUNK + LANES)?;
        let (mut waiting, mut len, mut count) = (0..if self.is_empty() { 0 } else { queries.len() as u32 }, 0, 0);
        while len > 0 || !waiting.is_empty() {
            let room = (len + ROUND * (LANES + 1)).next_multiple_of(2 * CHUNK);
            let [places, nodes] = buffers.tests.each_mut().map(|tests| buffer::scratch(tests, room));
            let (places, nodes) = (places?, nodes?);
            for place in waiting.by_ref().take(ROUND.saturating_sub(len)) {
                (places[len], nodes[len], len) = (place, 0, len + 1);
            }
            (len, count) = self.round(level, queries, segment, [places, nodes], len, &mut buffers.pairs, count);
            if count > CHUNK / 2 {
                found(&mut buffers.pairs[..std::mem::take(&mut count)])?;
            }
        }
        found(&mut buffers.pairs[..count])
    }

    /// Makes the tests on top of the stack. Returns its new length, and the new number of pairs.
    #[expect(clippy::too_many_arguments, reason = "the lengths stay in registers")]
    fn round(
        &self,
        level: SimdLevel,
        queries: &[Item],
        segment: Option<ThickSegment>,
        [places, nodes]: [&mut [u32]; 2],
        len: usize,
        pairs: &mut [Pair],
        mut count: usize,
    ) -> (usize, usize) {
        let (taken, pairs) = (len.min(ROUND), bytemuck::cast_slice_mut::<_, u32>(pairs));
        let (mut len, mut tests) = (len - taken, [[0; ROUND]; 2]);
        tests[0][..taken].copy_from_slice(&places[len..len + taken]);
        tests[1][..taken].copy_from_slice(&nodes[len..len + taken]);
        if self.nodes.len() > CACHED_NODES {
            tests[1][..taken].iter().for_each(|&index| prefetch(&self.nodes[index]));
        }
        dispatch!(level, simd => {
            for (&place, &index) in tests[0][..taken].iter().zip(&tests[1]) {
                let (query, node) = (&queries[place as usize], &self.nodes[index]);
                let mut hits = bits(node.overlapping(simd, &query.aabb) & node.on_layers(simd, query.layers));
                if let Some(segment) = &segment {
                    hits &= near_segment(simd, node, query.aabb, segment);
                }
                let children = u32x8::load_array_ref(simd, &node.children);
                let leaves = bits(children.cast_signed().simd_lt(0));
                u32x8::splat(simd, place).store_slice(&mut places[len..len + LANES]);
                pack(simd, children, hits & !leaves).store_slice(&mut nodes[len..len + LANES]);
                len += (hits & !leaves).count_ones() as usize;
                let (front, back) = u32x8::splat(simd, query.id).interleave(pack(simd, children ^ LEAF, hits & leaves));
                let out = &mut pairs[2 * count..2 * (count + LANES)];
                front.store_slice(&mut out[..LANES]);
                back.store_slice(&mut out[LANES..]);
                count += (hits & leaves).count_ones() as usize;
            }
        });
        (len, count)
    }
}

#[inline(always)]
fn near_segment<S: Simd>(simd: S, node: &Node, around: Aabb, segment: &ThickSegment) -> u8 {
    let centre = Vec3x8::splat(simd, around.centre());
    let (min, max) = (Vec3x8::load(simd, &node.corners[0]) - centre, Vec3x8::load(simd, &node.corners[1]) - centre);
    segment.may_touch((min + max) * 0.5, (max - min) * 0.5)
}

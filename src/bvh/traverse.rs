//! Depth-first traversal from near to far, for casts and other queries.
//!
//! One traversal spends most of its time on mispredicted branches and cache misses. So several take their steps in turn:
//! a round sorts them by whether a node or an item is next, and then does each kind of step in a loop of its own.

use super::{Aabb, Bvh, LEAF, Node};
use crate::base::{Result, buffer, simd::*};

/// The children that a traversal has yet to visit, with the nearest on top.
#[derive(Clone, Debug, Default)]
pub struct Stack {
    /// The bits of a lower bound on the distance to what a child holds, and the child.
    entries: Vec<[u32; 2]>,
    len: usize,
}

/// What a traversal looks for. The implementations must be `#[inline(always)]`.
pub trait Visitor {
    /// Items on none of these layers are skipped.
    fn mask(&self) -> u32;
    /// For each child, a lower bound on its distance. It is NaN or infinite for those that are out of reach.
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S>;
    /// Children that are farther than this are skipped. It is finite, and may fall as items are visited.
    fn t_max(&self) -> f32;
    /// Says that an item is about to be visited.
    fn prefetch(&self, _id: u32) {}
    fn visit(&mut self, id: u32) -> Result<()>;
}

impl Stack {
    /// Room for this many entries spares all but the deepest trees from growing it.
    const USUAL: usize = 16 * LANES;

    /// Pushes the children of a node that are within reach.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, node: &Node, visitor: &impl Visitor) -> Result<()> {
        part(
            simd,
            #[inline(always)]
            || {
                let distances = visitor.distances(simd, node);
                let near = distances.simd_le(visitor.t_max()) & node.on_layers(simd, visitor.mask());
                // A key is a distance, rounded down, with the lane in its lowest bits. The top bit puts those within reach first.
                let (lanes, lane_bits, reached) = (lane_numbers(simd), LANES as u32 - 1, 1 << 31);
                let keys =
                    sort_descending(simd, near.select(distances.to_bits() & !lane_bits | lanes | reached, lanes));
                let children = permute(simd, u32x8::load_array_ref(simd, &node.children), keys & lane_bits);
                let (front, back) = (keys & !(lane_bits | reached)).interleave(children);
                let room =
                    &mut buffer::scratch(&mut self.entries, Self::USUAL.max(self.len + LANES))?[self.len..][..LANES];
                let (low, high) = room.as_flattened_mut().split_at_mut(LANES);
                front.store_slice(low);
                back.store_slice(high);
                self.len += bits(near).count_ones() as usize;
                Ok(())
            },
        )
    }

    /// The top child, and whether it is still within `t_max`.
    #[inline(always)]
    fn pop(&mut self, t_max: f32) -> (u32, bool) {
        self.len -= 1;
        let [distance, child] = self.entries[self.len];
        (child, f32::from_bits(distance) <= t_max)
    }
}

/// Looks for any item in a box.
struct AnyIn {
    aabb: Aabb,
    is_found: bool,
}

impl Visitor for AnyIn {
    #[inline(always)]
    fn mask(&self) -> u32 {
        u32::MAX
    }

    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        node.overlap_distances(simd, &self.aabb)
    }

    #[inline(always)]
    fn t_max(&self) -> f32 {
        if self.is_found { -1.0 } else { 0.0 }
    }

    #[inline(always)]
    fn visit(&mut self, _id: u32) -> Result<()> {
        self.is_found = true;
        Ok(())
    }
}

impl Bvh {
    /// Whether the AABB of any item that is on a layer overlaps `aabb`.
    pub fn has_item_in(&self, level: SimdLevel, stack: &mut Stack, aabb: Aabb) -> Result<bool> {
        let mut visitor = AnyIn { aabb, is_found: false };
        if !self.is_empty() {
            dispatch!(level, simd => self.traverse_alone(simd, stack, &mut visitor))?;
        }
        Ok(visitor.is_found)
    }

    /// Shows each visitor the items that are within its `t_max`, the nearer ones first as a rule. There are at most 64.
    #[inline(always)]
    pub fn traverse<S: Simd, const N: usize>(
        &self,
        simd: S,
        stacks: &mut [Stack; N],
        visitors: &mut [impl Visitor; N],
    ) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        if let ([stack], [visitor]) = (&mut stacks[..], &mut visitors[..]) {
            return self.traverse_alone(simd, stack, visitor);
        }
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        // Each is a traversal's number and its next child.
        let (mut nodes, mut items) = (std::array::from_fn::<_, N, _>(|turn| (turn, 0)), [(0, 0); N]);
        let (mut active, mut counts) = (nodes.map(|(turn, _)| turn), [N, N, 0]);
        while counts[0] > 0 {
            let [going, node_count, item_count] = counts;
            items[..item_count].iter().for_each(|&(turn, id)| visitors[turn % N].prefetch(id));
            for &(turn, index) in &nodes[..node_count] {
                stacks[turn % N].expand(simd, &self.nodes[index], &visitors[turn % N])?;
            }
            for &(turn, id) in &items[..item_count] {
                visitors[turn % N].visit(id)?;
            }
            counts = [0; 3];
            for place in 0..going {
                active[counts[0] % N] = active[place];
                counts[0] += usize::from(stacks[active[place] % N].len > 0);
            }
            for &turn in &active[..counts[0]] {
                let (child, is_near) = stacks[turn % N].pop(visitors[turn % N].t_max());
                let is_node = child & LEAF == 0;
                (nodes[counts[1] % N], items[counts[2] % N]) = ((turn, child), (turn, child ^ LEAF));
                counts[1] += usize::from(is_near & is_node);
                counts[2] += usize::from(is_near & !is_node);
                prefetch(&self.nodes[std::hint::select_unpredictable(is_near & is_node, child, 0)]);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn traverse_alone<S: Simd>(&self, simd: S, stack: &mut Stack, visitor: &mut impl Visitor) -> Result<()> {
        let mut next = (0, true);
        stack.len = 0;
        loop {
            match next {
                (child, true) if child & LEAF == 0 => stack.expand(simd, &self.nodes[child], visitor)?,
                (child, true) => visitor.visit(child ^ LEAF)?,
                (_, false) => {}
            }
            if stack.len == 0 {
                return Ok(());
            }
            next = stack.pop(visitor.t_max());
        }
    }
}

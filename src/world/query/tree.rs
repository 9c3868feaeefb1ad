//! A tree of boxes, eight to a node, and the walk through it from near to far.

use glam::Vec3;

use super::build::Builder;
use crate::{
    base::{Result, buffer, simd::*},
    shape::PosedShape,
    world::store::Store,
};

/// Marks a child that is a body's slot, rather than a node.
pub const BODY: u32 = 1 << 31;

/// A box along the world's axes: its least and its greatest corner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bounds(pub [Vec3; 2]);

impl Bounds {
    /// Wide enough that rounding, here and in a walk, loses nothing that touches the shape.
    #[inline(always)]
    pub fn around(posed: &PosedShape) -> Self {
        let (centre, extents) = (posed.centre.as_vec3(), posed.extents().as_vec3());
        let reach = extents + (extents.max_element() * 1e-6 + 1e-11) + centre.abs() * (2.0 * f32::EPSILON);
        Self([centre - reach, centre + reach])
    }

    /// For a [`Seeker`]: 0 for each child that these bounds overlap, and infinity for the others.
    #[inline(always)]
    pub fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let mut distances = f32x8::splat(simd, 0.0);
        for axis in 0..3 {
            let apart = f32x8::load_array_ref(simd, &node.corners[0][axis]).simd_gt(self.0[1][axis])
                | f32x8::load_array_ref(simd, &node.corners[1][axis]).simd_lt(self.0[0][axis]);
            distances = apart.select(f32x8::splat(simd, f32::INFINITY), distances);
        }
        distances
    }
}

/// An unused lane is on no layer.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Node {
    /// By corner, then axis, then child.
    pub corners: [[[f32; LANES]; 3]; 2],
    pub children: [u32; LANES],
    /// Every layer that a body in the child is on.
    pub layers: [u32; LANES],
}

#[derive(Debug, Default)]
pub struct Tree {
    /// The root is the first, if there are any.
    nodes: Vec<Node>,
    builder: Builder,
}

/// The children that a walk has yet to visit, each with a lower bound on the distance to what it holds.
pub type Stack = Vec<(f32, u32)>;

/// What a walk looks for. The implementations must be `#[inline(always)]`.
pub trait Seeker {
    /// For each child, a lower bound on its distance. It is NaN or infinite for those that are out of reach.
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S>;
    /// Children that are farther than this are skipped. It is finite, and may fall as bodies are visited.
    fn t_max(&self) -> f32;
    fn visit(&mut self, slot: u32) -> Result<()>;
}

impl Tree {
    pub fn build(&mut self, store: &Store, slots: impl Iterator<Item = u32>) -> Result<()> {
        self.builder.build(store, slots, &mut self.nodes)
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn drop_scratch(&mut self) {
        self.builder = Builder::default();
    }

    /// Visits the bodies on a layer of `mask` that are within the seeker's horizon, the nearer ones first as a rule.
    /// The tree must not be empty.
    #[inline(always)]
    pub fn walk<S: Simd>(&self, simd: S, mask: u32, stack: &mut Stack, seeker: &mut impl Seeker) -> Result<()> {
        let (mut len, mut next) = (0, 0);
        loop {
            if next & BODY != 0 {
                seeker.visit(next & !BODY)?;
            } else {
                let node = &self.nodes[next as usize];
                let distances = seeker.distances(simd, node);
                let masked = (u32x8::load_array_ref(simd, &node.layers) & mask).simd_eq(0).to_bitmask() as u8;
                let mut near = distances.simd_le(seeker.t_max()).to_bitmask() as u8 & !masked;
                let (distances, pushed) = (distances.to_array(), &mut buffer::scratch(stack, len + LANES)?[len..]);
                // Keep the nearest on top.
                let mut count = 0;
                while near != 0 {
                    let lane = near.trailing_zeros() as usize % LANES;
                    near &= near - 1;
                    let mut place = count;
                    while place > 0 && pushed[place - 1].0 < distances[lane] {
                        pushed[place] = pushed[place - 1];
                        place -= 1;
                    }
                    pushed[place] = (distances[lane], node.children[lane]);
                    count += 1;
                }
                len += count;
            }
            let t_max = seeker.t_max();
            let Some(top) = stack[..len].iter().rposition(|&(distance, _)| distance <= t_max) else { return Ok(()) };
            (len, next) = (top, stack[top].1);
        }
    }
}

//! Changing a tree one item at a time, so that no change ever calls for a rebuild.
//!
//! Insertion is that of an R-tree. It descends to the child whose area grows least, and a node that overflows is split
//! in two, up to the root if need be. So the tree only gets deeper at its root, in whatever order items come.

use super::{Aabb, Builder, Bvh, Item, LEAF, Node};
use crate::base::{Result, buffer, simd::LANES};

/// The fewest children that a split leaves on either side.
const FEWEST: usize = 3;

/// A lane of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Link(u32);

impl Link {
    pub(super) fn new(node: u32, lane: usize) -> Self {
        Self(node * LANES as u32 + lane as u32)
    }

    fn parts(self) -> (u32, usize) {
        (self.0 / LANES as u32, self.0 as usize % LANES)
    }
}

#[derive(Debug, Default)]
pub struct EditableBvh {
    tree: Bvh,
    /// Where each node but the root hangs, by its index, and each item, by its id.
    parents: Vec<Link>,
    leaves: Vec<Link>,
    free: Vec<u32>,
    len: usize,
}

impl EditableBvh {
    pub fn tree(&self) -> &Bvh {
        &self.tree
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// How many nodes it has memory for. Removing items never lowers that, even when the last one goes.
    pub fn node_capacity(&self) -> usize {
        self.parents.len()
    }

    /// Gives back the room for ids from `bound` on, which no item may have.
    pub fn fit(&mut self, bound: usize) {
        buffer::fit(&mut self.leaves, bound);
    }

    fn node_count(&self) -> usize {
        self.tree.node_count()
    }

    /// A tree of the builder's items, whose ids are below `bound`.
    pub fn build(builder: &mut Builder, bound: usize) -> Result<Self> {
        let mut new = Self::default();
        builder.build_sah(&mut new.tree)?;
        if !new.tree.is_empty() {
            new.reserve(0, bound)?;
        }
        for index in 0..new.node_count() as u32 {
            for lane in new.tree.nodes[index].used_lanes() {
                let child = new.tree.nodes[index].children[lane];
                *new.link_mut(child) = Link::new(index, lane);
                new.len += usize::from(child & LEAF != 0);
            }
        }
        Ok(new)
    }

    /// Adds the builder's items, whose ids are below `bound`. `added` hears of each, since an error leaves some added.
    pub fn extend(&mut self, builder: &mut Builder, bound: usize, mut added: impl FnMut(u32)) -> Result<()> {
        for item in builder.along_curve()? {
            self.insert(item, bound)?;
            added(item.id);
        }
        Ok(())
    }

    /// The item must be in the tree.
    pub fn remove(&mut self, id: u32) {
        let (mut index, lane) = self.leaves[id as usize].parts();
        self.tree.nodes[index].set(lane, Item::default());
        self.len -= 1;
        if self.len == 0 {
            self.free.clear();
            return self.tree.nodes.clear();
        }
        let mut lanes = self.tree.nodes[index].used_lanes();
        // A node with one child gives its place to that child.
        if let (Some(only), None) = (lanes.next().map(|lane| self.tree.nodes[index].get(lane)), lanes.next()) {
            if index != 0 {
                let link = self.parents[index as usize];
                self.free.push(index);
                self.attach(link, only);
                index = link.parts().0;
            } else if only.id & LEAF == 0 {
                let node = self.tree.nodes[only.id].clone();
                self.fill(0, node.used_lanes().map(|lane| node.get(lane)));
                self.free.push(only.id);
            }
        }
        self.refit_above(index);
    }

    /// Gives every item a new AABB, and keeps the tree's shape.
    pub fn refit(&mut self, aabb_of: &mut impl FnMut(u32) -> Aabb) {
        if self.len > 0 {
            self.refit_below(0, aabb_of);
        }
    }

    fn refit_below(&mut self, index: u32, aabb_of: &mut impl FnMut(u32) -> Aabb) -> Aabb {
        for lane in self.tree.nodes[index].used_lanes() {
            let child = self.tree.nodes[index].get(lane);
            let aabb =
                if child.id & LEAF == 0 { self.refit_below(child.id, aabb_of) } else { aabb_of(child.id ^ LEAF) };
            self.tree.nodes[index].set(lane, Item { aabb, ..child });
        }
        self.tree.nodes[index].summary(index).aabb
    }

    fn reserve(&mut self, more_nodes: usize, bound: usize) -> Result<()> {
        let nodes = self.node_count() + more_nodes;
        self.tree.nodes.reserve(nodes)?;
        buffer::scratch(&mut self.parents, nodes)?;
        buffer::reserve(&mut self.free, nodes)?;
        buffer::scratch(&mut self.leaves, bound).map(drop)
    }

    fn insert(&mut self, item: Item, bound: usize) -> Result<()> {
        let (mut index, mut depth) = (0, 1);
        while let Some(child) = (self.len > 0).then(|| best_child(&self.tree.nodes[index], item.aabb))
            && child & LEAF == 0
        {
            (index, depth) = (child, depth + 1);
        }
        // Each node on the way may split, and the root takes two new ones.
        self.reserve(depth + 1, bound)?;
        if self.len == 0 {
            self.tree.nodes.push();
        }
        self.len += 1;
        let mut child = Item { id: item.id | LEAF, ..item };
        loop {
            if let Some(lane) = self.tree.nodes[index].vacant_lane() {
                self.attach(Link::new(index, lane), child);
                self.refit_above(index);
                return Ok(());
            }
            let (children, border) = halve(&self.tree.nodes[index], child);
            let [first, second] = [if index == 0 { self.take_node() } else { index }, self.take_node()];
            let kept = self.fill(first, children[..border].iter().copied());
            child = self.fill(second, children[border..].iter().copied());
            if index == 0 {
                self.fill(0, [kept, child].into_iter());
                return Ok(());
            }
            let link = self.parents[index as usize];
            self.attach(link, kept);
            index = link.parts().0;
        }
    }

    fn take_node(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| self.tree.nodes.push())
    }

    /// Replaces a node's children, and returns its summary.
    fn fill(&mut self, index: u32, children: impl Iterator<Item = Item>) -> Item {
        self.tree.nodes[index] = Node::EMPTY;
        children.enumerate().for_each(|(lane, child)| self.attach(Link::new(index, lane), child));
        self.tree.nodes[index].summary(index)
    }

    fn attach(&mut self, link: Link, child: Item) {
        let (index, lane) = link.parts();
        self.tree.nodes[index].set(lane, child);
        *self.link_mut(child.id) = link;
    }

    pub(super) fn link_mut(&mut self, child: u32) -> &mut Link {
        if child & LEAF == 0 { &mut self.parents[child as usize] } else { &mut self.leaves[(child ^ LEAF) as usize] }
    }

    fn refit_above(&mut self, mut index: u32) {
        while index != 0 {
            let (summary, (parent, lane)) =
                (self.tree.nodes[index].summary(index), self.parents[index as usize].parts());
            if self.tree.nodes[parent].get(lane) == summary {
                return;
            }
            self.tree.nodes[parent].set(lane, summary);
            index = parent;
        }
    }
}

/// The child whose area would grow least by taking in an AABB, and of several the smallest.
fn best_child(node: &Node, aabb: Aabb) -> u32 {
    // Axis by axis, so that the compiler can take several lanes at once.
    let (mut sizes, mut grown) = ([[0.0; LANES]; 3], [[0.0; LANES]; 3]);
    for axis in 0..3 {
        for lane in 0..LANES {
            let (min, max) = (node.corners[0][axis][lane], node.corners[1][axis][lane]);
            sizes[axis][lane] = max - min;
            grown[axis][lane] = max - min + (aabb.max[axis] - max).max(0.0) + (min - aabb.min[axis]).max(0.0);
        }
    }
    let area = |[x, y, z]: &[[f32; LANES]; 3], lane: usize| Aabb::area_of([x[lane], y[lane], z[lane]]);
    let costs: [_; LANES] = std::array::from_fn(|lane| area(&grown, lane) - 0.999 * area(&sizes, lane));
    let closer = |best: usize, lane: usize| std::hint::select_unpredictable(costs[lane] < costs[best], lane, best);
    let best = node.used_lanes().reduce(closer);
    node.children[best.expect("no node is empty")]
}

/// Orders a full node's children and one more along the axis that parts them best, and says where to cut.
fn halve(node: &Node, extra: Item) -> ([Item; LANES + 1], usize) {
    let mut children = std::array::from_fn(|lane| if lane < LANES { node.get(lane) } else { extra });
    let area = |items: &[Item]| items.iter().fold(Aabb::EMPTY, |all, item| all.union(item.aabb)).area();
    let mut best = (f32::INFINITY, children, FEWEST);
    for axis in 0..3 {
        let along = |item: &Item| item.aabb.centre()[axis];
        children.sort_unstable_by(|a: &Item, b| along(a).total_cmp(&along(b)).then(a.id.cmp(&b.id)));
        for border in FEWEST..=LANES + 1 - FEWEST {
            let cost = area(&children[..border]) + area(&children[border..]);
            if cost < best.0 {
                best = (cost, children, border);
            }
        }
    }
    (best.1, best.2)
}

//! An R-tree of props. It stays balanced one change at a time, and only a large batch has it built anew.

use glam::DVec3;

use crate::base::{BodyId, Result, buffer};

const BUCKET: usize = 32;
const FAN: usize = 16;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    /// In the budget's fixed coordinates.
    pub centre: DVec3,
    pub radius: f32,
    pub priority: f32,
    pub id: BodyId,
    /// It is also in the budget's short list, so a search passes over it.
    pub listed: bool,
}

/// A box around centres. One huge prop then does not swell its node and draw in others from afar.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
    /// The largest of each.
    pub radius: f32,
    pub priority: f32,
}

impl Bounds {
    fn of(&Entry { centre, radius, priority, .. }: &Entry) -> Self {
        Self { min: centre, max: centre, radius, priority }
    }

    /// By how much its sides would grow to take in a point.
    fn gap(&self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).element_sum()
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            radius: self.radius.max(other.radius),
            priority: self.priority.max(other.priority),
        }
    }
}

/// Where an entry is. It changes when its leaf does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    leaf: u32,
    index: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    bounds: Bounds,
    parent: u32,
    /// [`NONE`] for a branch.
    bucket: u32,
    len: usize,
    children: [u32; FAN],
}

#[derive(Debug, Default)]
struct Arena<T> {
    items: Vec<T>,
    free: Vec<u32>,
}

impl<T: Default> Arena<T> {
    fn live(&self) -> usize {
        self.items.len() - self.free.len()
    }

    fn reserve(&mut self, more: usize) -> Result<()> {
        let len = self.items.len().max(self.live() + more);
        buffer::reserve(&mut self.items, len)?;
        buffer::reserve(&mut self.free, len)
    }

    fn clear(&mut self) {
        self.items.clear();
        self.free.clear();
    }

    fn take(&mut self) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.items.push(T::default());
            self.items.len() as u32 - 1
        })
    }
}

#[derive(Debug, Default)]
pub struct Tree {
    nodes: Arena<Node>,
    buckets: Arena<[Entry; BUCKET]>,
    root: Option<u32>,
}

impl Tree {
    pub fn root(&self) -> Option<u32> {
        self.root
    }

    fn node(&self, node: u32) -> &Node {
        &self.nodes.items[node as usize]
    }

    fn node_mut(&mut self, node: u32) -> &mut Node {
        &mut self.nodes.items[node as usize]
    }

    pub fn bounds(&self, node: u32) -> &Bounds {
        &self.node(node).bounds
    }

    /// None for a leaf.
    pub fn children(&self, node: u32) -> &[u32] {
        let node = self.node(node);
        if node.bucket == NONE { &node.children[..node.len] } else { &[] }
    }

    /// None for a branch.
    pub fn entries(&self, node: u32) -> &[Entry] {
        let node = self.node(node);
        self.buckets.items.get(node.bucket as usize).map_or(&[], |bucket| &bucket[..node.len])
    }

    fn bucket_mut(&mut self, leaf: u32) -> &mut [Entry; BUCKET] {
        &mut self.buckets.items[self.nodes.items[leaf as usize].bucket as usize]
    }

    pub fn get(&self, spot: Spot) -> Entry {
        self.entries(spot.leaf)[spot.index as usize]
    }

    pub fn set_listed(&mut self, spot: Spot, listed: bool) {
        self.bucket_mut(spot.leaf)[spot.index as usize].listed = listed;
    }

    /// Makes room for so many calls of [`insert`](Self::insert) or [`replace`](Self::replace).
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        // Each node may be full and split at once. After that it takes half a node's additions to split again.
        let leaves = count.min(self.buckets.live() + count / (BUCKET / 2) + 1);
        let branches = self.nodes.live() - self.buckets.live();
        self.buckets.reserve(leaves)?;
        self.nodes.reserve(leaves + branches + (leaves + branches) / (FAN / 2 - 1) + 16)
    }

    /// For a tree of `len` entries and a batch of `count` more: if building it anew is quicker than inserting those,
    /// makes room for that, and returns a list of its entries with room for the batch.
    pub fn prepare_build(&mut self, len: usize, count: usize) -> Result<Option<Vec<Entry>>> {
        if count < (len / 4).max(BUCKET * FAN) {
            return Ok(None);
        }
        let (leaves, mut entries) = (2 * (len + count) / BUCKET + 1, Vec::new());
        buffer::reserve_to_fill(&mut entries, len + count)?;
        self.buckets.reserve(leaves.saturating_sub(self.buckets.live()))?;
        buffer::reserve_to_fill(&mut self.buckets.items, leaves)?;
        self.nodes.reserve((2 * leaves).saturating_sub(self.nodes.live()))?;
        self.root.into_iter().for_each(|root| self.collect(root, &mut entries));
        Ok(Some(entries))
    }

    fn collect(&self, node: u32, entries: &mut Vec<Entry>) {
        entries.extend_from_slice(self.entries(node));
        self.children(node).iter().for_each(|&child| self.collect(child, entries));
    }

    /// Replaces the contents, by halving them until each part fits a leaf. There must be more than fit one.
    pub fn build(&mut self, entries: &mut [Entry], placed: &mut impl FnMut(BodyId, Spot)) {
        self.nodes.clear();
        self.buckets.clear();
        let bounds = entries.iter().map(Bounds::of).reduce(Bounds::union).unwrap_or_default();
        let (root, halvings) =
            (self.new_node(NONE, false, bounds), entries.len().div_ceil(BUCKET).next_power_of_two().ilog2());
        self.root = Some(root);
        self.share_out(root, entries, bounds.max - bounds.min, halvings, placed);
    }

    /// Gives `parent` the children for some entries that lie within a box of about this size.
    fn share_out(
        &mut self,
        parent: u32,
        entries: &mut [Entry],
        mut size: DVec3,
        halvings: u32,
        placed: &mut impl FnMut(BodyId, Spot),
    ) {
        let (axis, middle) = (size.max_position(), entries.len() / 2);
        entries.select_nth_unstable_by(middle, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
        size[axis] *= 0.5;
        for half in <[_; 2]>::from(entries.split_at_mut(middle)) {
            // Three halvings leave a branch half full, with room for later splits.
            if !(halvings - 1).is_multiple_of(3) {
                self.share_out(parent, half, size, halvings - 1, placed);
                continue;
            }
            let bounds = half.iter().map(Bounds::of).reduce(Bounds::union).unwrap_or_default();
            let child = self.new_node(parent, halvings == 1, bounds);
            self.adopt(parent, child);
            if halvings == 1 {
                self.fill(child, half, placed);
            } else {
                self.share_out(child, half, bounds.max - bounds.min, halvings - 1, placed);
            }
        }
    }

    fn fill(&mut self, leaf: u32, entries: &[Entry], placed: &mut impl FnMut(BodyId, Spot)) {
        self.bucket_mut(leaf)[..entries.len()].copy_from_slice(entries);
        self.node_mut(leaf).len = entries.len();
        entries.iter().zip(0..).for_each(|(entry, index)| placed(entry.id, Spot { leaf, index }));
    }

    /// `placed` hears of every entry that gets a new spot.
    pub fn insert(&mut self, entry: Entry, placed: &mut impl FnMut(BodyId, Spot)) {
        let own = Bounds::of(&entry);
        let root = self.root.unwrap_or_else(|| self.new_node(NONE, true, own));
        self.root = Some(root);
        let mut nearest = (f64::INFINITY, root);
        self.find_leaf(root, entry.centre, &mut nearest);
        let mut node = nearest.1;
        if self.node(node).len == BUCKET {
            let other = self.split(node, placed);
            if self.bounds(other).gap(entry.centre) < self.bounds(node).gap(entry.centre) {
                node = other;
            }
        }
        let mut above = node;
        while above != NONE && self.grow(above, own) {
            above = self.node(above).parent;
        }
        let index = self.node(node).len;
        self.bucket_mut(node)[index] = entry;
        self.node_mut(node).len += 1;
        placed(entry.id, Spot { leaf: node, index: index as u32 });
    }

    pub fn replace(&mut self, spot: Spot, entry: Entry, placed: &mut impl FnMut(BodyId, Spot)) {
        let (bounds, old) = (*self.bounds(spot.leaf), self.get(spot));
        if bounds.union(Bounds::of(&entry)) == bounds && entry.radius >= old.radius && entry.priority >= old.priority {
            self.bucket_mut(spot.leaf)[spot.index as usize] = entry;
        } else {
            self.remove(spot, placed);
            self.insert(entry, placed);
        }
    }

    pub fn remove(&mut self, spot: Spot, placed: &mut impl FnMut(BodyId, Spot)) {
        let mut node = spot.leaf;
        self.node_mut(node).len -= 1;
        let (last, bucket) = (self.node(node).len, self.bucket_mut(node));
        if last != spot.index as usize {
            bucket[spot.index as usize] = bucket[last];
            placed(bucket[last].id, spot);
        }
        while self.node(node).len == 0 {
            let Node { parent, bucket, .. } = *self.node(node);
            self.nodes.free.push(node);
            self.buckets.free.extend(Some(bucket).filter(|&bucket| bucket != NONE));
            if parent == NONE {
                self.root = None;
                return;
            }
            let Node { children, len, .. } = self.node_mut(parent);
            let place = children.iter().position(|&child| child == node).expect("a parent has its child");
            *len -= 1;
            children[place] = children[*len];
            node = parent;
        }
        while node != NONE && self.refit(node) {
            node = self.node(node).parent;
        }
    }

    fn new_node(&mut self, parent: u32, is_leaf: bool, bounds: Bounds) -> u32 {
        let (node, bucket) = (self.nodes.take(), if is_leaf { self.buckets.take() } else { NONE });
        *self.node_mut(node) = Node { bounds, parent, bucket, ..Node::default() };
        node
    }

    fn adopt(&mut self, parent: u32, child: u32) {
        let Node { children, len, .. } = self.node_mut(parent);
        children[*len] = child;
        *len += 1;
        self.node_mut(child).parent = parent;
    }

    /// Returns whether its bounds changed.
    fn grow(&mut self, node: u32, by: Bounds) -> bool {
        let bounds = self.bounds(node).union(by);
        std::mem::replace(&mut self.node_mut(node).bounds, bounds) != bounds
    }

    /// Returns whether its bounds changed.
    fn refit(&mut self, node: u32) -> bool {
        let children = self.children(node).iter().map(|&child| *self.bounds(child));
        let bounds = children.chain(self.entries(node).iter().map(Bounds::of)).reduce(Bounds::union);
        let bounds = bounds.expect("no node is empty");
        std::mem::replace(&mut self.node_mut(node).bounds, bounds) != bounds
    }

    /// Finds the nearest leaf of all. Taking the nearest child at each level instead lets leaves grow into each other,
    /// which made an update among a million props about twice as slow.
    fn find_leaf(&self, node: u32, point: DVec3, nearest: &mut (f64, u32)) {
        let (children, mut gaps) = (self.children(node), [f64::INFINITY; FAN]);
        gaps.iter_mut().zip(children).for_each(|(gap, &child)| *gap = self.bounds(child).gap(point));
        loop {
            let next = (1..children.len()).fold(0, |best, next| if gaps[next] < gaps[best] { next } else { best });
            let gap = std::mem::replace(&mut gaps[next], f64::INFINITY);
            if gap >= nearest.0 {
                return;
            } else if self.node(children[next]).bucket == NONE {
                self.find_leaf(children[next], point, nearest);
            } else {
                *nearest = (gap, children[next]);
            }
        }
    }

    /// Halves a full node across its longest side, and returns the new half.
    fn split(&mut self, node: u32, placed: &mut impl FnMut(BodyId, Spot)) -> u32 {
        let Node { bounds, mut parent, bucket, mut children, .. } = *self.node(node);
        if parent == NONE {
            parent = self.new_node(NONE, false, bounds);
            self.adopt(parent, node);
            self.root = Some(parent);
        } else if self.node(parent).len == FAN {
            self.split(parent, placed);
            parent = self.node(node).parent;
        }
        let (axis, other) = ((bounds.max - bounds.min).max_position(), self.new_node(parent, bucket != NONE, bounds));
        self.adopt(parent, other);
        if bucket == NONE {
            let middle = |child: u32| self.bounds(child).min[axis] + self.bounds(child).max[axis];
            children.sort_unstable_by(|&a, &b| middle(a).total_cmp(&middle(b)).then(a.cmp(&b)));
            self.node_mut(node).len = 0;
            for (index, child) in children.into_iter().enumerate() {
                self.adopt(if index < FAN / 2 { node } else { other }, child);
            }
        } else {
            let mut entries = *self.bucket_mut(node);
            entries.sort_unstable_by(|a, b| a.centre[axis].total_cmp(&b.centre[axis]).then(a.id.cmp(&b.id)));
            for (leaf, half) in [node, other].into_iter().zip(entries.chunks(BUCKET / 2)) {
                self.fill(leaf, half, placed);
            }
        }
        self.refit(node);
        self.refit(other);
        other
    }
}

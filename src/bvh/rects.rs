//! Rectangles on the XZ plane, and a tree of them that is built once and searched often.

use glam::DVec2;

use crate::base::{Result, buffer};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn around(centre: DVec2, half: DVec2) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline(always)]
    pub fn spanning(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    #[inline(always)]
    pub fn point(at: DVec2) -> Self {
        Self { min: at, max: at }
    }

    #[inline(always)]
    pub fn centre(&self) -> DVec2 {
        0.5 * (self.min + self.max)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    #[inline(always)]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// How far `point` is outside along each axis.
    #[inline(always)]
    pub fn gap(&self, point: DVec2) -> DVec2 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    rect: Rect,
    /// The item of a leaf, or [`BRANCH`] with the index of the second child. The first follows its parent.
    link: u32,
}

const BRANCH: u32 = 1 << 31;

#[derive(Clone, Debug, Default)]
pub struct RectTree {
    nodes: Vec<Node>,
    leaves: Vec<Node>,
}

impl RectTree {
    /// Replaces the contents. Each item is known by its place in `rects`.
    pub fn build(&mut self, rects: impl ExactSizeIterator<Item = Rect>) -> Result<()> {
        self.nodes.clear();
        self.leaves.clear();
        buffer::reserve(&mut self.nodes, 2 * rects.len())?;
        buffer::reserve(&mut self.leaves, rects.len())?;
        self.leaves.extend(rects.zip(0..).map(|(rect, link)| Node { rect, link }));
        split(&mut self.nodes, &mut self.leaves);
        Ok(())
    }

    /// Gives the same items new rectangles, and keeps the shape of the tree.
    pub fn refit(&mut self, rect_of: impl Fn(usize) -> Rect) {
        for at in (0..self.nodes.len()).rev() {
            let link = self.nodes[at].link;
            self.nodes[at].rect = match link & BRANCH {
                0 => rect_of(link as usize),
                _ => self.nodes[at + 1].rect.union(&self.nodes[(link & !BRANCH) as usize].rect),
            };
        }
    }

    /// Calls `visit` with each item for which `wanted` holds, of its rectangle and of every branch above it. Both get
    /// `state`, so that what is wanted can narrow on the way. Branches that are nearer to `from` come first.
    #[inline(always)]
    pub fn search<T>(
        &self,
        from: DVec2,
        mut state: T,
        wanted: impl Fn(&T, &Rect) -> bool,
        mut visit: impl FnMut(&mut T, usize),
    ) -> T {
        // Halving keeps the depth below the bits of an index.
        let (mut stack, mut depth) = ([0u32; 32], usize::from(!self.nodes.is_empty()));
        while depth > 0 {
            depth -= 1;
            let at = stack[depth];
            let node = &self.nodes[at as usize];
            if !wanted(&state, &node.rect) {
                continue;
            }
            if node.link & BRANCH == 0 {
                visit(&mut state, node.link as usize);
                continue;
            }
            let (first, second) = (at + 1, node.link & !BRANCH);
            let gap = |child: u32| self.nodes[child as usize].rect.gap(from).length_squared();
            (stack[depth], stack[depth + 1]) =
                if gap(first) <= gap(second) { (second, first) } else { (first, second) };
            depth += 2;
        }
        state
    }

    /// Calls `visit` with each item whose rectangle touches `area`.
    #[inline(always)]
    pub fn touching(&self, area: &Rect, mut visit: impl FnMut(usize)) {
        self.search(area.min, (), |(), rect| rect.touches(area), |(), item| visit(item));
    }
}

fn split(nodes: &mut Vec<Node>, leaves: &mut [Node]) {
    let Some(rect) = leaves.iter().map(|leaf| leaf.rect).reduce(|a, b| a.union(&b)) else { return };
    if let [leaf] = leaves {
        return nodes.push(*leaf);
    }
    let (at, size, half) = (nodes.len(), rect.max - rect.min, leaves.len() / 2);
    let axis = usize::from(size.y > size.x);
    // A full sort by a total order gives the same tree on every platform, which a selection would not promise.
    leaves.sort_unstable_by(|a, b| a.rect.centre()[axis].total_cmp(&b.rect.centre()[axis]).then(a.link.cmp(&b.link)));
    nodes.push(Node { rect, link: BRANCH });
    split(nodes, &mut leaves[..half]);
    nodes[at].link |= nodes.len() as u32;
    split(nodes, &mut leaves[half..]);
}

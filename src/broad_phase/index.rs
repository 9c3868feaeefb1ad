//! A set of bodies as grids, one for each filter group and size level.

use std::ops::Range;

use super::{
    bounds::SphereBounds,
    filter_groups::{FilterGroups, MAX_FILTER_GROUPS, Split},
    hash_grid::{Group, HashGrid, TABLE_PADDING},
    layout::Layout,
    levels,
    sample::Sample,
    sort::{Sorted, Sorter},
};
use crate::{
    base::{
        Filter, FilterSpan, Pair, Result, buffer,
        simd::{LANES, SimdLevel},
        workers::ThreadGroup,
    },
    shape::{Obb, Sphere},
};

/// Up to this many bodies, testing every pair is quicker than planning a grid.
const LIST: usize = 160;
/// Bounds the number of joins when sizes span dozens of octaves.
const MAX_CUTS: usize = 24;

/// What the search knows of the bodies, by id.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub spheres: &'a [Sphere],
    /// May be empty if each set of [`Members`] has a uniform span.
    pub filters: &'a [Filter],
    /// Without one, the spheres and the filters decide.
    pub pair_filter: Option<&'a dyn PairFilter>,
    /// What an index adds to every radius.
    pub margin: f32,
}

/// Whoever knows what the bodies are, where a sphere and a filter do not say all.
pub trait PairFilter: Sync {
    /// Whether the spheres of all these are the bodies themselves.
    fn are_exact(&self, ids: &[u32]) -> bool;

    /// A tighter bound than the body's sphere, if there is one.
    fn obb(&self, id: u32) -> Option<Obb>;

    /// Decides on candidates whose filters meet and whose spheres overlap, which settles the geometry if they are
    /// `exact`. It moves those that it accepts to the front, in order, and returns their number.
    fn keep(&self, candidates: &mut [Pair], exact: bool) -> usize;
}

/// The valid bodies of one set.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    pub ids: &'a [u32],
    pub extent: SphereBounds,
    /// Covers the filters of all of them, and may be wider.
    pub span: FilterSpan,
}

impl Members<'_> {
    /// Whether they could form several filter groups or levels.
    pub(super) fn may_be_parted(&self) -> bool {
        !self.span.is_uniform() || self.extent.min_radius() < self.extent.max_radius()
    }
}

/// A group whose grid is yet to be planned.
#[derive(Debug)]
struct Pending {
    /// Its part of `Index::order`, or `None` for all the members as they were given.
    range: Option<Range<usize>>,
    extent: SphereBounds,
    span: FilterSpan,
}

#[derive(Debug, Default)]
pub struct Index {
    /// Each group, with its first place and its first table entry.
    groups: Vec<(Group, usize, usize)>,
    starts: Vec<u32>,
    columns: [Vec<f32>; 4],
    ids: Vec<u32>,

    pending: Vec<Pending>,
    order: Vec<u32>,
    spare: Vec<u32>,
    labels: Vec<u8>,
    sample: Sample,
    sorter: Sorter,
}

impl Index {
    pub fn clear(&mut self) {
        self.groups.clear();
    }

    /// Frees what only a build needs, for an index that is kept.
    pub fn drop_scratch(&mut self) {
        let Self { groups, starts, columns, ids, .. } = std::mem::take(self);
        *self = Self { groups, starts, columns, ids, ..Self::default() };
    }

    pub fn count(&self) -> usize {
        self.groups.last().map_or(0, |(group, first_place, _)| first_place + group.count)
    }

    pub(super) fn max_radius(&self) -> f32 {
        self.groups.iter().map(|(group, ..)| group.extent.max_radius()).fold(0.0, f32::max)
    }

    /// The bodies in the order of their places.
    pub fn ids(&self) -> &[u32] {
        &self.ids[..self.count()]
    }

    /// The coordinates, the radii and the ids of the bodies by place. Eight more of each follow, which mean nothing.
    pub(super) fn columns(&self) -> ([&[f32]; 4], &[u32]) {
        let padded = self.count() + LANES;
        (self.columns.each_ref().map(|column| &column[..padded]), &self.ids[..padded])
    }

    /// Moves the body at `place` out of every other's reach. The index can then only be the second side of a search.
    pub fn bury(&mut self, place: u32) {
        self.columns[0][place as usize] = 1e30;
    }

    pub(super) fn grids(&self) -> impl ExactSizeIterator<Item = HashGrid<'_>> + Clone {
        (0..self.groups.len()).map(|group| self.grid(group))
    }

    pub(super) fn grid(&self, group: usize) -> HashGrid<'_> {
        let &(ref group, place, entry) = &self.groups[group];
        let columns = self.columns.each_ref().map(|column| &column[place..]);
        HashGrid::new(group, &self.starts[entry..], columns, &self.ids[place..])
    }

    /// After an error the index must be built again before it is searched.
    pub fn build(&mut self, thread_group: ThreadGroup, scene: Scene, members: Members, split: Split) -> Result<()> {
        self.clear();
        if members.ids.is_empty() {
            return Ok(());
        }
        self.reserve(thread_group, members.ids.len(), members.may_be_parted())?;
        self.pending.clear();
        self.split_by_filter(thread_group.simd(), scene, members, split)?;
        let mut cuts = 0;
        while let Some(Pending { range, extent, span }) = self.pending.pop() {
            let ids = range.clone().map_or(members.ids, |range| &self.order[range]);
            let count = ids.len();
            let mut layout = Layout::list(count);
            if count > LIST {
                self.sample.draw(scene.spheres, scene.margin, ids);
                layout = Layout::choose(thread_group.simd(), count, &extent, &mut self.sample);
                if cuts < MAX_CUTS
                    && let Some(radius) = levels::best_cut(&layout, &extent, self.sample.spheres())
                {
                    cuts += 1;
                    let range = range.unwrap_or_else(|| {
                        self.order[..count].copy_from_slice(members.ids);
                        0..count
                    });
                    self.cut(thread_group.simd(), scene, range, radius, span)?;
                    continue;
                }
            }
            let group = Group {
                count,
                layout,
                extent,
                span,
                exact: scene.pair_filter.is_none_or(|pair_filter| pair_filter.are_exact(ids)),
            };
            self.add_grid(thread_group, scene, group, range.ok_or(members.ids))?;
        }
        Ok(())
    }

    /// Takes the room that any plan for `count` bodies can need, so that a change of plan does not allocate.
    pub(super) fn reserve(&mut self, thread_group: ThreadGroup, count: usize, parted: bool) -> Result<()> {
        for column in &mut self.columns {
            buffer::scratch(column, count + LANES)?;
        }
        buffer::scratch(&mut self.ids, count + LANES)?;
        buffer::reserve(&mut self.starts, 3 * count + 1024)?;
        let groups = if parted { count.min(MAX_FILTER_GROUPS + MAX_CUTS) } else { 1 };
        buffer::reserve(&mut self.groups, groups)?;
        buffer::reserve(&mut self.pending, groups)?;
        if parted {
            buffer::scratch(&mut self.order, count)?;
            buffer::scratch(&mut self.spare, count)?;
            buffer::reserve(&mut self.labels, count)?;
        }
        self.sample.reserve(count)?;
        self.sorter.reserve(thread_group, count)
    }

    fn split_by_filter(&mut self, level: SimdLevel, scene: Scene, members: Members, split: Split) -> Result<()> {
        let Members { ids, extent, mut span } = members;
        if !span.is_uniform() && (split == Split::Fine || ids.len() > LIST && !span.must_meet(span)) {
            let labels = buffer::scratch(&mut self.labels, ids.len())?;
            let filter_groups = FilterGroups::form(split, scene.filters, ids, labels);
            if filter_groups.pay_off() {
                for (range, span) in filter_groups.sort(ids, labels, &mut self.order) {
                    self.postpone(level, scene, range, span)?;
                }
                return Ok(());
            }
            span = filter_groups.span();
        }
        buffer::push(&mut self.pending, Pending { range: None, extent: extent.widened(scene.margin), span })
    }

    fn postpone(&mut self, level: SimdLevel, scene: Scene, range: Range<usize>, span: FilterSpan) -> Result<()> {
        let extent = SphereBounds::of(level, scene.spheres, &self.order[range.clone()]).widened(scene.margin);
        buffer::push(&mut self.pending, Pending { range: Some(range), extent, span })
    }

    /// Parts a range of `order` into the bodies up to `radius` and those above, keeping their order.
    fn cut(
        &mut self,
        level: SimdLevel,
        scene: Scene,
        range: Range<usize>,
        radius: f32,
        span: FilterSpan,
    ) -> Result<()> {
        let (ids, spare) = (&mut self.order[range.clone()], &mut self.spare[..]);
        let mut small = 0;
        for read in 0..ids.len() {
            let id = ids[read];
            (ids[small], spare[read - small]) = (id, id);
            small += usize::from(scene.spheres[id as usize].radius + scene.margin <= radius);
        }
        ids[small..].copy_from_slice(&spare[..range.len() - small]);
        self.postpone(level, scene, range.start..range.start + small, span)?;
        self.postpone(level, scene, range.start + small..range.end, span)
    }

    /// `ids` is a range of `order`, or else the ids themselves.
    fn add_grid(
        &mut self,
        thread_group: ThreadGroup,
        scene: Scene,
        group: Group,
        ids: Result<Range<usize>, &[u32]>,
    ) -> Result<()> {
        let entries = |group: &Group| group.layout.slots() + TABLE_PADDING;
        let (place, entry) = (self.count(), self.groups.last().map_or(0, |(last, _, entry)| entry + entries(last)));
        let out = Sorted {
            starts: &mut buffer::scratch(&mut self.starts, entry + entries(&group))?[entry..],
            columns: self.columns.each_mut().map(|column| &mut column[place..place + group.count]),
            ids: &mut self.ids[place..place + group.count],
        };
        let ids = ids.map_or_else(|ids| ids, |range| &self.order[range]);
        self.sorter.sort(thread_group, &group.layout.cells, scene, ids, out);
        buffer::push(&mut self.groups, (group, place, entry))
    }
}

//! Answering a batch of queries. An answer does not depend on the shape of the trees, since ties are settled by id.

use std::collections::BinaryHeap;

use super::{
    measures::{FARTHEST, Measure},
    reorder::Reorder,
    seams::Statics,
};
use crate::{
    base::{Error, Hit, Queries, Result, buffer, simd::*},
    bvh::{Bvh, Node, Stack, Visitor},
    shape::{Instance, InstanceBatch, Query, ShapeKind},
    world::store::{State, Store},
};

/// This many queries traverse a tree together, if each keeps at most [`FEW_HITS`].
const TOGETHER: usize = 32;
const FEW_HITS: usize = 64;
/// From this many queries on, reordering them saves more than it costs.
const MANY: usize = 1024;

#[derive(Debug, Default)]
pub struct Scratch {
    /// One of each for every query under way.
    stacks: Vec<Stack>,
    heaps: Vec<Vec<u64>>,
    reorder: Reorder,
}

/// A tree, and which of its bodies are still as it has them.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub tree: &'a Bvh,
    /// Whether it speaks for resting bodies, or else for those that are awake.
    pub is_static: bool,
    /// In order.
    pub outdated: &'a [u32],
}

impl Part<'_> {
    /// Whether a body of the tree is still as that has it, and is not the query's own.
    #[inline(always)]
    pub fn shows(&self, store: &Store, query: &Query, slot: u32) -> bool {
        (if self.is_static { store.has(slot, State::RESTING) } else { store.is_awake(slot) })
            && self.outdated.binary_search(&slot).is_err()
            && (query.owner == 0 || query.owner != store.owners()[slot as usize])
    }
}

pub struct Searcher<'a> {
    pub level: SimdLevel,
    pub store: &'a Store,
    pub parts: [Part<'a>; 3],
    pub scratch: Scratch,
}

impl Searcher<'_> {
    /// Calls `visit` with the `most` nearest bodies of each query, in order.
    pub fn answer<M: Measure>(&mut self, queries: &Queries, most: usize, visit: &mut dyn FnMut(Hit)) -> Result<()> {
        if queries.shapes.has_geometries() {
            return self.answer_with_geometries::<M>(queries, most, visit);
        }
        let count = queries.shapes.count;
        if most > FEW_HITS || count < TOGETHER {
            return queries.valid().try_for_each(|query| self.find::<M, 1>(&[query], most, visit));
        }
        // Queries that go through the world's trees together hide each other's cache misses, but each goes through a
        // mesh's tree alone.
        let is_reordered = most == 1 && count >= MANY && !self.store.shapes().instances.is_empty();
        let Some(positions) = queries.shapes.positions.filter(|_| is_reordered) else {
            return self.answer_together::<M>(queries, &mut (0..count), most, visit);
        };
        let mut reorder = std::mem::take(&mut self.scratch.reorder);
        let result = Reorder::runs(count).try_for_each(|run| {
            reorder.answer(
                queries,
                run,
                positions,
                |order, keep| self.answer_together::<M>(queries, order, 1, keep),
                visit,
            )
        });
        self.scratch.reorder = reorder;
        result
    }

    fn answer_together<M: Measure>(
        &mut self,
        queries: &Queries,
        indices: &mut dyn Iterator<Item = usize>,
        most: usize,
        visit: &mut dyn FnMut(Hit),
    ) -> Result<()> {
        let (mut waiting, mut count) = ([Query::default(); TOGETHER], 0);
        for query in indices.filter_map(|index| queries.get(index)) {
            (waiting[count], count) = (query, (count + 1) % TOGETHER);
            if count == 0 {
                self.find::<M, TOGETHER>(&waiting, most, visit)?;
            }
        }
        waiting[..count].iter().try_for_each(|query| self.find::<M, 1>(std::array::from_ref(query), most, visit))
    }

    /// The geometries are looked up one at a time, since `visit` may make or drop one. A query whose geometry has gone
    /// by then may find nothing.
    fn answer_with_geometries<M: Measure>(
        &mut self,
        queries: &Queries,
        most: usize,
        visit: &mut dyn FnMut(Hit),
    ) -> Result<()> {
        InstanceBatch::new(&queries.shapes).check("queries", |_| (false, None))?;
        let mut instance = Instance::default();
        for query in queries.valid() {
            InstanceBatch::new(&queries.shapes).replace(query.index as usize, &mut instance);
            let instance = (query.desc.kind == ShapeKind::Geometry).then_some(&instance);
            if instance.is_none_or(|instance| instance.has_geometry() && instance.is_valid()) {
                self.find::<M, 1>(&[Query { instance, ..query }], most, visit)?;
            }
        }
        Ok(())
    }

    fn find<M: Measure, const N: usize>(
        &mut self,
        queries: &[Query; N],
        most: usize,
        visit: &mut dyn FnMut(Hit),
    ) -> Result<()> {
        let (store, heaps) = (self.store, buffer::scratch(&mut self.scratch.heaps, N)?);
        let stacks: &mut [Stack; N] =
            buffer::scratch(&mut self.scratch.stacks, N)?.first_chunk_mut().expect("there are that many");
        heaps.iter_mut().try_for_each(|heap| buffer::reserve(heap, most.min(FEW_HITS)))?;
        let mut searches: [_; N] = std::array::from_fn(|turn| {
            let (query, found) = (&queries[turn], std::mem::take(&mut heaps[turn]).into());
            let limit = query.max_distance.min(FARTHEST);
            let t_max = if most == 0 { -1.0 } else { M::t_max(limit) };
            Best { measure: M::new(query), store, query, part: &self.parts[0], most, limit, t_max, found }
        });
        for part in self.parts.iter().filter(|part| !part.tree.is_empty()) {
            searches.iter_mut().for_each(|search| search.part = part);
            dispatch!(self.level, simd => part.tree.traverse(simd, stacks, &mut searches))?;
        }
        for (search, heap) in searches.iter_mut().zip(heaps) {
            let (level, parts, stack) = (self.level, &self.parts, &mut stacks[0]);
            let found = search.found.iter().map(|&key| key as u32);
            if search.measure.must_repeat(search.query, &mut Statics { level, store, parts, stack }, found)? {
                search.found.clear();
                search.limit = search.query.max_distance.min(FARTHEST);
                search.t_max = M::t_max(search.limit);
                for part in self.parts.iter().filter(|part| !part.tree.is_empty()) {
                    search.part = part;
                    let (stack, search) = (std::array::from_mut(stack), std::array::from_mut(search));
                    dispatch!(self.level, simd => part.tree.traverse(simd, stack, search))?;
                }
            }
            *heap = std::mem::take(&mut search.found).into_vec();
            heap.sort_unstable();
            for key in heap.drain(..) {
                let (distance, slot) = (f32::from_bits((key >> 32) as u32), key as u32);
                let (body, user_data) = (store.ids()[slot as usize], store.user_data()[slot as usize]);
                let hit = Hit { body, user_data, query: search.query.index, distance, ..Hit::default() };
                let (measure, query, statics) =
                    (&search.measure, search.query, &mut Statics { level, store, parts, stack });
                visit(if query.any_hit {
                    hit
                } else {
                    measure.mend(query, statics, slot, measure.describe(query, store, slot, hit))?
                });
            }
        }
        Ok(())
    }
}

/// Keeps the nearest bodies of a traversal.
struct Best<'a, M> {
    measure: M,
    store: &'a Store,
    query: &'a Query<'a>,
    part: &'a Part<'a>,
    most: usize,
    limit: f32,
    t_max: f32,
    /// Each is a distance's bits, then a slot.
    found: BinaryHeap<u64>,
}

impl<M: Measure> Visitor for Best<'_, M> {
    #[inline(always)]
    fn mask(&self) -> u32 {
        self.query.mask
    }

    #[inline(always)]
    fn prefetch(&self, slot: u32) {
        prefetch(&self.store.spheres()[slot as usize]);
        self.store.shapes().descs.get(slot as usize).map(prefetch);
    }

    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        self.measure.nodes(simd, node)
    }

    #[inline(always)]
    fn t_max(&self) -> f32 {
        self.t_max
    }

    #[inline(always)]
    fn visit(&mut self, slot: u32) -> Result<()> {
        if !self.part.shows(self.store, self.query, slot) {
            return Ok(());
        }
        let distance = self.measure.body(self.query, self.store, slot, self.limit);
        let Some(distance) = distance.filter(|&distance| distance <= self.limit) else { return Ok(()) };
        prefetch(&self.store.ids()[slot as usize]);
        prefetch(&self.store.user_data()[slot as usize]);
        let key = u64::from(distance.abs().to_bits()) << 32 | u64::from(slot);
        if self.found.len() < self.most {
            self.found.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 16 * self.found.len() })?;
            self.found.push(key);
        } else if let Some(mut farthest) = self.found.peek_mut().filter(|farthest| key < **farthest) {
            *farthest = key;
        }
        if let Some(&farthest) = self.found.peek().filter(|_| self.found.len() == self.most) {
            self.limit = f32::from_bits((farthest >> 32) as u32);
            self.t_max = if self.query.any_hit { -1.0 } else { M::t_max(self.limit) };
        }
        Ok(())
    }
}

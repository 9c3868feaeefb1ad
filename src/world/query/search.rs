//! Answering one query. The answer does not depend on the shape of the trees, since ties are settled by id.

use std::collections::BinaryHeap;

use glam::{DVec3, Vec3};

use super::tree::{Bounds, Node, Seeker, Stack, Tree};
use crate::{
    base::{Error, Hit, Result, simd::*},
    shape::{PosedShape, Query, ShapeKind, cast, contact, nearest_point, overlap, to_f32, to_f64},
    world::store::{State, Store},
};

/// No two valid bodies are farther apart.
const FARTHEST: f32 = 1e19;
/// Covers the rounding of a node's distance in f32.
const MARGIN: f32 = 1.00001;

#[derive(Debug, Default)]
pub struct Scratch {
    stack: Stack,
    heap: Vec<u64>,
}

/// A tree, and which of its bodies are still as it has them.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub tree: &'a Tree,
    pub required: State,
    /// In order.
    pub outdated: &'a [u32],
}

pub struct Searcher<'a> {
    pub level: SimdLevel,
    pub store: &'a Store,
    pub parts: [Part<'a>; 3],
    pub scratch: Scratch,
}

/// How one kind of query measures.
trait Measure {
    /// A lower bound for each child, in the units of `t_max`.
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S>;
    fn t_max(distance: f32) -> f32;
    /// The distance to a body, if it counts.
    fn body(&self, store: &Store, slot: u32) -> Option<f32>;
}

impl Searcher<'_> {
    pub fn overlap(&mut self, query: &Query, visit: &mut impl FnMut(Hit)) -> Result<()> {
        let posed = PosedShape::new(query.sphere, &query.desc);
        let measure = Overlap { query, posed, bounds: Bounds::around(&posed) };
        self.find(query, &measure, usize::MAX, |store, slot, hit| {
            visit(if query.contacts {
                let contact = contact(&store.shapes().get(slot), &posed);
                Hit { distance: 0.0 - contact.depth, point: contact.point, normal: contact.normal, ..hit }
            } else {
                hit
            });
        })
    }

    pub fn cast(&mut self, query: &Query, most: usize, visit: &mut impl FnMut(Hit)) -> Result<()> {
        let measure = Cast::new(query);
        self.find(query, &measure, most, |store, slot, hit| {
            let (Cast { posed, displacement, .. }, target) = (measure, store.shapes().get(slot));
            let impact = cast(&posed, displacement, measure.limit, &target).expect("the same cast has just hit");
            let moved = posed.at(posed.centre + displacement * impact.time);
            let (point, normal) = match impact.normal.try_normalize().filter(|_| impact.time > 0.0) {
                None => (moved.centre, -displacement),
                Some(normal) if posed.kind == ShapeKind::Sphere => (moved.centre - normal * posed.radius, normal),
                Some(normal) => (to_f64(contact(&moved, &target).point), normal),
            };
            visit(Hit { point: to_f32(point), normal: to_f32(normal), ..hit });
        })
    }

    pub fn nearest(&mut self, query: &Query, most: usize, visit: &mut impl FnMut(Hit)) -> Result<()> {
        self.find(query, &Nearest(query.sphere.centre), most, |store, slot, hit| {
            let (_, point, normal) = nearest_point(&store.shapes().get(slot), to_f64(query.sphere.centre));
            visit(Hit { point: to_f32(point), normal: to_f32(normal), ..hit });
        })
    }

    /// Calls `visit` with the `most` nearest bodies in order, each with a hit that lacks the point and the normal.
    #[inline(always)]
    fn find<M: Measure>(
        &mut self,
        query: &Query,
        measure: &M,
        most: usize,
        mut visit: impl FnMut(&Store, u32, Hit),
    ) -> Result<()> {
        let (store, Scratch { stack, heap }) = (self.store, &mut self.scratch);
        heap.clear();
        let limit = query.max_distance.min(FARTHEST);
        let t_max = if most == 0 { -1.0 } else { M::t_max(limit) };
        let found = std::mem::take(heap).into();
        let mut best = Best { measure, store, owner: query.owner, part: self.parts[0], most, limit, t_max, found };
        for part in self.parts.into_iter().filter(|part| !part.tree.is_empty()) {
            best.part = part;
            dispatch!(self.level, simd => part.tree.walk(simd, query.mask, stack, &mut best))?;
        }
        *heap = best.found.into_vec();
        heap.sort_unstable();
        for &key in heap.iter() {
            let (distance, slot) = (f32::from_bits((key >> 32) as u32), key as u32);
            let (body, user_data) = (store.ids[slot as usize], store.user_data[slot as usize]);
            visit(store, slot, Hit { body, user_data, query: query.index, distance, ..Hit::default() });
        }
        Ok(())
    }
}

/// Keeps the nearest bodies of a walk.
struct Best<'a, M> {
    measure: &'a M,
    store: &'a Store,
    owner: u64,
    part: Part<'a>,
    most: usize,
    limit: f32,
    t_max: f32,
    /// Each is a distance's bits, then a slot.
    found: BinaryHeap<u64>,
}

impl<M: Measure> Seeker for Best<'_, M> {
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
        if !self.store.has(slot, self.part.required)
            || self.part.outdated.binary_search(&slot).is_ok()
            || (self.owner != 0 && self.owner == self.store.owners[slot as usize])
        {
            return Ok(());
        }
        let Some(distance) = self.measure.body(self.store, slot).filter(|&distance| distance <= self.limit) else {
            return Ok(());
        };
        let key = u64::from(distance.abs().to_bits()) << 32 | u64::from(slot);
        if self.found.len() < self.most {
            self.found.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes: 16 * self.found.len() })?;
            self.found.push(key);
        } else if let Some(mut farthest) = self.found.peek_mut().filter(|farthest| key < **farthest) {
            *farthest = key;
        }
        if let Some(&farthest) = self.found.peek().filter(|_| self.found.len() == self.most) {
            self.limit = f32::from_bits((farthest >> 32) as u32);
            self.t_max = M::t_max(self.limit);
        }
        Ok(())
    }
}

struct Overlap<'a> {
    query: &'a Query,
    posed: PosedShape,
    bounds: Bounds,
}

impl Measure for Overlap<'_> {
    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        self.bounds.distances(simd, node)
    }

    fn t_max(_: f32) -> f32 {
        0.0
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        let touches = if self.posed.kind == ShapeKind::Sphere && !store.has(slot, State::SHAPED) {
            self.query.sphere.overlaps(&store.spheres[slot as usize])
        } else {
            overlap(&self.posed, &store.shapes().get(slot))
        };
        touches.then_some(0.0)
    }
}

#[derive(Clone, Copy)]
struct Cast {
    posed: PosedShape,
    /// A unit vector, or zero.
    displacement: DVec3,
    limit: f64,
    skip_inside: bool,
    bounds: Bounds,
    /// For each axis: the time to cross one unit, and the corner of a box that is reached first.
    inverse_direction: Vec3,
    near: [usize; 3],
}

impl Cast {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        let (posed, displacement) =
            (PosedShape::new(query.sphere, &query.desc), to_f64(query.direction).normalize_or_zero());
        // A finite pace keeps zero times infinity out of the slab test.
        let inverse_direction = displacement.as_vec3().recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        Self {
            posed,
            displacement,
            limit: f64::from(query.max_distance.min(FARTHEST) * MARGIN),
            skip_inside: query.skip_inside,
            bounds: Bounds::around(&posed),
            inverse_direction,
            near: inverse_direction.to_array().map(|inverse_direction| usize::from(inverse_direction < 0.0)),
        }
    }
}

impl Measure for Cast {
    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, f32::MAX));
        for axis in 0..3 {
            let (near, far, inverse_direction) =
                (self.near[axis] & 1, !self.near[axis] & 1, self.inverse_direction[axis]);
            entry = entry.max(
                (f32x8::load_array_ref(simd, &node.corners[near][axis]) - self.bounds.0[far][axis]) * inverse_direction,
            );
            exit = exit.min(
                (f32x8::load_array_ref(simd, &node.corners[far][axis]) - self.bounds.0[near][axis]) * inverse_direction,
            );
        }
        entry.simd_le(exit * MARGIN).select(entry, f32x8::splat(simd, f32::INFINITY))
    }

    fn t_max(distance: f32) -> f32 {
        distance * MARGIN
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        let impact = cast(&self.posed, self.displacement, self.limit, &store.shapes().get(slot))?;
        (impact.time > 0.0 || !self.skip_inside).then_some(impact.time as f32)
    }
}

struct Nearest([f32; 3]);

impl Measure for Nearest {
    /// Squared distances.
    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let mut squared = f32x8::splat(simd, 0.0);
        for (axis, at) in self.0.into_iter().enumerate() {
            let below = f32x8::load_array_ref(simd, &node.corners[0][axis]) - at;
            let above = f32x8::splat(simd, at) - f32x8::load_array_ref(simd, &node.corners[1][axis]);
            let beyond = below.max(above).max(0.0);
            squared += beyond * beyond;
        }
        squared
    }

    fn t_max(distance: f32) -> f32 {
        distance * distance * MARGIN
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        Some(nearest_point(&store.shapes().get(slot), to_f64(self.0)).0 as f32)
    }
}

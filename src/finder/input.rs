//! A finder's copy of its input. The ids of the second set go on from those of the first.

use std::{ops::Range, sync::Mutex};

use glam::DVec3;

use crate::{
    base::{Bodies, Column, Filter, FilterSpan, Pair, Result, buffer, keep, keep_unrelated, workers::ThreadGroup},
    broad_phase::{Members, PairCache, PairFilter, Scene, SphereBounds},
    shape::{Obb, ShapeCache, ShapeDesc, Shapes, Sphere},
};

/// Bodies that are copied and then surveyed while they are still in the cache.
const CHUNK: usize = 4096;

#[derive(Debug, Default)]
struct Set {
    ids: Range<usize>,
    extent: SphereBounds,
    span: FilterSpan,
    /// The indices of the invalid bodies and, only if there are any, the ids of the others.
    invalid: Vec<u32>,
    valid: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Input {
    sets: [Set; 2],
    /// It never shrinks, since a pair cache may name bodies that have gone.
    spheres: Vec<Sphere>,
    /// As many as the spheres, while there are forms.
    bounds: Vec<Sphere>,
    /// These three are empty when no body needs them. Otherwise the filters are as many as the spheres.
    descs: Vec<ShapeDesc>,
    filters: Vec<Filter>,
    owners: Vec<u64>,
    /// 0, 1, 2 and so on.
    all_ids: Vec<u32>,
}

impl Input {
    pub fn clear(&mut self) {
        for set in &mut self.sets {
            set.ids = 0..0;
            set.invalid.clear();
        }
    }

    /// Copies two checked batches, and tells `pair_cache` what has changed apart from the spheres.
    pub fn load(&mut self, thread_group: ThreadGroup, batches: [&Bodies; 2], pair_cache: &mut PairCache) -> Result<()> {
        let (count, last_count) = (batches[0].count + batches[1].count, self.sets[1].ids.end);
        pair_cache.cover(count)?;
        (count.min(last_count)..count.max(last_count)).for_each(|id| pair_cache.release(id as u32));
        (self.sets[0].ids, self.sets[1].ids) = (0..batches[0].count, batches[0].count..count);
        buffer::reserve(&mut self.all_ids, count)?;
        self.all_ids.extend(self.all_ids.len() as u32..count as u32);
        let spheres = buffer::scratch(&mut self.spheres, count)?;
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            set.extent = load_spheres(thread_group, bodies, &mut spheres[set.ids.clone()]);
        }
        self.load_descs(batches, count)?;
        for set in &mut self.sets {
            if self.descs.is_empty() {
                set.part_invalid(thread_group, &self.spheres, Sphere::is_valid)?;
            } else {
                set.extent = SphereBounds::of_all(thread_group.simd(), &self.bounds[set.ids.clone()]);
                set.part_invalid(thread_group, &self.bounds, |bound| !bound.radius.is_nan())?;
            }
        }
        self.load_filters(batches, pair_cache)?;

        self.owners.clear();
        if batches.iter().any(|bodies| bodies.owners.is_some()) {
            buffer::reserve(&mut self.owners, count)?;
            for bodies in batches {
                self.owners.extend(bodies.owners.unwrap_or(Column::repeat(&0)).values(0..bodies.count));
            }
        }
        Ok(())
    }

    fn load_descs(&mut self, batches: [&Bodies; 2], count: usize) -> Result<()> {
        self.descs.clear();
        if batches.iter().any(|bodies| bodies.has_other_shapes()) {
            buffer::reserve(&mut self.descs, count)?;
            let bounds = buffer::scratch(&mut self.bounds, self.spheres.len())?;
            for bodies in batches {
                self.descs.extend((0..bodies.count).map(|index| bodies.desc(index, ShapeDesc::default())));
            }
            for (bound, (desc, &sphere)) in bounds.iter_mut().zip(self.descs.iter().zip(&self.spheres)) {
                *bound = desc.bound(sphere).unwrap_or(Sphere::INVALID);
            }
        }
        Ok(())
    }

    fn load_filters(&mut self, batches: [&Bodies; 2], pair_cache: &mut PairCache) -> Result<()> {
        let listed = !batches.iter().all(|bodies| bodies.has_one_filter());
        let (was_listed, last) = (!self.filters.is_empty(), self.sets[0].span.widest);
        if listed {
            buffer::scratch(&mut self.filters, self.spheres.len())?;
        } else {
            self.filters.clear();
        }
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            set.span = if listed {
                load_filters(bodies, &mut self.filters[set.ids.clone()], set.ids.start as u32, pair_cache)
            } else {
                bodies.filters().take(1).fold(FilterSpan::default(), FilterSpan::with)
            };
        }
        if listed != was_listed || !listed && last != self.sets[0].span.widest {
            pair_cache.drop_list();
        }
        Ok(())
    }

    /// What each body takes here for its filter and its owner.
    pub fn extra_bytes(&self) -> usize {
        size_of::<Filter>() * usize::from(!self.filters.is_empty()) + 8 * usize::from(!self.owners.is_empty())
    }

    pub fn scene(&self) -> Scene<'_> {
        let spheres = if self.descs.is_empty() { &self.spheres } else { &self.bounds };
        let judged = !self.descs.is_empty() || !self.owners.is_empty();
        Scene { spheres, filters: &self.filters, pair_filter: judged.then_some(self), margin: 0.0 }
    }

    pub fn shapes(&self) -> Shapes<'_> {
        Shapes { spheres: &self.spheres, descs: &self.descs }
    }

    pub fn ids(&self, set: usize) -> Range<usize> {
        self.sets[set].ids.clone()
    }

    pub fn members(&self, set: usize) -> Members<'_> {
        let set = &self.sets[set];
        let ids = if set.invalid.is_empty() { &self.all_ids[set.ids.clone()] } else { &set.valid };
        Members { ids, extent: set.extent, span: set.span }
    }

    pub fn invalid(&self, set: usize) -> &[u32] {
        &self.sets[set].invalid
    }
}

impl PairFilter for Input {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.descs.is_empty() || ids.iter().all(|&id| self.shapes().is_sphere(id))
    }

    fn obb(&self, id: u32) -> Option<Obb> {
        (!self.shapes().is_sphere(id)).then(|| Obb::new(&self.shapes().get(id), DVec3::ZERO, 0.0))
    }

    fn keep(&self, candidates: &mut [Pair], exact: bool) -> usize {
        let unrelated = keep_unrelated(candidates, &self.owners);
        let mut shapes = ShapeCache::new(self.shapes());
        if exact { unrelated } else { keep(&mut candidates[..unrelated], |pair| shapes.overlap(pair.a, pair.b)) }
    }
}

impl Set {
    fn part_invalid(
        &mut self,
        thread_group: ThreadGroup,
        spheres: &[Sphere],
        is_valid: impl Fn(&Sphere) -> bool,
    ) -> Result<()> {
        self.invalid.clear();
        self.valid.clear();
        if !self.extent.all_valid() {
            buffer::reserve(&mut self.valid, self.ids.len())?;
            for id in self.ids.clone() {
                if is_valid(&spheres[id]) {
                    self.valid.push(id as u32);
                } else {
                    buffer::push(&mut self.invalid, (id - self.ids.start) as u32)?;
                }
            }
            self.extent = SphereBounds::of(thread_group.simd(), spheres, &self.valid);
        }
        Ok(())
    }
}

fn load_spheres(thread_group: ThreadGroup, bodies: &Bodies, spheres: &mut [Sphere]) -> SphereBounds {
    let positions = bodies.positions.unwrap_or(Column::repeat(&[0.0; 3]));
    let radii = bodies.radii.unwrap_or(Column::repeat(&0.0));
    let total = Mutex::new(SphereBounds::default());
    thread_group.each(spheres.chunks_mut(CHUNK).enumerate(), |(chunk, spheres)| {
        let range = chunk * CHUNK..chunk * CHUNK + spheres.len();
        for (sphere, (centre, radius)) in
            spheres.iter_mut().zip(positions.values(range.clone()).zip(radii.values(range)))
        {
            *sphere = Sphere { centre, radius };
        }
        let extent = SphereBounds::of_all(thread_group.simd(), spheres);
        let mut total = total.lock().expect("no task panics while it holds the lock");
        *total = total.union(extent);
    });
    total.into_inner().expect("no task panics while it holds the lock")
}

fn load_filters(bodies: &Bodies, filters: &mut [Filter], first_id: u32, pair_cache: &mut PairCache) -> FilterSpan {
    let mut span = FilterSpan::default();
    for ((kept, filter), id) in filters.iter_mut().zip(bodies.filters()).zip(first_id..) {
        span = span.with(filter);
        if *kept != filter {
            *kept = filter;
            pair_cache.release(id);
        }
    }
    span
}

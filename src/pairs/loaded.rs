//! A finder's copy of its input. The ids of the second set go on from those of the first.

use std::{ops::Range, sync::Mutex};

use glam::DVec3;

use super::{Filter, FilterSpan, Judge, Members, Pair, Scene, Shortlist, Survey, keep, keep_unrelated};
use crate::{
    Bodies, Column, Result, buffer,
    shape::{Form, Hull, SolidCache, Solids, Sphere},
    workers::Crew,
};

/// Bodies that are copied and then surveyed while they are still in the cache.
const CHUNK: usize = 4096;

#[derive(Debug, Default)]
struct Set {
    ids: Range<usize>,
    survey: Survey,
    span: FilterSpan,
    /// The indices of the invalid bodies and, only if there are any, the ids of the others.
    invalid: Vec<u32>,
    valid: Vec<u32>,
}

#[derive(Debug, Default)]
pub struct Loaded {
    sets: [Set; 2],
    /// It never shrinks, since a shortlist may name bodies that have gone.
    spheres: Vec<Sphere>,
    /// As many as the spheres, while there are forms.
    bounds: Vec<Sphere>,
    /// These three are empty when no body needs them. Otherwise the filters are as many as the spheres.
    forms: Vec<Form>,
    filters: Vec<Filter>,
    owners: Vec<u64>,
    /// 0, 1, 2 and so on.
    all_ids: Vec<u32>,
}

impl Loaded {
    pub fn clear(&mut self) {
        for set in &mut self.sets {
            set.ids = 0..0;
            set.invalid.clear();
        }
    }

    /// Copies two checked batches, and tells `shortlist` what has changed apart from the spheres.
    pub fn load(&mut self, crew: Crew, batches: [&Bodies; 2], shortlist: &mut Shortlist) -> Result<()> {
        let (count, last_count) = (batches[0].count + batches[1].count, self.sets[1].ids.end);
        shortlist.cover(count)?;
        (count.min(last_count)..count.max(last_count)).for_each(|id| shortlist.release(id as u32));
        (self.sets[0].ids, self.sets[1].ids) = (0..batches[0].count, batches[0].count..count);
        buffer::reserve(&mut self.all_ids, count)?;
        self.all_ids.extend(self.all_ids.len() as u32..count as u32);
        let spheres = buffer::scratch(&mut self.spheres, count)?;
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            set.survey = load_spheres(crew, bodies, &mut spheres[set.ids.clone()]);
        }
        self.load_forms(batches, count)?;
        for set in &mut self.sets {
            if self.forms.is_empty() {
                set.part_invalid(crew, &self.spheres, Sphere::is_valid)?;
            } else {
                set.survey = Survey::of_all(crew.simd(), &self.bounds[set.ids.clone()]);
                set.part_invalid(crew, &self.bounds, |bound| !bound.radius.is_nan())?;
            }
        }
        self.load_filters(batches, shortlist)?;

        self.owners.clear();
        if batches.iter().any(|bodies| bodies.owners.is_some()) {
            buffer::reserve(&mut self.owners, count)?;
            for bodies in batches {
                self.owners.extend(bodies.owners.unwrap_or(Column::repeat(&0)).values(0..bodies.count));
            }
        }
        Ok(())
    }

    fn load_forms(&mut self, batches: [&Bodies; 2], count: usize) -> Result<()> {
        self.forms.clear();
        if batches.iter().any(|bodies| bodies.has_other_shapes()) {
            buffer::reserve(&mut self.forms, count)?;
            let bounds = buffer::scratch(&mut self.bounds, self.spheres.len())?;
            for bodies in batches {
                self.forms.extend((0..bodies.count).map(|index| bodies.form(index, Form::default())));
            }
            for (bound, (form, &sphere)) in bounds.iter_mut().zip(self.forms.iter().zip(&self.spheres)) {
                *bound = form.bound(sphere).unwrap_or(Sphere::INVALID);
            }
        }
        Ok(())
    }

    fn load_filters(&mut self, batches: [&Bodies; 2], shortlist: &mut Shortlist) -> Result<()> {
        let listed = !batches.iter().all(|bodies| bodies.has_one_filter());
        let (was_listed, last) = (!self.filters.is_empty(), self.sets[0].span.widest);
        if listed {
            buffer::scratch(&mut self.filters, self.spheres.len())?;
        } else {
            self.filters.clear();
        }
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            set.span = if listed {
                load_filters(bodies, &mut self.filters[set.ids.clone()], set.ids.start as u32, shortlist)
            } else {
                bodies.filters().take(1).fold(FilterSpan::default(), FilterSpan::with)
            };
        }
        if listed != was_listed || !listed && last != self.sets[0].span.widest {
            shortlist.drop_list();
        }
        Ok(())
    }

    /// What each body takes here for its filter and its owner.
    pub fn extra_bytes(&self) -> usize {
        size_of::<Filter>() * usize::from(!self.filters.is_empty()) + 8 * usize::from(!self.owners.is_empty())
    }

    pub fn scene(&self) -> Scene<'_> {
        let spheres = if self.forms.is_empty() { &self.spheres } else { &self.bounds };
        let judged = !self.forms.is_empty() || !self.owners.is_empty();
        Scene { spheres, filters: &self.filters, judge: judged.then_some(self), margin: 0.0 }
    }

    pub fn solids(&self) -> Solids<'_> {
        Solids { spheres: &self.spheres, forms: &self.forms }
    }

    pub fn ids(&self, set: usize) -> Range<usize> {
        self.sets[set].ids.clone()
    }

    pub fn members(&self, set: usize) -> Members<'_> {
        let set = &self.sets[set];
        let ids = if set.invalid.is_empty() { &self.all_ids[set.ids.clone()] } else { &set.valid };
        Members { ids, survey: set.survey, span: set.span }
    }

    pub fn invalid(&self, set: usize) -> &[u32] {
        &self.sets[set].invalid
    }
}

impl Judge for Loaded {
    fn are_exact(&self, ids: &[u32]) -> bool {
        self.forms.is_empty() || ids.iter().all(|&id| self.solids().is_sphere(id))
    }

    fn hull(&self, id: u32) -> Option<Hull> {
        (!self.solids().is_sphere(id)).then(|| Hull::new(&self.solids().get(id), DVec3::ZERO, 0.0))
    }

    fn keep(&self, candidates: &mut [Pair], exact: bool) -> usize {
        let unrelated = keep_unrelated(candidates, &self.owners);
        let mut solids = SolidCache::new(self.solids());
        if exact { unrelated } else { keep(&mut candidates[..unrelated], |pair| solids.overlap(pair.a, pair.b)) }
    }
}

impl Set {
    fn part_invalid(&mut self, crew: Crew, spheres: &[Sphere], is_valid: impl Fn(&Sphere) -> bool) -> Result<()> {
        self.invalid.clear();
        self.valid.clear();
        if !self.survey.all_valid() {
            buffer::reserve(&mut self.valid, self.ids.len())?;
            for id in self.ids.clone() {
                if is_valid(&spheres[id]) {
                    self.valid.push(id as u32);
                } else {
                    buffer::push(&mut self.invalid, (id - self.ids.start) as u32)?;
                }
            }
            self.survey = Survey::of(crew.simd(), spheres, &self.valid);
        }
        Ok(())
    }
}

fn load_spheres(crew: Crew, bodies: &Bodies, spheres: &mut [Sphere]) -> Survey {
    let positions = bodies.positions.unwrap_or(Column::repeat(&[0.0; 3]));
    let radii = bodies.radii.unwrap_or(Column::repeat(&0.0));
    let total = Mutex::new(Survey::default());
    crew.each(spheres.chunks_mut(CHUNK).enumerate(), |(chunk, spheres)| {
        let range = chunk * CHUNK..chunk * CHUNK + spheres.len();
        for (sphere, (centre, radius)) in
            spheres.iter_mut().zip(positions.values(range.clone()).zip(radii.values(range)))
        {
            *sphere = Sphere { centre, radius };
        }
        let survey = Survey::of_all(crew.simd(), spheres);
        let mut total = total.lock().expect("no task panics while it holds the lock");
        *total = total.union(survey);
    });
    total.into_inner().expect("no task panics while it holds the lock")
}

fn load_filters(bodies: &Bodies, filters: &mut [Filter], first_id: u32, shortlist: &mut Shortlist) -> FilterSpan {
    let mut span = FilterSpan::default();
    for ((kept, filter), id) in filters.iter_mut().zip(bodies.filters()).zip(first_id..) {
        span = span.with(filter);
        if *kept != filter {
            *kept = filter;
            shortlist.release(id);
        }
    }
    span
}

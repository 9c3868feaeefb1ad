//! A finder's copy of its input. The ids of the second set go on from those of the first.

use std::{ops::Range, sync::Mutex};

use super::{Filter, FilterSpan, Members, Scene, Survey};
use crate::{Bodies, Column, Result, buffer, shape::Sphere, workers::Crew};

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
    spheres: Vec<Sphere>,
    /// These two are empty when no body needs them.
    filters: Vec<Filter>,
    owners: Vec<u64>,
    /// 0, 1, 2 and so on.
    all_ids: Vec<u32>,
}

impl Loaded {
    pub fn clear(&mut self) {
        self.sets.iter_mut().for_each(|set| set.invalid.clear());
    }

    /// Copies two checked batches.
    pub fn load(&mut self, crew: Crew, batches: [&Bodies; 2]) -> Result<()> {
        let count = batches[0].count + batches[1].count;
        (self.sets[0].ids, self.sets[1].ids) = (0..batches[0].count, batches[0].count..count);
        buffer::reserve(&mut self.all_ids, count)?;
        self.all_ids.extend(self.all_ids.len() as u32..count as u32);
        let spheres = buffer::scratch(&mut self.spheres, count)?;
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            set.survey = load_spheres(crew, bodies, &mut spheres[set.ids.clone()]);
            set.part_invalid(crew, spheres)?;
        }
        self.load_filters(batches, count)?;

        self.owners.clear();
        if batches.iter().any(|bodies| bodies.owners.is_some()) {
            buffer::reserve(&mut self.owners, count)?;
            for bodies in batches {
                self.owners.extend(bodies.owners.unwrap_or(Column::repeat(&0)).values(0..bodies.count));
            }
        }
        Ok(())
    }

    fn load_filters(&mut self, batches: [&Bodies; 2], count: usize) -> Result<()> {
        let listed = !batches.iter().all(|bodies| bodies.has_one_filter());
        self.filters.clear();
        buffer::reserve(&mut self.filters, if listed { count } else { 0 })?;
        for (set, bodies) in self.sets.iter_mut().zip(batches) {
            let filters = (0..bodies.count).map(|index| bodies.filter(index, Filter::default()));
            set.span = if listed {
                self.filters.extend(filters);
                self.filters[set.ids.clone()].iter().copied().fold(FilterSpan::default(), FilterSpan::with)
            } else {
                filters.take(1).fold(FilterSpan::default(), FilterSpan::with)
            };
        }
        Ok(())
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { spheres: &self.spheres, filters: &self.filters }
    }

    pub fn owners(&self) -> &[u64] {
        &self.owners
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

impl Set {
    fn part_invalid(&mut self, crew: Crew, spheres: &[Sphere]) -> Result<()> {
        self.invalid.clear();
        self.valid.clear();
        if !self.survey.all_valid() {
            buffer::reserve(&mut self.valid, self.ids.len())?;
            for id in self.ids.clone() {
                if spheres[id].is_valid() {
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

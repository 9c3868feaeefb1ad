//! Finding a world's overlaps: loose bodies among themselves, and against an index of resting ones that is kept.

use super::{
    diff::Diff,
    narrow::{Narrow, bound_bullets, path_bound},
    store::{State, Store, TINY_RADIUS},
};
use crate::{
    base::{
        BodyFlags, CHUNK, Filter, FilterSpan, Pair, PairList, Result, buffer,
        simd::{LANES, dispatch},
        workers::Workers,
    },
    broad_phase::{
        BODIES_PER_THREAD, Frame, Index, Members, Outcome, PairCache, Scene, Search, Sides, SphereBounds, Split, Terms,
    },
    shape::{ShapeDesc, Sphere},
};

/// A coarse search that gives up costs about as much as a step, so it is not tried in every one.
const FINE_STEPS: u32 = 30;

#[derive(Debug, Default)]
pub struct Broad {
    loose: Index,
    resting: Resting,
    search: Search,
    pub pair_cache: PairCache,
    /// Steps left before a coarse split is tried again, after one that needed a fine split.
    fine_steps: u32,
    /// By slot: the sphere around each body and its path. Only written when some body is not just a sphere.
    bounds: Vec<Sphere>,

    /// Of the valid loose bodies.
    extent: SphereBounds,
    /// The loose bodies that are invalid and, only if there are any, the others.
    pub invalid: Vec<u32>,
    valid: Vec<u32>,
    /// Whether every loose body is plain.
    pub all_plain: bool,
    /// Set when the resting index is rebuilt, for whoever keeps a structure of the same bodies.
    pub resettled: bool,
}

#[derive(Debug, Default)]
struct Resting {
    index: Index,
    /// By slot: each resting body's place in the index.
    places: Vec<u32>,
    split: Split,
    buried: usize,
    /// The work that a rebuild would have saved so far, in bodies. It is rebuilt when this equals its cost.
    debt: usize,
    /// A rebuild or a search failed, so the next step must rebuild the index.
    broken: bool,
}

impl Broad {
    /// Sorts the bodies into resting, loose and invalid, bounds the loose ones, and marks those that are not plain.
    pub fn prepare(&mut self, workers: &Workers, store: &mut Store) -> Result<()> {
        self.pair_cache.cover(store.ids.len())?;
        let changed = store.touched.iter().chain(&store.woken).filter(|&&slot| !store.has(slot, State::RESTING));
        changed.for_each(|&slot| self.pair_cache.release(slot));
        let resting = &mut self.resting;
        for slot in store.woken.drain(..).filter(|_| !resting.broken) {
            resting.index.bury(resting.places[slot as usize]);
            resting.buried += 1;
        }
        store.tidy();
        let candidates = if store.span.any_has(BodyFlags::STATIC) { store.loose.len() } else { 0 };
        self.resting.debt +=
            store.loose[..candidates].iter().filter(|&&slot| can_rest(store, slot)).count() + self.resting.buried;
        if self.resting.debt > self.resting.index.count() || self.resting.broken {
            for index in 0..candidates {
                if can_rest(store, store.loose[index]) {
                    store.put_to_rest(store.loose[index]);
                }
            }
            store.tidy();
            self.settle(workers, store, Split::Coarse)?;
        }
        self.bound(workers, store)
    }

    /// Rebuilds the resting index from the bodies that are marked as resting.
    fn settle(&mut self, workers: &Workers, store: &Store, split: Split) -> Result<()> {
        let resting = &mut self.resting;
        (resting.broken, self.resettled) = (true, true);
        self.pair_cache.drop_list();
        let (mut ids, mut span) = (Vec::new(), FilterSpan::default());
        let bounds = buffer::scratch(&mut self.bounds, store.ids.len())?;
        for slot in (0..store.ids.len() as u32).filter(|&slot| store.has(slot, State::RESTING)) {
            buffer::push(&mut ids, slot)?;
            span = span.with(store.filters[slot as usize]);
            bounds[slot as usize] = store.shapes().bound(slot).expect("only valid bodies rest");
        }
        let thread_group = workers.thread_group(ids.len() / BODIES_PER_THREAD);
        let pair_filter = Narrow { store, swept: Filter::CLOSED, all_exact: store.shaped == 0, diff: &Diff::default() };
        let scene = Scene { spheres: bounds, filters: &store.filters, pair_filter: Some(&pair_filter), margin: 0.0 };
        resting.index.build(
            thread_group,
            scene,
            Members { ids: &ids, extent: SphereBounds::of(thread_group.simd(), bounds, &ids), span },
            split,
        )?;
        resting.index.drop_scratch();
        let places = buffer::scratch(&mut resting.places, store.ids.len())?;
        for (place, &slot) in resting.index.ids().iter().enumerate() {
            places[slot as usize] = place as u32;
        }
        (resting.split, resting.buried, resting.debt, resting.broken) = (split, 0, 0, false);
        Ok(())
    }

    fn bound(&mut self, workers: &Workers, store: &mut Store) -> Result<()> {
        let level = workers.thread_group(1).simd();
        self.invalid.clear();
        self.all_plain = false;
        if !store.needs_bounds {
            self.extent = SphereBounds::of(level, &store.spheres, &store.loose);
            self.all_plain = self.extent.all_valid() && self.extent.min_radius() >= TINY_RADIUS;
            if self.all_plain {
                if store.shaped > 0 {
                    let bounds = buffer::scratch(&mut self.bounds, store.ids.len())?;
                    store.loose.iter().for_each(|&slot| bounds[slot as usize] = store.spheres[slot as usize]);
                }
                return Ok(());
            }
        }
        let bounds = buffer::scratch(&mut self.bounds, store.ids.len())?;
        let mut index = 0;
        while index < store.loose.len() {
            // Swept bodies are unsure already.
            if store.swept > 0 {
                let eights = store.loose[index..].as_chunks().0;
                index += LANES
                    * dispatch!(level, simd => {
                        let mut done = 0;
                        while done < eights.len() && bound_bullets(simd, store, &eights[done], bounds) {
                            done += 1;
                        }
                        done
                    });
            }
            for index in index..store.loose.len().min(index + LANES) {
                let slot = store.loose[index];
                let mut bound = store.spheres[slot as usize];
                if !store.is_plain(slot) {
                    store.mark_unsure(slot);
                    let Some(around) = store.shapes().bound(slot) else {
                        buffer::push(&mut self.invalid, slot)?;
                        bounds[slot as usize] = Sphere::INVALID;
                        continue;
                    };
                    bound = around;
                }
                bounds[slot as usize] = path_bound(store, store.swept_span.widest, slot, bound);
            }
            index += LANES;
        }
        self.valid.clear();
        if !self.invalid.is_empty() {
            buffer::reserve(&mut self.valid, store.loose.len())?;
            self.valid.extend(store.loose.iter().filter(|&&slot| !bounds[slot as usize].radius.is_nan()));
        }
        self.extent = SphereBounds::of(level, bounds, if self.invalid.is_empty() { &store.loose } else { &self.valid });
        Ok(())
    }

    /// Replaces `found` with the overlaps of the prepared bodies, and sets aside in `diff` those of the `last` step
    /// that may have ended.
    pub fn find(
        &mut self,
        workers: &Workers,
        store: &Store,
        diff: &mut Diff,
        last: &[Pair],
        limit: u32,
        found: &mut PairList,
    ) -> Result<()> {
        let thread_group = workers.thread_group(store.loose.len() / BODIES_PER_THREAD);
        diff.clear();
        // Judging a path takes the last step's pairs. Otherwise they wait until the pair cache has had its say.
        let (diff, mut waiting) = if store.swept > 0 {
            last.chunks(CHUNK).try_for_each(|pairs| diff.doubt(thread_group.simd(), store, pairs))?;
            diff.end_doubts(0)?;
            (&*diff, None)
        } else {
            (&Diff::default(), Some(diff))
        };
        let pair_filter = Narrow { store, swept: store.swept_span.widest, all_exact: !store.needs_bounds, diff };
        let judged = store.needs_bounds || store.shaped > 0 || store.owned > 0 || !store.ignored.is_empty();
        found.clear();
        for split in [Split::Coarse, Split::Fine].into_iter().skip(usize::from(self.fine_steps > 0)) {
            if split == Split::Fine && self.resting.split == Split::Coarse {
                self.settle(workers, store, split)?;
            }
            let spheres = if store.needs_bounds || store.shaped > 0 { &self.bounds } else { &store.spheres };
            let scene =
                Scene { spheres, filters: &store.filters, pair_filter: judged.then_some(&pair_filter), margin: 0.0 };
            let ids = if self.invalid.is_empty() { &store.loose } else { &self.valid };
            let members = Members { ids, extent: self.extent, span: store.span };
            let frame = Frame {
                scene,
                members,
                invalid: &self.invalid,
                resting: &self.resting.index,
                limit,
                terms: terms(store),
                compare: waiting.is_some(),
            };
            // Whether a failing search got as far as a fine split depends on the threads' timing, so forget that it
            // did.
            self.resting.broken = true;
            let mut done = self.pair_cache.find(thread_group, frame, &mut self.loose, &mut self.search, found)?;
            if !done {
                self.loose.build(thread_group, scene, members, split)?;
                let sides = Sides { first: &self.loose, within_first: true, second: frame.resting, split };
                done = self.search.run(thread_group, scene, sides, limit, found)? == Outcome::Found;
                if done {
                    self.fine_steps =
                        if split == Split::Fine { self.fine_steps.checked_sub(1).unwrap_or(FINE_STEPS) } else { 0 };
                }
            }
            self.resting.broken = false;
            if done {
                if let Some(diff) = &mut waiting {
                    let lasting =
                        self.pair_cache.compare(last, |pairs| diff.doubt(thread_group.simd(), store, pairs))?;
                    diff.end_doubts(lasting)?;
                }
                self.pair_cache.finish(thread_group, frame, &mut self.loose, &self.search, split, found.len())?;
                break;
            }
        }
        Ok(())
    }
}

/// What is left of 200 bytes a body and 32 a pair. A step looks its pairs' bodies up anyway, to tell the events, so a
/// short list pays in larger scenes than for a finder.
fn terms(store: &Store) -> Terms {
    let bytes_per_body = 16 + if store.descs.is_empty() { size_of::<ShapeDesc>() } else { 0 };
    Terms { bytes_per_body, bytes_per_pair: 8, cached_bodies: 200_000, waits_for_motion: false }
}

/// Whether a body is static, is valid and has no path in this step. A swept one stays loose, so that its filter is
/// known to those that may pass through it.
fn can_rest(store: &Store, slot: u32) -> bool {
    store.filters[slot as usize].exclusive.contains(BodyFlags::STATIC)
        && store.start(slot) == store.spheres[slot as usize].centre
        && !store.has(slot, State::SWEPT)
        && store.shapes().bound(slot).is_some()
}

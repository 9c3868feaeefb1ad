//! Making one search last for several frames.
//!
//! The bodies are indexed with a margin on every radius, and the pairs of these widened spheres are listed. While two
//! bodies stay inside theirs, they can only touch if they are on the list, so a frame just tests the list again. The
//! other bodies are moved bodies, and are searched as usual. The index is built at the end of one frame and searched in the
//! next, so that no frame pays for a whole rebuild.

mod candidates;
mod filters;
mod margin;
mod moved;

use candidates::Candidates;
use filters::Latecomer;
use margin::{MarginPlanner, Plan};
use moved::MovedBodies;

use super::{BODIES_PER_THREAD, Index, Members, Outcome, Scene, Search, Sides, SphereBounds, Split};
use crate::base::{CHUNK, Pair, PairList, Result, keep, workers::ThreadGroup};

/// Below this many bodies, testing every pair costs no more than watching them.
const FEWEST_BODIES: usize = 32;
/// With more candidates than this for each body, a search finds a pair as quickly as a list can test one.
const MOST_CANDIDATES: usize = 14;
/// Testing this many bodies or candidates again is worth waking a thread for.
const TESTS_PER_THREAD: usize = 150_000;
/// A moved body costs each frame about as much as this many bodies cost a rebuild.
const MOVED_COST: usize = 3;
/// A bound above this many mean radii would list too many candidates. As a moved body, its body is searched by its OBB.
const WIDEST_BOUND: f32 = 4.0;

/// What is to be searched.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Its slices must be no shorter than in the earlier frames, and hold the resting bodies too.
    pub scene: Scene<'a>,
    pub members: Members<'a>,
    /// The bodies that would be members if they were valid.
    pub invalid: &'a [u32],
    /// Bodies that pair only with members. Whoever rebuilds this must [`drop`](PairCache::drop_list) the list.
    pub resting: &'a Index,
    pub limit: u32,
    pub terms: Terms,
    /// Whether [`PairCache::compare`] will be called.
    pub compare: bool,
}

/// What an object allows a list.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The memory that it has to spare for the candidates.
    pub bytes_per_body: usize,
    pub bytes_per_pair: usize,
    /// Up to this many bodies, looking one up by its id is cheap enough for the shortest life to pay.
    pub cached_bodies: usize,
    /// Whether to start no list until something moves, so that repeating one search repeats its order.
    pub waits_for_motion: bool,
}

/// The life of one list.
#[derive(Clone, Copy, Debug)]
struct Life {
    plan: Plan,
    split: Split,
    /// The frames that it has served. While this is 0 there is only the index.
    age: u32,
    /// Its cost so far, in bodies of a rebuild.
    cost: usize,
    /// An estimate of the next frame's moved bodies.
    next_moved: usize,
}

impl Life {
    fn has_paid(&self) -> bool {
        self.age >= self.plan.shortest_life
    }

    /// Whether the next frame would cost more than the mean of those so far. A margin for a pace that has long since
    /// slowed is renewed in the end too.
    fn is_over(&self, most_moved: usize) -> bool {
        self.next_moved > most_moved || MOVED_COST * self.next_moved > self.cost / self.age as usize || self.age > 1000
    }
}

#[derive(Debug, Default)]
pub struct PairCache {
    life: Option<Life>,
    planner: MarginPlanner,
    candidates: Candidates,
    /// The most candidates that there is room for, and that the next list may have.
    room: usize,
    budget: usize,
    moved: MovedBodies,
    moved_index: Index,
}

impl PairCache {
    /// Makes room for ids below `bound`.
    pub fn cover(&mut self, bound: usize) -> Result<()> {
        self.moved.cover(bound)
    }

    /// Must be told of each body that has joined or left the members, or has another filter.
    #[inline(always)]
    pub fn release(&mut self, id: u32) {
        self.moved.add(id);
    }

    pub fn drop_list(&mut self) {
        if let Some(life) = self.life.take() {
            self.planner.end_list(life.has_paid());
        }
    }

    /// Forgets all that the earlier frames have shown, as is needed after an error.
    pub fn reset(&mut self) {
        (self.life, self.planner, self.room) = Default::default();
    }

    /// Fills the empty `out` from the list, if there is one that holds. If this returns false, search as usual with
    /// the same `index` and `search`. Either way, end with [`finish`](Self::finish).
    pub fn find(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        index: &mut Index,
        search: &mut Search,
        out: &mut PairList,
    ) -> Result<bool> {
        let (Some(mut life), Frame { scene, members, .. }) = (self.life, frame) else { return Ok(false) };
        let most = self.reserve_for_moved(thread_group, members)?;
        // Bodies that have gone never stray, but would still be tested.
        if index.count() > members.ids.len() + most {
            self.drop_list();
            return Ok(false);
        }
        frame.invalid.iter().for_each(|&id| self.moved.add(id));
        let helpers = thread_group.at_most(members.ids.len() / TESTS_PER_THREAD);
        let near = self.moved.add_escaped(helpers, index, scene.spheres, life.plan, most);
        let served = near.is_some()
            && life.plan.is_safe_for(members.extent.max_radius())
            && self.moved.list(members.ids, most)
            && (life.age > 0 || self.make_list(thread_group, frame, index, life, search.touching)?)
            && self.find_pairs(thread_group, frame, life.split, index, search, out)?;
        if served {
            let moved = self.moved.ids.len();
            (life.age, life.cost) = (life.age + 1, life.cost.saturating_add(MOVED_COST * moved));
            self.life = Some(Life { next_moved: moved + near.unwrap_or(0), ..life });
        } else {
            self.drop_list();
        }
        Ok(served)
    }

    /// Returns how many of this frame's pairs, from the first on, are known to be among the `last` frame's. The rest
    /// of those go to `doubt`, at most [`CHUNK`] at a time.
    pub fn compare(&self, last: &[Pair], mut doubt: impl FnMut(&[Pair]) -> Result<()>) -> Result<usize> {
        let Some(lasting) = self.life.and(self.candidates.lasting) else {
            return last.chunks(CHUNK).try_for_each(doubt).map(|()| 0);
        };
        let has_stray = |pair: Pair| self.moved.has(pair.a) | self.moved.has(pair.b);
        self.candidates.changes(false, |gone| {
            let count = self.moved.keep_others(gone);
            doubt(&gone[..count])
        })?;
        if self.moved.any() {
            let mut copy = [Pair::default(); CHUNK];
            for pairs in last.chunks(CHUNK) {
                copy[..pairs.len()].copy_from_slice(pairs);
                let count = keep(&mut copy[..pairs.len()], has_stray);
                doubt(&copy[..count])?;
            }
        }
        Ok(lasting)
    }

    /// Ends a frame that has `pairs` pairs, and took `split` if it was searched as usual. It may take over `index`.
    pub fn finish(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        index: &mut Index,
        search: &Search,
        split: Split,
        pairs: usize,
    ) -> Result<()> {
        let Frame { scene, members, .. } = frame;
        if members.ids.len() < FEWEST_BODIES {
            self.drop_list();
        } else {
            let most = self.reserve_for_moved(thread_group, members)?;
            self.reserve_for_list(thread_group, frame, search, pairs)?;
            let renewal = match self.life {
                None => self.planner.plan_first(frame, search.touching, self.budget).zip(Some(split)),
                Some(life) if life.is_over(most) => {
                    self.drop_list();
                    let plan = self.planner.plan(frame, search.touching, self.budget);
                    plan.filter(|_| life.has_paid()).zip(Some(life.split))
                }
                Some(_) => None,
            };
            if let Some((plan, split)) = renewal {
                self.renew(thread_group, frame, index, plan, split)?;
            }
        }
        self.planner.watch(scene.spheres, members.ids);
        Ok(())
    }

    /// Returns the most moved bodies with which a list still pays.
    fn reserve_for_moved(&mut self, thread_group: ThreadGroup, members: Members) -> Result<usize> {
        let most = members.ids.len() / 8;
        self.moved.reserve(members.ids.len(), most)?;
        self.moved_index.reserve(
            thread_group.at_most(MOVED_COST * most / BODIES_PER_THREAD),
            most,
            members.may_be_parted(),
        )?;
        Ok(most)
    }

    /// Takes the room before any list needs it, so that a warm frame does not allocate.
    fn reserve_for_list(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        search: &Search,
        pairs: usize,
    ) -> Result<()> {
        let (terms, count) = (frame.terms, frame.members.ids.len());
        let bytes = (terms.bytes_per_body * count).saturating_add(terms.bytes_per_pair.saturating_mul(pairs));
        let useful = (count + pairs).saturating_mul(2).min(MOST_CANDIDATES * count);
        let wanted = useful.min(bytes / size_of::<Pair>()) + 128;
        if wanted > self.room + self.room / 3 {
            self.room = wanted;
        }
        self.budget = wanted.min(self.room);
        self.candidates.reserve(thread_group, search, self.room)
    }

    fn renew(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        index: &mut Index,
        plan: Plan,
        split: Split,
    ) -> Result<()> {
        let Frame { scene, members, .. } = frame;
        index.build(thread_group, Scene { pair_filter: None, margin: plan.margin, ..scene }, members, split)?;
        self.moved.forget();
        frame.invalid.iter().for_each(|&id| self.moved.add(id));
        let widest = WIDEST_BOUND * plan.radius;
        if let Some(pair_filter) = scene.pair_filter.filter(|_| members.extent.max_radius() > widest) {
            let wide = members.ids.iter().filter(|&&id| scene.spheres[id as usize].radius > widest);
            wide.filter(|&&id| !pair_filter.are_exact(&[id])).for_each(|&id| self.moved.add(id));
        }
        self.life = Some(Life { plan, split, age: 0, cost: members.ids.len(), next_moved: 0 });
        Ok(())
    }

    /// Returns false if the candidates are too many, or the filters reject too many.
    fn make_list(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        index: &Index,
        life: Life,
        touching: usize,
    ) -> Result<bool> {
        let sides = Sides { first: index, within_first: true, second: frame.resting, split: life.split };
        let count = self.candidates.make(thread_group, frame.scene, &self.moved, sides, self.budget)?;
        // How far a search got before it stopped depends on the threads' timing.
        self.planner.learn(life.plan, touching, count.unwrap_or(2 * self.budget));
        Ok(count.is_some())
    }

    /// Returns false if the moved bodies need a finer split.
    fn find_pairs(
        &mut self,
        thread_group: ThreadGroup,
        frame: Frame,
        split: Split,
        index: &Index,
        search: &mut Search,
        out: &mut PairList,
    ) -> Result<bool> {
        let (Frame { scene, members, limit, .. }, moved) = (frame, &self.moved);
        let exact = scene.pair_filter.is_none_or(|pair_filter| pair_filter.are_exact(members.ids));
        self.candidates.test(thread_group, frame, moved, exact, search, out)?;
        let touching = search.touching;
        if !moved.ids.is_empty() {
            let (thread_group, ids) =
                (thread_group.at_most(MOVED_COST * moved.ids.len() / BODIES_PER_THREAD), &moved.ids[..]);
            let extent = SphereBounds::of(thread_group.simd(), scene.spheres, ids);
            self.moved_index.build(thread_group, scene, Members { ids, extent, ..members }, split)?;
            let among = Sides { first: &self.moved_index, within_first: true, second: frame.resting, split };
            let against = Sides { within_first: false, second: index, ..among };
            let latecomers = Scene { pair_filter: Some(&Latecomer { scene, moved, exact }), ..scene };
            for (scene, sides) in [(scene, among), (latecomers, against)] {
                if search.run(thread_group, scene, sides, limit, out)? != Outcome::Found {
                    return Ok(false);
                }
            }
        }
        search.touching = touching.max(out.len());
        Ok(true)
    }
}

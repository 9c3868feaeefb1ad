//! Making one search last for several frames.
//!
//! The bodies are indexed with a margin on every radius, and the pairs of these widened spheres are listed. While two
//! bodies stay inside theirs, they can only touch if they are on the list, so a frame just tests the list again. The
//! other bodies are strays, and are searched as usual. The index is built at the end of one frame and searched in the
//! next, so that no frame pays for a whole renewal.

mod candidates;
mod judges;
mod pace;
mod strays;

use candidates::Candidates;
use judges::Latecomer;
use pace::{Pace, Plan};
use strays::Strays;

use super::{
    BODIES_PER_THREAD, CHUNK, Index, Members, Outcome, Pair, PairList, Scene, Search, Sides, Split, Survey, keep,
};
use crate::{Result, workers::Crew};

/// Below this many bodies, testing every pair costs no more than watching them.
const FEWEST_BODIES: usize = 32;
/// With more candidates than this for each body, a search finds a pair as quickly as a list can test one.
const MOST_CANDIDATES: usize = 14;
/// Testing this many bodies or candidates again is worth waking a thread for.
const TESTS_PER_THREAD: usize = 150_000;
/// A stray costs each frame about as much as this many bodies cost a renewal.
const STRAY_COST: usize = 3;
/// A bound above this many mean radii would list too many candidates. As a stray, its body is searched by its hull.
const WIDEST_BOUND: f32 = 4.0;

/// What is to be searched.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Its slices must be no shorter than in the earlier frames, and hold the resting bodies too.
    pub scene: Scene<'a>,
    pub members: Members<'a>,
    /// The bodies that would be members if they were valid.
    pub invalid: &'a [u32],
    /// Bodies that pair only with members. Whoever rebuilds this must [`drop`](Shortlist::drop_list) the list.
    pub resting: &'a Index,
    pub limit: u32,
    pub terms: Terms,
    /// Whether [`Shortlist::compare`] will be called.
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
    /// Its cost so far, in bodies of a renewal.
    cost: usize,
    /// An estimate of the next frame's strays.
    next_strays: usize,
}

impl Life {
    fn has_paid(&self) -> bool {
        self.age >= self.plan.shortest_life
    }

    /// Whether the next frame would cost more than the mean of those so far. A margin for a pace that has long since
    /// slowed is renewed in the end too.
    fn is_over(&self, most_strays: usize) -> bool {
        self.next_strays > most_strays
            || STRAY_COST * self.next_strays > self.cost / self.age as usize
            || self.age > 1000
    }
}

#[derive(Debug, Default)]
pub struct Shortlist {
    life: Option<Life>,
    pace: Pace,
    candidates: Candidates,
    /// The most candidates that there is room for, and that the next list may have.
    room: usize,
    budget: usize,
    strays: Strays,
    stray_index: Index,
}

impl Shortlist {
    /// Makes room for ids below `bound`.
    pub fn cover(&mut self, bound: usize) -> Result<()> {
        self.strays.cover(bound)
    }

    /// Must be told of each body that has joined or left the members, or has another filter.
    #[inline(always)]
    pub fn release(&mut self, id: u32) {
        self.strays.add(id);
    }

    pub fn drop_list(&mut self) {
        if let Some(life) = self.life.take() {
            self.pace.end_list(life.has_paid());
        }
    }

    /// Forgets all that the earlier frames have shown, as is needed after an error.
    pub fn reset(&mut self) {
        (self.life, self.pace, self.room) = Default::default();
    }

    /// Fills the empty `out` from the list, if there is one that holds. If this returns false, search as usual with
    /// the same `index` and `search`. Either way, end with [`finish`](Self::finish).
    pub fn find(
        &mut self,
        crew: Crew,
        frame: Frame,
        index: &mut Index,
        search: &mut Search,
        out: &mut PairList,
    ) -> Result<bool> {
        let (Some(mut life), Frame { scene, members, .. }) = (self.life, frame) else { return Ok(false) };
        let most = self.reserve_for_strays(crew, members)?;
        // Bodies that have gone never stray, but would still be tested.
        if index.count() > members.ids.len() + most {
            self.drop_list();
            return Ok(false);
        }
        frame.invalid.iter().for_each(|&id| self.strays.add(id));
        let helpers = crew.at_most(members.ids.len() / TESTS_PER_THREAD);
        let near = self.strays.add_escaped(helpers, index, scene.spheres, life.plan, most);
        let served = near.is_some()
            && life.plan.is_safe_for(members.survey.max_radius())
            && self.strays.list(members.ids, most)
            && (life.age > 0 || self.make_list(crew, frame, index, life, search.touching)?)
            && self.find_pairs(crew, frame, life.split, index, search, out)?;
        if served {
            let strays = self.strays.ids.len();
            (life.age, life.cost) = (life.age + 1, life.cost.saturating_add(STRAY_COST * strays));
            self.life = Some(Life { next_strays: strays + near.unwrap_or(0), ..life });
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
        let has_stray = |pair: Pair| self.strays.has(pair.a) | self.strays.has(pair.b);
        self.candidates.changes(false, |gone| {
            let count = self.strays.keep_others(gone);
            doubt(&gone[..count])
        })?;
        if self.strays.any() {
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
        crew: Crew,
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
            let most = self.reserve_for_strays(crew, members)?;
            self.reserve_for_list(crew, frame, search, pairs)?;
            let renewal = match self.life {
                None => self.pace.plan_first(frame, search.touching, self.budget).zip(Some(split)),
                Some(life) if life.is_over(most) => {
                    self.drop_list();
                    let plan = self.pace.plan(frame, search.touching, self.budget);
                    plan.filter(|_| life.has_paid()).zip(Some(life.split))
                }
                Some(_) => None,
            };
            if let Some((plan, split)) = renewal {
                self.renew(crew, frame, index, plan, split)?;
            }
        }
        self.pace.watch(scene.spheres, members.ids);
        Ok(())
    }

    /// Returns the most strays with which a list still pays.
    fn reserve_for_strays(&mut self, crew: Crew, members: Members) -> Result<usize> {
        let most = members.ids.len() / 8;
        self.strays.reserve(members.ids.len(), most)?;
        self.stray_index.reserve(crew.at_most(STRAY_COST * most / BODIES_PER_THREAD), most, members.may_be_parted())?;
        Ok(most)
    }

    /// Takes the room before any list needs it, so that a warm frame does not allocate.
    fn reserve_for_list(&mut self, crew: Crew, frame: Frame, search: &Search, pairs: usize) -> Result<()> {
        let (terms, count) = (frame.terms, frame.members.ids.len());
        let bytes = (terms.bytes_per_body * count).saturating_add(terms.bytes_per_pair.saturating_mul(pairs));
        let useful = (count + pairs).saturating_mul(2).min(MOST_CANDIDATES * count);
        let wanted = useful.min(bytes / size_of::<Pair>()) + 128;
        if wanted > self.room + self.room / 3 {
            self.room = wanted;
        }
        self.budget = wanted.min(self.room);
        self.candidates.reserve(crew, search, self.room)
    }

    fn renew(&mut self, crew: Crew, frame: Frame, index: &mut Index, plan: Plan, split: Split) -> Result<()> {
        let Frame { scene, members, .. } = frame;
        index.build(crew, Scene { judge: None, margin: plan.margin, ..scene }, members, split)?;
        self.strays.forget();
        frame.invalid.iter().for_each(|&id| self.strays.add(id));
        let widest = WIDEST_BOUND * plan.radius;
        if let Some(judge) = scene.judge.filter(|_| members.survey.max_radius() > widest) {
            let wide = members.ids.iter().filter(|&&id| scene.spheres[id as usize].radius > widest);
            wide.filter(|&&id| !judge.are_exact(&[id])).for_each(|&id| self.strays.add(id));
        }
        self.life = Some(Life { plan, split, age: 0, cost: members.ids.len(), next_strays: 0 });
        Ok(())
    }

    /// Returns false if the candidates are too many, or the filters reject too many.
    fn make_list(&mut self, crew: Crew, frame: Frame, index: &Index, life: Life, touching: usize) -> Result<bool> {
        let sides = Sides { first: index, within_first: true, second: frame.resting, split: life.split };
        let count = self.candidates.make(crew, frame.scene, &self.strays, sides, self.budget)?;
        // How far a search got before it stopped depends on the threads' timing.
        self.pace.learn(life.plan, touching, count.unwrap_or(2 * self.budget));
        Ok(count.is_some())
    }

    /// Returns false if the strays need a finer split.
    fn find_pairs(
        &mut self,
        crew: Crew,
        frame: Frame,
        split: Split,
        index: &Index,
        search: &mut Search,
        out: &mut PairList,
    ) -> Result<bool> {
        let (Frame { scene, members, limit, .. }, strays) = (frame, &self.strays);
        let exact = scene.judge.is_none_or(|judge| judge.are_exact(members.ids));
        self.candidates.test(crew, frame, strays, exact, search, out)?;
        let touching = search.touching;
        if !strays.ids.is_empty() {
            let (crew, ids) = (crew.at_most(STRAY_COST * strays.ids.len() / BODIES_PER_THREAD), &strays.ids[..]);
            let survey = Survey::of(crew.simd(), scene.spheres, ids);
            self.stray_index.build(crew, scene, Members { ids, survey, ..members }, split)?;
            let among = Sides { first: &self.stray_index, within_first: true, second: frame.resting, split };
            let against = Sides { within_first: false, second: index, ..among };
            let latecomers = Scene { judge: Some(&Latecomer { scene, strays, exact }), ..scene };
            for (scene, sides) in [(scene, among), (latecomers, against)] {
                if search.run(crew, scene, sides, limit, out)? != Outcome::Found {
                    return Ok(false);
                }
            }
        }
        search.touching = touching.max(out.len());
        Ok(true)
    }
}

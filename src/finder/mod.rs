//! Arrays in, index pairs out.

mod input;

use input::Input;

use crate::{
    base::{
        Bodies, Demand, MAX_BODIES, Options, Pair, PairList, Result,
        error::require,
        workers::{ThreadGroup, Workers},
    },
    broad_phase::{BODIES_PER_THREAD, BroadPhase, CacheTerms, Recall, Request},
    shape::{Contact, Plane},
};

/// Copying this many bodies, or twice as many pairs, is worth waking a thread for.
const COPIES_PER_THREAD: usize = 100_000;

/// Finds the overlapping pairs in arrays of bodies. Give each array a finder of its own, and reuse it across frames:
/// while bodies keep their indices and move slowly, most frames only test again the pairs that were close.
///
/// ```
/// use hitpair::{Bodies, Finder, Pair};
///
/// let positions = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [5.0, 0.0, 0.0]];
/// let mut finder = Finder::default();
/// let pairs = finder.find(&Bodies::spheres(&positions, &[0.5, 0.5, 0.5]))?;
/// assert_eq!(pairs, [Pair { a: 0, b: 1 }]);
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Debug)]
pub struct Finder {
    options: Options,
    workers: Workers,
    input: Input,
    /// Whether the last search had two sets.
    between: bool,
    /// The plane of its contacts, if it had the shapes of a 2D game.
    plane: Option<Plane>,
    /// Whether `pairs` are those of `input`, so that the same input again needs no search.
    is_current: bool,
    broad_phase: BroadPhase,
    pairs: PairList,
    spare: PairList,
    counts: Vec<u32>,
    demand: Demand,
}

impl Default for Finder {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl Finder {
    /// A finder with these settings.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            workers: Workers::new(options.threads, options.simd),
            input: Input::default(),
            between: false,
            plane: None,
            is_current: false,
            broad_phase: BroadPhase::default(),
            pairs: PairList::default(),
            spare: PairList::default(),
            counts: Vec::new(),
            demand: Demand::default(),
        }
    }

    /// The overlapping pairs within `bodies`, each once and with `a < b`.
    ///
    /// # Errors
    /// A column is missing or malformed, there are too many pairs, or memory ran out. The results are then empty.
    pub fn find(&mut self, bodies: &Bodies) -> Result<&[Pair]> {
        self.find_pairs(bodies, None).inspect_err(|_| self.clear())?;
        Ok(self.pairs())
    }

    /// The overlapping pairs with `a` from `bodies` and `b` from `others`.
    ///
    /// # Errors
    /// As for [`find`](Self::find).
    pub fn find_between(&mut self, bodies: &Bodies, others: &Bodies) -> Result<&[Pair]> {
        self.find_pairs(bodies, Some(others)).inspect_err(|_| self.clear())?;
        Ok(self.pairs())
    }

    /// The pairs of the last search.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// The indices, in order, of the last search's `bodies` that overlap nothing because they hold a NaN, an infinity,
    /// a negative size, a zero rotation or a magnitude above 1e18.
    pub fn invalid(&self) -> &[u32] {
        self.input.invalid(0)
    }

    /// As [`invalid`](Self::invalid), for `others`.
    pub fn invalid_others(&self) -> &[u32] {
        self.input.invalid(1)
    }

    /// How two bodies of the last search meet, whether or not they were found as a pair.
    ///
    /// # Errors
    /// An index is beyond its set.
    pub fn contact(&self, pair: Pair) -> Result<Contact> {
        let [first, second] = [0, usize::from(self.between)].map(|set| self.input.ids(set));
        for (index, set) in [(pair.a, &first), (pair.b, &second)] {
            require!((index as usize) < set.len(), "there is no body {index} in a set of {}", set.len());
        }
        Ok(self.input.shapes().natural_contact(pair.a, pair.b + second.start as u32, self.plane))
    }

    /// Gives back the memory that the last search's results do not need. A finder also does so by itself, once its
    /// bodies and pairs have been under a third of their peak for 500 searches.
    pub fn compact(&mut self) {
        (self.broad_phase, self.spare, self.counts, self.demand, self.is_current) = Default::default();
        self.pairs.shrink();
        self.input.shrink();
    }

    /// The threads that should share copying the pairs out.
    pub(crate) fn copiers(&self) -> ThreadGroup<'_> {
        self.workers.thread_group(self.input.ids(0).len().min(self.pairs.len() / 2) / COPIES_PER_THREAD)
    }

    pub(crate) fn clear(&mut self) {
        self.pairs.clear();
        self.input.clear();
        self.broad_phase.reset();
        self.is_current = false;
    }

    /// The memory that the pair cache may use, within the documented 100 bytes a body and 32 a pair.
    fn cache_terms(&self) -> CacheTerms {
        CacheTerms {
            bytes_per_body: 26 - self.input.extra_bytes(),
            bytes_per_pair: if self.options.sorted { 10 } else { 16 },
            // At 100,000, the shortest life takes a quarter off the mean frame, but adds a third to the slowest.
            cached_bodies: 65_536,
        }
    }

    fn find_pairs(&mut self, bodies: &Bodies, others: Option<&Bodies>) -> Result<()> {
        let nobody = Bodies::default();
        let sets = [bodies, others.unwrap_or(&nobody)];
        sets[0].check_complete("bodies")?;
        sets[1].check_complete("others")?;
        let count = sets[0].count + sets[1].count;
        require!(count <= MAX_BODIES, "bodies and others are {count} together, above the limit of {MAX_BODIES}");
        let has_shapes = sets.iter().any(|set| set.shapes.is_some());
        self.plane = (has_shapes && bodies.is_2d() && others.is_none_or(Bodies::is_2d)).then_some(Plane::Xy);
        if !(self.is_current && self.between == others.is_some() && self.input.equals(sets)) {
            (self.between, self.is_current) = (others.is_some(), true);
            self.search(sets)?;
        }
        if self.demand.has_fallen(count + self.pairs.len()) {
            self.compact();
        }
        Ok(())
    }

    fn search(&mut self, sets: [&Bodies; 2]) -> Result<()> {
        let count = sets[0].count + sets[1].count;
        let threads = self.workers.thread_group(count / BODIES_PER_THREAD);
        self.input.load(threads.at_most(count / COPIES_PER_THREAD), sets, &mut self.broad_phase)?;
        let request = Request {
            scene: self.input.scene(threads.simd()),
            members: self.input.members(0),
            within_members: !self.between,
            others: self.input.members(1),
            limit: self.options.pair_limit(),
            cache: (!self.between).then(|| self.cache_terms()),
            recall: Recall::Nothing,
        };
        self.pairs.clear();
        self.broad_phase.find(threads, &request, &mut self.pairs)?;
        if self.between {
            self.pairs.iter_mut().for_each(|pair| pair.b -= sets[0].count as u32);
        }
        if self.options.sorted {
            self.pairs.sort(sets[0].count.max(sets[1].count), &mut self.spare, &mut self.counts)?;
        }
        Ok(())
    }
}

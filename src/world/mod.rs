//! Bodies with lasting ids, the events of each step, and queries.
//!
//! The `store` holds the bodies and the `log` the overlaps, and with what `separation` remembers these are the world's
//! state, which a `snapshot` saves. A step updates the `partition`, finds the `overlaps`, and takes their `diff`
//! with the last step's.

mod diff;
mod events;
mod events_by_body;
mod log;
mod movement;
mod near_statics;
mod overlaps;
mod owners;
mod partition;
mod query;
mod separation;
mod slot_tree;
mod snapshot;
mod sorted_pairs;
mod step;
mod store;
mod surroundings;
mod sweeps;

pub use events::{Event, EventDetail, EventKind, Events, ExitReason};
pub(crate) use query::{HitPlace, Output, Question};
pub use separation::Separation;

use crate::{
    base::{
        Adjacency, Bodies, BodyId, Column, Demand, Options, Result, error::check_point, lazy::Lazy, workers::Workers,
    },
    shape::{Contact, Plane},
};

/// Bodies that last from step to step, and the overlaps that begin, go on and end between them.
///
/// Every enter gets exactly one exit, also when a body is removed or refiltered. A call that fails changes no body.
///
/// ```
/// use hitpair::{Bodies, EventKind, ExitReason, World};
///
/// let mut world = World::default();
/// let ids = world.add(&Bodies::spheres(&[[0.0; 3], [1.0, 0.0, 0.0]], &[2.0, 0.5]))?.to_vec();
/// world.step()?;
/// assert_eq!(world.events(EventKind::Enter).len(), 1);
///
/// world.remove(&ids[1..])?;
/// world.step()?;
/// let reasons: Vec<_> = world.events(EventKind::Exit).details().map(|exit| exit.reason).collect();
/// assert_eq!(reasons, [Some(ExitReason::Removed)]);
/// # Ok::<(), hitpair::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    options: Options,
    workers: Workers,
    store: store::Store,
    log: log::Log,
    owners: owners::OwnerLog,
    memories: separation::Memories,
    demand: Demand,

    partition: partition::Partition,
    search: overlaps::OverlapSearch,
    diff: diff::Diff,
    adjacency: Lazy<Adjacency>,
    events_by_body: events_by_body::EventsByBody,
    query_index: query::QueryIndex,
    near_statics: near_statics::NearStatics,
    /// Made by the first separation.
    separator: Option<Box<separation::Separator>>,
    /// Made by the first move.
    mover: Option<Box<movement::Mover>>,
    snapshots: snapshot::Scratch,
}

impl Default for World {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl World {
    /// An empty world with these settings.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            workers: Workers::new(options.threads, options.simd),
            store: Default::default(),
            partition: Default::default(),
            search: Default::default(),
            demand: Default::default(),
            diff: Default::default(),
            log: Default::default(),
            owners: Default::default(),
            adjacency: Default::default(),
            events_by_body: Default::default(),
            query_index: Default::default(),
            near_statics: Default::default(),
            memories: Default::default(),
            separator: None,
            mover: None,
            snapshots: Default::default(),
        }
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.store.counts().alive
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the body was added and not removed.
    pub fn contains(&self, id: BodyId) -> bool {
        self.store.slot(id).is_some()
    }

    /// Adds whole bodies, and lends their ids, so that spawning allocates nothing. No id is used twice,
    /// except across a [`restore`](Self::restore).
    ///
    /// # Errors
    /// A column is missing or malformed, the world is full, or memory ran out.
    pub fn add(&mut self, bodies: &Bodies) -> Result<&[BodyId]> {
        self.store.add(bodies)?;
        self.query_index.note(&self.store, self.store.added().iter().map(|id| id.slot() as u32));
        Ok(self.store.added())
    }

    /// Sets the columns that `changes` has, one value for each id. The rest stays as it was.
    ///
    /// # Errors
    /// An id is unknown or repeated, or a column is malformed.
    pub fn update(&mut self, ids: &[BodyId], changes: &Bodies) -> Result<()> {
        self.change(ids.into(), changes, false)
    }

    /// As [`update`](Self::update), but the bodies' paths start anew, so that nothing is swept on the way.
    ///
    /// # Errors
    /// As for `update`.
    pub fn teleport(&mut self, ids: &[BodyId], changes: &Bodies) -> Result<()> {
        self.change(ids.into(), changes, true)
    }

    pub(crate) fn change(&mut self, ids: Column<BodyId>, changes: &Bodies, teleport: bool) -> Result<()> {
        if changes.owners.or(changes.user_data).is_some() {
            self.log.record_separated(&self.store);
        }
        self.store.update(ids, changes, teleport)?;
        self.query_index.note(&self.store, ids.values(0..changes.count).map(|id| id.slot() as u32));
        Ok(())
    }

    /// Removes bodies. Their overlaps exit in the next step.
    ///
    /// # Errors
    /// An id is unknown or repeated.
    pub fn remove(&mut self, ids: &[BodyId]) -> Result<()> {
        self.remove_column(ids.into(), ids.len())
    }

    pub(crate) fn remove_column(&mut self, ids: Column<BodyId>, count: usize) -> Result<()> {
        self.store.remove(ids, count)?;
        self.query_index.note(&self.store, ids.values(0..count).map(|id| id.slot() as u32));
        Ok(())
    }

    /// Keeps each of these pairs from overlapping, or lets it again. It lasts until either body is removed.
    ///
    /// # Errors
    /// An id is unknown, a pair has the same one twice, or memory ran out.
    pub fn ignore(&mut self, pairs: &[Event], ignore: bool) -> Result<()> {
        self.store.ignore(pairs.iter().copied(), ignore)
    }

    /// Makes `new_origin` the origin, by subtracting it from every position. Nothing is swept, and only pairs within
    /// rounding of touching can change.
    ///
    /// # Errors
    /// It holds a NaN, or a magnitude above 1e18.
    pub fn shift_origin(&mut self, new_origin: [f32; 3]) -> Result<()> {
        check_point("the new origin", new_origin)?;
        self.store.shift_origin(new_origin);
        self.search.forget_static_pairs();
        self.diff.forget_previous();
        self.memories.shift_origin(new_origin);
        self.partition.shift_origin(&mut self.store);
        for (_, impact) in &mut self.log.impacts {
            impact.point = [0, 1, 2].map(|axis| impact.point[axis] - new_origin[axis]);
        }
        self.query_index.expire();
        Ok(())
    }

    /// The bodies that overlapped nothing in the last step because they held a NaN, an infinity, a negative size, a
    /// zero rotation or a magnitude above 1e18.
    pub fn invalid(&self) -> &[BodyId] {
        &self.log.invalid
    }

    /// Calls `visit` with each body that `id` overlapped in the last step that succeeded, by id, and its user data.
    ///
    /// The first call after a step indexes the pairs by body. Each call then costs only the length of its answer.
    ///
    /// # Errors
    /// The id is unknown, or memory ran out.
    pub fn overlaps_of(&self, id: BodyId, mut visit: impl FnMut(BodyId, u64)) -> Result<()> {
        self.store.require_slot(id, "id", 0)?;
        self.partners_of_each([id].into_iter(), |slots| {
            slots
                .iter()
                .for_each(|&slot| visit(self.store.ids()[slot as usize], self.store.user_data()[slot as usize]));
        })
    }

    /// Calls `visit` with the slots of the bodies that each id overlapped, once all ids are known to be valid.
    pub(crate) fn partners_of_each(
        &self,
        ids: impl Iterator<Item = BodyId> + Clone,
        mut visit: impl FnMut(&[u32]),
    ) -> Result<()> {
        ids.clone().enumerate().try_for_each(|(index, id)| self.store.require_slot(id, "ids", index).map(drop))?;
        let adjacency = self
            .adjacency
            .get(|adjacency| adjacency.build(&self.log.overlaps, self.store.ids().len(), |_, other| other))?;
        ids.for_each(|id| visit(adjacency.partners(id.slot() as u32)));
        Ok(())
    }

    /// By slot.
    pub(crate) fn user_data(&self) -> &[u64] {
        self.store.user_data()
    }

    /// How any two bodies meet where they are now. For shapes that were given with 2D positions, that is in XY.
    ///
    /// # Errors
    /// An id is unknown.
    pub fn contact(&self, a: BodyId, b: BodyId) -> Result<Contact> {
        let [a, b] = self.store.pair_slots(Event { a, b }, 0)?;
        Ok(self.store.shapes().natural_contact(a, b, self.store.contact_plane(a, b)))
    }

    /// As [`contact`](Self::contact), in 2D: the bodies are taken with their centres on `plane`, and the point and the
    /// normal lie in it. It is exact for bodies that lie in the plane or stand upright on it.
    ///
    /// # Errors
    /// An id is unknown.
    pub fn contact_in_plane(&self, a: BodyId, b: BodyId, plane: Plane) -> Result<Contact> {
        let [a, b] = self.store.pair_slots(Event { a, b }, 0)?;
        Ok(self.store.shapes().contact(a, b, Some(plane)))
    }

    /// Checks that every id of a batch is known.
    pub(crate) fn check_pairs(&self, pairs: impl Iterator<Item = Event>) -> Result<()> {
        pairs.enumerate().try_for_each(|(index, pair)| self.store.pair_slots(pair, index).map(drop))
    }

    pub(crate) fn ignore_each(&mut self, pairs: impl Iterator<Item = Event> + Clone, ignore: bool) -> Result<()> {
        self.store.ignore(pairs, ignore)
    }
}

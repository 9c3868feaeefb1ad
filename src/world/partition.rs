//! Parting a world's bodies by how they are searched: dynamic ones, swept ones, and static ones in a BVH.
//!
//! A static body goes into the tree once it is valid and has not moved in a step. Until then it waits among the dynamic
//! ones. The tree is edited body by body, and a large batch goes in over several steps, so that none of them stalls.

use super::store::{State, Store};
use crate::{
    base::{BodyFlags, Filter, FilterSpan, Result, buffer},
    broad_phase::Statics,
    bvh::{Aabb, Builder, EditableBvh, Item},
};

/// An insert costs about six times a body's share of a build. A step inserts the most of these: a part of the tree's
/// size, which so costs about 1% of building it; a part of those that wait, so that a stream of them cannot pile up;
/// and a fixed number.
const PART_OF_TREE: usize = 512;
const PART_OF_WAITING: usize = 64;
const FEWEST_INSERTS: usize = 256;
/// A step can afford to build a tree of this many bodies.
const SMALL_TREE: usize = 1024;
/// A list's span is too wide for at most this many steps after a body has left it.
const STALE_STEPS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Absent,
    Dynamic,
    /// A static body that is searched as a dynamic one.
    Waiting,
    Swept,
    Static,
}

impl Role {
    fn is_dynamic(self) -> bool {
        matches!(self, Self::Dynamic | Self::Waiting)
    }
}

/// Bodies that are searched together.
#[derive(Debug, Default)]
pub struct BodyList {
    pub slots: Vec<u32>,
    /// These two cover the bodies, and for a while also some that have left or changed. That costs only time.
    pub span: FilterSpan,
    pub has_shapes: bool,
    /// Whether some of `slots` have left.
    has_gaps: bool,
    /// Grows with each change and each step after one. When it reaches the length, the bodies are measured again.
    staleness: usize,
}

impl BodyList {
    fn cover(&mut self, store: &Store, slot: u32) {
        self.span = self.span.with(store.filters()[slot as usize]);
        self.has_shapes |= store.has(slot, State::SHAPED);
    }

    /// For a body that has changed. There must be room for it.
    fn update(&mut self, slot: u32, was_member: bool, is_member: bool) {
        self.staleness += usize::from(was_member);
        self.has_gaps |= was_member && !is_member;
        self.slots.extend((is_member && !was_member).then_some(slot));
    }

    fn tidy(&mut self, store: &Store, is_member: impl Fn(u32) -> bool) {
        if std::mem::take(&mut self.has_gaps) {
            self.slots.retain(|&slot| is_member(slot));
        }
        // Only now, so that a static body that went straight into the tree leaves no trace here.
        store.dirty().iter().filter(|&&slot| is_member(slot)).for_each(|&slot| self.cover(store, slot));
        // The narrow phase takes volumes for exact when the world has only spheres.
        self.has_shapes &= store.counts().shaped > 0;
        if self.staleness > 0 {
            self.staleness += self.slots.len() / STALE_STEPS + 1;
        }
        if self.staleness > self.slots.len() {
            (self.span, self.has_shapes, self.staleness) = Default::default();
            (0..self.slots.len()).for_each(|place| self.cover(store, self.slots[place]));
        }
    }
}

#[derive(Debug, Default)]
pub struct Partition {
    /// By slot.
    roles: Vec<Role>,
    dynamic: BodyList,
    swept: BodyList,
    waiting: Vec<u32>,
    tree: EditableBvh,
    /// Exclusive flags that every body in the tree has. Some that they all have may be missing, until it is next built.
    tree_flags: BodyFlags,
    /// The bodies that the last update put into the tree.
    arrivals: Vec<u32>,
    builder: Builder,
}

impl Partition {
    pub fn dynamic(&self) -> &BodyList {
        &self.dynamic
    }

    pub fn swept(&self) -> &BodyList {
        &self.swept
    }

    /// Between steps it may also hold bodies that are no longer resting.
    pub fn tree(&self) -> &EditableBvh {
        &self.tree
    }

    pub fn arrivals(&self) -> &[u32] {
        &self.arrivals
    }

    /// The tree as the broad phase takes it.
    pub fn statics<'a>(&'a self, store: &'a Store) -> Statics<'a> {
        Statics { tree: &self.tree, exclusive: self.tree_flags, arrivals: &self.arrivals, previous: store.previous() }
    }

    /// Every body that is not resting, at any time.
    pub fn awake<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = u32> {
        let listed =
            self.dynamic.slots.iter().chain(&self.swept.slots).filter(|&&slot| !store.has(slot, State::PENDING));
        let pending = store.dirty().iter().filter(|&&slot| store.has(slot, State::PENDING));
        listed.chain(pending).copied().filter(|&slot| store.is_awake(slot))
    }

    /// Whether the lists of dynamic and swept bodies are up to date, and hold no static body.
    pub fn is_settled(&self, store: &Store) -> bool {
        let is_static = |&slot: &u32| store.filters()[slot as usize].exclusive.contains(BodyFlags::STATIC);
        self.waiting.is_empty()
            && !store.dirty().iter().any(|&slot| store.has(slot, State::PENDING))
            && !self.swept.slots.iter().any(is_static)
    }

    /// At least the number of the bodies that are awake.
    pub fn awake_bound(&self, store: &Store) -> usize {
        self.dynamic.slots.len() + self.swept.slots.len() + store.dirty().len()
    }

    /// Takes in the store's changes. `release` hears of each body that has changed, or is searched in another way.
    pub fn update(&mut self, store: &mut Store, mut release: impl FnMut(u32)) -> Result<()> {
        self.arrivals.clear();
        self.assign_roles(store, &mut release)?;
        let result = self.admit_waiting(store);
        self.settle_arrivals(store);
        self.arrivals.iter().for_each(|&slot| release(slot));
        result
    }

    /// Builds the best tree of all static bodies, however long that takes.
    pub fn rebuild(&mut self, store: &mut Store) -> Result<()> {
        self.arrivals.clear();
        self.assign_roles(store, drop)?;
        let result = self.build_tree(store, &[Role::Static, Role::Waiting]);
        self.settle_arrivals(store);
        result
    }

    /// Follows [`Store::shrink`]. It must have seen every change.
    pub fn shrink(&mut self, store: &Store) {
        // A step can afford to build the tree again if that holds few of the bodies that it once did.
        let nodes = self.tree.node_capacity();
        if self.tree.len() < nodes.min(SMALL_TREE).max(nodes / 8) {
            // Without the memory for a new tree, the old one still serves.
            _ = self.build_tree(store, &[Role::Static]);
        }
        self.tree.fit(store.ids().len());
        (self.arrivals, self.builder) = Default::default();
        buffer::fit(&mut self.roles, store.ids().len());
        [&mut self.dynamic.slots, &mut self.swept.slots, &mut self.waiting].into_iter().for_each(buffer::shrink);
    }

    /// Forgets the slots from `slots` on.
    pub fn truncate(&mut self, slots: usize) {
        if slots < self.roles.len() {
            (slots..self.roles.len()).for_each(|slot| self.set_role(slot as u32, Role::Absent));
            self.roles.truncate(slots);
            for list in [&mut self.dynamic.slots, &mut self.swept.slots, &mut self.waiting, &mut self.arrivals] {
                list.retain(|&slot| (slot as usize) < slots);
            }
        }
    }

    /// Follows [`Store::shift_origin`].
    pub fn shift_origin(&mut self, store: &mut Store) {
        self.tree.refit(&mut |slot| {
            let aabb = store.has(slot, State::RESTING).then(|| Aabb::of_body(store.shapes(), slot)).flatten();
            aabb.unwrap_or_else(|| {
                store.mark_pending(slot);
                Aabb::new(glam::Vec3::ZERO, glam::Vec3::ZERO)
            })
        });
    }

    fn assign_roles(&mut self, store: &mut Store, mut release: impl FnMut(u32)) -> Result<()> {
        let role_of = |store: &Store, slot: u32| match () {
            () if !store.has(slot, State::ALIVE) => Role::Absent,
            () if store.has(slot, State::SWEPT) => Role::Swept,
            () if store.filters()[slot as usize].exclusive.contains(BodyFlags::STATIC) => Role::Waiting,
            () => Role::Dynamic,
        };
        let mut counts = [0; Role::Static as usize];
        store.dirty().iter().for_each(|&slot| counts[role_of(store, slot) as usize] += 1);
        let [_, dynamic, waiting, swept] = counts;
        let lists = [
            (&mut self.dynamic.slots, dynamic + waiting),
            (&mut self.waiting, waiting),
            (&mut self.swept.slots, swept),
        ];
        lists.into_iter().try_for_each(|(list, more)| buffer::reserve(list, list.len() + more))?;
        buffer::scratch(&mut self.roles, store.ids().len())?;

        for place in 0..store.dirty().len() {
            let slot = store.dirty()[place];
            if store.has(slot, State::PENDING) {
                store.clear_pending(slot);
                self.set_role(slot, role_of(store, slot));
                release(slot);
            }
        }
        self.waiting.retain(|&slot| self.roles[slot as usize] == Role::Waiting);
        Ok(())
    }

    fn set_role(&mut self, slot: u32, new: Role) {
        let old = std::mem::replace(&mut self.roles[slot as usize], new);
        self.dynamic.update(slot, old.is_dynamic(), new.is_dynamic());
        self.swept.update(slot, old == Role::Swept, new == Role::Swept);
        if old == Role::Static {
            self.tree.remove(slot);
        }
        if new == Role::Waiting && old != new {
            self.waiting.push(slot);
        }
    }

    /// Puts waiting bodies into the tree, and lists them as arrivals.
    fn admit_waiting(&mut self, store: &Store) -> Result<()> {
        let ready = self.waiting.iter().filter_map(|&slot| resting_item(store, slot));
        // A batch that is larger than the tree costs less to build with it than to insert.
        if self.waiting.len() > self.tree.len() && ready.clone().nth(self.tree.len()).is_some() {
            return self.build_tree(store, &[Role::Static, Role::Waiting]);
        }
        let quota = (self.tree.len() / PART_OF_TREE).max(self.waiting.len() / PART_OF_WAITING).max(FEWEST_INSERTS);
        let quota = quota.min(self.waiting.len());
        if quota == 0 {
            return Ok(());
        }
        buffer::reserve(&mut self.arrivals, quota)?;
        self.tree.extend(self.builder.load(ready.take(quota))?, store.ids().len(), |slot| self.arrivals.push(slot))
    }

    /// Replaces the tree with one of the resting bodies that have these roles.
    fn build_tree(&mut self, store: &Store, roles: &[Role]) -> Result<()> {
        let mut builder = Builder::default();
        let slots = (0..).zip(&self.roles).filter(|(_, role)| roles.contains(role));
        buffer::reserve(&mut self.arrivals, self.waiting.len())?;
        builder.load(slots.filter_map(|(slot, _)| resting_item(store, slot)))?;
        self.tree = EditableBvh::build(&mut builder, store.ids().len())?;
        let filters = builder.ids().map(|slot| store.filters()[slot as usize]);
        self.tree_flags = filters.fold(Filter::CLOSED, Filter::widen).exclusive;
        self.arrivals.extend(builder.ids().filter(|&slot| self.roles[slot as usize] == Role::Waiting));
        Ok(())
    }

    fn settle_arrivals(&mut self, store: &mut Store) {
        for place in 0..self.arrivals.len() {
            self.tree_flags &= store.filters()[self.arrivals[place] as usize].exclusive;
            store.mark_resting(self.arrivals[place]);
            self.set_role(self.arrivals[place], Role::Static);
        }
        let roles = &self.roles;
        if !self.arrivals.is_empty() {
            self.waiting.retain(|&slot| roles[slot as usize] == Role::Waiting);
        }
        self.dynamic.tidy(store, |slot| roles[slot as usize].is_dynamic());
        self.swept.tidy(store, |slot| roles[slot as usize] == Role::Swept);
    }
}

/// A body as a tree holds it, if it is valid.
#[inline(always)]
pub fn tree_item(store: &Store, slot: u32) -> Option<Item> {
    Some(Item { aabb: Aabb::of_body(store.shapes(), slot)?, id: slot, layers: store.filters()[slot as usize].layers })
}

/// The tree knows no paths, which sweeps need, so a body that has moved in this step stays out of it.
fn resting_item(store: &Store, slot: u32) -> Option<Item> {
    if store.has_moved(slot) { None } else { tree_item(store, slot) }
}

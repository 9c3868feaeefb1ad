//! Shapes that count as land. They are never drawn into the texels, so a change costs nothing and counts at once.

use glam::DVec2;

use super::{Sdf, footprint::Footprint};
use crate::{
    base::{
        Bodies, BodyId, Column, Result, buffer,
        error::invalid,
        lazy::Lazy,
        registry::{OBSTACLES, Registry},
    },
    bvh::rects::{Rect, RectTree},
    shape::{PosedShape, ShapeDesc, Sphere},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Obstacle {
    /// Its centre is not used, since that is kept in fixed coordinates.
    sphere: Sphere,
    desc: ShapeDesc,
    centre: glam::DVec3,
    pub footprint: Footprint,
    pub user_data: u64,
}

#[derive(Debug, Default)]
pub struct Obstacles {
    all: Registry<Obstacle, OBSTACLES>,
    tree: Lazy<RectTree>,
}

/// The obstacles, ready to be searched.
pub struct ObstacleTree<'a> {
    all: &'a Registry<Obstacle, OBSTACLES>,
    tree: &'a RectTree,
}

impl Obstacles {
    pub fn count(&self) -> usize {
        self.all.items().len()
    }

    /// `None` if there are none.
    pub fn tree(&self) -> Result<Option<ObstacleTree<'_>>> {
        let all = &self.all;
        let build = |tree: &mut RectTree| tree.build(all.items().iter().map(|obstacle| obstacle.footprint.bounds()));
        (!all.items().is_empty()).then(|| Ok(ObstacleTree { all, tree: self.tree.get(build)? })).transpose()
    }
}

impl ObstacleTree<'_> {
    /// The signed distance and the index of the obstacle that is nearest to `point`, if that is below `limit`.
    #[inline(always)]
    pub fn nearest(&self, point: DVec2, limit: f64) -> Option<(f64, usize)> {
        let (distance, index) = self.tree.search(
            point,
            (limit, None),
            |&(best, _), rect| rect.gap(point).length_squared() <= best.max(0.0) * best.max(0.0),
            |best, index| {
                let distance = self.get(index).footprint.distance(point);
                if distance < best.0 {
                    *best = (distance, Some(index));
                }
            },
        );
        Some((distance, index?))
    }

    pub fn touching(&self, area: &Rect, mut visit: impl FnMut(&Footprint)) {
        self.tree.touching(area, |index| visit(&self.get(index).footprint));
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &Obstacle {
        &self.all.items()[index]
    }

    pub fn id(&self, index: usize) -> BodyId {
        self.all.id(index)
    }
}

impl Sdf {
    /// Adds bodies that count as land from the next sample on, and returns their ids.
    ///
    /// They are seen from above: a sphere is a circle, and a capsule or a box is its outline. A tilted box is the
    /// rectangle around that. Their filters, flags and owners play no part.
    ///
    /// # Errors
    /// A column is missing or malformed, a body is invalid, or memory ran out.
    pub fn add_obstacles(&mut self, bodies: &Bodies) -> Result<Vec<BodyId>> {
        bodies.check_complete("bodies")?;
        bodies.check_primitives("bodies", "a field")?;
        let fresh = Obstacle::default();
        let added = buffer::try_collect((0..bodies.count).map(|index| self.changed(&fresh, bodies, index, "bodies")))?;
        let ids = self.obstacles.all.add(added.into_iter())?;
        self.note_obstacles(bodies.count);
        Ok(ids)
    }

    /// Sets the columns that `changes` has. The rest stays as it was.
    ///
    /// # Errors
    /// An id is unknown or repeated, a column is malformed, or a body would be invalid. Nothing has changed then.
    pub fn update_obstacles(&mut self, ids: &[BodyId], changes: &Bodies) -> Result<()> {
        self.update_obstacle_column(ids.into(), changes)
    }

    pub(crate) fn update_obstacle_column(&mut self, ids: Column<BodyId>, changes: &Bodies) -> Result<()> {
        changes.check_partial("changes")?;
        changes.check_primitives("changes", "a field")?;
        self.obstacles.all.check(ids, changes.count)?;
        for apply in [false, true] {
            for (index, id) in ids.values(0..changes.count).enumerate() {
                let changed = self.changed(&self.obstacles.all[id], changes, index, "changes")?;
                if apply {
                    self.obstacles.all[id] = changed;
                }
            }
        }
        self.note_obstacles(changes.count);
        Ok(())
    }

    /// Removes obstacles.
    ///
    /// # Errors
    /// An id is unknown or repeated. Nothing has changed then.
    pub fn remove_obstacles(&mut self, ids: &[BodyId]) -> Result<()> {
        self.remove_obstacle_column(ids.into(), ids.len())
    }

    pub(crate) fn remove_obstacle_column(&mut self, ids: Column<BodyId>, count: usize) -> Result<()> {
        self.obstacles.all.check(ids, count)?;
        ids.values(0..count).for_each(|id| _ = self.obstacles.all.remove(id));
        self.note_obstacles(count);
        Ok(())
    }

    fn changed(&self, old: &Obstacle, bodies: &Bodies, index: usize, name: &str) -> Result<Obstacle> {
        let (sphere, desc) = (bodies.sphere(index, old.sphere), bodies.desc(index, old.desc));
        desc.bound(sphere).ok_or_else(|| {
            invalid!("{name}[{index}] has a NaN, a negative size, a zero rotation or a magnitude above 1e18")
        })?;
        let centre = if bodies.positions.is_some() { self.origin.fixed(sphere.centre) } else { old.centre };
        let footprint = Footprint::of(&PosedShape::new(sphere, &desc).at(centre));
        let user_data = bodies.user_data.map_or(old.user_data, |column| column.get(index));
        Ok(Obstacle { sphere, desc, centre, footprint, user_data })
    }

    fn note_obstacles(&mut self, changed: usize) {
        if changed > 0 {
            self.obstacles.tree.expire();
            self.revision += 1;
        }
    }
}

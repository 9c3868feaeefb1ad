//! What stands around a body and does not give way, for moves and separations alike.
//!
//! Most bodies of a crowd are near nothing, which `clearance` tells at a glance. For the others, the obstacles are
//! listed as convex `parts`, and `walls` turns those into the planes that the body must stay in front of.

mod clearance;
mod parts;
mod walls;

pub use clearance::Clearances;
use glam::{DVec3, Vec3};
pub use parts::Parts;
pub use walls::{RestDepth, WallFinder};

use super::{
    Separation,
    separation::pushes::STEEP,
    store::{State, Store},
};
use crate::{
    base::{Pair, Result, buffer, simd::*},
    bvh::{Aabb, Bvh, Ids},
    shape::{Plane, Shapes},
};

/// A move slides every long push past the obstacles itself. So in its separation, a body needs contacts only with those
/// that are within this share of its size.
pub const REACH_IN_A_MOVE: f32 = 0.5;

/// The bodies that do not give way in one call.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub store: &'a Store,
    pub level: SimdLevel,
    pub settings: &'a Separation<'a>,
    /// Those that are not resting, in a tree that was built for this call.
    pub awake: &'a Bvh,
    /// The world's tree of static bodies. Between steps it may also hold some that are no longer resting.
    pub resting: &'a Bvh,
}

/// An AABB that holds whatever can stop a body within some distance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Region {
    centre: Vec3,
    half: Vec3,
    /// The same for a ball about the centre.
    radius: f32,
    /// With a plane: flat faces that are farther than this over or under the centre could only be floors or ceilings.
    half_height: f32,
}

impl Region {
    /// For a valid body that goes at most `reach` from where it is.
    #[inline(always)]
    pub fn around(store: &Store, slot: u32, reach: f32, plane: Option<Plane>) -> Self {
        if store.has(slot, State::SHAPED) {
            return Self::after(store.shapes(), slot, DVec3::ZERO, reach, plane);
        }
        let sphere = store.spheres()[slot as usize];
        let (centre, radius) = (sphere.centre.into(), (sphere.radius + reach) * Self::MARGIN);
        Self { centre, half: Vec3::splat(radius), radius, half_height: sphere.radius * (STEEP + 1e-5) as f32 }
    }

    /// As [`around`](Self::around), for the body after a move.
    pub fn after(shapes: Shapes, slot: u32, by: DVec3, reach: f32, plane: Option<Plane>) -> Self {
        let enclosure = shapes.enclosure(slot);
        let (centre, size) = ((enclosure.centre + by).as_vec3(), enclosure.half.length() + enclosure.radius);
        let rounding = (enclosure.centre + by - centre.as_dvec3()).abs();
        let extents = enclosure.extents() + rounding;
        let height = |plane: Plane| extents[plane.normal_axis()] - (1.0 - STEEP) * enclosure.radius + 1e-5 * size;
        Self {
            centre,
            half: (extents.as_vec3() + reach) * Self::MARGIN,
            radius: ((size + rounding.element_sum()) as f32 + reach) * Self::MARGIN,
            half_height: plane.filter(|_| !shapes.is_surface(slot)).map_or(f32::MAX, |plane| height(plane) as f32),
        }
    }

    /// Covers the rounding of a size to f32.
    const MARGIN: f32 = 1.00001;

    /// It is at least the body's size.
    #[inline(always)]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// For a body that goes so much farther.
    #[inline(always)]
    pub fn widened(self, by: f32) -> Self {
        Self { half: self.half + by, radius: self.radius + by, ..self }
    }

    #[inline(always)]
    fn aabb(&self) -> Aabb {
        Aabb::new(self.centre, self.half)
    }
}

impl Surroundings<'_> {
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty() && self.resting.is_empty()
    }

    /// Lists in `near` the obstacles of a body that may be in a region. Static bodies come last, so that one that moves
    /// cannot press the body into a wall. `queue` is scratch.
    #[inline]
    pub fn find_near(&self, slot: u32, region: &Region, queue: &mut Ids, near: &mut Ids) -> Result<()> {
        let store = self.store;
        near.clear();
        self.gather(self.awake, State::ALIVE, slot, region, queue, near)?;
        self.gather(self.resting, State::RESTING, slot, region, queue, near)?;
        near.retain(|&mut obstacle| store.exceptions().allow(Pair { a: obstacle, b: slot }));
        // Which tree holds a static body depends on earlier steps, and the result must not.
        near.sort_unstable_by_key(|&obstacle| (store.is_static(obstacle), obstacle));
        Ok(())
    }

    /// Appends the bodies of one tree that are in the `required` state, and whose filters let them stop a body.
    #[inline]
    fn gather(
        &self,
        tree: &Bvh,
        required: State,
        slot: u32,
        region: &Region,
        queue: &mut Ids,
        near: &mut Ids,
    ) -> Result<()> {
        if tree.is_empty() {
            return Ok(());
        }
        let (store, first, mask, aabb) = (self.store, near.len(), self.settings.mask(), region.aabb());
        dispatch!(self.level, simd => {
            tree.gather(simd, mask, #[inline(always)] |node| node.overlapping(simd, &aabb), queue, near)
        })?;
        // A body of infinite weight is among the obstacles itself.
        let counts = |&obstacle: &u32| {
            obstacle != slot && store.has(obstacle, required) && self.settings.lets_push(store, obstacle, slot)
        };
        let kept = buffer::retain(&mut near[first..], counts);
        near.truncate(first + kept);
        Ok(())
    }
}

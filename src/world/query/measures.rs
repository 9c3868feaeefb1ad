//! How each kind of query measures the distance to a node's children and to a body, and describes a hit.

use glam::{DVec3, Vec3};

use crate::{
    base::{Hit, simd::*, to_f64},
    bvh::{Aabb, Node},
    shape::{PosedShape, Query, ShapeKind, Sphere, cast, contact, nearest_point, overlap, to_f32},
    world::store::{State, Store},
};

/// No two valid bodies are farther apart.
pub const FARTHEST: f32 = 1e19;
/// Covers the rounding of a node's distance in f32.
const MARGIN: f32 = 1.00001;

pub trait Measure {
    fn new(query: &Query) -> Self;
    /// A lower bound for each child, in the units of `t_max`.
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S>;
    fn t_max(distance: f32) -> f32;
    /// The distance to a body, if it counts.
    fn body(&self, store: &Store, slot: u32) -> Option<f32>;
    /// Fills in the point and the normal of a hit.
    fn describe(&self, body: &PosedShape, hit: Hit) -> Hit;
}

pub struct Overlap {
    sphere: Sphere,
    posed: PosedShape,
    aabb: Aabb,
    contacts: bool,
}

impl Measure for Overlap {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        let posed = PosedShape::new(query.sphere, &query.desc);
        Self { sphere: query.sphere, posed, aabb: Aabb::around(&posed), contacts: query.contacts }
    }

    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        node.overlap_distances(simd, &self.aabb)
    }

    fn t_max(_: f32) -> f32 {
        0.0
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        let touches = if self.posed.kind == ShapeKind::Sphere && !store.has(slot, State::SHAPED) {
            self.sphere.overlaps(&store.spheres()[slot as usize])
        } else {
            overlap(&self.posed, &store.shapes().get(slot))
        };
        touches.then_some(0.0)
    }

    #[inline(always)]
    fn describe(&self, body: &PosedShape, hit: Hit) -> Hit {
        if !self.contacts {
            return hit;
        }
        let contact = contact(body, &self.posed);
        Hit { distance: 0.0 - contact.depth, point: contact.point, normal: contact.normal, ..hit }
    }
}

pub struct Cast {
    posed: PosedShape,
    /// A unit vector, or zero.
    displacement: DVec3,
    limit: f64,
    skip_inside: bool,
    /// The least and the greatest corner of its AABB at the start.
    corners: [Vec3; 2],
    /// For each axis: the time to cross one unit, and the corner of a box that is reached first.
    inverse_direction: Vec3,
    near: [usize; 3],
}

impl Measure for Cast {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        let (posed, displacement) =
            (PosedShape::new(query.sphere, &query.desc), to_f64(query.direction).normalize_or_zero());
        let aabb = Aabb::around(&posed);
        // A finite inverse keeps zero times infinity out of the slab test.
        let inverse_direction = displacement.as_vec3().recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        Self {
            posed,
            displacement,
            limit: f64::from(query.max_distance.min(FARTHEST) * MARGIN),
            skip_inside: query.skip_inside,
            corners: [aabb.min, aabb.max],
            inverse_direction,
            near: inverse_direction.to_array().map(|inverse_direction| usize::from(inverse_direction < 0.0)),
        }
    }

    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, f32::MAX));
        for axis in 0..3 {
            let (near, far, inverse_direction) =
                (self.near[axis] & 1, !self.near[axis] & 1, self.inverse_direction[axis]);
            entry = entry.max(
                (f32x8::load_array_ref(simd, &node.corners[near][axis]) - self.corners[far][axis]) * inverse_direction,
            );
            exit = exit.min(
                (f32x8::load_array_ref(simd, &node.corners[far][axis]) - self.corners[near][axis]) * inverse_direction,
            );
        }
        entry.simd_le(exit * MARGIN).select(entry, f32x8::splat(simd, f32::INFINITY))
    }

    fn t_max(distance: f32) -> f32 {
        distance * MARGIN
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        let impact = cast(&self.posed, self.displacement, self.limit, &store.shapes().get(slot))?;
        (impact.time > 0.0 || !self.skip_inside).then_some(impact.time as f32)
    }

    #[inline(always)]
    fn describe(&self, body: &PosedShape, hit: Hit) -> Hit {
        let Self { posed, displacement, .. } = self;
        let impact = cast(posed, *displacement, self.limit, body).expect("the same cast has just hit");
        let centre = posed.centre + displacement * impact.time;
        let (point, normal) = match impact.normal.try_normalize().filter(|_| impact.time > 0.0) {
            None => (centre, -displacement),
            Some(normal) if posed.kind == ShapeKind::Sphere => (centre - normal * posed.radius, normal),
            Some(normal) => (to_f64(contact(&posed.at(centre), body).point), normal),
        };
        Hit { point: to_f32(point), normal: to_f32(normal), ..hit }
    }
}

pub struct Nearest([f32; 3]);

impl Measure for Nearest {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        Self(query.sphere.centre)
    }

    /// Squared distances.
    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let mut squared = f32x8::splat(simd, 0.0);
        for (axis, at) in self.0.into_iter().enumerate() {
            let below = f32x8::load_array_ref(simd, &node.corners[0][axis]) - at;
            let above = f32x8::splat(simd, at) - f32x8::load_array_ref(simd, &node.corners[1][axis]);
            let beyond = below.max(above).max(0.0);
            squared += beyond * beyond;
        }
        squared
    }

    fn t_max(distance: f32) -> f32 {
        distance * distance * MARGIN
    }

    #[inline(always)]
    fn body(&self, store: &Store, slot: u32) -> Option<f32> {
        Some(nearest_point(&store.shapes().get(slot), to_f64(self.0)).0 as f32)
    }

    #[inline(always)]
    fn describe(&self, body: &PosedShape, hit: Hit) -> Hit {
        let (_, point, normal) = nearest_point(body, to_f64(self.0));
        Hit { point: to_f32(point), normal: to_f32(normal), ..hit }
    }
}

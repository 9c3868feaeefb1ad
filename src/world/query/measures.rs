//! How a query measures the distance to a node's children and to a body, and describes a hit. Casts have their own
//! file.

use glam::DVec3;

use super::seams::Statics;
use crate::{
    base::{BodyId, Hit, Result, simd::*, to_f64},
    bvh::{Aabb, Node},
    shape::{
        Cone, Plane, Posed, PosedShape, Primitive, Query, Sphere, contact, contact_of, nearest_point, overlap, to_f32,
    },
    world::store::{State, Store},
};

/// No two valid bodies are farther apart.
pub const FARTHEST: f32 = 1e19;
/// Covers the rounding of a node's distance in f32.
pub const MARGIN: f32 = 1.00001;

pub trait Measure {
    /// Whether measuring a body is so little code that a call would cost as much.
    const IS_SHORT: bool = false;

    fn new(query: &Query) -> Self;
    /// A lower bound for each child, in the units of `t_max`.
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S>;
    fn t_max(distance: f32) -> f32;
    /// The distance to a body, if it counts. One that is farther than `limit` need not.
    fn body(&mut self, query: &Query, store: &Store, slot: u32, limit: f32) -> Option<f32>;
    /// Whether the search that has ended with these slots must be made once more, with what it has shown.
    fn must_repeat(&mut self, _: &Query, _: &mut Statics, _found: impl Iterator<Item = u32> + Clone) -> Result<bool> {
        Ok(false)
    }
    /// Fills in the point and the normal of a hit.
    fn describe(&self, query: &Query, store: &Store, slot: u32, hit: Hit) -> Hit;
    /// Corrects a described hit for the static bodies around it.
    fn mend(&self, _: &Query, _: &mut Statics, _slot: u32, hit: Hit) -> Result<Hit> {
        Ok(hit)
    }
}

/// Whether a body has the query's owner, and so is never found.
#[inline(always)]
pub fn is_own(query: &Query, store: &Store, slot: u32) -> bool {
    query.owner != 0 && query.owner == store.owners()[slot as usize]
}

/// A hit without a point and a normal.
#[inline(always)]
pub fn hit_of(query: &Query, (body, user_data): (BodyId, u64), distance: f32) -> Hit {
    Hit { body, user_data, query: query.index, distance, ..Hit::default() }
}

/// A body, if it and the query's shape have closed forms.
#[inline(always)]
pub fn primitive(query: &Query, store: &Store, slot: u32) -> Option<PosedShape> {
    if query.instance.is_some() | store.has(slot, State::GEOMETRY) {
        None
    } else {
        store.shapes().get(slot).primitive()
    }
}

pub struct Overlap {
    sphere: Sphere,
    posed: PosedShape,
    aabb: Aabb,
}

impl Measure for Overlap {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        let posed = query.posed().enclosure();
        Self { sphere: query.sphere, posed, aabb: Aabb::around(&posed) }
    }

    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        node.overlap_distances(simd, &self.aabb)
    }

    fn t_max(_: f32) -> f32 {
        0.0
    }

    #[inline(always)]
    fn body(&mut self, query: &Query, store: &Store, slot: u32, _: f32) -> Option<f32> {
        let touches = if self.posed.kind == Primitive::Sphere && !store.has(slot, State::SHAPED) {
            self.sphere.overlaps(&store.spheres()[slot as usize])
        } else if let Some(body) = primitive(query, store, slot) {
            overlap(&self.posed, &body)
        } else {
            query.shape().overlaps(&store.shapes().any(slot))
        };
        touches.then_some(0.0)
    }

    #[inline(always)]
    fn describe(&self, query: &Query, store: &Store, slot: u32, hit: Hit) -> Hit {
        if !query.contacts {
            return hit;
        }
        let has_shape = self.posed.kind != Primitive::Sphere || store.has(slot, State::SHAPED);
        let contact = match primitive(query, store, slot) {
            _ if query.contacts_in_2d && has_shape && store.may_be_2d(slot) => {
                let body = (store.shapes().get(slot), store.spheres()[slot as usize].centre);
                contact_of([body, (query.posed(), query.sphere.centre)], Some(Plane::Xy))
            }
            Some(body) => contact(&body, &self.posed),
            None => {
                store.shapes().any(slot).touch(&query.shape(), None).expect("shapes that overlap have a contact").into()
            }
        };
        Hit { distance: 0.0 - contact.depth, point: contact.point, normal: contact.normal, ..hit }
    }
}

pub struct Nearest([f32; 3]);

impl Measure for Nearest {
    const IS_SHORT: bool = true;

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
    fn body(&mut self, _: &Query, store: &Store, slot: u32, limit: f32) -> Option<f32> {
        if store.has(slot, State::SHAPED) {
            return self.measure_shape(store, slot, limit).map(|(distance, ..)| distance as f32);
        }
        Some(nearest_point(&PosedShape::ball(store.spheres()[slot as usize]), to_f64(self.0)).0 as f32)
    }

    #[inline(always)]
    fn describe(&self, _: &Query, store: &Store, slot: u32, hit: Hit) -> Hit {
        if !store.has(slot, State::SHAPED) {
            return self.describe_sphere(store.spheres()[slot as usize], hit);
        }
        let (_, point, normal) = self.measure_shape(store, slot, hit.distance).expect("the body has just been found");
        Hit { point: to_f32(point), normal: to_f32(normal), ..hit }
    }
}

impl Nearest {
    #[inline(always)]
    pub fn describe_sphere(&self, sphere: Sphere, hit: Hit) -> Hit {
        let (_, point, normal) = nearest_point(&PosedShape::ball(sphere), to_f64(self.0));
        Hit { point: to_f32(point), normal: to_f32(normal), ..hit }
    }

    #[inline(never)]
    fn measure_shape(&self, store: &Store, slot: u32, limit: f32) -> Option<(f64, DVec3, DVec3)> {
        match store.shapes().get(slot) {
            Posed::Primitive(body) => Some(nearest_point(&body, to_f64(self.0))),
            body @ Posed::Geometry(..) => body.any().nearest_point(to_f64(self.0), f64::from(limit * MARGIN) + 1e-40),
        }
    }
}

/// Another measure, for the bodies whose centres are in the query's cone.
pub struct InCone<M>(M, Option<Cone>);

impl<M: Measure> Measure for InCone<M> {
    #[inline(always)]
    fn new(query: &Query) -> Self {
        Self(M::new(query), Cone::new(query.sphere.centre, query.direction, query.cone_angle))
    }

    #[inline(always)]
    fn nodes<S: Simd>(&self, simd: S, node: &Node) -> f32x8<S> {
        let distances = self.0.nodes(simd, node);
        match &self.1 {
            Some(cone) => cone.may_reach(simd, node).select(distances, f32x8::splat(simd, f32::INFINITY)),
            None => distances,
        }
    }

    fn t_max(distance: f32) -> f32 {
        M::t_max(distance)
    }

    #[inline(always)]
    fn body(&mut self, query: &Query, store: &Store, slot: u32, limit: f32) -> Option<f32> {
        let is_geometry = store.has(slot, State::GEOMETRY);
        let centre = if is_geometry {
            store.shapes().enclosure(slot).centre
        } else {
            to_f64(store.spheres()[slot as usize].centre)
        };
        self.1.is_none_or(|cone| cone.holds(centre)).then(|| self.0.body(query, store, slot, limit))?
    }

    #[inline(always)]
    fn describe(&self, query: &Query, store: &Store, slot: u32, hit: Hit) -> Hit {
        self.0.describe(query, store, slot, hit)
    }
}

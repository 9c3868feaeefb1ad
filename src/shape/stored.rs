//! The shapes of stored bodies, by id.

use glam::{DVec3, Vec3};

use super::{
    AnyShape, CastHit, CastPath, Contact, Instance, Plane, Posed, PosedShape, PreciseContact, ShapeDesc, ShapeKind,
    Sphere, contact, contact_in_plane, posed::BOUND_MARGIN,
};
use crate::base::to_f64;

#[derive(Clone, Copy)]
pub struct Shapes<'a> {
    pub spheres: &'a [Sphere],
    /// Empty if all are spheres.
    pub descs: &'a [ShapeDesc],
    /// Empty if none is a geometry.
    pub instances: &'a [Instance],
}

impl<'a> Shapes<'a> {
    #[inline(always)]
    pub fn of_spheres(spheres: &'a [Sphere]) -> Self {
        Self { spheres, descs: &[], instances: &[] }
    }

    #[inline(always)]
    pub fn kind(&self, id: u32) -> ShapeKind {
        self.descs.get(id as usize).map_or(ShapeKind::Sphere, |desc| desc.kind)
    }

    #[inline(always)]
    pub fn is_sphere(&self, id: u32) -> bool {
        self.kind(id) == ShapeKind::Sphere
    }

    #[inline(always)]
    pub fn is_geometry(&self, id: u32) -> bool {
        !self.instances.is_empty() && self.kind(id) == ShapeKind::Geometry
    }

    #[inline(always)]
    pub fn is_mesh(&self, id: u32) -> bool {
        self.is_geometry(id) && self.instances[id as usize].is_mesh()
    }

    /// Whether it is a mesh or an outline, and so not convex.
    #[inline(always)]
    pub fn is_surface(&self, id: u32) -> bool {
        self.is_geometry(id) && self.instances[id as usize].is_surface()
    }

    /// The diameter of a sphere or a capsule, or the middle one of the three sides of a box or of the box around a
    /// geometry. So a pole's width is not its length, and a wall's is not its thickness.
    #[inline(always)]
    pub fn width(&self, id: u32) -> f64 {
        let middle = |half: DVec3| half.x.min(half.y).max(half.x.max(half.y).min(half.z));
        2.0 * match self.kind(id) {
            ShapeKind::Sphere | ShapeKind::Capsule => self.spheres[id as usize].radius.into(),
            ShapeKind::Box => middle(to_f64(self.descs[id as usize].half_extents)),
            ShapeKind::Geometry => middle(self.instances[id as usize].half_extents()),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Posed<'a> {
        let (sphere, instances) = (self.spheres[id as usize], self.instances);
        match self.descs.get(id as usize) {
            Some(desc) => Posed::new(sphere, desc, || &instances[id as usize]),
            None => Posed::Primitive(PosedShape::ball(sphere)),
        }
    }

    /// The body or, for a geometry, the oriented box around it.
    #[inline(always)]
    pub fn enclosure(&self, id: u32) -> PosedShape {
        self.get(id).enclosure()
    }

    #[inline(always)]
    pub fn any(&self, id: u32) -> AnyShape<'a> {
        self.get(id).any()
    }

    /// A ray at a body that [is a mesh](Self::is_mesh). If any hit will do, its time is only one by which the ray has
    /// hit.
    #[inline(always)]
    pub fn cast_ray_at_mesh(&self, id: u32, from: DVec3, path: &CastPath) -> Option<CastHit> {
        self.instances[id as usize].cast_ray(self.spheres[id as usize], &self.descs[id as usize], from, path)
    }

    /// A sphere around a body, which is the body itself if that is a sphere. `None` if the body is invalid.
    #[inline(always)]
    pub fn bound(&self, id: u32) -> Option<Sphere> {
        let bound = self.descs.get(id as usize).unwrap_or(&ShapeDesc::default()).bound(self.spheres[id as usize])?;
        if self.is_geometry(id) { self.bound_geometry(id) } else { Some(bound) }
    }

    #[inline(always)]
    pub fn is_valid(&self, id: u32) -> bool {
        let bound = self.descs.get(id as usize).unwrap_or(&ShapeDesc::default()).bound(self.spheres[id as usize]);
        bound.is_some() && (!self.is_geometry(id) || self.instances[id as usize].is_valid())
    }

    fn bound_geometry(&self, id: u32) -> Option<Sphere> {
        let instance = Some(&self.instances[id as usize]).filter(|instance| instance.is_valid())?;
        let (geometry, enclosure) = (instance.geometry(), self.enclosure(id));
        let radius = geometry.ball_radius * Vec3::from(instance.scale).abs().max_element() + geometry.edge_radius;
        let rounding = enclosure.centre.abs().element_sum() as f32 * f32::EPSILON;
        let radius = radius.min(enclosure.half.length() as f32) * BOUND_MARGIN + rounding;
        Some(Sphere { centre: enclosure.centre.as_vec3().into(), radius })
    }

    /// The contact between two bodies, either of which may be invalid. With a plane, their positions are moved onto it.
    pub fn contact(&self, a: u32, b: u32, plane: Option<Plane>) -> Contact {
        if !self.is_valid(a) || !self.is_valid(b) {
            return Contact::NONE;
        }
        contact_of([a, b].map(|id| (self.get(id), self.spheres[id as usize].centre)), plane)
    }

    /// As [`contact`](Self::contact), for the plane that the bodies' columns imply. One that is tilted or offset may
    /// pass over the other. That is no overlap, and so they get their contact in space.
    pub fn natural_contact(&self, a: u32, b: u32, plane: Option<Plane>) -> Contact {
        let contact = self.contact(a, b, plane);
        let passes_over = plane.is_some() && contact.depth > 0.0 && !ShapeCache::new(*self).overlap(a, b);
        if passes_over { self.contact(a, b, None) } else { contact }
    }
}

/// The contact between two valid shapes, each with its position. With a plane, those are moved onto it.
pub fn contact_of(shapes: [(Posed, [f32; 3]); 2], plane: Option<Plane>) -> Contact {
    let [(first, _), (second, _)] = &shapes;
    if let (Posed::Primitive(a), Posed::Primitive(b)) = (first, second) {
        return plane.map_or_else(|| contact(a, b), |plane| contact_in_plane(a, b, plane));
    }
    let Some(plane) = plane else {
        return first.any().touch(&second.any(), None).map_or(Contact::NONE, Contact::from);
    };
    let [first, second] = shapes.map(|(posed, at)| posed.any().moved(plane.project(to_f64(at)) - to_f64(at)));
    first.touch(&second, Some(plane)).map_or(Contact::NONE, |it| {
        PreciseContact { point: plane.project(it.point), normal: plane.project(it.normal), ..it }.into()
    })
}

/// Remembers the last body on each side of a pair, since a large body comes up in many candidates in a row.
pub struct ShapeCache<'a> {
    shapes: Shapes<'a>,
    last: [(u32, PosedShape); 2],
}

impl<'a> ShapeCache<'a> {
    pub fn new(shapes: Shapes<'a>) -> Self {
        Self { shapes, last: [(u32::MAX, PosedShape::ball(Sphere::default())); 2] }
    }

    /// `None` for a geometry.
    #[inline(always)]
    fn load(&mut self, side: usize, id: u32) -> Option<&PosedShape> {
        let (last, posed) = &mut self.last[side];
        if *last != id {
            // Field by field, since copying a whole solid that was just written stalls on store forwarding.
            PosedShape {
                kind: posed.kind,
                centre: posed.centre,
                axes: posed.axes,
                half: posed.half,
                radius: posed.radius,
            } = self.shapes.get(id).primitive()?;
            *last = id;
        }
        Some(posed)
    }

    /// `None` if either is a geometry.
    #[inline(always)]
    pub fn pair(&mut self, a: u32, b: u32) -> Option<[&PosedShape; 2]> {
        self.load(0, a)?;
        self.load(1, b)?;
        Some([&self.last[0].1, &self.last[1].1])
    }

    /// Whether two valid bodies overlap where they are.
    #[inline(always)]
    pub fn overlap(&mut self, a: u32, b: u32) -> bool {
        let (shapes, is_sphere) = (self.shapes, [a, b].map(|id| self.shapes.is_sphere(id)));
        let by_closed_form = match is_sphere {
            [true, true] => Some(shapes.spheres[a as usize].overlaps(&shapes.spheres[b as usize])),
            [false, false] => self.pair(a, b).map(|[a, b]| super::overlap(a, b)),
            [first, _] => {
                let (ball, other) = if first { (a, b) } else { (b, a) };
                let ball = PosedShape::ball(shapes.spheres[ball as usize]);
                self.load(1, other).map(|other| super::overlap::ball_overlaps(&ball, other))
            }
        };
        by_closed_form.unwrap_or_else(|| overlap_with_geometry(&shapes, a, b))
    }
}

#[inline(never)]
fn overlap_with_geometry(shapes: &Shapes, a: u32, b: u32) -> bool {
    shapes.any(a).overlaps(&shapes.any(b))
}

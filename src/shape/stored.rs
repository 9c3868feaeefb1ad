//! The shapes of stored bodies, by id.

use glam::{DVec3, Vec3};

use super::{
    AnyShape, Contact, Instance, Plane, PosedShape, ShapeDesc, ShapeKind, Sphere, Touch, contact, contact_in_plane,
    posed::BOUND_MARGIN,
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

    /// The diameter of a sphere or a capsule, or the middle one of the three sides of a box or of the box around a geometry.
    /// So a pole's width is not its length, and a wall's is not its thickness.
    #[inline(always)]
    pub fn width(&self, id: u32) -> f64 {
        let middle = |half: DVec3| half.x.min(half.y).max(half.x.max(half.y).min(half.z));
        2.0 * match self.kind(id) {
            ShapeKind::Sphere | ShapeKind::Capsule => self.spheres[id as usize].radius.into(),
            ShapeKind::Box => middle(to_f64(self.descs[id as usize].half_extents)),
            ShapeKind::Geometry => middle(self.instances[id as usize].half_extents()),
        }
    }

    /// A sphere, a capsule or a box. For a geometry, see [`PosedShape::new`].
    #[inline(always)]
    pub fn get(&self, id: u32) -> PosedShape {
        let sphere = self.spheres[id as usize];
        if self.is_sphere(id) { PosedShape::ball(sphere) } else { PosedShape::new(sphere, &self.descs[id as usize]) }
    }

    /// The body or, for a geometry, the oriented box around it.
    pub fn enclosure(&self, id: u32) -> PosedShape {
        if self.is_geometry(id) { self.instances[id as usize].enclosure(&self.get(id)) } else { self.get(id) }
    }

    #[inline(always)]
    pub fn any(&self, id: u32) -> AnyShape<'a> {
        let posed = self.get(id);
        if self.is_geometry(id) { self.instances[id as usize].posed(&posed) } else { AnyShape::Convex((&posed).into()) }
    }

    /// A sphere around a body, which is the body itself if that is a sphere. `None` if the body is invalid.
    #[inline(always)]
    pub fn bound(&self, id: u32) -> Option<Sphere> {
        let bound = self.descs.get(id as usize).unwrap_or(&ShapeDesc::default()).bound(self.spheres[id as usize])?;
        if self.is_geometry(id) { self.bound_geometry(id) } else { Some(bound) }
    }

    fn bound_geometry(&self, id: u32) -> Option<Sphere> {
        let instance = Some(&self.instances[id as usize]).filter(|instance| instance.is_valid())?;
        let (geometry, enclosure) = (instance.geometry(), self.enclosure(id));
        let radius = geometry.ball_radius * Vec3::from(instance.scale).abs().max_element() + geometry.edge_radius;
        let rounding = enclosure.centre.abs().element_sum() as f32 * f32::EPSILON;
        let radius = radius.min(enclosure.half.length() as f32) * BOUND_MARGIN + rounding;
        Some(Sphere { centre: enclosure.centre.as_vec3().into(), radius })
    }

    pub fn overlap_geometry(&self, a: u32, b: u32) -> bool {
        self.any(a).overlaps(&self.any(b))
    }

    /// The contact between two bodies, either of which may be invalid. With a plane, their positions are moved onto it.
    pub fn contact(&self, a: u32, b: u32, plane: Option<Plane>) -> Contact {
        if self.bound(a).and(self.bound(b)).is_none() {
            return Contact::NONE;
        }
        if !self.is_geometry(a) && !self.is_geometry(b) {
            let (a, b) = (self.get(a), self.get(b));
            return plane.map_or_else(|| contact(&a, &b), |plane| contact_in_plane(&a, &b, plane));
        }
        let project = |point| plane.map_or(point, |plane| plane.project(point));
        let [a, b] = [a, b].map(|id| {
            let position = to_f64(self.spheres[id as usize].centre);
            self.any(id).moved(project(position) - position)
        });
        let touch = a.touch(&b, plane);
        touch.map_or(Contact::NONE, |it| Touch { point: project(it.point), normal: project(it.normal), ..it }.into())
    }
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

    #[inline(always)]
    fn load(&mut self, side: usize, id: u32) -> &PosedShape {
        let (last, posed) = &mut self.last[side];
        if std::mem::replace(last, id) != id {
            // Field by field, since copying a whole solid that was just written stalls on store forwarding.
            PosedShape {
                kind: posed.kind,
                centre: posed.centre,
                axes: posed.axes,
                half: posed.half,
                radius: posed.radius,
            } = self.shapes.get(id);
        }
        posed
    }

    #[inline(always)]
    pub fn pair(&mut self, a: u32, b: u32) -> [&PosedShape; 2] {
        self.load(0, a);
        self.load(1, b);
        [&self.last[0].1, &self.last[1].1]
    }

    /// Whether any two valid bodies overlap where they are.
    #[inline(always)]
    pub fn overlap_any(&mut self, a: u32, b: u32) -> bool {
        let shapes = &self.shapes;
        if shapes.is_geometry(a) || shapes.is_geometry(b) { shapes.overlap_geometry(a, b) } else { self.overlap(a, b) }
    }

    /// Whether two valid bodies, of which neither is a geometry, overlap where they are.
    #[inline(always)]
    pub fn overlap(&mut self, a: u32, b: u32) -> bool {
        let (spheres, is_sphere) = (self.shapes.spheres, [a, b].map(|id| self.shapes.is_sphere(id)));
        match is_sphere {
            [true, true] => spheres[a as usize].overlaps(&spheres[b as usize]),
            [false, false] => {
                let [a, b] = self.pair(a, b);
                super::overlap(a, b)
            }
            [first, _] => {
                let (ball, other) = if first { (a, b) } else { (b, a) };
                super::overlap::ball_overlaps(&PosedShape::ball(spheres[ball as usize]), self.load(1, other))
            }
        }
    }
}

//! A body's shape as it is stored, and as it is computed with.

use bytemuck::NoUninit;
use glam::{DMat3, DVec3};

use super::Sphere;
use crate::base::{MAX_MAGNITUDE, Shape, to_f64};

/// A [`Shape`] that has been validated. Matches on it have no wildcard, so that a new kind cannot be overlooked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, NoUninit)]
#[repr(u32)]
pub enum ShapeKind {
    #[default]
    Sphere,
    Capsule,
    Box,
}

impl From<Shape> for ShapeKind {
    #[inline(always)]
    fn from(shape: Shape) -> Self {
        [Self::Sphere, Self::Capsule, Self::Box][shape.0 as usize]
    }
}

/// What a body has beyond a centre and a radius. Values that its shape does not use are kept, but ignored.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C, align(16))]
pub struct ShapeDesc {
    pub half_extents: [f32; 3],
    pub kind: ShapeKind,
    pub rotation: [f32; 4],
}

impl Default for ShapeDesc {
    fn default() -> Self {
        Self { kind: ShapeKind::Sphere, half_extents: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0] }
    }
}

impl ShapeDesc {
    /// The half extents and the radius that the shape uses, with zero for the rest.
    #[inline(always)]
    fn sizes(&self, radius: f32) -> ([f32; 3], f32) {
        match self.kind {
            ShapeKind::Sphere => ([0.0; 3], radius),
            ShapeKind::Capsule => ([0.0, self.half_extents[1], 0.0], radius),
            ShapeKind::Box => (self.half_extents, 0.0),
        }
    }

    /// A sphere around the body, which is the body itself if that is a sphere. `None` if the body is invalid.
    #[inline(always)]
    pub fn bound(&self, sphere: Sphere) -> Option<Sphere> {
        if self.kind == ShapeKind::Sphere {
            return sphere.is_valid().then_some(sphere);
        }
        let (half, radius) = self.sizes(sphere.radius);
        let valid = Sphere { radius, ..sphere }.is_valid()
            && half.iter().all(|size| (0.0..=MAX_MAGNITUDE).contains(size))
            && self.rotation.iter().all(|part| part.abs() <= MAX_MAGNITUDE)
            && self.rotation != [0.0; 4];
        valid.then(|| Sphere { radius: (to_f64(half).length() as f32 + radius) * BOUND_MARGIN, ..sphere })
    }
}

/// Covers the rounding of the f32 test between two bounding spheres.
const BOUND_MARGIN: f32 = 1.00001;

/// Adding zero turns -0 into 0, whose sign the CPUs need not agree on.
#[inline(always)]
pub fn to_f32(vector: DVec3) -> [f32; 3] {
    (vector.as_vec3() + 0.0).to_array()
}

/// A valid body: all points within `radius` of its core, which is a point, a segment along the local y, or a box.
#[derive(Clone, Copy, Debug)]
pub struct PosedShape {
    pub kind: ShapeKind,
    pub centre: DVec3,
    pub axes: DMat3,
    pub half: DVec3,
    pub radius: f64,
}

impl PosedShape {
    #[inline(always)]
    pub fn new(sphere: Sphere, desc: &ShapeDesc) -> Self {
        let (half, radius) = desc.sizes(sphere.radius);
        let axes = if desc.kind == ShapeKind::Sphere { DMat3::IDENTITY } else { axes(desc.rotation) };
        Self { kind: desc.kind, centre: to_f64(sphere.centre), axes, half: to_f64(half), radius: radius.into() }
    }

    #[inline(always)]
    pub fn ball(sphere: Sphere) -> Self {
        let (centre, radius) = (to_f64(sphere.centre), sphere.radius.into());
        Self { kind: ShapeKind::Sphere, centre, axes: DMat3::IDENTITY, half: DVec3::ZERO, radius }
    }

    pub fn at(&self, centre: DVec3) -> Self {
        Self { centre, ..*self }
    }

    /// A direction of the world in the body's own axes.
    #[inline(always)]
    pub fn to_local(self, vector: DVec3) -> DVec3 {
        DVec3::new(self.axes.x_axis.dot(vector), self.axes.y_axis.dot(vector), self.axes.z_axis.dot(vector))
    }

    /// How far the core reaches from the centre along `direction`, times that direction's length.
    #[inline(always)]
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.to_local(direction).abs().dot(self.half)
    }

    /// Half the size of the smallest box around the body along the world's axes.
    #[inline(always)]
    pub fn extents(&self) -> DVec3 {
        self.axes.abs() * self.half + self.radius
    }

    /// A gap between two bodies that is only rounding. Allowing for it lets shapes that exactly touch overlap.
    #[inline(always)]
    pub fn slack(&self, other: &Self) -> f64 {
        1e-12 * ((self.half + other.half).element_sum() + self.radius + other.radius)
    }
}

/// The axes of a quaternion of any length.
#[inline(always)]
fn axes(rotation: [f32; 4]) -> DMat3 {
    let [x, y, z, w] = rotation.map(f64::from);
    let scale = 2.0 / ((x * x + y * y) + (z * z + w * w));
    let (xs, ys, zs) = (x * scale, y * scale, z * scale);
    DMat3::from_cols(
        DVec3::new(1.0 - (y * ys + z * zs), x * ys + w * zs, x * zs - w * ys),
        DVec3::new(x * ys - w * zs, 1.0 - (x * xs + z * zs), y * zs + w * xs),
        DVec3::new(x * zs + w * ys, y * zs - w * xs, 1.0 - (x * xs + y * ys)),
    )
}

/// Stored bodies, by id.
#[derive(Clone, Copy)]
pub struct Shapes<'a> {
    pub spheres: &'a [Sphere],
    /// Empty if all are spheres.
    pub descs: &'a [ShapeDesc],
}

impl Shapes<'_> {
    #[inline(always)]
    pub fn kind(&self, id: u32) -> ShapeKind {
        self.descs.get(id as usize).map_or(ShapeKind::Sphere, |desc| desc.kind)
    }

    #[inline(always)]
    pub fn is_sphere(&self, id: u32) -> bool {
        self.kind(id) == ShapeKind::Sphere
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> PosedShape {
        let sphere = self.spheres[id as usize];
        if self.is_sphere(id) { PosedShape::ball(sphere) } else { PosedShape::new(sphere, &self.descs[id as usize]) }
    }

    /// See [`ShapeDesc::bound`].
    #[inline(always)]
    pub fn bound(&self, id: u32) -> Option<Sphere> {
        self.descs.get(id as usize).unwrap_or(&ShapeDesc::default()).bound(self.spheres[id as usize])
    }

    /// The contact between two bodies, either of which may be invalid.
    pub fn contact(&self, a: u32, b: u32) -> super::Contact {
        match (self.bound(a), self.bound(b)) {
            (Some(_), Some(_)) => super::contact(&self.get(a), &self.get(b)),
            _ => super::Contact::NONE,
        }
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

    /// Whether two valid bodies overlap where they are.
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

//! One body of any shape as a plain record, and batches of them.

use bytemuck::{Pod, Zeroable};
use fastrand::Rng;
use hitpair::{Bodies, BodyFlags, BodyId, Column, Contact, Finder, Geometry, GeometryId, Pair, Shape, World};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Body {
    pub owner: u64,
    pub user_data: u64,
    pub geometry: GeometryId,
    pub position: [f32; 3],
    pub radius: f32,
    pub half_extents: [f32; 3],
    pub rotation: [f32; 4],
    pub shape: Shape,
    pub flags: BodyFlags,
    pub layers: u32,
    pub mask: u32,
    pub scale: [f32; 3],
}

impl Body {
    pub fn sphere(position: [f32; 3], radius: f32) -> Self {
        Self {
            position,
            radius,
            rotation: [0.0, 0.0, 0.0, 1.0],
            layers: 1,
            mask: u32::MAX,
            scale: [1.0; 3],
            ..Self::zeroed()
        }
    }

    pub fn capsule(position: [f32; 3], half_segment: f32, radius: f32) -> Self {
        Self { shape: Shape::CAPSULE, half_extents: [0.0, half_segment, 0.0], ..Self::sphere(position, radius) }
    }

    pub fn cuboid(position: [f32; 3], half_extents: [f32; 3]) -> Self {
        Self { shape: Shape::BOX, half_extents, ..Self::sphere(position, 0.0) }
    }

    pub fn of(geometry: &Geometry, position: [f32; 3]) -> Self {
        Self { shape: Shape::GEOMETRY, geometry: geometry.id(), ..Self::sphere(position, 0.0) }
    }

    pub fn scaled(self, scale: [f32; 3]) -> Self {
        Self { scale, ..self }
    }

    /// Any shape in a cube of this side, often flat, thin or along the axes. It uses no libm, so it is the same on any
    /// CPU.
    pub fn random(rng: &mut Rng, side: f32) -> Self {
        let size = |rng: &mut Rng| if rng.u32(..8) == 0 { 0.0 } else { 0.05 + rng.f32() };
        let rotation = match rng.u32(..6) {
            0 => [0.0, 0.0, 0.0, 1.0],
            1 => [1.0, 0.0, 0.0, 1.0],
            _ => [(); 4].map(|()| rng.f32() * 2.0 - 1.0),
        };
        Self {
            shape: [Shape::SPHERE, Shape::CAPSULE, Shape::BOX][rng.u32(..3) as usize],
            half_extents: [(); 3].map(|()| size(rng)),
            rotation,
            ..Self::sphere([(); 3].map(|()| rng.f32() * side), 0.05 + 0.7 * rng.f32())
        }
    }

    pub fn with(self, flags: BodyFlags) -> Self {
        Self { flags, ..self }
    }

    pub fn at(self, position: [f32; 3]) -> Self {
        Self { position, ..self }
    }

    pub fn turned(self, rotation: [f32; 4]) -> Self {
        Self { rotation, ..self }
    }

    pub fn filter(&self) -> (u32, u32, BodyFlags, u64) {
        (self.layers, self.mask, self.flags, self.owner)
    }

    /// Only the pose and the size.
    pub fn bare(self) -> Self {
        Self { layers: 1, mask: 1, flags: BodyFlags::empty(), owner: 0, ..self }
    }

    pub fn add_to(self, world: &mut World) -> BodyId {
        world.add(&batch(&[self])).unwrap()[0]
    }

    /// From a finder's one-pair test, which involves no search.
    pub fn contact(self, other: Self) -> Contact {
        thread_local!(static FINDER: std::cell::RefCell<Finder> =
            Finder::new(hitpair::Options::default().threads(1)).into());
        FINDER.with_borrow_mut(|finder| {
            finder.find(&batch(&[self, other])).unwrap();
            finder.contact(Pair { a: 0, b: 1 }).unwrap()
        })
    }
}

/// One field of each body, as a column.
macro_rules! field_of {
    ($bodies:expr, $field:ident) => {
        hitpair::Column::field($bodies, std::mem::offset_of!($crate::common::body::Body, $field)).unwrap()
    };
}
#[allow(unused_imports, reason = "each suite uses its own part")]
pub(crate) use field_of;

/// It has the columns of geometries only if a body has one.
pub fn batch(bodies: &[Body]) -> Bodies<'_> {
    let mut batch = Bodies::new(bodies.len());
    if bodies.iter().any(|body| body.geometry != GeometryId::default()) {
        batch = batch.geometries(field_of!(bodies, geometry)).scales(field_of!(bodies, scale));
    }
    batch
        .positions(field_of!(bodies, position))
        .radii(field_of!(bodies, radius))
        .layers(field_of!(bodies, layers))
        .masks(field_of!(bodies, mask))
        .flags(field_of!(bodies, flags))
        .shapes(field_of!(bodies, shape))
        .half_extents(field_of!(bodies, half_extents))
        .rotations(field_of!(bodies, rotation))
        .owners(field_of!(bodies, owner))
        .user_data(field_of!(bodies, user_data))
}

pub fn moved_to(position: &[f32; 3]) -> Bodies<'_> {
    Bodies::new(1).positions(Column::repeat(position))
}

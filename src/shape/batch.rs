//! Reading shapes out of the columns of a batch of bodies or of queries.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{AnyShape, Instance, Posed, ShapeDesc, Sphere};
use crate::base::{Bodies, CastStart, Column, MAX_MAGNITUDE, Queries, Shape, to_f64};

impl Bodies<'_> {
    /// The centres and the radii of some of the bodies, with zeros for an absent column.
    #[inline(always)]
    pub(crate) fn each_sphere(&self, range: Range<usize>) -> impl Iterator<Item = Sphere> {
        let centres = self.positions.unwrap_or(Column::repeat(&[0.0; 3])).values(range.clone());
        centres
            .zip(self.radii.unwrap_or(Column::repeat(&0.0)).values(range))
            .map(|(centre, radius)| Sphere { centre, radius })
    }

    /// With the defaults for absent columns.
    #[inline(always)]
    pub(crate) fn each_desc(&self) -> impl ExactSizeIterator<Item = ShapeDesc> {
        let shapes = self.shapes.unwrap_or(Column::repeat(&Shape::SPHERE)).values(0..self.count);
        let half_extents = self.half_extents.unwrap_or(Column::repeat(&[0.0; 3])).values(0..self.count);
        let rotations = self.rotations.unwrap_or(Column::repeat(&[0.0, 0.0, 0.0, 1.0])).values(0..self.count);
        let all = shapes.zip(half_extents).zip(rotations);
        all.map(|((shape, half_extents), rotation)| ShapeDesc { half_extents, kind: shape.into(), rotation })
    }

    /// `desc`, with whatever the batch says about body `index` in place of its own values.
    #[inline(always)]
    pub(crate) fn desc(&self, index: usize, desc: ShapeDesc) -> ShapeDesc {
        ShapeDesc {
            kind: self.shapes.map_or(desc.kind, |column| column.get(index).into()),
            half_extents: value_or(self.half_extents, index, desc.half_extents),
            rotation: value_or(self.rotations, index, desc.rotation),
        }
    }

    /// As [`desc`](Self::desc), for the centre and the radius.
    #[inline(always)]
    pub(crate) fn sphere(&self, index: usize, sphere: Sphere) -> Sphere {
        Sphere {
            centre: value_or(self.positions, index, sphere.centre),
            radius: value_or(self.radii, index, sphere.radius),
        }
    }
}

/// One valid query.
#[derive(Clone, Copy, Default)]
pub struct Query<'a> {
    pub index: u32,
    pub sphere: Sphere,
    pub desc: ShapeDesc,
    /// If its shape is a geometry. [`Queries::valid`] leaves that to the caller.
    pub instance: Option<&'a Instance>,
    pub mask: u32,
    pub owner: u64,
    pub direction: [f32; 3],
    pub max_distance: f32,
    /// In degrees. From 360 on, there is no cone.
    pub cone_angle: f32,
    pub start: CastStart,
    /// Whether any body in its way will do, in place of the first.
    pub any_hit: bool,
    pub contacts: bool,
    /// Whether it wants contacts, and has a 2D position.
    pub contacts_in_2d: bool,
}

impl<'a> Query<'a> {
    #[inline(always)]
    pub fn posed(&self) -> Posed<'a> {
        Posed::new(self.sphere, &self.desc, || self.instance.expect("a query of a geometry has been given it"))
    }

    pub fn shape(&self) -> AnyShape<'a> {
        self.posed().any()
    }
}

impl Queries<'_> {
    /// A query that is known to be a ray or a sphere, if it is valid: its sphere, direction and maximum distance.
    #[inline(always)]
    pub(crate) fn round(&self, index: usize) -> Option<(Sphere, [f32; 3], f32)> {
        let (sphere, (direction, max_distance)) = (self.shapes.sphere(index, Sphere::default()), self.path(index));
        (sphere.is_valid() && is_valid_path(direction, max_distance)).then_some((sphere, direction, max_distance))
    }

    #[inline(always)]
    fn path(&self, index: usize) -> ([f32; 3], f32) {
        if let Some((from, to)) = self.shapes.positions.zip(self.targets) {
            let way = to_f64(to.get(index)) - to_f64(from.get(index));
            // Two valid points may be farther apart than a valid direction is long.
            return ((way * 0.5).as_vec3().into(), way.length() as f32);
        }
        (value_or(self.directions, index, [0.0; 3]), value_or(self.max_distances, index, f32::INFINITY))
    }

    #[inline(always)]
    pub(crate) fn valid(&self) -> impl Iterator<Item = Query<'static>> {
        (0..self.shapes.count).filter_map(|index| self.get(index))
    }

    /// Takes as many queries from the start of a range as `out` has room for, and appends the valid ones.
    #[inline(never)]
    pub(crate) fn read_into<const N: usize>(&self, range: &mut Range<usize>, out: &mut ArrayVec<Query<'static>, N>) {
        let Bodies { count, positions, radii, masks, owners, .. } = self.shapes;
        // Spheres and rays get a loop in which the other columns are known to be absent.
        let round = Queries {
            shapes: Bodies { count, positions, radii, masks, owners, ..Bodies::default() },
            cone_angles: None,
            ..*self
        };
        if self.shapes.shapes.is_none() && self.cone_angles.is_none() {
            round.read_each(range, out);
        } else {
            self.read_each(range, out);
        }
    }

    #[inline(always)]
    fn read_each<const N: usize>(&self, range: &mut Range<usize>, out: &mut ArrayVec<Query<'static>, N>) {
        let end = range.end.min(range.start + out.remaining_capacity());
        for index in std::mem::replace(&mut range.start, end)..end {
            if let Some(query) = self.get(index) {
                out.push(query);
            }
        }
    }

    /// A query, if it is valid.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<Query<'static>> {
        let (shapes, (direction, max_distance)) = (&self.shapes, self.path(index));
        let query = Query {
            index: index as u32,
            sphere: shapes.sphere(index, Sphere::default()),
            // A sphere uses none of the rest.
            desc: if shapes.shapes.is_some() { shapes.desc(index, ShapeDesc::default()) } else { ShapeDesc::default() },
            instance: None,
            mask: value_or(shapes.masks, index, u32::MAX),
            owner: value_or(shapes.owners, index, 0),
            direction,
            max_distance,
            cone_angle: value_or(self.cone_angles, index, 360.0),
            start: self.start(),
            any_hit: self.targets.is_some(),
            contacts: self.contacts,
            contacts_in_2d: self.contacts && shapes.is_2d(),
        };
        let is_valid = query.desc.bound(query.sphere).is_some() && is_valid_path(direction, max_distance);
        (is_valid && query.cone_angle >= 0.0).then_some(query)
    }
}

/// Unlike `Option::map_or`, it is always inlined.
#[inline(always)]
fn value_or<T: bytemuck::Pod>(column: Option<Column<T>>, index: usize, default: T) -> T {
    match column {
        Some(column) => column.get(index),
        None => default,
    }
}

#[inline(always)]
fn is_valid_path(direction: [f32; 3], max_distance: f32) -> bool {
    direction.iter().all(|part| part.abs() <= MAX_MAGNITUDE) && max_distance >= 0.0
}

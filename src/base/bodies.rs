//! A batch of bodies as the caller describes it, and the checks on that description.

use bytemuck::{Pod, Zeroable};

use crate::base::{
    Column, Filter, GeometryId, Result,
    error::{Field, invalid, require},
};

/// The most bodies in one search or one world.
pub const MAX_BODIES: usize = 1 << 26;

/// How a body behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct BodyFlags(u32);

bitflags::bitflags! {
    impl BodyFlags: u32 {
        /// Never pairs with another static body. In a world it costs nothing while it rests.
        const STATIC = 1;
        /// In a world, also enters whatever it passed through since the last step. A finder ignores it.
        const SWEPT = 2;
        /// Never pairs with another passive body, like a Unity collider that is not a trigger.
        const PASSIVE = 4;
        /// With `SWEPT`, the path is the shorter screw motion between the body's two poses, as a swung blade's is.
        const TURNING = 8;
        /// Only senses: in [`World::move_bodies`](crate::World::move_bodies) it neither stops nor is stopped, and
        /// neither pushes nor is pushed. Any other body is solid there. Nothing else looks at this flag.
        const SENSOR = 16;
    }
}

impl BodyFlags {
    /// Two bodies that share one of these never pair.
    pub(crate) const EXCLUSIVE: Self = Self::STATIC.union(Self::PASSIVE);
    /// Marks the filter of a body whose shape is a mesh, since two meshes never pair. No caller can set it.
    pub(crate) const MESH: Self = Self(1 << 31);
}

/// The kind of a body's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Shape(pub(crate) u32);

impl Shape {
    /// Uses the radius.
    pub const SPHERE: Self = Self(0);
    /// Uses the radius, the rotation, and the y of the half extents as half its segment, along its local y.
    pub const CAPSULE: Self = Self(1);
    /// Uses the half extents and the rotation.
    pub const BOX: Self = Self(2);
    /// Uses the geometry, the scale and the rotation.
    pub const GEOMETRY: Self = Self(3);
}

/// A batch of bodies, as borrowed columns. Each column has one value per body, or is [`Column::repeat`]ed.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Bodies<'a> {
    pub(crate) count: usize,
    pub(crate) positions: Option<Column<'a, [f32; 3]>>,
    pub(crate) radii: Option<Column<'a, f32>>,
    pub(crate) layers: Option<Column<'a, u32>>,
    pub(crate) masks: Option<Column<'a, u32>>,
    pub(crate) flags: Option<Column<'a, BodyFlags>>,
    pub(crate) shapes: Option<Column<'a, Shape>>,
    pub(crate) half_extents: Option<Column<'a, [f32; 3]>>,
    pub(crate) rotations: Option<Column<'a, [f32; 4]>>,
    pub(crate) owners: Option<Column<'a, u64>>,
    pub(crate) user_data: Option<Column<'a, u64>>,
    pub(crate) geometries: Option<Column<'a, GeometryId>>,
    pub(crate) scales: Option<Column<'a, [f32; 3]>>,
}

/// Writes a setter for each column, and the check of their lengths.
macro_rules! columns {
    ($($(#[$doc:meta])* $name:ident: $value:ty $(=> $convert:ident)?,)*) => {
        $(
            $(#[$doc])*
            pub fn $name(self, $name: impl Into<Column<'a, $value>>) -> Self {
                Self { $name: Some($name.into()$(.$convert())?), ..self }
            }
        )*

        #[inline(always)]
        fn check_lengths(&self, name: &str) -> Result<()> {
            $(if let Some(column) = &self.$name {
                column.check(Field(name, stringify!($name)), self.count)?;
            })*
            Ok(())
        }
    };
}

impl<'a> Bodies<'a> {
    /// `count` bodies with no columns yet.
    pub fn new(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    /// One sphere for each position.
    pub fn spheres(positions: &'a [[f32; 3]], radii: impl Into<Column<'a, f32>>) -> Self {
        Self::new(positions.len()).positions(positions).radii(radii)
    }

    columns! {
        /// Centres. A 2D game gives its vectors by [`Column::xy`], and its rotations by [`Column::angles`].
        positions: [f32; 3],
        /// Radii of spheres and capsules.
        radii: f32,
        /// The bits that each body is on. Without it: 1.
        layers: u32,
        /// The bits that each body meets. Without it: all.
        masks: u32,
        /// Without it: none.
        flags: BodyFlags,
        /// Without it: spheres.
        shapes: Shape,
        /// Half sizes of boxes. For a capsule, y is half its segment.
        half_extents: [f32; 3] => as_extents,
        /// Quaternions as x, y, z, w, of any length but zero. Without it: no rotation.
        rotations: [f32; 4],
        /// Bodies with the same owner never pair. 0, and the default, is no owner.
        owners: u64,
        /// Any value, which a world hands back with events and hits. Without it: 0.
        user_data: u64,
        /// The id of each [`Geometry`](crate::Geometry).
        geometries: GeometryId,
        /// Scales of geometries, of either sign, which come before the rotation. Without it: 1.
        scales: [f32; 3] => as_scales,
    }

    #[inline(always)]
    pub(crate) fn is_2d(&self) -> bool {
        self.positions.is_some_and(|positions| positions.is_2d())
    }

    /// Checks a batch in which any column may be absent. `name` is the argument's name, for messages.
    #[inline(always)]
    pub(crate) fn check_partial(&self, name: &str) -> Result<()> {
        let count = self.count;
        require!(count <= MAX_BODIES, "{name}.count is {count}, above the limit of {MAX_BODIES} bodies");
        self.check_lengths(name)?;
        if let Some((index, flags)) = self.first(self.flags, |flags| !BodyFlags::all().contains(flags)) {
            return Err(invalid!("{name}.flags[{index}] is {:#x}, which has unknown bits", flags.0));
        }
        if let Some((index, shape)) = self.first(self.shapes, |shape| shape.0 > Shape::GEOMETRY.0) {
            return Err(invalid!(
                "{name}.shapes[{index}] is {}, which is not SPHERE (0), CAPSULE (1), BOX (2) or GEOMETRY (3)",
                shape.0
            ));
        }
        Ok(())
    }

    /// Checks a batch that describes whole bodies.
    pub(crate) fn check_complete(&self, name: &str) -> Result<()> {
        self.check_partial(name)?;
        if self.count == 0 {
            return Ok(());
        }
        require!(self.positions.is_some(), "{name}.positions is absent, and every body needs a position");
        require!(
            self.shapes.is_some() || self.geometries.is_none(),
            "{name}.geometries is given, but {name}.shapes is absent; set it to GEOMETRY, or every body would be a sphere"
        );
        let shapes = Some(self.shapes.unwrap_or(Column::repeat(&Shape::SPHERE)));
        if self.radii.is_none()
            && let Some((index, _)) = self.first(shapes, |shape| matches!(shape, Shape::SPHERE | Shape::CAPSULE))
        {
            return Err(invalid!("{name}.radii is absent, but body {index} is a sphere or a capsule"));
        }
        if self.half_extents.is_none()
            && let Some((index, _)) = self.first(shapes, |shape| matches!(shape, Shape::CAPSULE | Shape::BOX))
        {
            return Err(invalid!("{name}.half_extents is absent, but body {index} is a capsule or a box"));
        }
        Ok(())
    }

    #[inline(always)]
    fn first<T: Pod>(&self, column: Option<Column<T>>, test: impl Fn(T) -> bool) -> Option<(usize, T)> {
        let column = column?;
        let distinct = if column.is_repeated() { self.count.min(1) } else { self.count };
        column.position(distinct, test).map(|index| (index, column.get(index)))
    }

    pub(crate) fn has_other_shapes(&self) -> bool {
        self.first(self.shapes, |shape| shape != Shape::SPHERE).is_some()
    }

    #[inline(always)]
    pub(crate) fn has_geometries(&self) -> bool {
        self.first(self.shapes, |shape| shape == Shape::GEOMETRY).is_some()
    }

    /// Fails if a body is a geometry, which the `taker` has no use for.
    pub(crate) fn check_primitives(&self, name: &str, taker: &str) -> Result<()> {
        match self.first(self.shapes, |shape| shape == Shape::GEOMETRY) {
            Some((index, _)) => {
                Err(invalid!("{name}.shapes[{index}] is GEOMETRY, but {taker} takes only spheres, capsules and boxes"))
            }
            None => Ok(()),
        }
    }

    #[inline(always)]
    pub(crate) fn has_turning(&self) -> bool {
        self.first(self.flags, |flags| flags.contains(BodyFlags::SWEPT | BodyFlags::TURNING)).is_some()
    }

    /// Whether every body is known to have the same filter.
    pub(crate) fn has_one_filter(&self) -> bool {
        self.layers.is_none_or(|column| column.is_repeated())
            && self.masks.is_none_or(|column| column.is_repeated())
            && self.flags.is_none_or(|column| column.is_repeated())
    }

    #[inline(always)]
    pub(crate) fn each_owner(&self) -> impl ExactSizeIterator<Item = u64> {
        self.owners.unwrap_or(Column::repeat(&0)).values(0..self.count)
    }

    /// Each body's filter, with the defaults for absent columns.
    #[inline(always)]
    pub(crate) fn filters(&self) -> impl Iterator<Item = Filter> {
        const DEFAULT: &Filter = &Filter::DEFAULT;
        let layers = self.layers.unwrap_or(Column::repeat(&DEFAULT.layers)).values(0..self.count);
        let masks = self.masks.unwrap_or(Column::repeat(&DEFAULT.mask)).values(0..self.count);
        let flags = self.flags.unwrap_or(Column::repeat(&DEFAULT.exclusive)).values(0..self.count);
        layers.zip(masks).zip(flags).map(|((layers, mask), flags)| Filter {
            layers,
            mask,
            exclusive: flags & BodyFlags::EXCLUSIVE,
        })
    }

    /// `filter`, with whatever the batch says about body `index` in place of its own values.
    #[inline(always)]
    pub(crate) fn filter(&self, index: usize, filter: Filter) -> Filter {
        Filter {
            layers: self.layers.map_or(filter.layers, |column| column.get(index)),
            mask: self.masks.map_or(filter.mask, |column| column.get(index)),
            exclusive: self.flags.map_or(filter.exclusive, |column| {
                (column.get(index) & BodyFlags::EXCLUSIVE) | (filter.exclusive & BodyFlags::MESH)
            }),
        }
    }
}

//! Geometry of single shapes and pairs of shapes.
//!
//! Two unswept spheres are compared in f32, by the documented formula. Every other result is defined in f64, from the
//! f32 input. That costs the same without SIMD, cannot overflow, and leaves errors far below the input's own rounding.

mod any;
mod batch;
mod bounds;
mod cast;
mod closest;
mod cone;
mod contact;
mod convex;
pub mod geometry;
mod motion;
mod overlap;
mod plane;
mod posed;
pub mod solid;
mod sphere;
mod stored;
mod surface;
mod triangle;
pub mod turning;
mod volume;
mod wide;

pub use any::{AnyShape, MOST_TARGETS};
pub use batch::Query;
pub use cast::{TimeOfImpact, cast};
pub use closest::{Segment, nearest_point, segments};
pub use cone::Cone;
pub use contact::{Contact, contact};
pub use convex::{CastHit, CastPath, Convex, PreciseContact, SLIDING, Wall};
pub use geometry::{Content, Geometries, Instance, InstanceBatch};
pub use motion::Motion;
pub use overlap::overlap;
pub use plane::{Plane, contact_in_plane};
pub use posed::{Frame, Posed, PosedShape, Primitive, ShapeDesc, ShapeKind, is_valid_rotation, to_f32};
pub use sphere::{Sphere, Spheres};
pub use stored::{ShapeCache, Shapes, contact_of};
pub use surface::TriangleCast;
pub use triangle::Triangle;
pub use volume::{RoundedBoxes, Volume, VolumeBuffer, Volumes};
pub use wide::{WideDescs, axes, turn};

//! Geometry of single shapes and pairs of shapes.
//!
//! Two unswept spheres are compared in f32, by the documented formula. Every other result is defined in f64, from the
//! f32 input. That costs the same without SIMD, cannot overflow, and leaves errors far below the input's own rounding.

mod batch;
mod cast;
mod closest;
mod contact;
mod overlap;
mod plane;
mod posed;
mod segment;
mod sphere;
mod triangle;
mod volume;
mod wide;

pub use batch::Query;
pub use cast::{Impact, cast};
pub use closest::nearest_point;
pub use contact::{Contact, contact};
pub use overlap::overlap;
pub use plane::{Plane, contact_in_plane, penetration_in_plane};
pub use posed::{PosedShape, ShapeCache, ShapeDesc, ShapeKind, Shapes, to_f32};
pub use segment::ThickSegment;
pub use sphere::{Sphere, Spheres};
pub use triangle::Triangle;
pub use volume::{RoundedBoxes, Volume, VolumeBuffer, Volumes};
pub use wide::{WideDescs, axes};

//! Geometry of single shapes and pairs of shapes.
//!
//! Two unswept spheres are compared in f32, by the documented formula. Everything else is computed in f64 from the f32
//! input, which costs the same without SIMD, cannot overflow, and leaves errors far below the input's own rounding.

mod batch;
mod cast;
mod closest;
mod contact;
mod obb;
mod overlap;
mod plane;
mod posed;
mod sphere;
mod triangle;

pub use batch::Query;
pub use cast::{Impact, cast};
pub use closest::nearest_point;
pub use contact::{Contact, contact};
pub use obb::Obb;
pub use overlap::overlap;
pub use plane::{Plane, contact_in_plane, penetration_in_plane};
pub use posed::{BOUND_MARGIN, PosedShape, ShapeCache, ShapeDesc, ShapeKind, Shapes, to_f32, to_f64};
pub use sphere::{MAX_MAGNITUDE, Sphere, Spheres};
pub use triangle::Triangle;

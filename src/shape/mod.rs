//! Geometry of single shapes and pairs of shapes.

mod sphere;

pub use sphere::{MAX_MAGNITUDE, Sphere, Spheres};

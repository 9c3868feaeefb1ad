//! Bounding volume hierarchies.

pub mod rects;

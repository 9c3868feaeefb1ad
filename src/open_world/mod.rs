//! The tools that keep an open world's collision cheap.

pub mod budget;
pub mod bushes;
pub mod probe;

//! The tools that keep an open world's collision cheap.

mod budget;
mod bushes;
mod probe;

pub use budget::*;
pub use bushes::*;
pub use probe::*;

//! What every other module builds on: batches and their validation, ids, filters, errors, buffers, SIMD and threads.

mod bodies;
pub mod buffer;
mod column;
pub mod error;
mod filter;
pub mod grid;
mod id;
pub mod lazy;
mod options;
pub mod origin;
mod pair;
mod queries;
pub mod registry;
pub mod simd;
pub mod workers;

pub use bodies::{Bodies, BodyFlags, MAX_BODIES, Shape};
pub use column::Column;
pub use error::{Error, Result};
pub use filter::{Filter, FilterSpan};
pub use grid::{Grid, GridFormat};
pub use id::BodyId;
pub use options::Options;
pub use pair::{CHUNK, Pair, PairList, keep, keep_unrelated};
pub use queries::{Hit, Queries};

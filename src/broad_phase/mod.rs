//! The pair search.
//!
//! An [`Index`] splits bodies into filter groups by filter and into levels by size, and sorts each group into a wrapped grid.
//! A [`Search`] then joins the grids whose bodies can meet. While bodies move slowly, a [`PairCache`] makes one search
//! last for several frames. `docs/architecture.md` says why.

mod bounds;
mod cells;
mod cross_join;
mod filter_groups;
mod hash_grid;
mod index;
mod layout;
mod levels;
mod marks;
mod output;
mod pair_cache;
mod runs;
mod sample;
mod search;
mod self_join;
mod sort;
mod task_list;

pub use bounds::SphereBounds;
pub use filter_groups::Split;
pub use index::{Index, Members, PairFilter, Scene};
pub use marks::Marks;
pub use pair_cache::{Frame, PairCache, Terms};
pub use search::{Outcome, Search, Sides};

/// A thread is worth waking for this many bodies. With fewer, two threads measured no faster than one.
pub const BODIES_PER_THREAD: usize = 24_000;

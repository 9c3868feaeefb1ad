//! The pair search.
//!
//! An [`Index`] splits bodies into teams by filter and into levels by size, and sorts each group into a wrapped grid.
//! A [`Search`] then joins the grids whose bodies can meet. While bodies move slowly, a [`Shortlist`] makes one search
//! last for several frames. `docs/architecture.md` says why.

mod cells;
mod filter;
mod finder;
mod grid;
mod index;
mod layout;
mod levels;
mod list;
mod loaded;
mod marks;
mod neighbours;
mod office;
mod output;
mod probe;
mod runs;
mod sample;
mod search;
mod shortlist;
mod sort;
mod survey;
mod teams;

pub use filter::{Filter, FilterSpan};
pub use finder::Finder;
pub use index::{Index, Judge, Members, Scene};
pub use list::{Pair, PairList, keep, keep_unrelated};
pub use marks::{CHUNK, Marks};
pub use search::{Outcome, Search, Sides};
pub use shortlist::{Frame, Shortlist, Terms};
pub use survey::Survey;
pub use teams::Split;

/// A thread is worth waking for this many bodies. With fewer, two threads measured no faster than one.
pub const BODIES_PER_THREAD: usize = 24_000;

//! Overlap pairs, trigger events and shoreline distance fields for games, fast enough to run every frame.
//!
//! - A [`Finder`] takes arrays of [`Bodies`] and gives back every overlapping [`Pair`].
//! - A [`World`] keeps bodies under lasting ids, reports what entered, stayed and exited, answers [`Queries`],
//!   and keeps crowds apart by [`Separation`].
//! - A [`Geometry`] is a hull, a mesh, a height field or a 2D polygon that many bodies can share.
//! - An [`Sdf`] gives the distance and the direction to a shore, and steers [`Boat`]s. An [`SdfWindow`] keeps one
//!   around a moving focus.
//! - A [`Terrain`] is ground made of tiles, a [`Budget`] chooses which props keep their colliders, a [`Probe`] tells a
//!   character whether to step, vault or climb, and a [`BushMap`] which way to dodge.
//!
//! The same version and the same calls give the same bytes, on any CPU and any number of threads. The crate also builds
//! as a C library, which `include/hitpair.h` describes.

#![cfg_attr(test, allow(dead_code, unused_imports, reason = "the unit tests leave out the exported functions"))]

mod base;
mod broad_phase;
mod bvh;
#[cfg(not(test))]
#[doc(hidden)]
pub mod ffi;
/// With the exported functions, the unit tests would compile all of the library a second time.
#[cfg(test)]
#[expect(unsafe_code, reason = "as in the whole module")]
mod ffi {
    mod arguments;
    mod handles;
    mod status;
}
mod finder;
mod narrow_phase;
mod open_world;
mod sdf;
mod shape;
mod terrain;
mod world;

#[doc(hidden)]
pub use base::simd::SimdLevel;
pub use base::{
    Bodies, BodyFlags, BodyId, Column, Error, GeometryId, Grid, GridFormat, Hit, MAX_BODIES, Options, Pair, Queries,
    Result, Shape,
};
pub use finder::Finder;
pub use open_world::{
    budget::{Budget, BudgetOptions, BudgetReport, Foci, Prop, PropFlags, Props},
    bushes::{BushMap, Dodge, DodgeSide, Walkers},
    probe::{Probe, ProbeCast, ProbeHit, ProbeOptions, ProbeScene, ProbeTier, Traversal, Verdict},
};
pub use sdf::{
    Boat, BoatStatus, Helm, PACKING_VERSION, Sdf, SdfInfo, SdfOptions, SdfSample, SdfWindow, TexelArea, WindowOptions,
};
pub use shape::{
    Contact, Plane,
    geometry::{FillRule, Geometry, MAX_GEOMETRY_SIZE},
};
pub use terrain::{GroundSample, Terrain};
pub use world::{Event, EventDetail, EventKind, Events, ExitReason, Separation, World};

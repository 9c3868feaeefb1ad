//! The finder, through the Rust API.

#[path = "../common/mod.rs"]
mod common;
mod edge_cases;
mod films;
mod properties;

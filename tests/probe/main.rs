//! The probe, against obstacles whose right verdicts follow from their dimensions.

mod cases;
mod course;
mod errors;
mod golden;
#[path = "../common/hash.rs"]
mod hash;
mod open_ground;
mod oracle;
mod stage;

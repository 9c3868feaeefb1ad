//! The tables of distance fields.

pub fn print() {}

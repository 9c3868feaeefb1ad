//! The tables of terrain casts.

pub fn print() {}

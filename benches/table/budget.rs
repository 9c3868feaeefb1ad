//! The tables of the collider budget.

pub fn print() {}

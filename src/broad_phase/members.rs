//! The bodies of one side of a search, with the invalid ones set apart.

use super::SphereBounds;
use crate::{
    base::{FilterSpan, Result, buffer, simd::SimdLevel},
    shape::Volumes,
};

#[derive(Clone, Copy, Default)]
pub struct Members<'a> {
    /// The valid ones.
    pub ids: &'a [u32],
    pub invalid: &'a [u32],
    pub bounds: SphereBounds,
    /// Covers the filters of all of them, and may be wider.
    pub span: FilterSpan,
}

/// Holds what [`Members`] lends.
#[derive(Debug, Default)]
pub struct MemberBuffer {
    bounds: SphereBounds,
    pub invalid: Vec<u32>,
    /// Only filled if some are invalid.
    valid: Vec<u32>,
}

impl MemberBuffer {
    /// Takes the bodies with these ids, whose volumes have these `bounds`.
    pub fn load(&mut self, level: SimdLevel, volumes: Volumes, ids: &[u32], bounds: SphereBounds) -> Result<()> {
        self.invalid.clear();
        self.valid.clear();
        self.bounds = bounds;
        if if volumes.has_boxes() { bounds.has_nan() } else { !bounds.all_valid() } {
            buffer::reserve(&mut self.valid, ids.len())?;
            for &id in ids {
                buffer::push(if volumes.is_valid(id) { &mut self.valid } else { &mut self.invalid }, id)?;
            }
            self.bounds = SphereBounds::of(level, volumes.spheres, &self.valid);
        }
        Ok(())
    }

    /// `ids` must be those that were loaded.
    pub fn members<'a>(&'a self, ids: &'a [u32], span: FilterSpan) -> Members<'a> {
        let ids = if self.invalid.is_empty() { ids } else { &self.valid };
        Members { ids, invalid: &self.invalid, bounds: self.bounds, span }
    }

    /// Keeps only the list of invalid bodies.
    pub fn shrink(&mut self) {
        self.valid = Vec::new();
        buffer::shrink(&mut self.invalid);
    }
}

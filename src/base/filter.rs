//! Which bodies may meet, before any geometry.

use crate::base::BodyFlags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub layers: u32,
    pub mask: u32,
    /// Two bodies that share one of these flags never meet.
    pub exclusive: BodyFlags,
}

impl Default for Filter {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Filter {
    pub const DEFAULT: Self = Self { layers: 1, mask: u32::MAX, exclusive: BodyFlags::empty() };
    /// Meets no filter.
    pub const CLOSED: Self = Self { layers: 0, mask: 0, exclusive: BodyFlags::all().union(BodyFlags::MESH) };
    const OPEN: Self = Self { layers: u32::MAX, mask: u32::MAX, exclusive: BodyFlags::empty() };

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0) & !self.exclusive.intersects(other.exclusive)
    }

    /// The same filter for a body that is, or is not, a mesh.
    #[inline(always)]
    pub fn with_mesh(mut self, is_mesh: bool) -> Self {
        self.exclusive.set(BodyFlags::MESH, is_mesh);
        self
    }

    /// The filter as the caller gave it, whatever the body's shape.
    #[inline(always)]
    pub fn as_given(self) -> Self {
        self.with_mesh(false)
    }

    /// A filter that meets at least what either of the two meets.
    #[inline(always)]
    pub fn widen(self, other: Self) -> Self {
        Self {
            layers: self.layers | other.layers,
            mask: self.mask | other.mask,
            exclusive: self.exclusive & other.exclusive,
        }
    }

    #[inline(always)]
    fn narrow(self, other: Self) -> Self {
        Self {
            layers: self.layers & other.layers,
            mask: self.mask & other.mask,
            exclusive: self.exclusive | other.exclusive,
        }
    }
}

/// Bounds on the filters of a group of bodies, which often settle the question for all of its pairs at once.
#[derive(Clone, Copy, Debug)]
pub struct FilterSpan {
    pub widest: Filter,
    narrowest: Filter,
}

impl Default for FilterSpan {
    /// The span of no bodies.
    fn default() -> Self {
        Self { widest: Filter::CLOSED, narrowest: Filter::OPEN }
    }
}

impl FilterSpan {
    #[inline(always)]
    pub fn with(self, filter: Filter) -> Self {
        self.union(Self { widest: filter, narrowest: filter })
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { widest: self.widest.widen(other.widest), narrowest: self.narrowest.narrow(other.narrowest) }
    }

    pub fn is_uniform(self) -> bool {
        self.widest == self.narrowest
    }

    pub fn may_meet(self, other: Self) -> bool {
        self.widest.meets(other.widest)
    }

    pub fn must_meet(self, other: Self) -> bool {
        self.narrowest.meets(other.narrowest)
    }
}

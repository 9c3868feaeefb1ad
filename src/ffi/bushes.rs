//! Bush maps.

//! Small obstacles without colliders, which walkers dodge.

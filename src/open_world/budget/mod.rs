//! Which props keep their colliders.

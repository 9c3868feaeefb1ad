//! What lies ahead of a character, found with few casts.

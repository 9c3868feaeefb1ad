//! Tiered probes.

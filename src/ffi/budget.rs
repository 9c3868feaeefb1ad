//! Collider budgets.

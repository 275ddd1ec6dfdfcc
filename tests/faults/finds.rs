//! What `scripts/fuzz` has found.

//! Feet on the ground.

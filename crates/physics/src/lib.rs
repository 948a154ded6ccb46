//! Rigid bodies, a character controller, particle constraints and ragdolls.

#![forbid(unsafe_code)]

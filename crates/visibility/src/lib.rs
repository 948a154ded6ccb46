//! What can be seen from where.

#![forbid(unsafe_code)]

pub mod occlusion;

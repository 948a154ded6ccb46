//! The crate against rays.

mod occlusion;

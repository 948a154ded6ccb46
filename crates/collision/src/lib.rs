//! Collision detection in 2D and 3D, with no rigid-body solver.

#![forbid(unsafe_code)]

pub mod sprite;

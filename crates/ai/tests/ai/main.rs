//! Each part of the crate, through its public API.

mod aim;
mod detail;
mod influence;
mod random;
mod reputation;
mod senses;
mod smart_terrain;

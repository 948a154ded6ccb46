//! The crate against rays.

mod brushes;
mod cameras;
mod hand_made;
mod house;
mod occlusion;
mod sets;
mod sound;
mod storage;

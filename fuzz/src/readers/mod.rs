//! For each kind of file, a function that reads it and one that makes its seeds.

pub(crate) mod behavior;
pub(crate) mod game;
pub(crate) mod gltf;
pub(crate) mod graph;
pub(crate) mod learning;
pub(crate) mod levels;
pub(crate) mod sound;
pub(crate) mod stored;

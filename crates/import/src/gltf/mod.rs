//! glTF 2.0, as JSON or GLB.
//!
//! A [`document`] holds the [`schema`]'s JSON and its buffers, which are read through [`accessor`]s. The [`scene`]'s
//! nodes carry [`parts`], each a copy of a [`primitive`]. A level is those in world space, with its [`marks`] and
//! [`lights`]. A character is those bound to one [`palette`], with a [`rig`] and its [`animations`].

mod accessor;
mod animations;
mod character;
mod container;
mod document;
#[cfg(feature = "draco")]
mod draco;
mod level;
mod lights;
mod maps;
mod marks;
mod materials;
#[cfg(feature = "meshopt")]
mod meshopt;
mod palette;
mod parts;
mod primitive;
mod rig;
mod scene;
mod schema;
mod tolerance;
mod uri;

pub(crate) use character::{character, clips, is_rigged};
pub(crate) use level::level;

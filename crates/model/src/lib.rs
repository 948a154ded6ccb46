//! Meshes, materials, characters and levels as plain data: what importers make, and what bakers and renderers take.
//!
//! All of it can be built in code too. Fields are public and unchecked, so [`Level::check`] and [`Character::check`]
//! say whether the parts agree.
//!
//! ```
//! use throng_model::math::Point3;
//! use throng_model::{Level, Material, Mesh};
//!
//! let corners = [(0.0, 0.0), (0.0, 8.0), (8.0, 8.0), (8.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let lawn = Mesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]);
//! let level = Level::new(vec![lawn], vec![Material::plain([0.1, 0.4, 0.1, 1.0])], Vec::new());
//!
//! level.check()?;
//! assert_eq!(level.solid_triangles().len(), 2);
//! assert_eq!(level.meshes[0].normals[0].y, 1.0);
//! # Ok::<(), throng_model::ModelError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Surfaces | [`Mesh`], [`Influences`], [`MorphTarget`], [`DetailLevel`], [`Material`], [`Texture`] |
//! | Scenery | [`Level`], [`Level::findings`], [`Mark`], [`Start`], [`Light`], [`Structure`] |
//! | Making a character an agent | [`Character::fit`], [`Role`], [`Character::add_clips`], [`Character::hide`] |
//! | Examining one | [`Character::posed`], [`Character::stature`], [`Character::findings`] |

#![forbid(unsafe_code)]

mod character;
mod check;
mod error;
mod finding;
mod influences;
mod level;
mod light;
mod mark;
mod material;
mod mesh;
mod normals;
mod structure;
mod texture;

pub use character::{Character, Fit, Posed, Role, SourceNode, Stature};
pub use error::ModelError;
pub use finding::Finding;
pub use influences::Influences;
pub use level::{Level, Start};
pub use light::{Light, LightKind};
pub use mark::{Mark, MarkKind};
pub use material::{AlphaMode, Material};
pub use mesh::{DetailLevel, Mesh, MorphTarget};
pub use structure::{Brush, Structure};
pub use texture::{Sampler, Texture, Wrap};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_animation as animation;
pub use throng_math as math;

//! Bakes what a level needs before a crowd can walk in it, and keeps the results so that it is done once.
//!
//! ```
//! use throng_bake::jobs::{Jobs, Progress};
//! use throng_bake::math::Point3;
//! use throng_bake::model::{Level, Material, Mesh};
//! use throng_bake::{Agent, Cache, Origin};
//!
//! let corners = [(0.0, 0.0), (0.0, 9.0), (9.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let level = Level::new(vec![Mesh::new(corners.to_vec(), vec![[0, 1, 2]])], vec![Material::default()], Vec::new());
//! let folder = tempfile::tempdir()?;
//! let cache = Cache::in_folder(folder.path());
//! let bake = || cache.navmesh(&level, &Agent::default(), &Jobs::serial(), &Progress::new());
//!
//! assert_eq!(bake()?.origin, Origin::Baked);
//! assert_eq!(bake()?.origin, Origin::Cached);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Baking one part, or finding it baked | [`Cache::navmesh`], [`Cache::visibility`], [`Cache::rooms`], [`Agent`] |
//! | The `.throng` file | [`LevelFile`] |
//! | What is wrong with a level | [`findings`], [`unusable_ladders`] |

#![forbid(unsafe_code)]

mod cache;
mod error;
mod file;
mod finding;
mod key;
mod navigation;
mod part;
mod shelf;
mod sight;

pub use cache::{Baked, Cache, Origin};
pub use error::{BakeError, FileError};
pub use file::LevelFile;
pub use finding::{Finding, findings};
pub use navigation::{Agent, area_number, unusable_ladders};
pub use part::Parts;
pub use shelf::CacheWarning;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_model as model;
pub use throng_nav as nav;
pub use throng_store as store;
pub use throng_visibility as visibility;

//! Reads characters from glTF and GLB files, and levels from those, OBJ, Quake maps, PNG heightmaps and Moving AI
//! grids, into [`throng_model`]'s plain data.
//!
//! What can be worked round, such as a missing texture, is a [`Warning`]. What can't is an [`ImportError`] that names
//! the file, the place and the cause. Nothing is printed, and no reference in a file reaches the network.
//!
//! ```
//! use throng_import::jobs::Jobs;
//! use throng_import::{LevelSettings, Source};
//!
//! let floor = b"v 0 0 0\nv 0 0 400\nv 400 0 400\nv 400 0 0\nf 1 2 3 4";
//! let centimetres = LevelSettings::default().with_scale(0.01);
//! let imported = throng_import::level(&Source::bytes("floor.obj", floor), &centimetres, &Jobs::serial())?;
//!
//! assert!(imported.warnings.is_empty());
//! assert_eq!(imported.value.solid_triangles().len(), 2);
//! assert_eq!(imported.value.bounds().size().x, 4.0);
//! # Ok::<(), throng_import::ImportError>(())
//! ```
//!
//! The default features `draco` and `meshopt` bring the decoders for compressed glTF.

#![forbid(unsafe_code)]

mod context;
mod detail;
mod error;
mod format;
mod gltf;
mod heightmap;
mod import;
mod limits;
mod moving_ai;
mod obj;
mod quake;
mod settings;
mod source;
mod text;
mod textures;
mod tidy;

pub use error::{ImportError, Warning};
pub use import::{Imported, Model, character, clips, grid, level, model, scenarios};
pub use moving_ai::{GridMap, Scenario};
pub use settings::{CharacterSettings, LevelSettings, UpAxis};
pub use source::Source;
#[doc(hidden)]
pub use text::decode_text;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_animation as animation;
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_model as model;

//! What can be seen and heard from where, with no GPU and no hand work.
//!
//! A [`Scene`] of brushes or triangles is cut into cells that portals join. A camera's [`Sight`] narrows through the
//! open ones, and a baked potentially visible set (PVS) tells whether two points may see each other at all. Nothing
//! that can be seen is ever called hidden.
//!
//! ```
//! use throng_visibility::jobs::{Jobs, Progress};
//! use throng_visibility::math::{Aabb, Point3};
//! use throng_visibility::{Brush, Scene, Visibility};
//!
//! // A hut: a floor, a roof and four walls.
//! let mut scene = Scene::new();
//! for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, -3.0), (axis, 2.8)]) {
//!     let mut slab = Aabb::new(Point3::from([-3.0; 3]), Point3::from([3.0; 3]));
//!     (slab.min[axis], slab.max[axis]) = (side, side + 0.2);
//!     scene.add_brush(Brush::cuboid(&slab));
//! }
//!
//! let jobs = Jobs::serial();
//! let level = Visibility::build(&scene, &jobs)?;
//! level.bake_pvs(&jobs, &Progress::new())?;
//! assert!(level.may_see(Point3::origin(), Point3::new(2.0, 0.0, 0.0)));
//! assert!(!level.may_see(Point3::origin(), Point3::new(5.0, 0.0, 0.0)));
//! # Ok::<(), throng_visibility::VisibilityError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Finding cells and portals | [`Scene`], [`Brush`], [`Visibility::build`] |
//! | Placing them by hand | [`Rooms`] |
//! | Skipping sight rays | [`Visibility::bake_pvs`], [`Visibility::may_see`] |
//! | Culling for a camera | [`Sight`], and [`occlusion`] for streets and hills |
//! | Sound | [`Hearing`] |
//! | Storing | [`Visibility::to_bytes`], [`Visibility::from_bytes`] |

#![forbid(unsafe_code)]

mod brush;
mod cells;
mod error;
mod geometry;
mod graph;
mod hearing;
mod lens;
pub mod occlusion;
mod partition;
mod pvs;
mod record;
mod rooms;
mod scene;
mod sight;
mod tree;

pub use brush::Brush;
pub use error::VisibilityError;
pub use graph::{Cells, Portal, Visibility};
pub use hearing::{Hearing, SoundRoute};
pub use rooms::Rooms;
pub use scene::Scene;
pub use sight::Sight;

/// Changes whenever the same scene would bake to other bytes, so that a cache can tell its entries are stale.
#[doc(hidden)]
pub const BAKER_REVISION: u32 = 2;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_store as store;

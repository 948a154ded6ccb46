//! Navigation meshes: bake one from any triangles, then find paths on it and move along it.
//!
//! ```
//! use throng_jobs::Jobs;
//! use throng_math::Point3;
//! use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};
//!
//! let [a, b, c, d] = [(0.0, 0.0), (0.0, 10.0), (10.0, 10.0), (10.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let settings = BakeSettings::default().with_agent_radius(0.4);
//! let navmesh = NavMesh::bake(&[[a, b, c], [a, c, d]], &settings, &Jobs::serial())?;
//!
//! let mut search = PathSearch::new(); // scratch space: keep it and reuse it
//! let mut path = Path::new();
//! search.find(&navmesh, Point3::new(1.0, 0.0, 1.0), Point3::new(4.0, 0.0, 5.0), &mut path)?;
//! assert!(!path.is_partial());
//! assert_eq!(path.length(), 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making, saving and loading | [`NavMesh::bake`], [`BakeSettings`], [`NavMesh::to_bytes`], [`NavMesh::from_bytes`] |
//! | Getting onto the mesh | [`NavMesh::nearest`], [`NavMesh::random_point`], [`Location`] |
//! | Paths | [`PathSearch`], [`Path`], [`Region`] |
//! | Moving | [`NavMesh::slide`], [`NavMesh::walk`], [`NavMesh::corners`] |
//! | Looking at it | [`NavMesh::polygons`], [`NavMesh::edges`], [`NavMesh::triangles`] |
//!
//! Units are metres and radians, with Y up. Every result is the same on every CPU and at any thread count, and no
//! query allocates once its buffers have grown.

#![forbid(unsafe_code)]

pub mod any_angle;
mod bake;
mod base;
mod carve;
mod error;
pub mod graph;
pub mod grid;
mod ground;
pub mod links;
mod mesh;
mod offmesh;
mod path;
mod plan;
mod query;
mod reach;
mod record;
mod settings;
pub mod surface;
pub mod terrain;
mod tile;

pub use bake::{BAKER_REVISION, LazyNavMesh, NewTiles, Rebake};
pub use carve::{VolumeId, box_corners};
pub use error::{BakeError, EditError, LoadError, PathError, PolygonError};
pub use mesh::{Edge, Location, NavMesh, PolygonId, Portal};
pub use offmesh::{Leap, Link, LinkId, LinkKind};
pub use path::{Path, PathLink, PathRules, PathSearch};
pub use query::{Corner, Walk};
pub use reach::Region;
pub use settings::BakeSettings;

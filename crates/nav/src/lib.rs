//! Navigation meshes: bake one from any triangles, change it as the world changes, find paths on it and move along it.
//!
//! ```
//! use throng_nav::jobs::Jobs;
//! use throng_nav::math::{Aabb, Point3};
//! use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};
//!
//! let [a, b, c, d] = [(0.0, 0.0), (0.0, 10.0), (10.0, 10.0), (10.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let settings = BakeSettings::default().with_agent_radius(0.4);
//! let mut navmesh = NavMesh::bake(&[[a, b, c], [a, c, d]], &settings, &Jobs::serial())?;
//!
//! let mut search = PathSearch::new(); // scratch space: keep it and reuse it
//! let mut path = Path::new();
//! search.find(&navmesh, Point3::new(1.0, 0.0, 1.0), Point3::new(4.0, 0.0, 5.0), &mut path)?;
//! assert!(!path.is_partial());
//! assert_eq!(path.length(), 5.0);
//!
//! navmesh.add_obstacle(&Aabb::new(Point3::new(2.0, 0.0, 2.0), Point3::new(3.0, 1.0, 3.0)).corners())?;
//! assert!(!navmesh.is_intact(&path)); // time to search again
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making one | [`NavMesh::bake`], [`BakeSettings`], [`NavMesh::bake_sizes`], [`LazyNavMesh`], [`NavMesh::from_polygons`] |
//! | Saving and loading | [`NavMesh::to_bytes`], [`NavMesh::from_bytes`] |
//! | Changing it | [`NavMesh::add_obstacle`], [`NavMesh::add_door`], [`NavMesh::add_area`], [`NavMesh::rebake`] |
//! | Jumps, drops and ladders | [`Link`], [`NavMesh::add_links`], [`links`] |
//! | Getting onto the mesh | [`NavMesh::nearest`], [`NavMesh::random_reachable_point`], [`Location`] |
//! | Paths | [`PathSearch`], [`Path`], [`PathRules`], [`any_angle`] |
//! | What can be reached | [`Region`], [`NavMesh::can_reach`], [`NavMesh::traps`] |
//! | Moving | [`NavMesh::slide`], [`NavMesh::walk`], [`NavMesh::corners`], [`surface`] |
//! | Looking at it | [`NavMesh::polygons`], [`NavMesh::edges`], [`NavMesh::triangles`], [`terrain`] |
//! | Grids, waypoints and other searches | [`grid`], [`graph`] |
//!
//! Units are metres and radians, with Y up. Every result is the same on every CPU and at any thread count, and no
//! query allocates once its buffers have grown, but for the first that asks about a region after a change.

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
pub use carve::VolumeId;
pub use error::{BakeError, EditError, LoadError, PathError, PolygonError};
pub use mesh::{Edge, Location, NavMesh, PolygonId, Portal};
pub use offmesh::{Leap, Link, LinkId, LinkKind};
pub use path::{Path, PathLink, PathRules, PathSearch};
pub use query::{Corner, Walk};
pub use reach::Region;
pub use settings::BakeSettings;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_store as store;

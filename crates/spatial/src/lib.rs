//! Spatial structures that answer "what is near here?" without allocating.
//!
//! ```
//! use throng_spatial::HashGrid;
//! use throng_spatial::math::Point3;
//!
//! let guards = [Point3::new(0.0, 0.0, 0.0), Point3::new(1.0, 0.0, 1.0), Point3::new(40.0, 0.0, 0.0)];
//! let mut grid = HashGrid::new(2.0)?;
//! grid.rebuild(guards)?;
//!
//! let mut in_earshot = Vec::new();
//! grid.for_each_in_radius(Point3::new(0.5, 0.0, 0.0), 2.0, |guard| in_earshot.push(guard));
//! in_earshot.sort();
//! assert_eq!(in_earshot, [0, 1]);
//! # Ok::<(), throng_spatial::HashGridError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Points that all move every tick | [`HashGrid`] |
//! | Boxes that come, go and move one at a time | [`Quadtree`], [`Octree`] |
//! | A fixed set of boxes | [`Bvh`] |
//! | Box, radius, nearest, ray, frustum and pair queries on any of those | [`SpatialQuery`] |
//! | Rays against triangles | [`TriangleMesh`] |
//! | Solids: inside or out, sweeps, drawing order | [`BspTree`], [`VoxelGrid`] |
//! | Terrain | [`HeightField`] |
//! | The convex shape around some points | [`convex_hull_2d`], [`convex_hull_3d`] |

#![forbid(unsafe_code)]

mod bsp;
mod bvh;
mod cell_order;
mod cell_table;
mod grid_search;
mod hash_grid;
mod height_field;
mod hull;
mod mesh;
mod orthtree;
mod probe;
mod query;
mod solids;
mod voxels;
mod wide_boxes;

pub use bsp::{BspError, BspFragment, BspLayer, BspTree, OuterShape};
pub use bvh::{Bvh, BvhError};
pub use hash_grid::{HashGrid, HashGridError};
pub use height_field::{HeightField, HeightFieldError};
pub use hull::{HullError, convex_hull_2d, convex_hull_3d, turn};
pub use mesh::{MeshHit, TriangleMesh};
pub use orthtree::{ItemId, Octree, Orthtree, Quadtree, TreeError, TreeSettings};
pub use query::{Neighbor, SpatialQuery};
pub use solids::SurfaceHit;
pub use voxels::{Voxel, VoxelError, VoxelGrid, VoxelHit};
#[doc(hidden)]
pub use {cell_order::CellOrder, cell_table::CellTable};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;

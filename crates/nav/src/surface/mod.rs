//! Questions about the surface of a navmesh: what a ray along it meets, how far the nearest wall is, and which way a
//! goal lies from everywhere.
//!
//! ```
//! use throng_math::{Point3, Vector3};
//! use throng_nav::surface::{FlowField, WallSearch};
//! use throng_nav::{BakeSettings, NavMesh};
//!
//! let corners = [(0.0, 0.0), (0.0, 8.0), (8.0, 8.0), (8.0, 0.0)].map(|(x, z)| Point3::new(x, 0.0, z));
//! let navmesh = NavMesh::from_polygons(&corners, &[[0, 1, 2, 3]], &BakeSettings::default())?;
//! let [here, there] = [(2.0, 3.0), (5.0, 7.0)].map(|(x, z)| navmesh.nearest(Point3::new(x, 0.0, z)).unwrap());
//!
//! assert_eq!(navmesh.cast_ray(here, Vector3::x(), 100.0).unwrap().distance, 6.0);
//! assert_eq!(WallSearch::new().nearest(&navmesh, here, 100.0).unwrap().distance, 2.0);
//! assert_eq!(FlowField::new(&navmesh, there)?.at(here).unwrap().cost, 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flow;
mod walls;

pub use flow::{Flow, FlowField};
pub use walls::{WallHit, WallSearch};

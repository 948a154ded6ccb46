//! Questions to a navmesh that need no search, and so no scratch space.

pub(crate) mod funnel;
mod heights;
mod line;
pub(crate) mod nearest;
mod triangles;
mod walk;
mod way_out;

pub use funnel::Corner;
pub use walk::Walk;

//! Collision detection in 2D and 3D, with no rigid-body solver.
//!
//! Types take the dimension as a parameter, which is usually inferred.
//!
//! ```
//! use throng_collision::{Motion, Pose, Shape};
//!
//! let (wall, wall_pose) = (Shape::cuboid([0.02, 4.0, 4.0])?, Pose::at([10.0, 0.0, 0.0]));
//! let (pellet, muzzle) = (Shape::ball(0.05)?, Pose::IDENTITY);
//! assert!(!pellet.at(&muzzle).overlaps(wall.at(&wall_pose)));
//!
//! let flight = Motion::along([100.0, 0.0, 0.0]);
//! let impact = pellet.at(&muzzle).time_of_impact(&flight, wall.at(&wall_pose), &Motion::STILL).unwrap();
//! assert!((impact.contact.points[1].x - 9.99).abs() < 1e-4);
//! # Ok::<(), throng_collision::ShapeError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making shapes | [`Shape`], [`decompose`] |
//! | Overlap, distance, depth and time of impact of two | [`Placed`] |
//! | The pairs that may touch among many | [`BroadPhase`], [`BoundingBall`] |
//! | Bodies that move, respond and set off triggers | [`CollisionWorld`] |
//! | Pixels and platformers | [`sprite`] |

#![forbid(unsafe_code)]

mod bounding_ball;
mod bounds;
mod broad_phase;
mod composite;
mod convex;
mod impact;
mod narrow;
mod placed;
mod pose;
mod shape;
pub mod sprite;
mod vector;
mod world;

pub use bounding_ball::BoundingBall;
pub use broad_phase::BroadPhase;
pub use composite::{ConvexPart, decompose};
pub use impact::{BisectionSettings, Impact};
pub use placed::{Contact, Placed};
pub use pose::{Motion, Pose};
pub use shape::{Shape, ShapeError};
pub use world::{
    Body, BodyId, Collision, CollisionError, CollisionSettings, CollisionWorld, Effects, Hooks, Layers, Response,
    StepReport, TriggerEvent, TriggerPhase,
};

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
pub use throng_spatial as spatial;

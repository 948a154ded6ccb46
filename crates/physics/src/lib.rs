//! Rigid bodies, a character controller, ragdolls, and cheap particles for ropes and banners.
//!
//! Rigid bodies are simulated by rapier, at a fixed step. A call that is refused leaves the world as it was.
//!
//! ```
//! use throng_physics::math::{Point3, Vector3};
//! use throng_physics::{Body, Physics, PhysicsSettings, Shape};
//!
//! let mut physics = Physics::new(PhysicsSettings::default())?;
//! physics.add(&Body::fixed(Shape::cuboid(Vector3::new(20.0, 1.0, 20.0))?).at(Point3::new(0.0, -0.5, 0.0)))?;
//! let crate_ = physics.add(&Body::dynamic(Shape::cuboid(Vector3::repeat(1.0))?, 30.0).at(Point3::new(0.0, 3.0, 0.0)))?;
//! for _frame in 0..400 {
//!     physics.advance(1.0 / 144.0, |_| {})?;
//! }
//! let to_draw = physics.interpolated(crate_).expect("it has not been removed");
//! assert!((to_draw.translation.y - 0.5).abs() < 0.01);
//! # Ok::<(), throng_physics::PhysicsError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Bodies | [`Physics`], [`Body`], [`Shape`] |
//! | What touches what | [`ContactEvent`], [`Physics::cast_ray`], [`Physics::cast_shape`] |
//! | A player | [`Controller`] |
//! | Ropes, chains and banners | [`particles`] |
//! | Characters that fall, stagger and get up | [`ragdoll`] |

#![forbid(unsafe_code)]

#[cfg(feature = "rapier-036")]
mod bare;
mod body;
mod casts;
mod contacts;
mod controller;
mod convert;
mod correction;
mod error;
mod fast_bodies;
mod forces;
mod fracture;
pub mod particles;
mod physics;
pub mod ragdoll;
mod settings;
mod shape;
mod snapshot;
mod stepping;

pub use body::{Body, BodyId, BodyKind, BodyState};
pub use casts::{Filter, Hit};
pub use contacts::{Contact, ContactEvent};
pub use controller::{Controller, ControllerSettings, Stride};
pub use error::PhysicsError;
pub use physics::Physics;
pub use settings::PhysicsSettings;
pub use shape::Shape;
pub use snapshot::Snapshot;

/// A rotation and then a translation: where a body is.
pub type Placement = throng_math::nalgebra::Isometry3<f32>;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_math as math;
pub use throng_model as model;
pub use throng_spatial as spatial;

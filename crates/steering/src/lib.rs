//! Movement behaviours, flocks and local avoidance, on the ground and in the air. It needs no navigation mesh.
//!
//! A behaviour looks at a [`Mover`] and asks for a [`Control`], which the mover applies within its [`Limits`]:
//!
//! ```
//! use throng_steering::behavior::{Arrive, Behavior, Face};
//! use throng_steering::math::Point3;
//! use throng_steering::{Limits, Mover};
//!
//! let (mut guard, dt) = (Mover::new(Point3::origin(), Limits::default()), 1.0 / 60.0);
//! let mut post = Arrive::new(Point3::new(6.0, 0.0, 8.0));
//! for _ in 0..900 {
//!     guard.advance(post.steer(&guard, dt) + Face::Travel.steer(&guard, dt), dt)?;
//! }
//! assert!((guard.position - post.target).norm() < 0.1);
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```
//!
//! [`Avoidance`] turns the velocities that many bodies would like into ones that keep them clear of each other:
//!
//! ```
//! use throng_steering::jobs::Jobs;
//! use throng_steering::math::{Point3, Vector3};
//! use throng_steering::{Avoidance, AvoidanceSettings, Body};
//!
//! let mut bodies = [
//!     Body::new(Point3::new(-4.0, 0.0, 0.0), 0.3).with_preferred_velocity(Vector3::x()),
//!     Body::new(Point3::new(4.0, 0.0, 0.0), 0.3).with_preferred_velocity(-Vector3::x()),
//! ];
//! let mut avoidance = Avoidance::new(); // scratch space: keep it and reuse it
//! let (settings, jobs, dt) = (AvoidanceSettings::default(), Jobs::serial(), 1.0 / 60.0);
//! for _ in 0..600 {
//!     avoidance.steer(&settings, &mut bodies, dt, &jobs)?;
//!     for body in &mut bodies {
//!         body.position += body.velocity * dt;
//!     }
//!     assert!((bodies[0].position - bodies[1].position).norm() > 0.59);
//! }
//! assert!(bodies[0].position.x > 4.0 && bodies[1].position.x < -4.0);
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Moving | [`Mover`], [`Limits`], [`Control`], [`cells`] |
//! | Choosing where to | [`kinematic`], [`behavior`], [`combine`] |
//! | Keeping together | [`flock`] |
//! | Keeping bodies apart | [`Avoidance`], [`Body`], [`AvoidanceSettings`] |

#![forbid(unsafe_code)]

mod avoidance;
pub mod behavior;
pub mod cells;
pub mod combine;
mod control;
mod error;
pub mod flock;
pub mod kinematic;
mod limits;
mod mover;
mod vector;

pub use avoidance::{Avoidance, AvoidanceSettings, Body};
pub use control::Control;
pub use error::SteeringError;
pub use limits::Limits;
pub use mover::Mover;

// The crates whose types are in this API, so that it is the only dependency that a user needs.
pub use throng_jobs as jobs;
pub use throng_math as math;
pub use throng_spatial as spatial;

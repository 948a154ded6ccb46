//! Local avoidance: turns the velocities that bodies would like into ones that keep them clear of each other.
//!
//! It needs no navigation mesh. Bodies are upright cylinders that move over the ground.
//!
//! ```
//! use throng_jobs::Jobs;
//! use throng_math::{Point3, Vector3};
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
//! # Ok::<(), throng_steering::AvoidanceError>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Keeping bodies apart | [`Avoidance`], [`Body`], [`AvoidanceSettings`] |

#![forbid(unsafe_code)]

mod anticipation;
mod avoidance;
mod body;
mod contact;
mod error;
mod neighbors;
mod settings;
mod sorted;

pub use avoidance::Avoidance;
pub use body::Body;
pub use error::AvoidanceError;
pub use settings::AvoidanceSettings;

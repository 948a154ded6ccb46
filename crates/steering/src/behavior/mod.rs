//! Behaviours with inertia, after Reynolds (1999). Each asks for an acceleration or a turn, as a [`Control`].
//!
//! Most are small values that are made where they are used. [`Wander`] and [`FollowRoute`] remember something, so
//! each mover keeps its own. A behaviour with nothing to do gives [`Control::NONE`].
//!
//! One of your own is a type or a closure:
//!
//! ```
//! use throng_math::{Point3, Vector3};
//! use throng_steering::behavior::{Behavior, Face};
//! use throng_steering::{Limits, Mover, combine};
//!
//! let orbit = |mover: &Mover, dt: f32| {
//!     let inward = mover.offset_to(Point3::origin());
//!     mover.match_velocity(Vector3::y().cross(&inward) + inward * (inward.norm() - 3.0), dt)
//! };
//! let mut habits: [Box<dyn Behavior>; 2] = [Box::new(orbit), Box::new(Face::Point(Point3::origin()))];
//! let (mut duellist, dt) = (Mover::new(Point3::new(6.0, 0.0, 0.0), Limits::default()), 1.0 / 60.0);
//! for _ in 0..600 {
//!     let control = combine::blend(habits.iter_mut().map(|habit| (1.0, habit.steer(&duellist, dt))));
//!     duellist.advance(control, dt)?;
//! }
//! assert!((duellist.position.coords.norm() - 3.0).abs() < 0.3);
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```

mod chase;
mod face;
mod flow;
mod follow_route;
mod obstacles;
mod route;
mod seek;
mod trail;
mod walls;
mod wander;

pub use chase::{Evade, Pursue};
pub use face::Face;
pub use flow::FollowFlow;
pub use follow_route::FollowRoute;
pub use obstacles::{AvoidObstacles, Hide, Obstacle};
pub use route::Route;
pub use seek::{Arrive, Flee, Seek};
pub use trail::{Crumb, FollowTrail, Trail};
pub use walls::{AvoidWalls, WallHit, Walls};
pub use wander::Wander;

use crate::{Control, Mover};

/// A wish about how to move.
pub trait Behavior {
    /// What it asks of a mover for the next `dt` seconds.
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control;
}

impl<F: FnMut(&Mover, f32) -> Control> Behavior for F {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        self(mover, dt)
    }
}

//! Behaviours without inertia. Each gives a velocity, for [`Mover::glide`] or as a body's preferred velocity.
//!
//! ```
//! use throng_math::Point3;
//! use throng_steering::{Limits, Mover, kinematic};
//!
//! let mut guard = Mover::new(Point3::origin(), Limits::default());
//! let post = kinematic::Arrive::new(Point3::new(3.0, 0.0, 4.0));
//! while !post.has_arrived(&guard) {
//!     guard.glide(post.velocity(&guard, 0.1), 0.1)?;
//! }
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```

use throng_math::{Point3, Rng, Vector3, heading, scalar, setters};

use crate::Mover;
use crate::vector::{jitter, unit, unit_or};

/// Radians. The steepest that a wandering flyer climbs or dives.
const STEEPEST_WANDER: f32 = 0.6;

/// Straight at a target, at full speed.
pub fn seek(mover: &Mover, target: Point3<f32>) -> Vector3<f32> {
    unit(mover.offset_to(target)) * mover.limits.max_speed
}

/// Straight away from a threat, at full speed; forward, if it is on the very spot.
pub fn flee(mover: &Mover, threat: Point3<f32>) -> Vector3<f32> {
    unit_or(-mover.offset_to(threat), mover.forward()) * mover.limits.max_speed
}

/// Goes to a target, and stops there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrive {
    /// Where to go.
    pub target: Point3<f32>,
    /// Within this many metres it has arrived. The default is 0.1.
    pub capture_radius: f32,
    /// It goes at the speed that would reach the target in this many seconds, and so slows. The default is 0.25.
    pub time_to_target: f32,
}

impl Arrive {
    /// Arrival at a target.
    pub fn new(target: Point3<f32>) -> Self {
        Self { target, capture_radius: 0.1, time_to_target: 0.25 }
    }

    setters! {
        with_capture_radius: capture_radius: f32,
        with_time_to_target: time_to_target: f32,
    }

    /// Whether a mover is within the capture radius.
    pub fn has_arrived(&self, mover: &Mover) -> bool {
        mover.offset_to(self.target).norm() <= self.capture_radius
    }

    /// The velocity for the next `dt` seconds. It never carries the mover past the target.
    pub fn velocity(&self, mover: &Mover, dt: f32) -> Vector3<f32> {
        let time = self.time_to_target.max(dt);
        if self.has_arrived(mover) || time <= 0.0 {
            return Vector3::zeros();
        }
        (mover.offset_to(self.target) / time).cap_magnitude(mover.limits.max_speed)
    }
}

/// Goes ahead at full speed, on a course that drifts at random.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wander {
    /// The standard deviation of the change of course in one second, in radians, at any tick rate. The default is 1.
    pub drift: f32,
    pitch: f32,
    rng: Rng,
}

impl Wander {
    /// A wanderer with random numbers of its own.
    pub fn new(rng: Rng) -> Self {
        Self { drift: 1.0, pitch: 0.0, rng }
    }

    setters!(with_drift: drift: f32);

    /// The velocity for the next `dt` seconds.
    pub fn velocity(&mut self, mover: &Mover, dt: f32) -> Vector3<f32> {
        let course = heading::of(mover.forward()) + jitter(&mut self.rng, dt) * self.drift;
        if mover.limits.flies {
            self.pitch = (self.pitch + jitter(&mut self.rng, dt) * self.drift).clamp(-STEEPEST_WANDER, STEEPEST_WANDER);
        }
        let (rise, run) = scalar::sin_cos(self.pitch);
        (heading::direction(course) * run + Vector3::y() * rise) * mover.limits.max_speed
    }
}

/// Visits points in turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoints {
    /// Within this many metres of a point, it goes on to the next. The default is 0.1.
    pub capture_radius: f32,
    /// Whether the first point follows the last. If not, as at first, it stops there.
    pub looping: bool,
    points: Vec<Point3<f32>>,
    next: usize,
}

impl Waypoints {
    /// A round of some points, beginning with the first.
    pub fn new(points: impl Into<Vec<Point3<f32>>>) -> Self {
        Self { capture_radius: 0.1, looping: false, points: points.into(), next: 0 }
    }

    setters! {
        with_capture_radius: capture_radius: f32,
        with_looping: looping: bool,
    }

    /// The index of the point that it is making for, or `None` when it has visited them all.
    pub fn next(&self) -> Option<usize> {
        (self.next < self.points.len()).then_some(self.next)
    }

    /// The point to make for, after passing those that a mover has reached. A steered behaviour can follow it too.
    pub fn target(&mut self, mover: &Mover) -> Option<Point3<f32>> {
        for _ in 0..self.points.len() {
            if mover.offset_to(*self.points.get(self.next)?).norm() > self.capture_radius {
                break;
            }
            self.next = if self.looping { (self.next + 1) % self.points.len() } else { self.next + 1 };
        }
        self.points.get(self.next).copied()
    }

    /// The velocity for the next `dt` seconds. It never carries the mover past a point.
    pub fn velocity(&mut self, mover: &Mover, dt: f32) -> Vector3<f32> {
        let Some(target) = self.target(mover) else { return Vector3::zeros() };
        Arrive { target, capture_radius: self.capture_radius, time_to_target: 0.0 }.velocity(mover, dt)
    }
}

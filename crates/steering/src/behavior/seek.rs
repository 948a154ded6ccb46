//! Toward and away from a point that stays where it is.

use throng_math::{Point3, Vector3, setters};

use super::Behavior;
use crate::vector::unit;
use crate::{Control, Mover, kinematic};

/// Makes for a target at full speed, and overshoots it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seek {
    /// Where to go.
    pub target: Point3<f32>,
}

impl Seek {
    /// Seeks a target.
    pub fn new(target: Point3<f32>) -> Self {
        Self { target }
    }
}

impl Behavior for Seek {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        mover.match_velocity(kinematic::seek(mover, self.target), dt)
    }
}

/// Runs from a threat at full speed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flee {
    /// What to run from.
    pub threat: Point3<f32>,
    /// Beyond this many metres it does nothing. The default is infinite.
    pub panic_radius: f32,
}

impl Flee {
    /// Flees a threat.
    pub fn new(threat: Point3<f32>) -> Self {
        Self { threat, panic_radius: f32::INFINITY }
    }

    setters!(with_panic_radius: panic_radius: f32);
}

impl Behavior for Flee {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        if mover.offset_to(self.threat).norm() > self.panic_radius {
            return Control::NONE;
        }
        mover.match_velocity(kinematic::flee(mover, self.threat), dt)
    }
}

/// Goes to a target, and slows so as to stop there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrive {
    /// Where to go.
    pub target: Point3<f32>,
    /// Within this many metres it only brakes. The default is 0.05.
    pub target_radius: f32,
    /// Within this many metres its speed falls with the distance. The default is 2. A mover that could not stop in
    /// so short a way begins sooner.
    pub slowing_radius: f32,
}

impl Arrive {
    /// Arrival at a target.
    pub fn new(target: Point3<f32>) -> Self {
        Self { target, target_radius: 0.05, slowing_radius: 2.0 }
    }

    setters! {
        with_target_radius: target_radius: f32,
        with_slowing_radius: slowing_radius: f32,
    }

    pub(crate) fn velocity(&self, mover: &Mover, dt: f32) -> Vector3<f32> {
        let offset = mover.offset_to(self.target);
        if offset.norm() <= self.target_radius {
            return Vector3::zeros();
        }
        let speed = mover.limits.max_speed * (offset.norm() / self.slowing_radius).min(1.0);
        unit(offset) * speed.min(stoppable_speed(mover, offset.norm(), dt))
    }
}

impl Behavior for Arrive {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        mover.match_velocity(self.velocity(mover, dt), dt)
    }
}

/// The fastest that a mover should ask to go, if it is to stop within a distance.
pub(super) fn stoppable_speed(mover: &Mover, distance: f32, dt: f32) -> f32 {
    // Half of its brakes are held in reserve, for the lag of its response.
    let by_brakes = (mover.limits.max_acceleration * distance).sqrt();
    // At this gain the approach is critically damped.
    let by_response = distance / (4.0 * mover.limits.response_time.max(dt));
    by_brakes.min(by_response)
}

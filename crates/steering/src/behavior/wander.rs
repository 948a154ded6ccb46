use throng_math::{Rng, Vector3, setters};

use super::Behavior;
use crate::vector::{jitter, right_of, unit_or};
use crate::{Control, Mover};

/// Meanders, by seeking a point that drifts at random over a circle held ahead of the mover; a sphere, for a flyer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wander {
    /// The circle's radius as a share of its distance, in `0..1`. A larger one turns tighter. The default is 0.3.
    pub strength: f32,
    /// The standard deviation of the point's drift in one second, in radians, at any tick rate. The default is 1.5.
    pub drift: f32,
    /// The unit vector to the point from the circle's centre: right, up and ahead.
    point: Vector3<f32>,
    rng: Rng,
}

impl Wander {
    /// A wanderer with random numbers of its own.
    pub fn new(rng: Rng) -> Self {
        Self { strength: 0.3, drift: 1.5, point: Vector3::z(), rng }
    }

    setters! {
        with_strength: strength: f32,
        with_drift: drift: f32,
    }
}

impl Behavior for Wander {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let nudge = Vector3::from([(); 3].map(|()| jitter(&mut self.rng, dt))) * self.drift;
        self.point = unit_or(mover.confine(self.point + nudge), Vector3::z());
        let (ahead, right) = (mover.forward(), right_of(mover.forward()));
        let point = right * self.point.x + right.cross(&ahead) * self.point.y + ahead * self.point.z;
        mover.match_velocity(unit_or(ahead + point * self.strength, ahead) * mover.limits.max_speed, dt)
    }
}

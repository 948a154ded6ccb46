//! Toward and away from where something else is going to be.

use throng_math::{Point3, Vector3, setters};

use super::{Behavior, Flee, Seek};
use crate::vector::right_of;
use crate::{Control, Mover};

/// Seconds.
const MAX_PREDICTION: f32 = 3.0;
/// Metres. A threat that will pass nearer than this leaves no side the better one, so one is chosen.
const DEAD_AHEAD: f32 = 0.01;

/// Heads a quarry off, at the first point where the two could meet.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pursue {
    /// Where the quarry is.
    pub position: Point3<f32>,
    /// How it moves.
    pub velocity: Vector3<f32>,
    /// How many seconds ahead it is trusted to keep its course. The default is 3.
    pub max_prediction: f32,
}

impl Pursue {
    /// Pursues a quarry.
    pub fn new(position: Point3<f32>, velocity: Vector3<f32>) -> Self {
        Self { position, velocity, max_prediction: MAX_PREDICTION }
    }

    setters!(with_max_prediction: max_prediction: f32);

    /// The point that a mover makes for.
    pub fn aim(&self, mover: &Mover) -> Point3<f32> {
        let time = time_to_meet(mover.offset_to(self.position), mover.confine(self.velocity), mover.limits.max_speed);
        self.position + self.velocity * time.min(self.max_prediction)
    }
}

impl Behavior for Pursue {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        Seek::new(self.aim(mover)).steer(mover, dt)
    }
}

/// The least time after which something at `offset`, moving at `velocity`, is `speed` times that time away. It is
/// infinite if it never is.
fn time_to_meet(offset: Vector3<f32>, velocity: Vector3<f32>, speed: f32) -> f32 {
    let (receding, gap_squared) = (offset.dot(&velocity), offset.norm_squared());
    let discriminant = receding * receding + (speed * speed - velocity.norm_squared()) * gap_squared;
    // This form of the root holds when the two speeds are equal, too.
    let divisor = discriminant.sqrt() - receding;
    if divisor > 0.0 { gap_squared / divisor } else { f32::INFINITY }
}

/// Runs from where a threat is going to be, and so steps out of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evade {
    /// Where the threat is.
    pub position: Point3<f32>,
    /// How it moves.
    pub velocity: Vector3<f32>,
    /// How many seconds ahead it is trusted to keep its course. The default is 3.
    pub max_prediction: f32,
    /// It does nothing unless the threat will come within this many metres. The default is infinite.
    pub panic_radius: f32,
}

impl Evade {
    /// Evades a threat.
    pub fn new(position: Point3<f32>, velocity: Vector3<f32>) -> Self {
        Self { position, velocity, max_prediction: MAX_PREDICTION, panic_radius: f32::INFINITY }
    }

    setters! {
        with_max_prediction: max_prediction: f32,
        with_panic_radius: panic_radius: f32,
    }
}

impl Behavior for Evade {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        // A prediction that went past the threat's nearest approach would send the mover toward it.
        let velocity = mover.confine(self.velocity);
        let nearest_in = -mover.offset_to(self.position).dot(&velocity) / velocity.norm_squared();
        let time = if nearest_in > 0.0 { nearest_in.min(self.max_prediction) } else { 0.0 };
        let mut threat = self.position + velocity * time;
        if time > 0.0 && mover.offset_to(threat).norm() < DEAD_AHEAD {
            threat += right_of(velocity) * DEAD_AHEAD;
        }
        Flee::new(threat).with_panic_radius(self.panic_radius).steer(mover, dt)
    }
}

use throng_math::{Point3, Vector3, heading};

use super::Behavior;
use crate::vector::level;
use crate::{Control, Mover};

/// Seconds. The time constant of the turn rate, which is quicker than that of the velocity.
const TURN_RESPONSE: f32 = 0.05;
/// Metres, or metres a second. A shorter vector gives no heading worth turning to.
const VAGUE: f32 = 0.01;

/// Turns the shorter way, and slows so as not to swing past. It asks for no acceleration, so add it to one that does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Face {
    /// Toward a point.
    Point(Point3<f32>),
    /// Along a heading, in radians.
    Heading(f32),
    /// The way that the mover is going.
    Travel,
}

impl Behavior for Face {
    fn steer(&mut self, mover: &Mover, dt: f32) -> Control {
        let along =
            |vector: Vector3<f32>| if level(vector).norm() > VAGUE { heading::of(vector) } else { mover.heading };
        let wanted = match *self {
            Self::Point(point) => along(point - mover.position),
            Self::Heading(heading) => heading,
            Self::Travel => along(mover.velocity),
        };
        let (error, response) = (heading::wrap(wanted - mover.heading), TURN_RESPONSE.max(dt));
        let stoppable = (mover.limits.max_turn_acceleration * error.abs()).sqrt().min(error.abs() / (4.0 * response));
        Control::turn((stoppable.min(mover.limits.max_turn_rate).copysign(error) - mover.turn_rate) / response)
    }
}

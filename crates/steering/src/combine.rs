//! Three ways to make one control of several. Each gives a control, so they nest.
//!
//! ```
//! use throng_math::Point3;
//! use throng_steering::behavior::{AvoidObstacles, Behavior, Flee, Obstacle, Seek};
//! use throng_steering::{Limits, Mover, combine};
//!
//! let (mut sheep, dt) = (Mover::new(Point3::origin(), Limits::default()), 1.0 / 60.0);
//! let (fold, dog) = (Point3::new(20.0, 0.0, 0.0), Point3::new(0.0, 0.0, -2.0));
//! let rocks = [Obstacle::new(Point3::new(8.0, 0.0, 2.0), 1.5)];
//!
//! let errands = [(1.0, Seek::new(fold).steer(&sheep, dt)), (0.5, Flee::new(dog).steer(&sheep, dt))];
//! let groups = [AvoidObstacles::new(&rocks).steer(&sheep, dt), combine::blend(errands)];
//! sheep.advance(combine::prioritize(0.05, groups), dt)?;
//! # Ok::<(), throng_steering::SteeringError>(())
//! ```

use crate::Control;

/// Winner takes all: the control with the highest urgency, among those that ask for anything. The first wins a tie.
pub fn arbitrate(bids: impl IntoIterator<Item = (f32, Control)>) -> Control {
    let serious = bids.into_iter().filter(|(urgency, control)| !urgency.is_nan() && *control != Control::NONE);
    serious.reduce(|best, bid| if bid.0 > best.0 { bid } else { best }).map_or(Control::NONE, |(_, control)| control)
}

/// The sum of some controls, each times its weight. The mover caps the result, so weights need not add up to one.
pub fn blend(weighted: impl IntoIterator<Item = (f32, Control)>) -> Control {
    weighted.into_iter().fold(Control::NONE, |sum, (weight, control)| sum + control * weight)
}

/// The first of some groups that accelerates by more than `threshold` m/s², and the first that turns by more than as
/// many radians. A group that has nothing to do, or whose blend cancels out, so falls through to the next.
///
/// Groups after those two are not drawn from the iterator.
pub fn prioritize(threshold: f32, groups: impl IntoIterator<Item = Control>) -> Control {
    let (mut acceleration, mut turn) = (None, None);
    for group in groups {
        acceleration = acceleration.or((group.acceleration.norm() > threshold).then_some(group.acceleration));
        turn = turn.or((group.turn_acceleration.abs() > threshold).then_some(group.turn_acceleration));
        if acceleration.is_some() && turn.is_some() {
            break;
        }
    }
    Control { acceleration: acceleration.unwrap_or_default(), turn_acceleration: turn.unwrap_or_default() }
}

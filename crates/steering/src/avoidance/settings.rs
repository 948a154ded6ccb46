use throng_math::setters;

use crate::error::{SteeringError, check_range};

/// How far ahead bodies look, and how briskly they respond. The defaults suit people on foot; for bodies of another
/// size, scale [`range`](Self::range) with their radius and [`floor_height`](Self::floor_height) with their height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AvoidanceSettings {
    /// The widest gap between two bodies at which they heed each other, in metres, in `0.01..=100`. The cost of a
    /// step grows with its square.
    pub range: f32,
    /// How long before a collision a body begins to avoid it, in seconds, in `0.1..=60`.
    pub horizon: f32,
    /// The time constant with which a body takes up its preferred velocity, in seconds, in `0.01..=10`.
    pub response_time: f32,
    /// Bodies whose feet differ in height by this many metres, in `0.01..=1000`, are on different floors and ignore
    /// each other.
    pub floor_height: f32,
    /// How much bodies slow down for those that they follow or would hit, in `0..=10`. At 1 their speed falls with
    /// density as people's does; at 0 they only swerve, and press on like a horde.
    pub caution: f32,
}

impl Default for AvoidanceSettings {
    fn default() -> Self {
        Self { range: 2.0, horizon: 3.0, response_time: 0.4, floor_height: 1.5, caution: 1.0 }
    }
}

impl AvoidanceSettings {
    setters! {
        with_range: range: f32,
        with_horizon: horizon: f32,
        with_response_time: response_time: f32,
        with_floor_height: floor_height: f32,
        with_caution: caution: f32,
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), SteeringError> {
        check_range("the avoidance range", self.range, 0.01..=100.0)?;
        check_range("the avoidance horizon", self.horizon, 0.1..=60.0)?;
        check_range("the response time", self.response_time, 0.01..=10.0)?;
        check_range("the caution", self.caution, 0.0..=10.0)?;
        check_range("the floor height", self.floor_height, 0.01..=1000.0)
    }
}

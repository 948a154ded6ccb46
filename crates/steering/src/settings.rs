use crate::AvoidanceError;
use crate::error::check_range;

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
    /// How much bodies slow down for those that they follow, in `0..=10`. At 1 their speed falls with density as
    /// people's does; at 0 they press on, like a horde.
    pub caution: f32,
}

impl Default for AvoidanceSettings {
    fn default() -> Self {
        Self { range: 2.0, horizon: 3.0, response_time: 0.4, floor_height: 1.5, caution: 1.0 }
    }
}

impl AvoidanceSettings {
    /// Sets [`range`](Self::range).
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Sets [`horizon`](Self::horizon).
    #[must_use]
    pub fn with_horizon(self, horizon: f32) -> Self {
        Self { horizon, ..self }
    }

    /// Sets [`response_time`](Self::response_time).
    #[must_use]
    pub fn with_response_time(self, response_time: f32) -> Self {
        Self { response_time, ..self }
    }

    /// Sets [`floor_height`](Self::floor_height).
    #[must_use]
    pub fn with_floor_height(self, floor_height: f32) -> Self {
        Self { floor_height, ..self }
    }

    /// Sets [`caution`](Self::caution).
    #[must_use]
    pub fn with_caution(self, caution: f32) -> Self {
        Self { caution, ..self }
    }

    /// Whether every setting is in its range.
    pub fn check(&self) -> Result<(), AvoidanceError> {
        check_range("avoidance range", self.range, 0.01..=100.0)?;
        check_range("avoidance horizon", self.horizon, 0.1..=60.0)?;
        check_range("response time", self.response_time, 0.01..=10.0)?;
        check_range("caution", self.caution, 0.0..=10.0)?;
        check_range("floor height", self.floor_height, 0.01..=1000.0)
    }
}

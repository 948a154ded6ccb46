use throng_math::setters;

use crate::error::{SteeringError, check_range};

/// What a [`Mover`](crate::Mover) can do, and what holds it back. The defaults suit a person on foot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Metres a second, in `0..=10_000`.
    pub max_speed: f32,
    /// Metres a second squared, in `0..=100_000`.
    pub max_acceleration: f32,
    /// Radians a second, in `0..=1000`.
    pub max_turn_rate: f32,
    /// Radians a second squared, in `0..=100_000`.
    pub max_turn_acceleration: f32,
    /// The time constant with which behaviours take up the velocity that they want, in seconds, in `0.001..=60`.
    pub response_time: f32,
    /// Drag that grows with speed, as in mud or water: the deceleration at 1 m/s, in `0..=1000`.
    pub viscous_drag: f32,
    /// Drag that grows with the square of speed, as in air: the deceleration at 1 m/s, in `0..=1000`.
    pub air_drag: f32,
    /// Whether it moves in three dimensions. If not, its height never changes, and behaviours ignore heights.
    pub flies: bool,
    /// Whether it can move one way and face another. If not, as with a cart or a bird, it faces the way it goes, and
    /// its course bends no faster than [`max_turn_rate`](Self::max_turn_rate).
    pub sidesteps: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_speed: 2.0,
            max_acceleration: 6.0,
            max_turn_rate: 6.0,
            max_turn_acceleration: 40.0,
            response_time: 0.25,
            viscous_drag: 0.0,
            air_drag: 0.0,
            flies: false,
            sidesteps: true,
        }
    }
}

impl Limits {
    setters! {
        with_max_speed: max_speed: f32,
        with_max_acceleration: max_acceleration: f32,
        with_max_turn_rate: max_turn_rate: f32,
        with_max_turn_acceleration: max_turn_acceleration: f32,
        with_response_time: response_time: f32,
        with_viscous_drag: viscous_drag: f32,
        with_air_drag: air_drag: f32,
        with_flies: flies: bool,
        with_sidesteps: sidesteps: bool,
    }

    /// Whether every limit is in its range.
    pub fn check(&self) -> Result<(), SteeringError> {
        check_range("the speed limit", self.max_speed, 0.0..=1e4)?;
        check_range("the acceleration limit", self.max_acceleration, 0.0..=1e5)?;
        check_range("the turn rate limit", self.max_turn_rate, 0.0..=1e3)?;
        check_range("the turn acceleration limit", self.max_turn_acceleration, 0.0..=1e5)?;
        check_range("the response time", self.response_time, 0.001..=60.0)?;
        check_range("the viscous drag", self.viscous_drag, 0.0..=1e3)?;
        check_range("the air drag", self.air_drag, 0.0..=1e3)
    }

    /// The deceleration at a speed, divided by that speed.
    pub(crate) fn drag_at(&self, speed: f32) -> f32 {
        self.viscous_drag + self.air_drag * speed
    }
}

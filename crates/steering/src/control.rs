use std::ops::{Add, Mul};

use throng_math::Vector3;

/// What a behaviour asks of a [`Mover`](crate::Mover). Controls can be added and scaled; the mover keeps to its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Control {
    /// Metres a second squared.
    pub acceleration: Vector3<f32>,
    /// The rate at which the heading's turn speeds up, in radians a second squared.
    pub turn_acceleration: f32,
}

impl Control {
    /// Asks for nothing: the mover coasts.
    pub const NONE: Self = Self::accelerate(Vector3::new(0.0, 0.0, 0.0));

    /// Asks for an acceleration alone.
    pub const fn accelerate(acceleration: Vector3<f32>) -> Self {
        Self { acceleration, turn_acceleration: 0.0 }
    }

    /// Asks for a turn alone.
    pub const fn turn(turn_acceleration: f32) -> Self {
        Self { turn_acceleration, ..Self::NONE }
    }
}

impl Add for Control {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            acceleration: self.acceleration + other.acceleration,
            turn_acceleration: self.turn_acceleration + other.turn_acceleration,
        }
    }
}

impl Mul<f32> for Control {
    type Output = Self;

    fn mul(self, weight: f32) -> Self {
        Self { acceleration: self.acceleration * weight, turn_acceleration: self.turn_acceleration * weight }
    }
}

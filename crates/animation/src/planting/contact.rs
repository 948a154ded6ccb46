//! When a foot is down.

use throng_math::Vector3;

/// A foot comes down within this share of the leg's length of its standing height, and...
const LANDING_HEIGHT: f32 = 0.06;

/// ...at less than this share of the body's speed, or...
const LANDING_SPEED: f32 = 0.5;

/// ...than this many leg lengths a second.
const CREEP: f32 = 0.3;

/// It stays down until it is past this multiple of either.
const HYSTERESIS: f32 = 1.5;

/// What the animation means a foot to be doing. Heights are the ankle's y in the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Contact {
    /// On the ground, with the ankle as high as the pose has it.
    Down,
    /// On the ground, with the ankle held at a height, however the pose bobs.
    DownAt(f32),
    /// In the air.
    Up,
    /// In the air, with the ankle at a height or above.
    UpAbove(f32),
}

impl Contact {
    /// Whether the foot is on the ground.
    pub fn is_down(self) -> bool {
        matches!(self, Self::Down | Self::DownAt(_))
    }

    /// Judges by how high a foot is above where it stands, and how fast it and the body go. All are in leg lengths.
    pub(super) fn infer(self, height: f32, velocity: Vector3<f32>, body_velocity: Vector3<f32>) -> Self {
        let slack = if self.is_down() { HYSTERESIS } else { 1.0 };
        let is_slow = velocity.xz().norm() < (body_velocity.xz().norm() * LANDING_SPEED).max(CREEP) * slack;
        if is_slow && height < LANDING_HEIGHT * slack { Self::Down } else { Self::Up }
    }
}

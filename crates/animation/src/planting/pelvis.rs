//! How high the body is carried.

use throng_math::scalar;

/// The time constant, in seconds, with which the body follows the ground under its feet.
const FOLLOW_LAG: f32 = 0.12;

/// The time constant, in seconds, with which it straightens up after dipping for a foot.
const RECOVERY_LAG: f32 = 0.12;

/// Follows the feet and not the agent, whose own height jumps at a kerb and ignores the treads of stairs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pelvis {
    /// The y of the level floor that the pose is set on, and how fast that rises.
    floor: f32,
    climb: f32,
    /// How much lower it is for the legs to reach.
    dip: f32,
}

impl Pelvis {
    pub(super) fn on(floor: f32) -> Self {
        Self { floor, climb: 0.0, dip: 0.0 }
    }

    /// A critically damped alpha-beta filter: it smooths steps, and doesn't lag on a steady slope.
    pub(super) fn follow(&mut self, floor: f32, dt: f32) -> f32 {
        if dt > 0.0 {
            let (decay, expected) = (scalar::exp(-dt / FOLLOW_LAG), self.floor + self.climb * dt);
            self.floor = expected + (floor - expected) * (1.0 - decay * decay);
            self.climb += (floor - expected) * (1.0 - decay) * (1.0 - decay) / dt;
        }
        self.floor
    }

    /// Dips by what is needed, but by no more than `most` in this frame, and comes back gently.
    pub(super) fn dip(&mut self, needed: f32, most: f32, dt: f32) -> f32 {
        self.dip = needed.min(self.dip + most).max(self.dip * scalar::exp(-dt / RECOVERY_LAG));
        self.dip
    }
}

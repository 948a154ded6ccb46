//! Mixes the caller's steering into an agent's path following.

use throng_math::{Vector2, Vector3};
use throng_store::StateHasher;

use crate::CrowdError;
use crate::error::check_range;
use crate::settings::SPEEDS;

/// Metres a second squared.
const HARDEST_ACCELERATION: f32 = 1000.0;

/// What a steering behaviour asks of an agent, besides following its path. Heights are ignored. The agent still avoids
/// others and keeps to the navmesh.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Steering {
    /// Nothing.
    #[default]
    None,
    /// A velocity of up to 100 m/s, and the weight that it has, in `0..=1`. The path has the rest, so at 1 this is a
    /// player's stick.
    Velocity(Vector3<f32>, f32),
    /// An acceleration of up to 1,000 m/s², and a weight in `0..=1` to scale it by. It adds to the pull of the path.
    Acceleration(Vector3<f32>, f32),
}

/// A [`Steering`], as a change to the velocity that an agent prefers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blend {
    path_share: f32,
    pull: Vector2<f32>,
}

impl Blend {
    pub(crate) const PATH_ALONE: Self = Self { path_share: 1.0, pull: Vector2::new(0.0, 0.0) };

    /// An agent takes up a velocity in `response_time`, which is what turns an acceleration into one.
    pub(crate) fn new(steering: Steering, response_time: f32) -> Result<Self, CrowdError> {
        let (blend, weight) = match steering {
            Steering::None => return Ok(Self::PATH_ALONE),
            Steering::Velocity(velocity, weight) => {
                check_range("the steering speed", velocity.xz().norm(), SPEEDS)?;
                (Self { path_share: 1.0 - weight, pull: velocity.xz() * weight }, weight)
            }
            Steering::Acceleration(acceleration, weight) => {
                check_range("the steering acceleration", acceleration.xz().norm(), 0.0..=HARDEST_ACCELERATION)?;
                (Self { path_share: 1.0, pull: acceleration.xz() * (weight * response_time) }, weight)
            }
        };
        check_range("the steering weight", weight, 0.0..=1.0)?;
        Ok(Self { pull: blend.pull.cap_magnitude(*SPEEDS.end()), ..blend })
    }

    #[inline]
    pub(crate) fn apply(&self, along_path: Vector2<f32>) -> Vector2<f32> {
        along_path * self.path_share + self.pull
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.path_share, self.pull.x, self.pull.y]);
    }
}

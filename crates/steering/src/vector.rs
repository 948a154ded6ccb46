//! Vector arithmetic that gives zero, and not NaN, for a vector of no length.

use throng_math::{Rng, Vector3};

/// Metres. Anything shorter has no direction to speak of.
const TINY: f32 = 1e-6;

pub(crate) fn unit(vector: Vector3<f32>) -> Vector3<f32> {
    vector.try_normalize(TINY).unwrap_or_default()
}

/// The direction of a vector, or `otherwise` if it has none.
pub(crate) fn unit_or(vector: Vector3<f32>, otherwise: Vector3<f32>) -> Vector3<f32> {
    vector.try_normalize(TINY).unwrap_or(otherwise)
}

pub(crate) fn level(vector: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(vector.x, 0.0, vector.z)
}

/// A level unit vector to the right of a direction. Two who meet head-on and both take it pass each other.
pub(crate) fn right_of(direction: Vector3<f32>) -> Vector3<f32> {
    unit_or(direction.cross(&Vector3::y()), Vector3::x())
}

/// A step of a random walk, with a mean of 0 and a variance of `dt`. A time that is no time at all gives 0, so that
/// it doesn't spoil the walk for good.
pub(crate) fn jitter(rng: &mut Rng, dt: f32) -> f32 {
    if dt > 0.0 && dt.is_finite() { (rng.unit() - rng.unit()) * 6.0_f32.sqrt() * dt.sqrt() } else { 0.0 }
}

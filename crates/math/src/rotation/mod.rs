//! Rotations: what nalgebra's [`UnitQuaternion`] lacks.
//!
//! | Form | From a quaternion | To a quaternion |
//! |---|---|---|
//! | Matrix | [`UnitQuaternion::to_rotation_matrix`] | [`UnitQuaternion::from_rotation_matrix`] |
//! | Axis and angle | [`UnitQuaternion::axis_angle`] | [`UnitQuaternion::from_axis_angle`] |
//! | Rotation vector | [`log`] | [`exp`] |
//! | Euler angles | [`Euler::angles`] | [`Euler::rotation`] |
//! | Swing and twist | [`swing_twist`] | `swing * twist` |
//!
//! ```
//! use throng_math::Vector3;
//! use throng_math::rotation::{self, Euler, EulerOrder, Interpolation};
//!
//! let yaw_pitch_roll = Euler::intrinsic(EulerOrder::YXZ);
//! let ahead = yaw_pitch_roll.rotation([0.0, 0.0, 0.0]);
//! let aside = rotation::shortest_arc(Vector3::z(), Vector3::x());
//! let [yaw, _, _] = yaw_pitch_roll.angles(Interpolation::default().between(ahead, aside, 0.5));
//! assert!((yaw.to_degrees() - 45.0).abs() < 1e-4);
//! ```

mod euler;
mod interpolation;

pub use euler::{Euler, EulerOrder};
pub use interpolation::Interpolation;

use crate::{Quaternion, UnitQuaternion, Vector3, scalar};

/// The exponential map: a turn about a vector, by its length in radians. A zero vector is no rotation, and a tiny one
/// keeps its precision.
pub fn exp(vector: Vector3<f32>) -> UnitQuaternion<f32> {
    let angle = vector.norm();
    let (sin, cos) = scalar::sin_cos(angle * 0.5);
    let factor = if angle > 0.0 { sin / angle } else { 0.5 };
    UnitQuaternion::new_unchecked(Quaternion::from_parts(cos, vector * factor))
}

/// The inverse of [`exp`]: the rotation's axis times its angle, which is at most half a turn.
pub fn log(rotation: UnitQuaternion<f32>) -> Vector3<f32> {
    signed_log(if rotation.w < 0.0 { -*rotation } else { *rotation })
}

/// Like [`log`], but a quaternion with a negative `w` counts as more than half a turn.
fn signed_log(quaternion: Quaternion<f32>) -> Vector3<f32> {
    let sin = quaternion.imag().norm();
    quaternion.imag() * if sin > 0.0 { 2.0 * scalar::atan2(sin, quaternion.w) / sin } else { 2.0 }
}

/// The least rotation that points one direction along another. Their lengths don't matter.
///
/// Between opposite directions it is half a turn about some perpendicular. If either is zero it is no rotation.
pub fn shortest_arc(from: Vector3<f32>, to: Vector3<f32>) -> UnitQuaternion<f32> {
    // In `f64` the products of `f32`s are exact, so the axis is right however nearly opposite the directions are.
    let (from, to) = (from.cast::<f64>(), to.cast::<f64>());
    let (cos, axis) = (from.dot(&to), from.cross(&to));
    let quaternion = if cos < 0.0 && axis == Vector3::zeros() {
        Quaternion::from_imag(from.cross(&Vector3::ith(from.iamin(), 1.0)))
    } else {
        Quaternion::from_parts(from.norm() * to.norm() + cos, axis)
    };
    UnitQuaternion::try_new(quaternion, 0.0).map_or_else(UnitQuaternion::identity, UnitQuaternion::cast)
}

/// Splits a rotation into `swing * twist`, where the twist turns about `axis` and the swing about a perpendicular.
///
/// A rotation that reverses the axis has no one twist, and is all swing. So is any, if `axis` is zero.
pub fn swing_twist(rotation: UnitQuaternion<f32>, axis: Vector3<f32>) -> (UnitQuaternion<f32>, UnitQuaternion<f32>) {
    /// Below this length, the twist's parts are rounding noise.
    const NOISE: f32 = 1e-6;

    let twist = axis.try_normalize(0.0).and_then(|axis| {
        UnitQuaternion::try_new(Quaternion::from_parts(rotation.w, axis * rotation.imag().dot(&axis)), NOISE)
    });
    let twist = twist.unwrap_or_else(UnitQuaternion::identity);
    (rotation * twist.inverse(), twist)
}

//! Clears the near-zeros that exporters leave, such as `3e-21`. They move nothing, but their products are subnormal,
//! and a CPU can take a hundred times as long over one of those.

use throng_math::UnitQuaternion;

use crate::keys::unit_rotation;

/// Nothing in any unit, and large enough that a product of two is still normal.
const SMALLEST: f32 = 1e-15;

pub(crate) fn without_noise(number: f32) -> f32 {
    if number.abs() < SMALLEST { 0.0 } else { number }
}

/// A [`unit_rotation`] with no component that is lost in the rounding of the others.
pub(crate) fn rotation_without_noise(components: &[f32]) -> UnitQuaternion<f32> {
    let coords = unit_rotation(components).coords.map(|part| if part.abs() < f32::EPSILON { 0.0 } else { part });
    UnitQuaternion::new_unchecked(coords.into())
}

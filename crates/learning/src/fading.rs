//! Memory that halves in weight at a steady rate.

use throng_math::scalar;

use crate::LearnError;
use crate::error::check_number;

/// Adding 1 to an `f32` stops changing it at 2^24, so no tally that is kept in one reaches this.
pub(crate) const MAX_TALLY: f32 = 2e7;

/// The share of its weight that a memory has left at this age.
pub(crate) fn remaining(age: u64, half_life: f32) -> f32 {
    scalar::pow(0.5, age as f32 / half_life)
}

pub(crate) fn check_half_life(half_life: f32) -> Result<(), LearnError> {
    check_number("the half-life", half_life, 1.0..=f32::INFINITY)
}

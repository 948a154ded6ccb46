//! Finds strides in what feet do.

use std::f32::consts::TAU;

use throng_math::nalgebra::Complex;
use throng_math::scalar;

/// The amplitude and the phase of the wave that goes round so many times in the course of some evenly spaced values: a
/// term of their Fourier series.
pub(crate) fn harmonic(values: impl ExactSizeIterator<Item = f32>, rounds: usize) -> Complex<f32> {
    let count = values.len();
    let terms = values.enumerate().map(|(index, value)| {
        let (sin, cos) = scalar::sin_cos(TAU * ((index * rounds % count) as f32 / count as f32));
        Complex::new(cos, sin) * value
    });
    terms.sum::<Complex<f32>>() * (2.0 / count as f32)
}

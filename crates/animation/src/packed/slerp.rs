use throng_math::simd::*;

use crate::lanes::Quaternions;

/// The most that a joint may turn between two frames, in radians, for [`Slerp`] to hold.
pub(crate) const WIDEST_TURN: f32 = std::f32::consts::FRAC_PI_2;

/// Slerp by one share `t` for many pairs, with no trigonometry.
///
/// Its weights `sin(tθ) / sin θ` are power series in `cos θ - 1` (Eberly, "A Fast and Accurate Algorithm for Computing
/// SLERP"), whose coefficients depend on `t` alone. Five terms are good to 1e-5 radians up to the
/// [`WIDEST_TURN`].
pub(super) struct Slerp {
    /// For each of the two ends, the coefficient of each power.
    series: [[f32; 5]; 2],
}

impl Slerp {
    #[inline(always)]
    pub(super) fn new(t: f32) -> Self {
        let mut series = [[1.0 - t; 5], [t; 5]];
        for terms in &mut series {
            for power in 1..terms.len() {
                let k = power as f32;
                terms[power] = terms[power - 1] * ((terms[0] * terms[0] - k * k) * (1.0 / (k * (2.0 * k + 1.0))));
            }
        }
        Self { series }
    }

    /// Along the short arc. The result is of unit length to within 1e-4.
    #[inline(always)]
    pub(super) fn between<S: Simd>(&self, from: Quaternions<S>, to: Quaternions<S>) -> Quaternions<S> {
        let cosine = from.dot(to);
        let shortfall = cosine.abs() - 1.0;
        let (of_from, of_to) = (quartic(&self.series[0], shortfall), quartic(&self.series[1], shortfall));
        from.scaled(of_from) + to.scaled(of_to.copysign(cosine))
    }
}

/// By Estrin's scheme, which has fewer steps in a row than Horner's.
#[inline(always)]
fn quartic<S: Simd>(&[a, b, c, d, e]: &[f32; 5], x: f32x8<S>) -> f32x8<S> {
    let square = x * x;
    (x * b + a) + square * ((x * d + c) + square * e)
}

//! Functions of one variable that shape motion, land and paint.

use std::f32::consts::TAU;

use throng_math::scalar;

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Goes straight from 0 at `from` to 1 at `to`, and is level outside. `from` may be the larger.
pub(crate) fn ramp(from: f32, to: f32, at: f32) -> f32 {
    ((at - from) / (to - from)).clamp(0.0, 1.0)
}

/// Like [`ramp`], without its corners.
pub(crate) fn ease(from: f32, to: f32, at: f32) -> f32 {
    let share = ramp(from, to, at);
    share * share * (3.0 - 2.0 * share)
}

/// Swings between 1, at whole numbers of cycles, and -1.
pub(crate) fn wave(cycles: f32) -> f32 {
    scalar::cos(TAU * cycles)
}

/// The middles of `count` equal parts of a range.
pub(crate) fn spread(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |part| lerp(from, to, (part as f32 + 0.5) / count as f32))
}

//! Repeatable randomness over the plane.

use super::plan::Spot;
use crate::curve::{ease, lerp};

/// A number in `0..1` for each cell of a grid.
pub(super) fn hash(x: i32, y: i32) -> f32 {
    // Any large odd multipliers do; the shift brings the well-mixed high bits down for the second round.
    let bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ bits >> 15).wrapping_mul(0xc2b2_ae35);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise in `0..1`, with blotches about `size` across.
pub(super) fn blotches(spot: Spot, size: f32) -> f32 {
    // Turned, so that its grid lines up with nothing else in the level.
    let (x, y) = (spot.x / size, spot.y / size);
    interpolate(0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y, hash)
}

/// Smooth noise in `0..1` that repeats with the unit square, across which it has these numbers of blotches.
pub(super) fn tiling(uv: Spot, [columns, rows]: [i32; 2]) -> f32 {
    interpolate(uv.x * columns as f32, uv.y * rows as f32, |x, y| hash(x.rem_euclid(columns), y.rem_euclid(rows)))
}

fn interpolate(x: f32, y: f32, value: impl Fn(i32, i32) -> f32) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let (across, down) = (ease(0.0, 1.0, x - left), ease(0.0, 1.0, y - top));
    let row = |y| lerp(value(left as i32, y), value(left as i32 + 1, y), across);
    lerp(row(top as i32), row(top as i32 + 1), down)
}

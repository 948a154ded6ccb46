//! Polygons in a plane, as lists of corners.

use crate::Point2;

/// Whether a point is inside a convex polygon or on its outline. The corners may run either way, and may repeat or lie
/// on one line.
pub fn convex_contains(corners: &[Point2<f32>], point: Point2<f32>) -> bool {
    let (mut left, mut right, mut touches) = (false, false, false);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        // Two polygons that share an edge get exactly opposite signs, so no point falls between them.
        let [from, to] = [from, to].map(|corner| corner.cast::<f64>() - point.cast::<f64>());
        let turn = from.perp(&to);
        left |= turn > 0.0;
        right |= turn < 0.0;
        touches |= turn == 0.0 && from.dot(&to) <= 0.0;
    }
    touches || left != right
}

//! Ear clipping, with exact predicates. A corner that is in line with its neighbours is kept.

use robust::Coord;
use throng_math::Point3;

/// A point with its axes in the order that makes a left turn, seen from above, positive.
pub(super) fn coordinates(point: Point3<f32>) -> Coord<f32> {
    Coord { x: point.z, y: point.x }
}

/// Positive if a point is left of the line from `from` to `to`, and zero only if it is on it.
pub(super) fn side(from: Point3<f32>, to: Point3<f32>, point: Point3<f32>) -> f64 {
    robust::orient2d(coordinates(from), coordinates(to), coordinates(point))
}

/// The triangles of a counter-clockwise polygon, each with its tip in the middle, in the order that they are cut off.
///
/// A polygon that crosses itself or has no area still gets triangles that fit together, though some are inside out.
pub(super) fn clip(corners: &[Point3<f32>]) -> Vec<[usize; 3]> {
    let mut left = Vec::from_iter(0..corners.len());
    let (mut ears, mut from) = (Vec::new(), 0);
    while left.len() >= 3 {
        let ear_at = |tip: usize| [tip + left.len() - 1, tip, tip + 1].map(|at| left[at % left.len()]);
        let is_ear = |&tip: &usize| {
            let [a, b, c] = ear_at(tip).map(|corner| corners[corner]);
            let is_inside = |point: Point3<f32>| {
                [(c, a), (a, b), (b, c)]
                    .iter()
                    .all(|&(from, to)| side(from, to, point) >= 0.0 && from.xz() != point.xz())
            };
            side(a, b, c) > 0.0 && !left.iter().any(|&corner| is_inside(corners[corner]))
        };
        let tip = (from..from + left.len()).find(is_ear).unwrap_or(from) % left.len();
        ears.push(ear_at(tip));
        left.remove(tip);
        // Passing over a corner spreads the cuts round the polygon, where a fan would take many flips to undo.
        from = tip + 1;
    }
    ears
}

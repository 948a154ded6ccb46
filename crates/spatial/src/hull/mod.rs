//! Convex hulls. Every decision is an exact sign (Shewchuk, 1997), so no input is too thin or too regular.

mod quickhull;

use throng_math::{Point2, Point3};

/// Why some points have no hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HullError {
    /// The point with this index is NaN or infinite.
    #[error("point {0} is NaN or infinite")]
    NotFinite(usize),
    /// The points enclose nothing.
    #[error("the points enclose nothing: they lie on one line or, in 3D, in one plane")]
    Flat,
}

/// The indices of the corners of the smallest convex polygon around some points, counter-clockwise from the least.
/// A point that repeats a corner or lies on an edge is left out.
pub fn convex_hull_2d(points: &[Point2<f32>]) -> Result<Vec<usize>, HullError> {
    check(points.iter().map(|point| point.coords.as_slice()))?;
    let mut order: Vec<_> = (0..points.len()).collect();
    // Adding zero makes -0 sort as 0.
    let key = |index: usize| (points[index].x + 0.0, points[index].y + 0.0);
    order.sort_by(|&a, &b| key(a).0.total_cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
    order.dedup_by_key(|index| points[*index]);

    let mut corners = left_turning_chain(points, order.iter().copied());
    corners.extend(left_turning_chain(points, order.iter().copied().rev()));
    if corners.len() < 3 { Err(HullError::Flat) } else { Ok(corners) }
}

/// Half of Andrew's monotone chain, without its last corner, where the other half starts.
fn left_turning_chain(points: &[Point2<f32>], order: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut chain = Vec::new();
    for next in order {
        while let [.., before, last] = chain[..]
            && turn([points[before], points[last], points[next]]) <= 0.0
        {
            chain.pop();
        }
        chain.push(next);
    }
    chain.pop();
    chain
}

/// The triangles of the smallest convex solid around some points, as indices, counter-clockwise from outside.
///
/// They make a closed surface, and each has some area. A flat side is several triangles, which may use a point that
/// lies on it.
pub fn convex_hull_3d(points: &[Point3<f32>]) -> Result<Vec<[usize; 3]>, HullError> {
    check(points.iter().map(|point| point.coords.as_slice()))?;
    quickhull::triangles(points).ok_or(HullError::Flat)
}

/// Twice the area of a triangle, positive if it runs counter-clockwise. The sign is exact.
#[doc(hidden)]
pub fn turn(corners: [Point2<f32>; 3]) -> f64 {
    let [a, b, c] = corners.map(|corner| robust::Coord { x: corner.x, y: corner.y });
    robust::orient2d(a, b, c)
}

fn check<'a>(mut points: impl Iterator<Item = &'a [f32]>) -> Result<(), HullError> {
    let bad = points.position(|point| !point.iter().all(|coordinate| coordinate.is_finite()));
    bad.map_or(Ok(()), |index| Err(HullError::NotFinite(index)))
}

//! Geometry seen from above. A point in plan holds the world's X and Z.

use throng_math::{Aabb, Point2, Point3, Vector2};

pub(crate) type Point = Point2<f32>;
pub(crate) type Vector = Vector2<f32>;
/// A corner of a cell. Whole numbers make the bake's predicates exact.
pub(crate) type Lattice = [i32; 2];

#[inline]
pub(crate) fn flatten(point: Point3<f32>) -> Point {
    Point::new(point.x, point.z)
}

#[inline]
pub(crate) fn lift(point: Point, height: f32) -> Point3<f32> {
    Point3::new(point.x, height, point.y)
}

/// Positive if `b` points to the left of `a`, seen from above.
#[inline]
pub(crate) fn cross(a: Vector, b: Vector) -> f32 {
    a.y * b.x - a.x * b.y
}

#[inline]
pub(crate) fn dot(a: Vector, b: Vector) -> f32 {
    a.x * b.x + a.y * b.y
}

#[inline]
pub(crate) fn distance_squared(a: Point, b: Point) -> f32 {
    dot(b - a, b - a)
}

#[inline]
pub(crate) fn distance(a: Point, b: Point) -> f32 {
    distance_squared(a, b).sqrt()
}

/// Twice the area of a triangle: positive if `point` is left of the line from `from` to `to`.
#[inline]
pub(crate) fn side(from: Point, to: Point, point: Point) -> f32 {
    cross(to - from, point - from)
}

/// [`side`], exactly.
#[inline]
pub(crate) fn lattice_side(from: Lattice, to: Lattice, point: Lattice) -> i32 {
    (to[1] - from[1]) * (point[0] - from[0]) - (to[0] - from[0]) * (point[1] - from[1])
}

/// The point a share of the way along a segment. A share outside `0..=1`, or NaN, gives one of its ends exactly.
#[inline]
pub(crate) fn along(start: Point, end: Point, share: f32) -> Point {
    if share >= 1.0 {
        end
    } else if share > 0.0 {
        start + (end - start) * share
    } else {
        start
    }
}

#[inline]
pub(crate) fn closest_on_segment(start: Point, end: Point, point: Point) -> Point {
    along(start, end, dot(point - start, end - start) / distance_squared(start, end))
}

/// Whether a point is within some metres of a segment.
#[inline]
pub(crate) fn is_on_segment(point: Point, [start, end]: [Point; 2], tolerance: f32) -> bool {
    distance_squared(point, closest_on_segment(start, end, point)) <= tolerance * tolerance
}

/// Rounds down without the library call that `f32::floor` is on a baseline x86-64.
#[inline]
pub(crate) fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > value))
}

/// How near two points may be and still be the same but for rounding, up to some distance from the origin. Metres.
#[inline]
pub(crate) fn rounding_at(farthest: f32, cell_size: f32) -> f32 {
    (4.0 * f32::EPSILON * farthest).max(cell_size / 1024.0)
}

/// Tests every axis with no early way out, which beats a branch that can't be predicted.
#[inline]
pub(crate) fn overlaps(a: &Aabb, b: &Aabb) -> bool {
    (0..3).fold(true, |all, axis| all & (a.min[axis] <= b.max[axis]) & (b.min[axis] <= a.max[axis]))
}

#[inline]
pub(crate) fn bits(point: Point) -> u64 {
    u64::from(point.x.to_bits()) << 32 | u64::from(point.y.to_bits())
}

/// Stirs a word into a hash. It is for a few words at a time, where setting up a streaming hasher would cost more.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    /// 2^64 over the golden ratio.
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(hash.wrapping_add(ODD) ^ word) * u128::from(ODD);
    product as u64 ^ (product >> 64) as u64
}

/// Each item with the one after it, and the last with the first.
pub(crate) fn ring_pairs<T>(ring: &[T]) -> impl Iterator<Item = (&T, &T)> {
    ring.iter().zip(ring.iter().skip(1).chain(ring.first()))
}

/// The corners of the part of a convex outline where a linear function is not negative. `between` gives the point a
/// share of the way from one corner to another.
pub(crate) fn clip<Corner: Copy>(
    outline: &[Corner],
    depth: impl Fn(&Corner) -> f32,
    between: impl Fn(Corner, Corner, f32) -> Corner,
) -> impl Iterator<Item = Corner> {
    ring_pairs(outline).flat_map(move |(start, end)| {
        let (from, to) = (depth(start), depth(end));
        let crossing = (from * to < 0.0).then(|| between(*start, *end, from / (from - to)));
        (from >= 0.0).then_some(*start).into_iter().chain(crossing)
    })
}

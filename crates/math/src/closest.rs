//! The nearest points of simple shapes. A segment of no length, or a triangle of no area, still gives the right answer.

use nalgebra::Point;

use crate::Point3;

/// How far along a segment, in `0..=1`, it comes nearest to a point. In 2D or 3D.
#[inline]
pub fn along_segment<const D: usize>(point: Point<f32, D>, [start, end]: [Point<f32, D>; 2]) -> f32 {
    let (progress, length_squared) = ((point - start).dot(&(end - start)), (end - start).norm_squared());
    if length_squared > 0.0 { (progress / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

/// The point of a segment that is nearest to a point. In 2D or 3D.
#[inline]
pub fn on_segment<const D: usize>(point: Point<f32, D>, segment: [Point<f32, D>; 2]) -> Point<f32, D> {
    segment[0] + (segment[1] - segment[0]) * along_segment(point, segment)
}

/// A point on each of two segments, as near to each other as any.
pub fn between_segments(first: [Point3<f32>; 2], second: [Point3<f32>; 2]) -> [Point3<f32>; 2] {
    // Start where the first is nearest to the second's line, and then let each answer the other (Lumelsky, 1985).
    let ([a, b], [c, d]) = (first.map(Point3::cast::<f64>), second.map(Point3::cast::<f64>));
    let normal = (b - a).cross(&(d - c));
    let along = (c - a).cross(&(d - c)).dot(&normal) / normal.norm_squared();
    let guess = if along.is_nan() { first[0] } else { a.lerp(&b, along.clamp(0.0, 1.0)).cast() };
    let on_second = on_segment(guess, second);
    [on_segment(on_second, first), on_second]
}

/// The point of a triangle that is nearest to a point.
pub fn on_triangle(point: Point3<f32>, triangle: [Point3<f32>; 3]) -> Point3<f32> {
    // A sliver's normal is mostly rounding error in `f32`.
    let [a, b, c] = triangle.map(|corner| corner.cast::<f64>() - point.cast::<f64>());
    let normal = (b - a).cross(&(c - a));
    if [(a, b), (b, c), (c, a)].iter().all(|(from, to)| from.cross(&(to - from)).dot(&normal) > 0.0) {
        return point + (normal * (a.dot(&normal) / normal.norm_squared())).cast();
    }
    let [first, second, third] = [0, 1, 2].map(|edge| on_segment(point, [triangle[edge], triangle[(edge + 1) % 3]]));
    let nearer =
        |a: Point3<f32>, b: Point3<f32>| if (b - point).norm_squared() < (a - point).norm_squared() { b } else { a };
    nearer(nearer(first, second), third)
}

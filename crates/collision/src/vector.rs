//! Inside the crate every vector is three `f64`s, and a 2D scene is the plane where Z is zero. So each algorithm is
//! written once, and rounding stays far below that of the `f32`s that go in and out.

use throng_math::Vector3;
use throng_math::nalgebra::{Point, SVector};

pub(crate) type Vec3 = Vector3<f64>;

#[inline]
pub(crate) fn lift<const D: usize>(vector: SVector<f32, D>) -> Vec3 {
    const { assert!(D == 2 || D == 3, "collision is in 2D or 3D") };
    Vec3::from([0, 1, 2].map(|axis| if axis < D { f64::from(vector[axis]) } else { 0.0 }))
}

#[inline]
pub(crate) fn lower<const D: usize>(vector: Vec3) -> SVector<f32, D> {
    SVector::from(std::array::from_fn::<_, D, _>(|axis| vector[axis] as f32))
}

#[inline]
pub(crate) fn lower_point<const D: usize>(point: Vec3) -> Point<f32, D> {
    Point::from(lower::<D>(point))
}

#[inline]
pub(crate) fn is_finite(vector: Vec3) -> bool {
    vector.iter().all(|value| value.is_finite())
}

/// A unit vector at right angles to another. For a vector in the 2D plane it is in that plane, and on the right.
#[inline]
pub(crate) fn perpendicular(vector: Vec3) -> Vec3 {
    Vec3::new(vector.y, -vector.x, 0.0).try_normalize(0.0).unwrap_or_else(Vec3::y)
}

/// The point of a segment that is nearest to a point.
#[inline]
pub(crate) fn on_segment(point: Vec3, [start, end]: [Vec3; 2]) -> Vec3 {
    let along = end - start;
    let (progress, length_squared) = ((point - start).dot(&along), along.dot(&along));
    if progress <= 0.0 {
        start
    } else if progress >= length_squared {
        end
    } else {
        start + along * (progress / length_squared)
    }
}

/// The corner that is furthest along a direction.
#[inline]
pub(crate) fn furthest(corners: &[Vec3], direction: Vec3) -> Vec3 {
    let (mut best, mut most) = (0, f64::NEG_INFINITY);
    for (index, corner) in corners.iter().enumerate() {
        let along = corner.dot(&direction);
        best = std::hint::select_unpredictable(along > most, index, best);
        most = if along > most { along } else { most };
    }
    corners[best]
}

/// The same for a box about the origin, from half its size.
#[inline(always)]
pub(crate) fn box_corner(half: Vec3, direction: Vec3) -> Vec3 {
    Vec3::new(half.x.copysign(direction.x), half.y.copysign(direction.y), half.z.copysign(direction.z))
}

/// Each item of a ring, with the one after it.
pub(crate) fn ring<T: Copy>(items: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    (1..=items.len()).map(|next| [items[next - 1], items[if next == items.len() { 0 } else { next }]])
}

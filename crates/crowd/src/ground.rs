//! Vectors on the ground, as (X, Z).

use throng_math::{Point3, Vector2, Vector3};

/// The way from one point to another, seen from above.
#[inline]
pub(crate) fn between(from: Point3<f32>, to: Point3<f32>) -> Vector2<f32> {
    Vector2::new(to.x - from.x, to.z - from.z)
}

/// The same vector after a quarter turn to the right.
#[inline]
pub(crate) fn right_of(vector: Vector2<f32>) -> Vector2<f32> {
    Vector2::new(-vector.y, vector.x)
}

/// The same vector in space.
#[inline]
pub(crate) fn level(vector: Vector2<f32>) -> Vector3<f32> {
    Vector3::new(vector.x, 0.0, vector.y)
}

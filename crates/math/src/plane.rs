use crate::{Point3, Vector3, Vector4};

/// A plane with a front and a back: the points `p` where `normal · p + offset` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    normal: Vector3<f32>,
    offset: f32,
}

impl Plane {
    /// The plane `ax + by + cz + d = 0`, or `None` if `(a, b, c)` has no direction.
    pub fn from_coefficients(coefficients: Vector4<f32>) -> Option<Self> {
        let unit = coefficients / coefficients.xyz().norm();
        unit.iter().all(|value| value.is_finite()).then(|| Self { normal: unit.xyz(), offset: unit.w })
    }

    /// The unit vector that points to the front.
    #[inline]
    pub fn normal(&self) -> Vector3<f32> {
        self.normal
    }

    /// How far a point is in front; negative behind.
    #[inline]
    pub fn signed_distance(&self, point: Point3<f32>) -> f32 {
        self.normal.dot(&point.coords) + self.offset
    }
}

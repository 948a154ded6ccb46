use crate::{Point3, Vector3};

/// A point and a direction. Places along it are counted in lengths of the direction, which need not be a unit vector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Point3<f32>,
    /// Where it goes.
    pub direction: Vector3<f32>,
}

impl Ray {
    /// A ray from a point along a direction.
    #[inline]
    pub const fn new(origin: Point3<f32>, direction: Vector3<f32>) -> Self {
        Self { origin, direction }
    }

    /// The point `t` lengths of the direction from the origin.
    #[inline]
    pub fn at(&self, t: f32) -> Point3<f32> {
        self.origin + self.direction * t
    }
}

use crate::{Aabb, Matrix4, Plane, Point3};

/// The space that a camera sees. Its tests are conservative: near an edge they may keep what is just outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// They face inward. A far plane at infinity is `None`.
    planes: [Option<Plane>; 6],
}

impl Frustum {
    /// The frustum of a matrix from world space to clip space, where depth runs over `0..=1` in either direction.
    pub fn from_view_projection(matrix: &Matrix4<f32>) -> Self {
        // Each bound on a clip coordinate is a plane in world space (Gribb and Hartmann).
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| matrix.row(row).transpose());
        Self { planes: [w + x, w - x, w + y, w - y, z, w - z].map(Plane::from_coefficients) }
    }

    /// Whether any of a sphere may be inside.
    #[inline]
    pub fn intersects_sphere(&self, center: Point3<f32>, radius: f32) -> bool {
        self.planes.iter().flatten().all(|plane| plane.signed_distance(center) >= -radius)
    }

    /// Whether any of a box may be inside.
    #[inline]
    pub fn intersects_aabb(&self, bounds: &Aabb) -> bool {
        let (center, reach) = (bounds.center(), bounds.size() * 0.5);
        self.planes.iter().flatten().all(|plane| plane.signed_distance(center) >= -plane.normal().abs().dot(&reach))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// A quarter turn wide, from 1 m to infinity, with depth reversed.
    fn projection() -> Matrix4<f32> {
        Matrix4::from([[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, -1.0], [0.0, 0.0, 1.0, 0.0]])
    }

    #[test]
    fn a_point_is_kept_exactly_when_it_is_in_the_pyramid() {
        let frustum = Frustum::from_view_projection(&projection());
        let mut rng = Rng::new(2);
        for _ in 0..1000 {
            let point = Point3::from([(); 3].map(|()| rng.range(-8.0..8.0)));
            let inside = -point.z >= 1.0 && point.x.abs().max(point.y.abs()) <= -point.z;
            assert_eq!(frustum.intersects_sphere(point, 0.0), inside, "{point}");
            assert_eq!(frustum.intersects_aabb(&Aabb::new(point, point)), inside, "{point}");
        }
    }

    #[test]
    fn a_shape_that_reaches_in_from_outside_is_kept() {
        let frustum = Frustum::from_view_projection(&projection());
        let beside = Point3::new(12.0, 0.0, -10.0);
        assert!(frustum.intersects_sphere(beside, 1.5) && !frustum.intersects_sphere(beside, 1.4));
        let speck = Aabb::new(beside, beside);
        assert!(frustum.intersects_aabb(&speck.grown(1.1)) && !frustum.intersects_aabb(&speck.grown(0.9)));
    }
}

use std::ops::Mul;

use bytemuck::{Pod, Zeroable};

use crate::{Matrix3, Matrix4, Point3, Vector3, scalar};

/// A linear map and a translation: the top three rows of a 4×4 matrix.
///
/// This is the form in which joints are posed and handed to the GPU, so its layout is part of the API: 48 bytes, row
/// by row.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Affine {
    /// Each row is three linear terms and then a translation.
    pub rows: [[f32; 4]; 3],
}

impl Affine {
    /// The map that changes nothing.
    pub const IDENTITY: Self = Self { rows: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]] };

    /// Applies `linear`, then `translation`.
    #[inline]
    pub fn new(linear: Matrix3<f32>, translation: Vector3<f32>) -> Self {
        Self { rows: [0, 1, 2].map(|row| [linear[(row, 0)], linear[(row, 1)], linear[(row, 2)], translation[row]]) }
    }

    /// Places an upright model: scaled evenly, turned to a [heading](crate::heading), with its origin at `feet`.
    #[inline]
    pub fn standing(feet: Point3<f32>, heading: f32, scale: f32) -> Self {
        let (sin, cos) = scalar::sin_cos(heading);
        let (sin, cos) = (sin * scale, cos * scale);
        Self { rows: [[cos, 0.0, sin, feet.x], [0.0, scale, 0.0, feet.y], [-sin, 0.0, cos, feet.z]] }
    }

    /// The top three rows of a matrix; the fourth is taken to be `0 0 0 1`.
    pub fn from_matrix(matrix: &Matrix4<f32>) -> Self {
        Self { rows: [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| matrix[(row, column)])) }
    }

    /// The same map as a 4×4 matrix.
    pub fn to_matrix(&self) -> Matrix4<f32> {
        self.linear().to_homogeneous().append_translation(&self.translation())
    }

    /// The rotation, scale and shear.
    #[inline]
    pub fn linear(&self) -> Matrix3<f32> {
        Matrix3::from_fn(|row, column| self.rows[row][column])
    }

    /// Where the origin goes.
    #[inline]
    pub fn translation(&self) -> Vector3<f32> {
        self.rows.map(|row| row[3]).into()
    }

    /// Where a point goes.
    #[inline]
    pub fn transform_point(&self, point: Point3<f32>) -> Point3<f32> {
        (self.transform_vector(point.coords) + self.translation()).into()
    }

    /// What becomes of a displacement, which translation leaves alone.
    #[inline]
    pub fn transform_vector(&self, vector: Vector3<f32>) -> Vector3<f32> {
        self.rows.map(|row| row[0] * vector.x + row[1] * vector.y + row[2] * vector.z).into()
    }

    /// The map that undoes this one, or `None` if this one flattens space.
    pub fn inverse(&self) -> Option<Self> {
        let linear = self.linear().try_inverse()?;
        Some(Self::new(linear, -(linear * self.translation()))).filter(Self::is_finite)
    }

    /// Whether it is free of NaN and infinity.
    pub fn is_finite(&self) -> bool {
        self.rows.as_flattened().iter().all(|value| value.is_finite())
    }
}

impl Default for Affine {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Affine {
    type Output = Self;

    /// The map that applies `first`, then `self`.
    #[inline]
    fn mul(self, first: Self) -> Self {
        let [x, y, z] = first.rows;
        let rows = self.rows.map(|row| {
            let mut product = [0, 1, 2, 3].map(|column| row[0] * x[column] + row[1] * y[column] + row[2] * z[column]);
            product[3] += row[3];
            product
        });
        Self { rows }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, UnitQuaternion};

    fn random_affine(rng: &mut Rng) -> Affine {
        let mut entry = |_, _| rng.range(-1.0..1.0);
        Affine::new(Matrix3::from_fn(&mut entry) + Matrix3::identity() * 3.0, Vector3::from_fn(&mut entry))
    }

    #[test]
    fn products_points_and_inverses_match_full_matrices() {
        let mut rng = Rng::new(1);
        for _ in 0..100 {
            let (a, b) = (random_affine(&mut rng), random_affine(&mut rng));
            let point = Point3::from(b.translation());
            assert_eq!(Affine::from_matrix(&a.to_matrix()), a);
            assert!(((a * b).to_matrix() - a.to_matrix() * b.to_matrix()).norm() < 1e-5);
            assert!((a.transform_point(point) - a.to_matrix().transform_point(&point)).norm() < 1e-5);
            assert!(((a.inverse().unwrap() * a).to_matrix() - Matrix4::identity()).norm() < 1e-5);
        }
    }

    #[test]
    fn a_flat_map_has_no_inverse() {
        assert_eq!(Affine::standing(Point3::origin(), 0.0, 0.0).inverse(), None);
    }

    #[test]
    fn standing_turns_about_y() {
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 0.7).to_rotation_matrix().into_inner();
        assert!((Affine::standing(Point3::origin(), 0.7, 2.0).linear() - turn * 2.0).norm() < 1e-6);
    }
}

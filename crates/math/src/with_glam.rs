//! Conversions of this crate's own types. Those of nalgebra's come with nalgebra.

use glam::{Affine3A, Mat4};

use crate::Affine;

impl From<Affine3A> for Affine {
    fn from(map: Affine3A) -> Self {
        let columns = map.to_cols_array_2d();
        Self { rows: [0, 1, 2].map(|row| columns.map(|column| column[row])) }
    }
}

impl From<Affine> for Affine3A {
    fn from(map: Affine) -> Self {
        Self::from_cols_array_2d(&[0, 1, 2, 3].map(|column| map.rows.map(|row| row[column])))
    }
}

impl From<Affine> for Mat4 {
    fn from(map: Affine) -> Self {
        Affine3A::from(map).into()
    }
}

#[cfg(test)]
mod tests {
    use glam::{Quat, Vec3};

    use super::*;

    #[test]
    fn a_converted_map_moves_a_point_as_glam_does() {
        let theirs =
            Affine3A::from_scale_rotation_translation([1.0, 2.0, 3.0].into(), Quat::from_rotation_y(0.7), Vec3::X);
        let (ours, point) = (Affine::from(theirs), Vec3::new(0.5, -2.0, 4.0));
        assert!(Vec3::from(ours.transform_point(point.into())).abs_diff_eq(theirs.transform_point3(point), 1e-5));
        assert_eq!((Affine3A::from(ours), Mat4::from(ours)), (theirs, theirs.into()));
    }
}

//! Dual-quaternion skinning (Kavan, Collins, Žára and O'Sullivan, 2008), which keeps a twisted limb's volume.

use throng_math::nalgebra::Rotation3;
use throng_math::{Affine, Matrix3, Quaternion, UnitQuaternion};

/// A palette matrix taken apart for [`dual_quaternion_blend`]: a stretch, and then a rigid motion.
///
/// A dual quaternion can't scale, and real rigs do, so the stretch is blended on its own, linearly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DualTransform {
    /// Scale, shear and mirroring.
    pub stretch: Matrix3<f32>,
    /// The rotation.
    pub real: Quaternion<f32>,
    /// Half the translation, times the rotation.
    pub dual: Quaternion<f32>,
}

impl From<Affine> for DualTransform {
    fn from(map: Affine) -> Self {
        let rotation = nearest_rotation(map.linear());
        Self {
            stretch: rotation.to_rotation_matrix().transpose() * map.linear(),
            real: *rotation,
            dual: Quaternion::from_imag(map.translation() * 0.5) * *rotation,
        }
    }
}

/// The rotation of a polar decomposition, by Higham's scaled Newton iteration. A matrix that flattens space has none
/// of its own, and stays whole in the stretch.
fn nearest_rotation(linear: Matrix3<f32>) -> UnitQuaternion<f32> {
    const MOST_ITERATIONS: usize = 12;
    const SETTLED: f32 = 1e-4;

    let mut rotation = linear / linear.amax();
    rotation *= rotation.determinant().signum();
    for _ in 0..MOST_ITERATIONS {
        let Some(inverse) = rotation.try_inverse().filter(|inverse| inverse.norm().is_finite()) else {
            return UnitQuaternion::identity();
        };
        let balance = (inverse.norm() / rotation.norm()).sqrt();
        let next = (rotation * balance + inverse.transpose() / balance) * 0.5;
        if (std::mem::replace(&mut rotation, next) - next).norm() < SETTLED {
            break;
        }
    }
    UnitQuaternion::new_normalize(*UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(rotation)))
}

/// The weighted mean of palette entries as dual quaternions. A vertex with no weight stays where it is.
///
/// # Panics
/// If an entry that has weight lies past the end of the palette.
pub fn dual_quaternion_blend(palette: &[DualTransform], influences: impl IntoIterator<Item = (usize, f32)>) -> Affine {
    let zero = Quaternion::from_real(0.0);
    let (mut stretch, mut real, mut dual, mut total) = (Matrix3::zeros(), zero, zero, 0.0);
    for (entry, weight) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
        let term = &palette[entry];
        let toward_sum = if real.dot(&term.real) < 0.0 { -weight } else { weight };
        stretch += term.stretch * weight;
        real += term.real * toward_sum;
        dual += term.dual * toward_sum;
        total += weight;
    }
    let Some((rotation, length)) = UnitQuaternion::try_new_and_get(real, 0.0) else { return Affine::IDENTITY };
    let translation = (dual * *rotation.conjugate()).imag() * (2.0 / length);
    Affine::new(rotation.to_rotation_matrix() * stretch / total, translation)
}

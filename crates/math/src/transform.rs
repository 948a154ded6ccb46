use crate::{Affine, Quaternion, UnitQuaternion, Vector3};

/// A scale along its own axes, then a rotation, then a translation, as in a glTF node.
///
/// Two of these don't compose into a third once a scale is uneven, so composition is left to [`Affine`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Applied last.
    pub translation: Vector3<f32>,
    /// Applied after the scale.
    pub rotation: UnitQuaternion<f32>,
    /// Applied first. A negative factor mirrors.
    pub scale: Vector3<f32>,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self {
        translation: Vector3::new(0.0, 0.0, 0.0),
        rotation: UnitQuaternion::new_unchecked(Quaternion::new(1.0, 0.0, 0.0, 0.0)),
        scale: Vector3::new(1.0, 1.0, 1.0),
    };

    /// A translation alone.
    pub fn from_translation(translation: Vector3<f32>) -> Self {
        Self { translation, rotation: UnitQuaternion::identity(), scale: Vector3::repeat(1.0) }
    }

    /// Whether it is free of NaN and infinity.
    pub fn is_finite(&self) -> bool {
        self.translation.iter().chain(&self.rotation.coords).chain(&self.scale).all(|value| value.is_finite())
    }

    /// The same transform as a matrix.
    #[inline]
    pub fn to_affine(&self) -> Affine {
        let mut linear = self.rotation.to_rotation_matrix().into_inner();
        for (mut axis, scale) in linear.column_iter_mut().zip(&self.scale) {
            axis *= *scale;
        }
        Affine::new(linear, self.translation)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Point3;

    #[test]
    fn scale_acts_along_the_own_axes_before_the_rotation() {
        let transform = Transform {
            translation: Vector3::new(0.0, 0.0, 7.0),
            rotation: UnitQuaternion::from_axis_angle(&Vector3::z_axis(), std::f32::consts::FRAC_PI_2),
            scale: Vector3::new(3.0, 1.0, 1.0),
        };
        let moved = transform.to_affine().transform_point(Point3::new(1.0, 0.0, 0.0));
        assert!((moved - Point3::new(0.0, 3.0, 7.0)).norm() < 1e-6);
    }
}

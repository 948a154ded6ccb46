//! Between nalgebra, which the public API speaks, and rapier's own types.

use rapier3d::math::{Pose, Rotation, Vector};
use throng_math::{Point3, Quaternion, UnitQuaternion, Vector3};

use crate::Placement;

pub(crate) fn to_rapier(vector: Vector3<f32>) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub(crate) fn vector(vector: Vector) -> Vector3<f32> {
    vector.to_array().into()
}

pub(crate) fn point(point: Vector) -> Point3<f32> {
    point.to_array().into()
}

pub(crate) fn to_pose(placement: &Placement) -> Pose {
    let rotation = Rotation::from_array(placement.rotation.coords.normalize().into());
    Pose::from_parts(to_rapier(placement.translation.vector), rotation)
}

pub(crate) fn placement(pose: &Pose) -> Placement {
    let rotation = UnitQuaternion::new_unchecked(Quaternion::from(pose.rotation.to_array()));
    Placement::from_parts(vector(pose.translation).into(), rotation)
}

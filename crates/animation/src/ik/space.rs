//! Moving between a joint's own space and the model's.

use throng_math::{Affine, Point3, Quaternion, UnitQuaternion, Vector3};

use crate::{AnimationError, Pose, Skeleton};

impl Pose {
    /// A joint's place in model space.
    pub fn model_position(&self, joint: usize) -> Point3<f32> {
        self.model_matrix(joint).translation().into()
    }

    /// Turns a joint about its own place, with all that hangs from it, by a rotation given in model space.
    ///
    /// It is exact unless an ancestor is scaled unevenly.
    pub fn turn_in_model_space(&mut self, joint: usize, turn: UnitQuaternion<f32>) {
        let turn = seen_from(&self.parent_matrix(joint), turn);
        self.set_rotation(joint, turn * self.transform(joint).rotation);
    }

    /// Moves a joint, with all that hangs from it, to a place in model space. Under an ancestor of no size it stays.
    pub fn set_model_position(&mut self, joint: usize, position: Point3<f32>) {
        if let Some(to_parent) = self.parent_matrix(joint).inverse() {
            let mut transform = self.transform(joint);
            transform.translation = to_parent.transform_point(position).coords;
            self.set_transform(joint, &transform);
        }
    }

    /// From the space that a joint's transform is given in to model space.
    pub(crate) fn parent_matrix(&self, joint: usize) -> Affine {
        self.skeleton().joints()[joint].parent.map_or(Affine::IDENTITY, |parent| self.model_matrix(parent))
    }

    /// Normalises the rotation, so that rounding doesn't add up in a pose that is solved again and again. One that has
    /// overflowed is ignored.
    pub(super) fn set_rotation(&mut self, joint: usize, rotation: UnitQuaternion<f32>) {
        let mut transform = self.transform(joint);
        transform.rotation = UnitQuaternion::new_normalize(*rotation);
        if transform.is_finite() {
            self.set_transform(joint, &transform);
        }
    }
}

/// A rotation in the space that `frame` maps to, as one in the space that it maps from.
pub(super) fn seen_from(frame: &Affine, turn: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    let axis = axis_seen_from(frame, turn.imag()).map_or(Vector3::zeros(), |axis| axis * turn.imag().norm());
    UnitQuaternion::try_new(Quaternion::from_parts(turn.w, axis), 0.0).unwrap_or_default()
}

/// As [`seen_from`] for a rotation's unit axis, which a mirror reverses.
pub(super) fn axis_seen_from(frame: &Affine, axis: Vector3<f32>) -> Option<Vector3<f32>> {
    let linear = frame.linear();
    (linear.tr_mul(&axis) * linear.determinant().signum()).try_normalize(0.0)
}

/// From the space that a joint's rotation turns, which its own scale is no part of, to model space at rest.
pub(super) fn rest_frame(skeleton: &Skeleton, joint: usize) -> Affine {
    let rest = Pose::rest(skeleton);
    let rotation = rest.transform(joint).rotation.to_rotation_matrix().into_inner();
    rest.parent_matrix(joint) * Affine::new(rotation, Vector3::zeros())
}

/// A direction in model space, as a unit vector in a joint's [`rest_frame`].
pub(super) fn direction_at_rest(
    skeleton: &Skeleton,
    joint: usize,
    direction: Vector3<f32>,
) -> Result<Vector3<f32>, AnimationError> {
    let local = rest_frame(skeleton, joint).inverse().map(|inverse| inverse.transform_vector(direction));
    local.and_then(unit).ok_or(AnimationError::Chain { joint, fault: "it has no size, or its axis has no direction" })
}

/// `None` for a vector that is zero or not finite.
pub(super) fn unit(vector: Vector3<f32>) -> Option<Vector3<f32>> {
    let length = vector.norm();
    length.is_normal().then(|| vector / length)
}

/// The part of a vector that is at right angles to a unit axis.
pub(super) fn across(vector: Vector3<f32>, axis: Vector3<f32>) -> Vector3<f32> {
    vector - axis * vector.dot(&axis)
}

/// Some unit vector at right angles to another.
pub(super) fn any_perpendicular(vector: Vector3<f32>) -> Vector3<f32> {
    unit(vector.cross(&Vector3::ith(vector.iamin(), 1.0))).unwrap_or(Vector3::x())
}

/// The turn about a unit axis, in `-π..=π`, that brings one vector nearest to another.
pub(super) fn angle_about(axis: Vector3<f32>, from: Vector3<f32>, to: Vector3<f32>) -> f32 {
    let (from, to) = (across(from, axis), across(to, axis));
    throng_math::scalar::atan2(from.cross(&to).dot(&axis), from.dot(&to))
}

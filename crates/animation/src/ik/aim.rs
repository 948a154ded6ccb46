//! One bone.

use throng_math::rotation::Interpolation;
use throng_math::{Point3, Vector3, scalar};

use super::limit::{Limit, Pivot};
use super::space::{direction_at_rest, unit};
use crate::mask::unit_interval;
use crate::{AnimationError, Pose, Skeleton};

/// Points one joint at a target: an eye, a head, a camera, or a sole along the ground's normal.
///
/// The joint turns from its rest orientation and not from where it last was, so no twist builds up, whatever path the
/// target takes.
#[derive(Clone, Debug)]
pub struct AimIk {
    skeleton: Skeleton,
    pivot: Pivot,
}

impl AimIk {
    /// Aims the side of a joint that faces along `forward`, in model space, in the rest pose.
    pub fn new(skeleton: &Skeleton, joint: usize, forward: Vector3<f32>) -> Result<Self, AnimationError> {
        skeleton.check_joint(joint)?;
        let pivot = Pivot::free(skeleton, joint, direction_at_rest(skeleton, joint, forward)?);
        Ok(Self { skeleton: skeleton.clone(), pivot })
    }

    /// This solver with a limit, in which the joint's bone is its forward direction.
    pub fn with_limit(mut self, limit: Limit) -> Result<Self, AnimationError> {
        self.pivot.set_limit(&self.skeleton, limit)?;
        Ok(self)
    }

    /// The joint that it turns.
    pub fn joint(&self) -> usize {
        self.pivot.joint
    }

    /// Aims at a point in model space. Otherwise as [`solve_along`](Self::solve_along).
    pub fn solve(&self, pose: &mut Pose, target: Point3<f32>, weight: f32) -> Option<f32> {
        self.solve_along(pose, target - pose.model_position(self.pivot.joint), weight)
    }

    /// Aims along a direction in model space, by a weight in `0..=1`, and gives the angle by which the joint still
    /// misses it. If the direction is zero or not finite, the pose stays as it is and there is no angle.
    ///
    /// # Panics
    /// If the pose is of another skeleton.
    pub fn solve_along(&self, pose: &mut Pose, direction: Vector3<f32>, weight: f32) -> Option<f32> {
        assert!(pose.skeleton() == &self.skeleton, "the pose is of another skeleton");
        let Pivot { joint, rest, bone, .. } = self.pivot;
        let wanted = unit(pose.parent_matrix(joint).inverse()?.transform_vector(direction))?;
        let aimed = self.pivot.turned(rest, rest * bone, wanted);
        let rotation = Interpolation::Slerp.between(pose.transform(joint).rotation, aimed, unit_interval(weight));
        pose.set_rotation(joint, rotation);

        let facing = rotation * bone;
        Some(scalar::atan2(facing.cross(&wanted).norm(), facing.dot(&wanted)))
    }
}

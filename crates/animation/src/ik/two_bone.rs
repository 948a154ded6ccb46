//! Two bones of a pose.

use throng_math::rotation::Interpolation;
use throng_math::{Affine, Point3, UnitQuaternion, Vector3};

use super::space::{direction_at_rest, seen_from};
use super::{Limb, Reach};
use crate::mask::unit_interval;
use crate::{AnimationError, Pose, Skeleton};

/// The share of its length from which a limb eases toward straight, unless it is told otherwise.
const SOFTEN_FROM: f32 = 0.97;

/// An end within this share of the limb's length from the target has reached it.
const TOLERANCE: f32 = 1e-3;

/// Bends a leg or an arm so that its end reaches a target, in closed form. See [`Limb::bend`] for how.
#[derive(Clone, Debug)]
pub struct TwoBoneIk {
    skeleton: Skeleton,
    joints: [usize; 3],
    /// In the space that the hip's rotation turns.
    kneecap: Vector3<f32>,
    soften_from: f32,
    /// Whether the ankle hangs from something other than the knee, and so must be moved along by itself.
    is_detached: bool,
}

impl TwoBoneIk {
    /// A solver for a hip, a knee and an ankle, whose kneecap faces along `kneecap` in the rest pose: +Z for a knee and
    /// -Z for an elbow, on a character that faces +Z.
    ///
    /// Twist joints may lie between the three. The ankle may also hang from the root, as it does in rigs that were
    /// made with IK.
    pub fn new(skeleton: &Skeleton, joints: [usize; 3], kneecap: Vector3<f32>) -> Result<Self, AnimationError> {
        joints.iter().try_for_each(|&joint| skeleton.check_joint(joint))?;
        let [hip, knee, ankle] = joints;
        let is_below = |joint, ancestor| skeleton.ancestry(joint).any(|link| link == ancestor);
        if knee == hip || !is_below(knee, hip) {
            return Err(AnimationError::Chain { joint: knee, fault: "a limb's second joint must hang from its first" });
        }
        if is_below(knee, ankle) {
            return Err(AnimationError::Chain { joint: ankle, fault: "a limb's end must come after its second joint" });
        }
        Ok(Self {
            skeleton: skeleton.clone(),
            joints,
            kneecap: direction_at_rest(skeleton, hip, kneecap)?,
            soften_from: SOFTEN_FROM,
            is_detached: !is_below(ankle, knee),
        })
    }

    /// This solver easing toward straight from another share of the limb's length, in `0..=1`, than 0.97. With 1 it
    /// follows the target exactly, and the knee snaps straight.
    pub fn with_soften_from(self, share: f32) -> Self {
        Self { soften_from: unit_interval(share), ..self }
    }

    /// The hip, the knee and the ankle.
    pub fn joints(&self) -> [usize; 3] {
        self.joints
    }

    /// Moves the limb's end to a target, by a weight in `0..=1`, with the knee pointing along `pole`. Both are in model
    /// space. Without a pole, the knee keeps the side that it has in the pose.
    ///
    /// # Panics
    /// If the pose is of another skeleton.
    pub fn solve(&self, pose: &mut Pose, target: Point3<f32>, pole: Option<Vector3<f32>>, weight: f32) -> Reach {
        assert!(pose.skeleton() == &self.skeleton, "the pose is of another skeleton");
        self.try_solve(pose, target, pole, unit_interval(weight))
            .unwrap_or_else(|| Reach::new((target - pose.model_position(self.joints[2])).norm(), 0.0, 0))
    }

    /// Works in the space of the hip's parent, where no uneven scale further up distorts the bones.
    fn try_solve(
        &self,
        pose: &mut Pose,
        target: Point3<f32>,
        pole: Option<Vector3<f32>>,
        weight: f32,
    ) -> Option<Reach> {
        let [hip, knee, ankle] = self.joints;
        let to_model = pose.parent_matrix(hip);
        let from_model = to_model.inverse()?;
        let (thigh, shin) = (pose.transform(hip), pose.transform(knee));
        let above_knee = thigh.to_affine() * between(pose, hip, knee);
        let at_knee = above_knee * shin.to_affine();
        let at_ankle = match self.is_detached {
            true => from_model.transform_point(pose.model_position(ankle)),
            false => (at_knee * between(pose, knee, ankle)).transform_point(pose.transform(ankle).translation.into()),
        };
        let joints = [thigh.translation.into(), at_knee.translation().into(), at_ankle];
        let limb = Limb { joints, kneecap: thigh.rotation * self.kneecap };
        let pole = pole.map(|pole| from_model.transform_vector(pole));
        let bend = limb.bend(from_model.transform_point(target), pole, self.soften_from)?;

        let weighted = |turn| Interpolation::Nlerp.between(UnitQuaternion::identity(), turn, weight);
        let (swing, flex) = (weighted(bend.upper), weighted(bend.upper.inverse() * bend.lower));
        pose.set_rotation(hip, swing * thigh.rotation);
        pose.set_rotation(knee, seen_from(&above_knee, flex) * shin.rotation);

        let (upper, lower) = (joints[1] - joints[0], joints[2] - joints[1]);
        let end = to_model.transform_point(joints[0] + swing * (upper + flex * lower));
        if self.is_detached {
            pose.set_model_position(ankle, end);
        }
        let length = to_model.transform_vector(upper).norm() + to_model.transform_vector(lower).norm();
        Some(Reach::new((target - end).norm(), length * TOLERANCE, 1))
    }
}

/// The transforms of the joints between an ancestor and its descendant, as one.
fn between(pose: &Pose, ancestor: usize, descendant: usize) -> Affine {
    let links = pose.skeleton().ancestry(descendant).skip(1).take_while(|&link| link != ancestor);
    links.fold(Affine::IDENTITY, |below, link| pose.transform(link).to_affine() * below)
}

//! How far a joint may turn from its rest orientation.

use std::f32::consts::PI;

use throng_math::rotation::{exp, log, shortest_arc, swing_twist};
use throng_math::{OutOfRange, UnitQuaternion, Vector3, heading, scalar};

use super::space::{across, angle_about, axis_seen_from, direction_at_rest, rest_frame, unit};
use crate::{AnimationError, Skeleton};

/// How a joint may turn from its rest orientation. Angles are in radians, and axes in model space at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Limit {
    /// Any way at all.
    Free,
    /// About one axis only, as a knee or a finger does.
    Hinge {
        /// What it turns about, by the right-hand rule.
        axis: Vector3<f32>,
        /// The least angle, from -π.
        min: f32,
        /// The greatest angle, up to π.
        max: f32,
    },
    /// Within a cone around the way that its bone points at rest, as a shoulder or an eye does.
    Cone {
        /// The cone's half angle, in `0..=π`.
        swing: f32,
        /// How far it may twist about the bone, either way, in `0..=π`.
        twist: f32,
    },
    /// To the side and then up or down, with no roll, as a head or a camera does.
    Gimbal {
        /// What it turns to the side about.
        up: Vector3<f32>,
        /// How far to either side, in `0..=π`.
        yaw: f32,
        /// How far up or down, in `0..=π`.
        pitch: f32,
    },
}

/// A joint that a solver turns. Its vectors are in the space that the joint's rotation turns.
#[derive(Clone, Debug)]
pub(super) struct Pivot {
    pub(super) joint: usize,
    pub(super) rest: UnitQuaternion<f32>,
    /// The way that its bone points, of unit length.
    pub(super) bone: Vector3<f32>,
    limit: Limit,
}

impl Pivot {
    pub(super) fn free(skeleton: &Skeleton, joint: usize, bone: Vector3<f32>) -> Self {
        Self { joint, rest: skeleton.joints()[joint].rest.rotation, bone, limit: Limit::Free }
    }

    pub(super) fn set_limit(&mut self, skeleton: &Skeleton, limit: Limit) -> Result<(), AnimationError> {
        let joint = self.joint;
        let refusal = |fault| AnimationError::Chain { joint, fault };
        self.limit = match limit {
            Limit::Free => limit,
            Limit::Hinge { axis, min, max } => {
                check_angle("a hinge's least angle", min, -PI)?;
                check_angle("a hinge's greatest angle", max, min)?;
                let axis = axis_seen_from(&rest_frame(skeleton, joint), axis).and_then(unit);
                Limit::Hinge { axis: axis.ok_or(refusal("its hinge's axis has no direction"))?, min, max }
            }
            Limit::Cone { swing, twist } => {
                check_angle("a cone's swing", swing, 0.0)?;
                check_angle("a cone's twist", twist, 0.0)?;
                limit
            }
            Limit::Gimbal { up, yaw, pitch } => {
                check_angle("a gimbal's yaw", yaw, 0.0)?;
                check_angle("a gimbal's pitch", pitch, 0.0)?;
                let up = direction_at_rest(skeleton, joint, up)?;
                unit(self.bone.cross(&up)).ok_or(refusal("its gimbal's up lies along its bone"))?;
                Limit::Gimbal { up, yaw, pitch }
            }
        };
        Ok(())
    }

    /// The only axis that it turns about, in its parent's space, if it has one.
    pub(super) fn hinge(&self) -> Option<Vector3<f32>> {
        if let Limit::Hinge { axis, .. } = self.limit { Some(self.rest * axis) } else { None }
    }

    /// The rotation within the limit that comes of turning `rotation` so that `from` points along `to`. Those two are
    /// in the parent's space.
    pub(super) fn turned(
        &self,
        rotation: UnitQuaternion<f32>,
        from: Vector3<f32>,
        to: Vector3<f32>,
    ) -> UnitQuaternion<f32> {
        let to_rest = self.rest.inverse();
        let unlimited = || to_rest * shortest_arc(from, to) * rotation;
        let departure = match self.limit {
            Limit::Free => unlimited(),
            Limit::Hinge { axis, min, max } => {
                let (carried, to) = (rotation.inverse() * from, to_rest * to);
                let has_leverage = [carried, to].iter().all(|arm| across(*arm, axis).norm() > arm.norm() * NOISE);
                let angle = match has_leverage {
                    true => angle_about(axis, carried, to),
                    false => log(swing_twist(to_rest * rotation, axis).1).dot(&axis),
                };
                let middle = min.midpoint(max);
                exp(axis * (middle + heading::wrap(angle - middle)).clamp(min, max))
            }
            Limit::Cone { swing, twist } => {
                let parts = swing_twist(unlimited(), self.bone);
                exp(log(parts.0).cap_magnitude(swing)) * exp(log(parts.1).cap_magnitude(twist))
            }
            Limit::Gimbal { up, yaw, pitch } => {
                let wanted = unlimited() * self.bone;
                let elevation =
                    |direction: Vector3<f32>| scalar::atan2(direction.dot(&up), across(direction, up).norm());
                let aside = angle_about(up, self.bone, wanted).clamp(-yaw, yaw);
                let raised = (elevation(wanted) - elevation(self.bone)).clamp(-pitch, pitch);
                exp(up * aside) * exp(self.bone.cross(&up).normalize() * raised)
            }
        };
        self.rest * departure
    }
}

/// A vector within this sine of an axis lies along it.
const NOISE: f32 = 1e-5;

fn check_angle(name: &'static str, value: f32, least: f32) -> Result<(), OutOfRange> {
    OutOfRange::check_in(name, value, least..=PI, "radians")
}

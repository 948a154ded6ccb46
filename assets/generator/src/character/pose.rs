//! A pose of the rig, and the moves that clips make one with. Angles are in degrees, as an animator thinks of them.

use throng_math::nalgebra::Isometry3;
use throng_math::rotation::Interpolation;
use throng_math::{Matrix3, Quaternion, UnitQuaternion};

use super::rig::{Joint, Side};
use crate::{Point, Vector};

pub(super) type Rotation = UnitQuaternion<f32>;

/// A rotation that tips the top forward by `pitch`, turns to the left by `yaw` and lifts the left side by `roll`.
pub(super) fn turn(pitch: f32, yaw: f32, roll: f32) -> Rotation {
    let about = |axis, degrees: f32| Rotation::from_axis_angle(&axis, degrees.to_radians());
    about(Vector::y_axis(), yaw) * about(Vector::x_axis(), pitch) * about(Vector::z_axis(), roll)
}

/// Where a foot should be, in model space.
#[derive(Clone, Copy, Debug)]
pub(super) struct FootPlacement {
    pub ankle: Point,
    /// The direction of the toes and of the knee, to the left of straight ahead.
    pub yaw: f32,
    /// Positive lifts the heel.
    pub pitch: f32,
    /// How far the toes are bent up from the sole.
    pub toe_bend: f32,
}

/// How an arm is held, compared with hanging at rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct ArmAngles {
    pub forward: f32,
    pub outward: f32,
    /// Turns a bent forearm toward the middle of the body.
    pub inward_twist: f32,
    pub elbow: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Pose {
    /// How far the root has gone.
    pub travel: Vector,
    /// How far the hips are from their place at rest above the root.
    pub hip_shift: Vector,
    rotations: [Rotation; Joint::ALL.len()],
}

impl Pose {
    pub(super) fn rest() -> Self {
        Self { travel: Vector::zeros(), hip_shift: Vector::zeros(), rotations: [Rotation::identity(); _] }
    }

    /// A joint's translation from its parent.
    pub(super) fn translation(&self, joint: Joint) -> Vector {
        match joint {
            Joint::Root => self.travel,
            Joint::Hips => joint.offset() + self.hip_shift,
            _ => joint.offset(),
        }
    }

    /// A joint's rotation from its parent.
    pub(super) fn rotation(&self, joint: Joint) -> Rotation {
        self.rotations[joint.index()]
    }

    /// A joint's place and rotation in model space.
    pub(super) fn in_model(&self, joint: Joint) -> Isometry3<f32> {
        self.parent_in_model(joint) * Isometry3::from_parts(self.translation(joint).into(), self.rotation(joint))
    }

    /// Sets a joint's rotation from its parent.
    pub(super) fn bend(&mut self, joint: Joint, rotation: Rotation) {
        // With like signs, keys take the short way to each other in any player.
        self.rotations[joint.index()] = if rotation.w < 0.0 { Rotation::new_unchecked(-*rotation) } else { rotation };
    }

    /// Sets a joint's rotation in model space. Pose its parents first.
    pub(super) fn orient(&mut self, joint: Joint, rotation: Rotation) {
        self.bend(joint, self.parent_in_model(joint).rotation.inverse() * rotation);
    }

    /// Orients hips, chest and head in model space, with spine and neck half way between.
    pub(super) fn carry_trunk(&mut self, hips: Rotation, chest: Rotation, head: Rotation) {
        self.orient(Joint::Hips, hips);
        self.orient(Joint::Spine, hips.nlerp(&chest, 0.5));
        self.orient(Joint::Chest, chest);
        self.orient(Joint::Neck, chest.nlerp(&head, 0.5));
        self.orient(Joint::Head, head);
    }

    pub(super) fn hold_arm(&mut self, side: Side, arm: ArmAngles) {
        /// The share of the arm's swing that the collarbone follows, and of the elbow's bend that the wrist does.
        const FOLLOW: f32 = 0.12;
        let sign = side.sign();
        let twist = turn(0.0, -sign * arm.inward_twist, 0.0);
        self.bend(Joint::Shoulder(side), turn(0.0, -sign * FOLLOW * arm.forward, 0.0));
        self.bend(Joint::UpperArm(side), turn(-arm.forward, 0.0, sign * arm.outward) * twist);
        self.bend(Joint::Forearm(side), turn(-arm.elbow, 0.0, 0.0));
        self.bend(Joint::Hand(side), turn(-FOLLOW * arm.elbow, 0.0, 0.0));
    }

    /// Bends a leg so that its foot is placed, or as nearly as the leg reaches. Pose the hips first.
    pub(super) fn place_foot(&mut self, side: Side, foot: FootPlacement) {
        let (thigh, shin) = (Joint::Shin(side).offset(), Joint::Foot(side).offset());
        let hip = self.in_model(Joint::Thigh(side)) * Point::origin();
        let (reach, distance) = ((foot.ankle - hip).normalize(), (foot.ankle - hip).norm());

        // The knee is where the spheres about hip and ankle meet, on the side that the foot points to.
        let forward = reach.cross(&(turn(0.0, foot.yaw, 0.0) * Vector::x())).normalize();
        let hinge = forward.cross(&reach);
        let along = (distance * distance + thigh.norm_squared() - shin.norm_squared()) / (2.0 * distance);
        let knee = hip + reach * along + forward * (thigh.norm_squared() - along * along).max(0.0).sqrt();

        self.orient(Joint::Thigh(side), aim(thigh, knee - hip, hinge));
        self.orient(Joint::Shin(side), aim(shin, foot.ankle - knee, hinge));
        self.orient(Joint::Foot(side), turn(foot.pitch, foot.yaw, 0.0));
        self.bend(Joint::Toe(side), turn(-foot.toe_bend, 0.0, 0.0));
    }

    /// Moves an arm, by a weight in `0..=1`, so that its wrist is placed and its fingers are raised from hanging by an
    /// angle, palm down. The elbow points back and out. Pose the chest first.
    pub(super) fn place_hand(&mut self, side: Side, wrist: Point, raised: f32, weight: f32) {
        /// How far the wrist turns the palm from facing the body.
        const PRONATION: f32 = 60.0;
        /// The share of its length that an arm stretches to.
        const STRETCH: f32 = 0.99;

        let (held, joints) = (self.clone(), [Joint::UpperArm(side), Joint::Forearm(side), Joint::Hand(side)]);
        let (upper, lower) = (joints[1].offset(), joints[2].offset());
        let shoulder = self.in_model(joints[0]) * Point::origin();
        let reach = (wrist - shoulder).cap_magnitude((upper.norm() + lower.norm()) * STRETCH);
        let pole = self.in_model(Joint::Chest).rotation * Vector::new(side.sign() * 0.7, -0.7, -0.6);
        let hinge = reach.cross(&pole).normalize();
        let along = (reach.norm_squared() + upper.norm_squared() - lower.norm_squared()) / (2.0 * reach.norm());
        let elbow =
            reach.normalize() * along + hinge.cross(&reach.normalize()) * (upper.norm_squared() - along * along).sqrt();

        self.orient(joints[0], aim(upper, elbow, hinge));
        self.orient(joints[1], aim(lower, reach - elbow, hinge));
        self.orient(joints[2], turn(-raised, 0.0, 0.0) * turn(0.0, -side.sign() * PRONATION, 0.0));
        for joint in joints {
            let (from, to) = (held.rotation(joint), self.rotation(joint));
            self.bend(joint, Interpolation::Nlerp.between(from, to, weight));
        }
    }

    /// The same pose with left and right exchanged.
    pub(super) fn mirrored(&self) -> Self {
        let flipped = |vector: Vector| Vector::new(-vector.x, vector.y, vector.z);
        let rotations = Joint::ALL.map(|joint| {
            let twin = Joint::ALL.into_iter().find(|twin| twin.rest().coords == flipped(joint.rest().coords));
            let rotation = self.rotation(twin.expect("the rig is symmetric"));
            Rotation::new_unchecked(Quaternion::from_parts(rotation.w, -flipped(rotation.imag())))
        });
        Self { travel: flipped(self.travel), hip_shift: flipped(self.hip_shift), rotations }
    }

    fn parent_in_model(&self, joint: Joint) -> Isometry3<f32> {
        joint.parent().map_or(Isometry3::identity(), |parent| self.in_model(parent))
    }
}

/// The rotation that takes a limb's bone to a direction, and its hinge from nearest the X axis to `hinge`.
fn aim(bone: Vector, direction: Vector, hinge: Vector) -> Rotation {
    let frame = |along: Vector, hinge: Vector| Matrix3::from_columns(&[hinge, along, hinge.cross(&along)]);
    let bone = bone.normalize();
    let change =
        frame(direction.normalize(), hinge) * frame(bone, (Vector::x() - bone * bone.x).normalize()).transpose();
    Rotation::from_basis_unchecked(&[0, 1, 2].map(|axis| change.column(axis).into()))
}

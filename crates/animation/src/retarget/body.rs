//! One pose carried over.

use throng_math::nalgebra::Rotation3;
use throng_math::rotation::Interpolation;
use throng_math::{Affine, Point3, UnitQuaternion, Vector3};

use super::Retarget;
use super::pairing::{Rule, about_face};
use crate::Pose;
use crate::humanoid::{Humanoid, Side};
use crate::ik::Limb;

/// A leg is straightened to no more than this share of its length, unless it stands straighter.
const STRAIGHTEST: f32 = 0.995;

impl Retarget {
    /// `pose` comes as the target's stance.
    pub(super) fn pose_body(&self, source: &[Affine], pose: &mut Pose) {
        for (joint, rule) in self.rules.iter().enumerate() {
            if let Some(rule) = rule {
                self.orient(pose, joint, self.turn_for(rule, source));
            }
        }

        let (standing, now) =
            (pelvis(&self.from, |joint| self.from.place(joint)), pelvis(&self.from, place_in(source)));
        let wanted = pelvis(&self.to, |joint| self.to.place(joint)) + self.carried(now - standing);
        let shift = wanted - pelvis(&self.to, |joint| pose.model_position(joint));
        pose.set_model_position(self.to.hips(), pose.model_position(self.to.hips()) + shift);

        Side::BOTH.into_iter().for_each(|side| self.place_leg(side, source, pose));
    }

    /// A move of the source's, as one of the target's.
    fn carried(&self, vector: Vector3<f32>) -> Vector3<f32> {
        about_face(&self.from, &self.to) * vector * self.scale
    }

    fn turn_for(&self, rule: &Rule, source: &[Affine]) -> UnitQuaternion<f32> {
        let [first, second] = rule.sources.map(|joint| turn_between(&self.from.matrices()[joint], &source[joint]));
        let about_face = about_face(&self.from, &self.to);
        about_face * Interpolation::Nlerp.between(first, second, rule.share) * about_face.inverse() * rule.alignment
    }

    /// Leaves a joint turned so from its stance, whatever its ancestors do.
    fn orient(&self, pose: &mut Pose, joint: usize, turn: UnitQuaternion<f32>) {
        let so_far = turn_between(&self.to.matrices()[joint], &pose.model_matrix(joint));
        pose.turn_in_model_space(joint, turn * so_far.inverse());
    }

    fn place_leg(&self, side: Side, source: &[Affine], pose: &mut Pose) {
        let (from, to) = (self.from.leg(side), self.to.leg(side));
        let standing = [to.thigh, to.shin, to.foot].map(|joint| self.to.place(joint));
        // Counted from under the hip, so that a rest pose with spread legs doesn't widen the walk.
        let mut under_hip = self.from.place(from.thigh);
        under_hip.y = self.from.place(from.foot).y;
        let target = Point3::new(standing[0].x, standing[2].y, standing[0].z)
            + self.carried(place_in(source)(from.foot) - under_hip);

        let turn_of = |joint: usize| self.rules[joint].map_or_else(Default::default, |it| self.turn_for(&it, source));
        let (hip, swing) = (pose.model_position(to.thigh), turn_of(to.thigh));
        let joints = standing.map(|joint| hip + swing * (joint - standing[0]));
        let length = (standing[1] - standing[0]).norm() + (standing[2] - standing[1]).norm();
        let reach = (length * STRAIGHTEST).max((standing[2] - standing[0]).norm());
        let limb = Limb { joints, kneecap: swing * self.to.kneecap(to) };
        let Some(bend) = limb.bend(hip + (target - hip).cap_magnitude(reach), None, 1.0) else { return };

        self.orient(pose, to.thigh, bend.upper * swing);
        self.orient(pose, to.shin, bend.lower * swing);
        self.orient(pose, to.foot, turn_of(to.foot));
        if !self.to.skeleton().ancestry(to.foot).any(|link| link == to.shin) {
            pose.set_model_position(to.foot, bend.joints[2]);
        }
    }
}

fn place_in(matrices: &[Affine]) -> impl Fn(usize) -> Point3<f32> {
    |joint| matrices[joint].translation().into()
}

/// Midway between the hip joints. Rigs put the joint of the hips itself anywhere.
fn pelvis(body: &Humanoid, place: impl Fn(usize) -> Point3<f32>) -> Point3<f32> {
    place(body.leg(Side::Left).thigh).lerp(&place(body.leg(Side::Right).thigh), 0.5)
}

/// The rotation in the way from one matrix to another, without any change of scale.
fn turn_between(from: &Affine, to: &Affine) -> UnitQuaternion<f32> {
    let basis = |matrix: &Affine| {
        let linear = matrix.linear();
        let x = linear.column(0).try_normalize(0.0)?;
        let z = x.cross(&linear.column(1)).try_normalize(0.0)?;
        Some(Rotation3::from_basis_unchecked(&[x, z.cross(&x), z]))
    };
    let turn = basis(from).zip(basis(to)).map(|(from, to)| to * from.inverse());
    turn.map_or_else(UnitQuaternion::identity, |turn| UnitQuaternion::from_rotation_matrix(&turn))
}

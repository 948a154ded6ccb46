//! Moves a humanoid's model-space matrices so that its ankles are at two places.

use throng_math::{Affine, Matrix3, Point3, UnitQuaternion, Vector3};

use crate::humanoid::{Humanoid, Leg, Side};
use crate::ik::Limb;

/// A leg is straightened to no more than this share of its length, unless the animation has it straighter.
const STRAIGHTEST: f32 = 0.985;

/// The body, and then a thigh, a shin and a foot for each side.
const PARTS: usize = 7;

/// Where an ankle is to be, and how its foot turns about it, in model space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) ankle: Point3<f32>,
    pub(super) turn: UnitQuaternion<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Legs {
    joints: [Leg; 2],
    /// In each thigh's own space.
    kneecaps: [Vector3<f32>; 2],
    /// The part that each joint moves with. So it doesn't matter what a foot hangs from.
    parts: Vec<u8>,
}

impl Legs {
    pub(super) fn of(humanoid: &Humanoid) -> Self {
        let joints = Side::BOTH.map(|side| humanoid.leg(side));
        let firsts = joints.map(|leg| [leg.thigh, leg.shin, leg.foot]);
        let mut parts: Vec<u8> = Vec::new();
        for (index, joint) in humanoid.skeleton().joints().iter().enumerate() {
            let own = firsts.as_flattened().iter().position(|&first| first == index).map(|part| part as u8 + 1);
            parts.push(own.or(joint.parent.map(|parent| parts[parent])).unwrap_or(0));
        }
        let kneecap = |leg: Leg| {
            humanoid.matrices()[leg.thigh].inverse().unwrap_or_default().transform_vector(humanoid.kneecap(leg))
        };
        Self { joints, kneecaps: joints.map(kneecap), parts }
    }

    pub(super) fn joint_count(&self) -> usize {
        self.parts.len()
    }

    pub(super) fn limb(&self, side: usize, matrices: &[Affine]) -> Limb {
        let Leg { thigh, shin, foot, .. } = self.joints[side];
        Limb {
            joints: [thigh, shin, foot].map(|joint| matrices[joint].translation().into()),
            kneecap: matrices[thigh].transform_vector(self.kneecaps[side]),
        }
    }

    /// Raises the body by `lift`, and bends the legs to the goals.
    pub(super) fn reach(&self, limbs: [Limb; 2], goals: [Goal; 2], lift: f32, matrices: &mut [Affine]) {
        let lift = Vector3::y() * lift;
        let mut moves = [Affine::new(Matrix3::identity(), lift); PARTS];
        for ((limb, goal), moves) in limbs.iter().zip(goals).zip(moves[1..].as_chunks_mut::<3>().0) {
            let Some(bend) = limb.bend(goal.ankle - lift, None, 1.0) else { continue };
            for (index, turn) in [bend.upper, bend.lower, goal.turn].into_iter().enumerate() {
                let (turn, from) = (turn.to_rotation_matrix().into_inner(), limb.joints[index].coords);
                moves[index] = Affine::new(turn, bend.joints[index].coords + lift - turn * from);
            }
        }
        for (matrix, &part) in matrices.iter_mut().zip(&self.parts) {
            match part {
                0 => matrix.rows[1][3] += lift.y,
                _ => *matrix = moves[usize::from(part)] * *matrix,
            }
        }
    }
}

/// The most that a limb's hip can be raised for its ankle still to reach a place. Negative if it must be lowered.
pub(super) fn headroom(limb: &Limb, place: Point3<f32>) -> f32 {
    let [hip, knee, ankle] = limb.joints;
    let length = (((knee - hip).norm() + (ankle - knee).norm()) * STRAIGHTEST).max((ankle - hip).norm());
    place.y + (length * length - (place - hip).xz().norm_squared()).max(0.0).sqrt() - hip.y
}

//! The bones of a humanoid's ragdoll: hips, belly, chest and head, two for each arm and three for each leg.

use throng_animation::humanoid::{self, Arm, Humanoid, Leg, Side};
use throng_math::Vector3;

use super::Bone;
use super::flesh::Flesh;
use super::limit::{Limit, Ranges};

/// A kind of part.
#[derive(Clone, Copy)]
struct Anatomy {
    /// Per cent of a person's mass.
    share: f32,
    /// On the left side, where a positive lean is outward.
    ranges: Ranges,
}

const STIFF: [f32; 2] = [0.0; 2];
const HIPS: Anatomy = Anatomy { share: 15.0, ranges: [STIFF; 3] };
const BELLY: Anatomy = Anatomy { share: 13.0, ranges: [[-15.0, 35.0], [-20.0, 20.0], [-18.0, 18.0]] };
const CHEST: Anatomy = Anatomy { share: 18.0, ranges: [[-12.0, 25.0], [-20.0, 20.0], [-15.0, 15.0]] };
const HEAD: Anatomy = Anatomy { share: 7.0, ranges: [[-35.0, 40.0], [-55.0, 55.0], [-28.0, 28.0]] };
const UPPER_ARM: Anatomy = Anatomy { share: 3.0, ranges: [[-50.0, 100.0], [-60.0, 60.0], [-62.0, 88.0]] };
const FOREARM: Anatomy = Anatomy { share: 2.5, ranges: [[0.0, 135.0], STIFF, STIFF] };
const THIGH: Anatomy = Anatomy { share: 11.0, ranges: [[-25.0, 90.0], [-35.0, 35.0], [-20.0, 45.0]] };
const SHIN: Anatomy = Anatomy { share: 5.0, ranges: [[0.0, 135.0], STIFF, STIFF] };
const FOOT: Anatomy = Anatomy { share: 2.0, ranges: [[-40.0, 25.0], [-15.0, 15.0], [-15.0, 15.0]] };

/// The back bends at the joints nearest to these shares of the way from the hips to the neck.
const WAIST: f32 = 0.28;
const RIBS: f32 = 0.6;
/// How far a forearm reaches with its hand, over how far it does without.
const WITH_HAND: f32 = 1.45;
/// The sine of a bend in the stance that is clear enough to show which way a knee or an elbow goes.
const CLEAR_BEND: f32 = 0.5;

struct Builder<'a> {
    flesh: &'a Flesh,
    bones: Vec<Bone>,
}

/// The bones, and for each joint the one that carries it. Bones hang from each other as in a body, whatever their
/// joints do: a foot may be a child of the root.
pub(super) fn bones(humanoid: &Humanoid, flesh: &Flesh) -> (Vec<Bone>, Vec<usize>) {
    let mut builder = Builder { flesh, bones: Vec::new() };
    let chest = builder.trunk(humanoid);
    for (side, outward) in Side::BOTH.into_iter().zip([1.0, -1.0]) {
        builder.leg(humanoid.leg(side), outward);
        humanoid.arm(side).into_iter().for_each(|arm| builder.arm(arm, chest, outward));
    }
    let mut carriers = Vec::new();
    for (index, joint) in humanoid.skeleton().joints().iter().enumerate() {
        let own = builder.bones.iter().position(|bone| bone.joint == index);
        carriers.push(own.or(joint.parent.map(|parent| carriers[parent])).unwrap_or(0));
    }
    (builder.bones, carriers)
}

impl Builder<'_> {
    /// Returns the bone that carries the arms.
    fn trunk(&mut self, humanoid: &Humanoid) -> usize {
        let flesh = self.flesh;
        let height = |joint: usize| flesh.place(joint).y;
        let neck = humanoid.joint(humanoid::Bone::Neck).or(humanoid.joint(humanoid::Bone::Head));
        let bottom = height(humanoid.leg(Side::Left).thigh);
        let top = neck.or(humanoid.spine().last().copied()).map_or(bottom, height);
        let nearest = |joints: &[usize], share: f32| {
            let miss = |joint: usize| (height(joint) - bottom - share * (top - bottom)).abs();
            joints.iter().copied().min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
        };
        let chest = nearest(humanoid.spine(), RIBS).filter(|&chest| Some(chest) != neck);
        let is_between = |joint: &usize| chest.is_some_and(|chest| (bottom..height(chest)).contains(&height(*joint)));
        let belly = nearest(&humanoid.spine().iter().copied().filter(is_between).collect::<Vec<_>>(), WAIST);

        let mut upright = |joint, parent, anatomy: Anatomy, span| {
            let limit = Limit::new(Vector3::y(), Vector3::x(), Vector3::y(), anatomy.ranges);
            self.add(joint, parent, anatomy, limit, span)
        };
        let mut last = upright(humanoid.hips(), 0, HIPS, [None; 2]);
        if let Some((belly, chest)) = belly.zip(chest) {
            last = upright(belly, last, BELLY, [Some(0.0), Some(height(chest) - height(belly))]);
        }
        if let Some(chest) = chest {
            // A cape hangs from the chest, and must not stretch it to the knees.
            last = upright(chest, last, CHEST, [belly.map(|_| 0.0), None]);
        }
        neck.into_iter().for_each(|neck| _ = upright(neck, last, HEAD, [None; 2]));
        last
    }

    fn leg(&mut self, leg: Leg, outward: f32) {
        let (upper, lower) = (self.flesh.span(leg.thigh, leg.shin), self.flesh.span(leg.shin, leg.foot));
        let hip = Limit::new(upper, upper.cross(&Vector3::z()), -Vector3::y(), sided(THIGH.ranges, outward));
        let thigh = self.add(leg.thigh, 0, THIGH, hip, along(upper));
        let shin = self.add(leg.shin, thigh, SHIN, hinge(upper, lower, -Vector3::z(), SHIN), along(lower));
        self.add(leg.foot, shin, FOOT, Limit::new(Vector3::z(), -Vector3::x(), Vector3::z(), FOOT.ranges), [None; 2]);
    }

    fn arm(&mut self, arm: Arm, chest: usize, outward: f32) {
        let upper = self.flesh.span(arm.upper_arm, arm.forearm);
        let lower = arm.hand.map(|hand| self.flesh.span(arm.forearm, hand) * WITH_HAND);
        let half_raised = Vector3::new(0.8 * outward, -0.6, 0.0);
        let shoulder = Limit::new(upper, upper.cross(&Vector3::z()), half_raised, sided(UPPER_ARM.ranges, outward));
        let upper_arm = self.add(arm.upper_arm, chest, UPPER_ARM, shoulder, along(upper));
        let elbow = hinge(upper, lower.unwrap_or(upper), Vector3::z(), FOREARM);
        self.add(arm.forearm, upper_arm, FOREARM, elbow, lower.map_or([None; 2], along));
    }

    fn add(&mut self, joint: usize, parent: usize, anatomy: Anatomy, limit: Limit, span: [Option<f32>; 2]) -> usize {
        self.bones.push(Bone { joint, parent, limit, span, share: Some(anatomy.share) });
        self.bones.len() - 1
    }
}

/// A knee or an elbow. It folds `toward` a side, unless the stance shows otherwise, as a bird's does.
fn hinge(upper: Vector3<f32>, lower: Vector3<f32>, toward: Vector3<f32>, anatomy: Anatomy) -> Limit {
    let bend = upper.cross(&lower);
    let axis = if bend.norm() > CLEAR_BEND * upper.norm() * lower.norm() { bend } else { upper.cross(&toward) };
    Limit::new(lower, axis, upper, anatomy.ranges)
}

fn sided([bend, twist, [inward, out]]: Ranges, outward: f32) -> Ranges {
    [bend, twist, if outward > 0.0 { [inward, out] } else { [-out, -inward] }]
}

fn along(bone: Vector3<f32>) -> [Option<f32>; 2] {
    [Some(0.0), Some(bone.norm())]
}

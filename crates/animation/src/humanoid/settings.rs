use super::limbs::Named;
use super::{Arm, Bone, Leg, Side};
use crate::Skeleton;

/// What is known about a humanoid beforehand. All else is found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HumanoidSettings {
    /// The exact names of some bones' joints. With both thighs and shins, they make a humanoid of any rig that stands.
    pub bones: Vec<(Bone, String)>,
    /// The [heading](throng_math::heading) that the stance faces in the model's space, in radians: 0 for +Z.
    pub facing: Option<f32>,
}

impl HumanoidSettings {
    /// Adds to [`bones`](Self::bones).
    #[must_use]
    pub fn with_bone(mut self, bone: Bone, joint: impl Into<String>) -> Self {
        self.bones.push((bone, joint.into()));
        self
    }

    /// Sets [`facing`](Self::facing).
    #[must_use]
    pub fn with_facing(self, facing: f32) -> Self {
        Self { facing: Some(facing), ..self }
    }

    pub(super) fn joints_in(&self, skeleton: &Skeleton) -> Result<Named, HumanoidError> {
        if self.facing.is_some_and(|facing| !facing.is_finite()) {
            return Err(HumanoidError::BadFacing);
        }
        let find = |(bone, name): &(Bone, String)| match skeleton.find(name) {
            Some(joint) => Ok((*bone, joint)),
            None => Err(HumanoidError::NoSuchJoint { bone: *bone, name: name.clone() }),
        };
        self.bones.iter().map(find).collect()
    }
}

/// Puts the joints that were given in place of those that were found.
pub(super) fn overrule(given: &Named, legs: &mut [Leg; 2], arms: Option<&mut [Arm; 2]>) {
    let given = |bone: Bone| given.get(&bone).copied();
    for (side, leg) in Side::BOTH.into_iter().zip(legs) {
        leg.thigh = given(Bone::Thigh(side)).unwrap_or(leg.thigh);
        leg.shin = given(Bone::Shin(side)).unwrap_or(leg.shin);
        leg.foot = given(Bone::Foot(side)).unwrap_or(leg.foot);
        leg.toe = given(Bone::Toe(side)).or(leg.toe).filter(|&toe| toe != leg.foot);
    }
    for (side, arm) in Side::BOTH.into_iter().zip(arms.into_iter().flatten()) {
        arm.shoulder = given(Bone::Shoulder(side)).or(arm.shoulder);
        arm.upper_arm = given(Bone::UpperArm(side)).unwrap_or(arm.upper_arm);
        arm.forearm = given(Bone::Forearm(side)).unwrap_or(arm.forearm);
        arm.hand = given(Bone::Hand(side)).or(arm.hand);
    }
}

/// Why no humanoid was found.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HumanoidError {
    /// Neither names nor shape gave two legs.
    #[error("it has no pair of legs, each with a hip, a knee below that and an ankle")]
    NoLegs,
    /// It goes on all fours, or lies down.
    #[error("it doesn't stand upright on two legs")]
    NotUpright,
    /// The settings name a joint that the skeleton lacks.
    #[error("there is no joint {name:?} to be its {bone}")]
    NoSuchJoint {
        /// The bone that was named.
        bone: Bone,
        /// The name that it was given.
        name: String,
    },
    /// The settings' facing is NaN or infinite.
    #[error("the way that it faces must be a finite angle")]
    BadFacing,
}

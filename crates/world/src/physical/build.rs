//! The plain pose of an agent, worked out when a ragdoll needs it.

use throng_animation::{PoseScratch, Skin};
use throng_math::{Affine, Point3};
use throng_model::{Character, Fit};
use throng_physics::ragdoll::{Frame, Motion, RagdollPlan};

use crate::WorldError;
use crate::state::State;

/// What it takes to make a ragdoll of a kind of character.
#[derive(Clone, Debug)]
pub(crate) struct Build {
    pub(super) plan: RagdollPlan,
    /// From the character's own space to that of an agent at the origin.
    upright: Affine,
    /// A skin whose palette is the joints' own matrices.
    bones: Skin,
}

/// Scratch space for poses.
#[derive(Debug, Default)]
pub(crate) struct Poses {
    scratch: PoseScratch,
    joints: Vec<Affine>,
}

impl Build {
    pub(crate) fn new(character: &Character, fit: &Fit) -> Result<Self, WorldError> {
        let skeleton = &character.skeleton;
        let bones = Skin::new(skeleton, (0..skeleton.len()).map(|joint| (joint, Affine::IDENTITY)));
        let bones = bones.expect("each entry is one of the skeleton's joints");
        Ok(Self { plan: RagdollPlan::new(character, fit)?, upright: fit.placement(Point3::origin(), 0.0), bones })
    }

    /// How the agent at an index moves between two times, in seconds from now, if it goes on as it is.
    pub(super) fn motion<'a>(&self, state: &State, index: usize, times: [f32; 2], poses: &'a mut Poses) -> Motion<'a> {
        let locomotion = state.content.character(state.kinds[index]).expect("a kind with a build has a locomotion");
        let (crowd, velocity) = (&state.crowd, state.crowd.velocities()[index]);
        let gaits = times.map(|time| {
            let mut gait = [state.gaits[index]];
            locomotion.advance(&mut gait, &[velocity.norm()], time);
            gait[0]
        });
        poses.joints.resize(2 * self.bones.len(), Affine::IDENTITY);
        locomotion.pose(&gaits, &self.bones, &mut poses.scratch, &mut poses.joints);

        let frame = |time: f32, joints| {
            let standing = Affine::standing(crowd.positions()[index] + velocity * time, crowd.headings()[index], 1.0);
            Frame::new(standing * self.upright, joints)
        };
        let (before, now) = poses.joints.split_at(self.bones.len());
        Motion::new(frame(times[0], before), frame(times[1], now), times[1] - times[0])
    }
}

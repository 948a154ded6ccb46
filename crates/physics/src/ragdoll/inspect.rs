//! What can be read of ragdolls. Each call gives `None`, or nothing, for an agent that is not one.

use throng_math::{Affine, Point3};
use throng_store::StateHasher;

use super::doll::{Doll, Drive};
use super::{Footing, Form, Ragdolls, State, rigid, rise};
use crate::convert::vector;
use crate::{BodyId, Physics};

/// One part of a ragdoll: a capsule in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartState {
    /// The joint of the skeleton that it turns about.
    pub joint: usize,
    /// The ends of its axis.
    pub ends: [Point3<f32>; 2],
    /// Metres.
    pub radius: f32,
    /// Kilograms.
    pub mass: f32,
    /// Its body, while the ragdoll is rigid.
    pub body: Option<BodyId>,
}

/// How far the worst of a rigid ragdoll's joints have given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Strain {
    /// Metres between the two halves of a joint.
    pub gap: f32,
    /// Radians beyond a limit.
    pub overturn: f32,
}

impl Ragdolls {
    /// The agents that are ragdolls, in ascending order.
    pub fn agents(&self) -> impl Iterator<Item = u32> {
        self.dolls.keys().copied()
    }

    /// What an agent is doing.
    pub fn state(&self, agent: u32) -> Option<State> {
        self.dolls.get(&agent).map(Doll::state)
    }

    /// How an agent is simulated.
    pub fn form(&self, agent: u32) -> Option<Form> {
        self.dolls.get(&agent).map(Doll::form)
    }

    /// The middle of an agent's hips.
    pub fn position(&self, agent: u32) -> Option<Point3<f32>> {
        self.dolls.get(&agent).map(|doll| doll.figure.position(&doll.plan.0))
    }

    /// The agent that a body is a part of.
    pub fn owner(&self, body: BodyId) -> Option<u32> {
        let has_it = |doll: &Doll| doll.rigid().is_some_and(|rigid| rigid.bodies.contains(&body));
        self.dolls.iter().find(|(_, doll)| has_it(doll)).map(|(&agent, _)| agent)
    }

    /// Writes an agent's joints, in its character's own space, as they were a share `progress` of the way through the
    /// last step. Returns the placement to draw them with.
    ///
    /// # Panics
    /// Unless `joints` has exactly one place for each joint.
    pub fn pose(&self, agent: u32, progress: f32, joints: &mut [Affine]) -> Option<Affine> {
        let Doll { plan, figure, .. } = self.dolls.get(&agent)?;
        assert_eq!(joints.len(), figure.joints.len(), "there must be a matrix for each joint");
        Some(figure.write(&plan.0, if progress > 0.0 { progress.min(1.0) } else { 0.0 }, joints))
    }

    /// Where an agent will stand if it gets up from where it lies, or the footing that it is getting up to.
    pub fn footing(&self, physics: &Physics, agent: u32) -> Option<Footing> {
        self.dolls.get(&agent).map(|doll| match &doll.drive {
            Drive::Rising(rise) => rise.footing,
            _ => rise::footing(physics, &doll.plan.0, &doll.figure),
        })
    }

    /// An agent's parts, the hips first.
    pub fn parts(&self, agent: u32) -> impl Iterator<Item = PartState> {
        self.dolls.get(&agent).into_iter().flat_map(|doll| {
            doll.plan.0.parts.iter().enumerate().map(|(index, part)| {
                let (capsule, body) =
                    (part.capsule.at(&doll.figure.parts[index]), doll.rigid().map(|it| it.bodies[index]));
                PartState { joint: part.joint, ends: capsule.ends, radius: capsule.radius, mass: part.mass, body }
            })
        })
    }

    /// How well an agent's joints hold, if it is rigid.
    pub fn strain(&self, physics: &Physics, agent: u32) -> Option<Strain> {
        let (doll, mut worst) = (self.dolls.get(&agent)?, Strain::default());
        for (part, &handle) in (1..).zip(&doll.rigid()?.joints) {
            let (joint, local) =
                (&physics.rapier.impulse_joints.get(handle)?.data, doll.figure.local(&doll.plan.0, part));
            let beyond = rigid::angles(rigid::turn(joint, &local)).abs() - doll.plan.0.parts[part].limit.reach;
            worst.gap = worst.gap.max((local.translation.vector - vector(joint.local_frame2.translation)).norm());
            worst.overturn = worst.overturn.max(beyond.max());
        }
        Some(worst)
    }

    /// A hash of every ragdoll's state and parts, to compare two runs by.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        for (agent, doll) in &self.dolls {
            hasher.write(agent);
            doll.hash_into(&mut hasher);
        }
        hasher.finish()
    }
}

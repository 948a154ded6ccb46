//! A ragdoll that follows its animation. Motors turn its joints, and one more holds up its hips in place of a sense of
//! balance. Each is a critically damped spring of bounded strength, so a blow wins for a moment.

use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxis, JointMotor, MotorModel, RigidBodyBuilder};
use throng_math::{Vector3, scalar};

use super::figure::{Figure, Motion};
use super::plan::Plan;
use super::rigid::{self, Rigid, TURNS};
use crate::convert::{placement, to_pose};
use crate::physics::Record;
use crate::{BodyId, Physics, Placement};

const SLIDES: [JointAxis; 3] = [JointAxis::LinX, JointAxis::LinY, JointAxis::LinZ];

const MUSCLE: Spring = Spring { rate: 45.0, strength: 60.0 };
const UPRIGHT: Spring = Spring { rate: 25.0, strength: 25.0 };
const BALANCE: Spring = Spring { rate: 12.0, strength: 7.0 };
const SUPPORT: Spring = Spring { rate: 35.0, strength: 25.0 };

/// Shares of its size. It falls when its hips are this far from the animation's, and is steady when every part is this
/// near.
const TOPPLED: f32 = 0.3;
const NEAR: f32 = 0.06;
/// Seconds for which it must keep near.
const STEADY_AFTER: f32 = 0.3;
/// A blow worth this many metres a second leaves the muscles this share of their vigour, for so many seconds.
const SHOCKING_SPEED: f32 = 1.0;
const SHOCKED_VIGOUR: f32 = 0.2;
const SHOCK_TIME: f32 = 0.8;

#[derive(Clone, Copy)]
struct Spring {
    /// Radians a second.
    rate: f32,
    /// The most that it can accelerate its load by, in metres a second squared.
    strength: f32,
}

/// What a motor has to move.
#[derive(Clone, Copy, Default)]
struct Load {
    /// Mass, or moment of inertia.
    inertia: f32,
    /// Mass, or its first moment.
    weight: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Power {
    target: Figure,
    /// A fixed body with no shape, and the joint from it to the hips.
    anchor: BodyId,
    hold: ImpulseJointHandle,
    /// Seconds since it was last struck, or far from its target.
    pub(super) calm: f32,
    /// How much blows have weakened its muscles, in `0..=1`.
    pub(super) shock: f32,
}

impl Power {
    pub(super) fn new(physics: &mut Physics, rigid: &Rigid, target: Figure) -> Self {
        let anchor = BodyId::of(physics.rapier.insert_body(RigidBodyBuilder::fixed()));
        let records = &mut physics.ledger.records;
        records.resize(records.len().max(anchor.slot() + 1), Record::default());
        records[anchor.slot()] = Record::default();
        let hold =
            physics.rapier.insert_impulse_joint(anchor.handle(), rigid.bodies[0].handle(), GenericJoint::default());
        rigid.set_grip(physics, false);
        Self { target, anchor, hold, calm: 0.0, shock: 0.0 }
    }

    /// Aims the motors for the next step. The joints that have no part of their own just play the animation.
    pub(super) fn follow(
        &mut self,
        physics: &mut Physics,
        (plan, figure): (&Plan, &mut Figure),
        rigid: &Rigid,
        motion: &Motion<'_>,
    ) {
        self.target.read(plan, motion);
        figure.joints.copy_from_slice(&self.target.joints);
        set_joint(physics, self.hold, self.balance(plan));
        for (part, &handle) in (1..).zip(&rigid.joints) {
            set_joint(physics, handle, self.muscle(plan, part));
        }
    }

    /// Takes note of where a step has left it, and says whether it is still on its feet.
    pub(super) fn watch(&mut self, plan: &Plan, figure: &Figure) -> bool {
        let is_near = |(part, target): (&Placement, &Placement)| {
            (part.translation.vector - target.translation.vector).norm() < NEAR * plan.size
        };
        self.calm = if figure.parts.iter().zip(&self.target.parts).all(is_near) { self.calm + figure.dt } else { 0.0 };
        self.shock = (self.shock - figure.dt / SHOCK_TIME).max(0.0);
        (figure.position(plan) - self.target.position(plan)).norm() < TOPPLED * plan.size
    }

    /// Takes a blow that is enough to give the whole body a speed.
    pub(super) fn reel(&mut self, speed: f32) {
        (self.calm, self.shock) = (0.0, (self.shock + speed / SHOCKING_SPEED).min(1.0));
    }

    pub(super) fn is_steady(&self) -> bool {
        self.calm >= STEADY_AFTER
    }

    /// Switches the motors off.
    pub(super) fn release(&self, physics: &mut Physics, plan: &Plan, rigid: &Rigid) {
        _ = physics.remove(self.anchor);
        rigid.set_grip(physics, true);
        for (part, &handle) in (1..).zip(&rigid.joints) {
            set_joint(physics, handle, rigid::joint(&plan.parts[part], &self.target.local(plan, part)));
        }
    }

    fn muscle(&self, plan: &Plan, index: usize) -> GenericJoint {
        let (part, local) = (&plan.parts[index], self.target.local(plan, index));
        let mut joint = rigid::joint(part, &local);
        let (turn, load) = (rigid::turn(&joint, &local), self.load(plan, index));
        let frame = self.target.parts[index].rotation * placement(&joint.local_frame1).rotation;
        let spin = frame.inverse() * (self.target.spin(part.parent) - self.target.spin(index));
        for (axis, name) in TURNS.into_iter().enumerate().filter(|&(axis, _)| part.limit.reach[axis] > 0.0) {
            // An animation may go where a limp body can't.
            let (reach, angle) = (part.limit.reach[axis], rigid::angles(turn)[axis]);
            joint.set_limits(name, [angle.min(-reach), angle.max(reach)]);
            // A motor measures its angle by the arcsine.
            let aim = std::f32::consts::PI - 2.0 * scalar::acos(turn.imag()[axis]);
            MUSCLE.shocked(self.shock).drive(&mut joint, name, load, [aim, spin[axis]]);
        }
        joint
    }

    /// Its frames meet, along the world's axes, when the hips are where they should be.
    fn balance(&self, plan: &Plan) -> GenericJoint {
        let (centre, mut joint) = (plan.parts[0].capsule.centre(), GenericJoint::default());
        joint.local_frame1 = to_pose(&self.target.position(plan).into());
        joint.local_frame2 = to_pose(&Placement::from_parts(centre.into(), self.target.parts[0].rotation.inverse()));
        let (velocity, spin) = (self.target.velocity(0, centre), self.target.spin(0));
        let (whole, turning) = (Load { inertia: plan.mass(), weight: plan.mass() }, self.load(plan, 0));
        for (axis, spring) in [BALANCE, SUPPORT, BALANCE].into_iter().enumerate() {
            spring.drive(&mut joint, SLIDES[axis], whole, [0.0, velocity[axis]]);
            UPRIGHT.shocked(self.shock).drive(&mut joint, TURNS[axis], turning, [0.0, spin[axis]]);
        }
        joint
    }

    /// A part and all that hangs from it, about its joint.
    fn load(&self, plan: &Plan, index: usize) -> Load {
        let pivot: Vector3<f32> =
            if index == 0 { self.target.position(plan).coords } else { self.target.parts[index].translation.vector };
        let mut load = Load::default();
        for below in (index..plan.parts.len()).filter(|&below| plan.ancestry(below).any(|part| part == index)) {
            let part = &plan.parts[below];
            let lever = ((self.target.parts[below] * part.capsule.centre()).coords - pivot).norm();
            load.inertia += part.mass * lever * lever + rigid::inertia(part);
            load.weight += part.mass * lever.max(part.capsule.radius);
        }
        load
    }
}

impl Spring {
    fn shocked(self, shock: f32) -> Self {
        let vigour = 1.0 - shock * (1.0 - SHOCKED_VIGOUR);
        Self { rate: self.rate * vigour, strength: self.strength * vigour }
    }

    fn drive(self, joint: &mut GenericJoint, axis: JointAxis, load: Load, [target_pos, target_vel]: [f32; 2]) {
        joint.motor_axes |= axis.into();
        joint.motors[axis as usize] = JointMotor {
            target_pos,
            target_vel,
            stiffness: load.inertia * self.rate * self.rate,
            damping: load.inertia * self.rate * 2.0,
            max_force: load.weight * self.strength,
            impulse: 0.0,
            model: MotorModel::ForceBased,
        };
    }
}

fn set_joint(physics: &mut Physics, handle: ImpulseJointHandle, data: GenericJoint) {
    if let Some(joint) = physics.rapier.impulse_joints.get_mut(handle, true) {
        joint.data = data;
    }
}

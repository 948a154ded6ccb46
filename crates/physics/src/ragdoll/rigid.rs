//! A ragdoll as rigid bodies and joints.

use rapier3d::math::Vector;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderBuilder, GenericJoint, Group, ImpulseJointHandle, InteractionGroups,
    InteractionTestMode, JointAxesMask, JointAxis, MassProperties, RigidBodyBuilder,
};
use throng_math::{Point3, UnitQuaternion, Vector3, closest, rotation, scalar};

use super::doll::tiredness;
use super::figure::{FASTEST, Figure};
use super::plan::{MOST_PARTS, Part, Plan};
use crate::convert::{placement, to_pose, to_rapier};
use crate::{BodyId, Physics, Placement};

pub(super) const TURNS: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// The longest that the solver's substep may be for a ragdoll, in seconds.
const SUBSTEP: f32 = 1.0 / 480.0;
/// A part is this many times harder to turn than its capsule is end over end, and as hard about every axis. With its
/// true inertia, a thin limb would spin and shake between heavier parts.
const INERTIA_FACTOR: f32 = 2.0;
/// The rate at which a part's spin dies away, per second. It stands for the drag of flesh at the joints.
const SPIN_DAMPING: f32 = 2.5;
/// The share of a part's radius that is a skin round its shape. rapier holds back a fast body whose shape would meet
/// the level, which tears it from its neighbours; the skin gives contacts room to stop it first.
const SKIN: f32 = 0.5;
/// rapier's threshold for sleep, in metres a second. It rises once a ragdoll is this tired, because a wedged limb can
/// tremble for ever.
const STILL: f32 = 0.05;
const TIRED_ENOUGH_TO_TREMBLE: f32 = 4.0;
const FRICTION: f32 = 0.7;
/// Metres: how far ahead a fast part looks for contacts.
const LOOK_AHEAD: f32 = 0.3;
/// Metres a second. A blow changes a part's velocity by this much at most, and the rest of it goes on to the parent.
const HARDEST_JOLT: f32 = 5.0;

#[derive(Clone, Debug)]
pub(super) struct Rigid {
    pub(super) bodies: Vec<BodyId>,
    /// For each part but the first, what holds it to its parent.
    pub(super) joints: Vec<ImpulseJointHandle>,
}

impl Rigid {
    /// Adds bodies that are placed, and move, as a figure's parts do.
    pub(super) fn new(physics: &mut Physics, agent: u32, plan: &Plan, figure: &Figure) -> Self {
        let substeps = (physics.settings().step / SUBSTEP).round() as usize;
        let extra_substeps = substeps.saturating_sub(physics.settings().substeps.into());
        let add = |(index, part): (usize, &Part)| {
            let body = RigidBodyBuilder::dynamic()
                .pose(to_pose(&figure.parts[index]))
                .linvel(to_rapier(figure.velocity(index, part.capsule.centre())))
                .angvel(to_rapier(figure.spin(index)))
                .angular_damping(SPIN_DAMPING)
                .gyroscopic_forces_enabled(false)
                .soft_ccd_prediction(LOOK_AHEAD)
                .additional_solver_iterations(extra_substeps);
            physics.insert(body, collider(part).collision_groups(groups(agent, index, part)), false)
        };
        let bodies: Vec<BodyId> = plan.parts.iter().enumerate().map(add).collect();
        let join = |part: usize| {
            let [parent, child] = [plan.parts[part].parent, part].map(|part| bodies[part].handle());
            physics.rapier.insert_impulse_joint(child, parent, joint(&plan.parts[part], &figure.local(plan, part)))
        };
        Self { joints: (1..bodies.len()).map(join).collect(), bodies }
    }

    /// Copies the bodies' placements, and says whether all are asleep. Gives `None` if one has been removed.
    pub(super) fn read(&self, physics: &Physics, parts: &mut [Placement]) -> Option<bool> {
        let mut is_asleep = true;
        for (id, part) in self.bodies.iter().zip(parts) {
            let body = physics.rapier.bodies.get(id.handle())?;
            *part = placement(body.position());
            is_asleep &= body.is_sleeping();
        }
        Some(is_asleep)
    }

    /// Gives an impulse to the part nearest a point, and to as many more as it takes to keep the joints whole.
    pub(super) fn strike(&self, physics: &mut Physics, (plan, figure): (&Plan, &Figure), blow: Blow) {
        let nearest = |part: usize| {
            let capsule = plan.parts[part].capsule.at(&figure.parts[part]);
            let point = closest::on_segment(blow.at, capsule.ends);
            (point, (point - blow.at).norm() - capsule.radius)
        };
        let struck = (0..plan.parts.len()).min_by(|&a, &b| nearest(a).1.total_cmp(&nearest(b).1)).unwrap_or(0);
        let mut push = |part: usize, impulse: Vector3<f32>, at: Point3<f32>| {
            if let Some(body) = physics.rapier.bodies.get_mut(self.bodies[part].handle()) {
                body.apply_impulse_at_point(to_rapier(impulse), to_rapier(at.coords), true);
            }
        };
        let mut left = blow.impulse.cap_magnitude(plan.mass() * FASTEST);
        for part in plan.ancestry(struck) {
            let taken = left.cap_magnitude(plan.parts[part].mass * HARDEST_JOLT);
            push(part, taken, nearest(part).0);
            left -= taken;
        }
        for (index, part) in plan.parts.iter().enumerate() {
            push(index, left * (part.mass / plan.mass()), figure.parts[index] * part.capsule.centre());
        }
    }

    /// Sets the damping, and the speed that counts as still, for a fall that has lasted some seconds.
    pub(super) fn tire(&self, physics: &mut Physics, seconds: f32) {
        let damping = SPIN_DAMPING * tiredness(seconds);
        let still = STILL * (tiredness(seconds) / TIRED_ENOUGH_TO_TREMBLE).max(1.0);
        let bodies = &mut physics.rapier.bodies;
        if bodies.get(self.bodies[0].handle()).is_some_and(|hips| hips.angular_damping() != damping) {
            for id in &self.bodies {
                if let Some(body) = bodies.get_mut(id.handle()) {
                    body.set_angular_damping(damping);
                    body.activation_mut().normalized_linear_threshold = still;
                }
            }
        }
    }

    /// A powered ragdoll has no grip, or its feet would catch on the ground that they swing over.
    pub(super) fn set_grip(&self, physics: &mut Physics, has_grip: bool) {
        for body in self.bodies.iter().filter_map(|id| physics.rapier.bodies.get(id.handle())) {
            let collider = &mut physics.rapier.colliders[body.colliders()[0]];
            collider.set_friction(if has_grip { FRICTION } else { 0.0 });
            collider.set_friction_combine_rule(if has_grip {
                CoefficientCombineRule::Average
            } else {
                CoefficientCombineRule::Min
            });
        }
    }

    pub(super) fn remove(&self, physics: &mut Physics) {
        self.bodies.iter().for_each(|&body| _ = physics.remove(body));
    }
}

/// An impulse in newton seconds, at a point in the world.
#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub(super) impulse: Vector3<f32>,
    pub(super) at: Point3<f32>,
}

/// The moment of inertia about any axis through a part's middle.
pub(super) fn inertia(part: &Part) -> f32 {
    part.mass * part.capsule.gyration() * INERTIA_FACTOR
}

fn collider(part: &Part) -> ColliderBuilder {
    let [start, end, centre] = [part.capsule.ends[0], part.capsule.ends[1], part.capsule.centre()];
    ColliderBuilder::capsule_from_endpoints(
        to_rapier(start.coords),
        to_rapier(end.coords),
        part.capsule.radius * (1.0 - SKIN),
    )
    .contact_skin(part.capsule.radius * SKIN)
    .mass_properties(MassProperties::new(to_rapier(centre.coords), part.mass, Vector::splat(inertia(part))))
    .friction(FRICTION)
}

/// The low bits are for parts, and the rest for a colour that comes from the agent's number. Parts of different colours
/// always collide, and those of one colour unless they are each other's ghosts.
fn groups(agent: u32, index: usize, part: &Part) -> InteractionGroups {
    let colour = 1 << (MOST_PARTS as u32 + agent % (u32::BITS - MOST_PARTS as u32));
    let [member, filter] = [colour | 1 << index, !(colour | part.ghosts)].map(Group::from_bits_retain);
    InteractionGroups::new(member, filter, InteractionTestMode::And)
}

/// The joint of a part that is now at `local` in its parent's space. It is made to fit that pose, so that nothing
/// jumps: a shrug moves the shoulder, and an animated knee is seldom a true hinge.
///
/// The part comes first, because rapier stops a twist about the first body's axis, and that must be the limb's own.
pub(super) fn joint(part: &Part, local: &Placement) -> GenericJoint {
    let mut limit = part.limit;
    let mut joint = GenericJoint::new(JointAxesMask::LOCKED_SPHERICAL_AXES);
    if limit.is_hinge() {
        let (_, bend) = rotation::swing_twist(limit.in_parent.inverse() * local.rotation * limit.in_part, Vector3::x());
        limit.in_part = local.rotation.inverse() * limit.in_parent * bend;
        joint.lock_axes(JointAxesMask::LOCKED_REVOLUTE_AXES);
    }
    for (axis, &reach) in TURNS.into_iter().zip(&limit.reach).filter(|(_, reach)| **reach > 0.0) {
        joint.set_limits(axis, [-reach, reach]);
    }
    joint.local_frame2 = to_pose(&Placement::from_parts(local.translation, limit.in_parent));
    joint.local_frame1 = to_pose(&Placement::from_parts(Vector3::zeros().into(), limit.in_part));
    joint.contacts_enabled = false;
    joint
}

/// The rotation from a joint's first frame to its second, by the shorter way.
pub(super) fn turn(joint: &GenericJoint, local: &Placement) -> UnitQuaternion<f32> {
    let turn = placement(&joint.local_frame1).rotation.inverse() * local.rotation.inverse();
    let turn = turn * placement(&joint.local_frame2).rotation;
    if turn.w < 0.0 { UnitQuaternion::new_unchecked(-*turn) } else { turn }
}

/// The angle about each axis, as rapier's limits measure it.
pub(super) fn angles(turn: UnitQuaternion<f32>) -> Vector3<f32> {
    turn.imag().map(|sine| 2.0 * scalar::atan2(sine, turn.w))
}

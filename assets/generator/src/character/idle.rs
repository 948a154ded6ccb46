//! Standing at ease: breathing, shifting weight and glancing about. Lengths are in metres, angles in degrees.

use super::pose::{ArmAngles, FootPlacement, Pose, turn};
use super::rig::{Joint, Side};
use crate::Vector;
use crate::curve::{ease, wave};

/// In seconds.
pub(super) const DURATION: f32 = 6.0;

const BREATHS: f32 = 2.0;
/// How far a breath tips the chest back and lifts the arms.
const BREATH_ANGLE: f32 = 1.2;
/// How far the hips sink, which keeps the knees from locking.
const SLACK: f32 = 0.005;
const SWAY: f32 = 0.022;
const HIP_ROLL: f32 = 1.8;
const GLANCE: f32 = 22.0;
/// How much further out each foot stands than at rest.
const STANCE: f32 = 0.025;
const TOE_OUT: f32 = 9.0;
const ARMS: ArmAngles = ArmAngles { forward: -2.0, outward: -1.0, inward_twist: 12.0, elbow: 14.0 };

/// The pose at a share of the loop, in `0..=1`.
pub(super) fn pose(phase: f32) -> Pose {
    let breath = BREATH_ANGLE * wave(BREATHS * phase);
    let weight_on_left = wave(phase - 0.25);
    let glance = GLANCE * (held(0.1, 0.4, phase) - held(0.6, 0.9, phase));

    let mut pose = Pose::rest();
    pose.hip_shift = Vector::new(SWAY * weight_on_left, -SLACK, 0.0);
    let roll = HIP_ROLL * weight_on_left;
    pose.carry_trunk(turn(0.0, 0.0, roll), turn(-breath, glance / 6.0, -roll / 2.0), turn(0.0, glance, 0.0));

    for side in Side::BOTH {
        let ankle = Joint::Foot(side).rest() + Vector::x() * side.sign() * STANCE;
        pose.place_foot(side, FootPlacement { ankle, yaw: side.sign() * TOE_OUT, pitch: 0.0, toe_bend: 0.0 });
        pose.hold_arm(side, ArmAngles { outward: ARMS.outward + breath / 2.0, elbow: ARMS.elbow + breath, ..ARMS });
    }
    pose
}

/// Rises to 1 after one phase, and is back at 0 by another.
fn held(from: f32, until: f32, phase: f32) -> f32 {
    const TRANSITION: f32 = 0.11;
    ease(from, from + TRANSITION, phase) * ease(until, until - TRANSITION, phase)
}

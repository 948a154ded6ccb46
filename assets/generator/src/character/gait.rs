//! Walking and running. The feet follow their footfalls, the trunk and arms ride on waves, and the legs are solved.
//!
//! Every gait starts as the left heel strikes, so any two blend in step. Lengths are in metres, angles in degrees.

use super::footfall::{Footfall, SwingKey};
use super::pose::{ArmAngles, Pose, turn};
use super::rig::Side;
use crate::Vector;
use crate::curve::wave;

/// A value that swings about its mean.
#[derive(Clone, Copy, Debug)]
struct Swing {
    mean: f32,
    amplitude: f32,
    /// The phase at which it is furthest toward `mean + amplitude`.
    peak: f32,
}

impl Swing {
    fn each_stride(self, phase: f32) -> f32 {
        self.mean + self.amplitude * wave(phase - self.peak)
    }

    fn each_step(self, phase: f32) -> f32 {
        self.mean + self.amplitude * wave(2.0 * (phase - self.peak))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    /// In metres a second.
    speed: f32,
    /// The seconds that a stride of two steps takes.
    pub duration: f32,
    footfall: Footfall,
    /// The height of the hips, from that at rest.
    bob: Swing,
    /// The hips' shift to the left, over the standing foot.
    sway: Swing,
    hip_yaw: Swing,
    /// The unsupported side of the pelvis drops.
    hip_roll: Swing,
    chest_yaw: Swing,
    lean: Swing,
    /// The left arm's angle forward; the right one is half a stride behind.
    arm: Swing,
    elbow: Swing,
    arm_outward: f32,
    arm_twist: f32,
}

pub(super) const WALK: Gait = Gait {
    speed: 1.4,
    duration: 1.0,
    footfall: Footfall {
        reach: 0.315,
        spread: 0.08,
        strike_pitch: 20.0,
        push_pitch: 52.0,
        flat: 0.1,
        heel_off: 0.29,
        toe_off: 0.58,
        swing: &[
            SwingKey { phase: 0.67, ahead: -0.28, height: 0.235, pitch: 55.0, toe_bend: 32.0 },
            SwingKey { phase: 0.8, ahead: 0.04, height: 0.15, pitch: 6.0, toe_bend: 4.0 },
            SwingKey { phase: 0.92, ahead: 0.305, height: 0.128, pitch: -19.0, toe_bend: 0.0 },
        ],
    },
    bob: Swing { mean: -0.024, amplitude: 0.014, peak: 0.26 },
    sway: Swing { mean: 0.0, amplitude: 0.018, peak: 0.28 },
    hip_yaw: Swing { mean: 0.0, amplitude: -6.0, peak: 0.0 },
    hip_roll: Swing { mean: 0.0, amplitude: 2.5, peak: 0.12 },
    chest_yaw: Swing { mean: 0.0, amplitude: 5.0, peak: 0.02 },
    lean: Swing { mean: 3.0, amplitude: 0.7, peak: 0.1 },
    arm: Swing { mean: -4.0, amplitude: 18.0, peak: 0.52 },
    elbow: Swing { mean: 19.0, amplitude: 12.0, peak: 0.57 },
    arm_outward: 0.0,
    arm_twist: 8.0,
};

pub(super) const RUN: Gait = Gait {
    speed: 3.8,
    duration: 0.7,
    footfall: Footfall {
        reach: 0.27,
        spread: 0.065,
        strike_pitch: 10.0,
        push_pitch: 52.0,
        flat: 0.04,
        heel_off: 0.16,
        toe_off: 0.3,
        swing: &[
            SwingKey { phase: 0.44, ahead: -0.55, height: 0.39, pitch: 98.0, toe_bend: 15.0 },
            SwingKey { phase: 0.6, ahead: -0.3, height: 0.47, pitch: 92.0, toe_bend: 0.0 },
            SwingKey { phase: 0.76, ahead: 0.1, height: 0.33, pitch: 30.0, toe_bend: 0.0 },
            SwingKey { phase: 0.91, ahead: 0.36, height: 0.19, pitch: -10.0, toe_bend: 0.0 },
        ],
    },
    bob: Swing { mean: -0.05, amplitude: 0.036, peak: 0.39 },
    sway: Swing { mean: 0.0, amplitude: 0.01, peak: 0.15 },
    hip_yaw: Swing { mean: 0.0, amplitude: -8.0, peak: -0.12 },
    hip_roll: Swing { mean: 0.0, amplitude: 3.0, peak: 0.12 },
    chest_yaw: Swing { mean: 0.0, amplitude: 12.0, peak: -0.13 },
    lean: Swing { mean: 11.0, amplitude: 1.5, peak: 0.18 },
    arm: Swing { mean: -8.0, amplitude: 36.0, peak: 0.37 },
    elbow: Swing { mean: 82.0, amplitude: 14.0, peak: 0.4 },
    arm_outward: 3.0,
    arm_twist: 14.0,
};

pub(super) const CROUCH_WALK: Gait = Gait {
    speed: 0.8,
    duration: 1.1,
    footfall: Footfall {
        reach: 0.32,
        spread: 0.11,
        strike_pitch: 12.0,
        push_pitch: 42.0,
        flat: 0.1,
        heel_off: 0.34,
        toe_off: 0.62,
        swing: &[
            SwingKey { phase: 0.72, ahead: -0.12, height: 0.2, pitch: 42.0, toe_bend: 26.0 },
            SwingKey { phase: 0.83, ahead: 0.12, height: 0.16, pitch: 10.0, toe_bend: 4.0 },
            SwingKey { phase: 0.93, ahead: 0.31, height: 0.125, pitch: -10.0, toe_bend: 0.0 },
        ],
    },
    bob: Swing { mean: -0.27, amplitude: 0.01, peak: 0.3 },
    lean: Swing { mean: 38.0, amplitude: 1.0, peak: 0.1 },
    arm: Swing { mean: 26.0, amplitude: 12.0, peak: 0.52 },
    elbow: Swing { mean: 60.0, amplitude: 6.0, peak: 0.57 },
    arm_outward: 8.0,
    arm_twist: 18.0,
    ..WALK
};

impl Gait {
    /// The pose at a share of the stride, in `0..=1`.
    pub(super) fn pose(&self, phase: f32) -> Pose {
        let stride = self.speed * self.duration;
        let mut pose = Pose::rest();
        pose.travel.z = stride * phase;
        pose.hip_shift = Vector::new(self.sway.each_stride(phase), self.bob.each_step(phase), 0.0);

        // The chest turns against the hips, and the head keeps looking ahead.
        let (lean, roll) = (self.lean.each_step(phase), self.hip_roll.each_stride(phase));
        let hips = turn(lean / 2.0, self.hip_yaw.each_stride(phase), roll);
        let chest = turn(lean, self.chest_yaw.each_stride(phase), -roll / 3.0);
        pose.carry_trunk(hips, chest, turn(lean / 4.0, 0.0, 0.0));

        for side in Side::BOTH {
            let phase = Self::phase_of(side, phase);
            let mut foot = self.footfall.placement(side, phase, stride);
            foot.ankle += pose.travel;
            pose.place_foot(side, foot);

            let (forward, elbow) = (self.arm.each_stride(phase), self.elbow.each_stride(phase));
            pose.hold_arm(side, ArmAngles { forward, outward: self.arm_outward, inward_twist: self.arm_twist, elbow });
        }
        pose
    }

    /// The share of the stride since a side's heel last struck.
    fn phase_of(side: Side, phase: f32) -> f32 {
        (if side == Side::Left { phase } else { phase + 0.5 }).fract()
    }
}

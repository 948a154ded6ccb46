//! Clips that are keyed part by part. Places are in model space, lengths in metres and angles in degrees.

use super::pose::{ArmAngles, FootPlacement, Pose, turn};
use super::rig::{HEEL_LENGTH, Joint, Side};
use crate::curve::ramp;
use crate::{Point, Vector};

/// The furthest that an ankle gets from its hip, which leaves the knee a little bent. A foot in the air trails.
const LONGEST_LEG: f32 = 0.848;

/// Times in seconds, in order, and the numbers at each. Before the first and after the last they hold.
pub(super) type Keys<const N: usize> = &'static [(f32, [f32; N])];

/// Each pair is the left and then the right. What is "out" is away from the body's middle, on either side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    /// In seconds.
    pub duration: f32,
    /// Whether its motion flows on from its last keys into its first.
    pub loops: bool,
    /// The root's height, its distance ahead, and its turn to the left.
    pub root: Keys<3>,
    /// The hips' height and distance ahead.
    pub hips: Keys<2>,
    /// How far the hips, the chest and the head tip forward.
    pub lean: Keys<3>,
    /// How far they turn to the left of the root.
    pub twist: Keys<3>,
    /// A footprint's place out, up and ahead, its turn outward, and how far the heel is lifted off it; or if that is
    /// negative, the toes.
    pub feet: [Keys<5>; 2],
    /// The fields of [`ArmAngles`].
    pub arms: [Keys<4>; 2],
    /// A wrist's place out, up and ahead, how far the fingers are raised from hanging, and how much that counts, from 0
    /// to 1, against the arm's angles.
    pub hands: [Keys<5>; 2],
}

pub(super) const HIP_HEIGHT: f32 = 0.965;
pub(super) const UPRIGHT: [f32; 3] = [0.0; 3];
pub(super) const HANGING: [f32; 4] = [-2.0, -1.0, 12.0, 14.0];

/// A foot as it stands, at a height and a distance ahead, with its heel lifted by an angle.
pub(super) const fn foot(up: f32, ahead: f32, heel: f32) -> [f32; 5] {
    [0.12, up, ahead, 9.0, heel]
}

/// What an action takes the parts that it doesn't move from.
pub(super) const STANDING: Action = Action {
    duration: 1.0,
    loops: false,
    root: &[(0.0, [0.0; 3])],
    hips: &[(0.0, [HIP_HEIGHT, 0.0])],
    lean: &[(0.0, UPRIGHT)],
    twist: &[(0.0, UPRIGHT)],
    feet: [&[(0.0, foot(0.0, 0.0, 0.0))]; 2],
    arms: [&[(0.0, HANGING)]; 2],
    hands: [&[(0.0, [0.0; 5])]; 2],
};

impl Action {
    /// The pose at a share of the duration, in `0..=1`.
    pub(super) fn pose(&self, phase: f32) -> Pose {
        let time = phase * self.duration;
        let ([up, ahead, facing], [height, hips_ahead]) = (self.at(self.root, time), self.at(self.hips, time));
        let mut pose = Pose::rest();
        pose.travel = Vector::new(0.0, up, ahead);
        pose.bend(Joint::Root, turn(0.0, facing, 0.0));
        pose.hip_shift =
            (pose.in_model(Joint::Root).inverse() * Point::new(0.0, height, hips_ahead)) - Joint::Hips.rest();

        let (lean, twist) = (self.at(self.lean, time), self.at(self.twist, time));
        let [hips, chest, head] = [0, 1, 2].map(|part| turn(lean[part], facing + twist[part], 0.0));
        pose.carry_trunk(hips, chest, head);

        for (index, side) in Side::BOTH.into_iter().enumerate() {
            let hip = pose.in_model(Joint::Thigh(side)) * Point::origin();
            let foot = placement(side, self.at(self.feet[index], time));
            pose.place_foot(side, FootPlacement { ankle: hip + (foot.ankle - hip).cap_magnitude(LONGEST_LEG), ..foot });

            let [forward, outward, inward_twist, elbow] = self.at(self.arms[index], time);
            pose.hold_arm(side, ArmAngles { forward, outward, inward_twist, elbow });
            let [out, up, ahead, raised, weight] = self.at(self.hands[index], time);
            if weight > 0.0 {
                pose.place_hand(side, Point::new(side.sign() * out, up, ahead), raised, weight);
            }
        }
        pose
    }

    /// A monotone cubic through the keys (Fritsch and Butland, 1984). It never overshoots, so a foot that is keyed in
    /// one place twice stays right there.
    fn at<const N: usize>(&self, keys: Keys<N>, time: f32) -> [f32; N] {
        let Some(spans) = keys.len().checked_sub(1).filter(|&spans| spans > 0) else { return keys[0].1 };
        let span = keys[1..spans].partition_point(|key| key.0 <= time);
        let ((start, from), (end, to)) = (keys[span], keys[span + 1]);
        let share = ramp(start, end, time);
        std::array::from_fn(|part| {
            let slope = |span: usize| (keys[span + 1].1[part] - keys[span].1[part]) / (keys[span + 1].0 - keys[span].0);
            let velocity = |key: usize| {
                let (before, after) = (slope((key + spans - 1) % spans), slope(key % spans));
                let flows = before * after > 0.0 && (self.loops || !key.is_multiple_of(spans));
                if flows { 2.0 * before * after / (before + after) } else { 0.0 }
            };
            let bulge = (velocity(span) * (1.0 - share) - velocity(span + 1) * share) * share * (1.0 - share);
            from[part] + (to[part] - from[part]) * share * share * (3.0 - 2.0 * share) + bulge * (end - start)
        })
    }
}

/// A foot rolls about its ball as the heel lifts, and about its heel as the toes do.
fn placement(side: Side, [out, up, ahead, outward, pitch]: [f32; 5]) -> FootPlacement {
    let (ankle_height, yaw) = (Joint::Foot(side).rest().y, side.sign() * outward);
    let pivot = if pitch > 0.0 { Joint::Toe(side).offset() } else { Vector::new(0.0, -ankle_height, -HEEL_LENGTH) };
    let roll = turn(0.0, yaw, 0.0) * (pivot - turn(pitch, 0.0, 0.0) * pivot);
    let ankle = Point::new(side.sign() * out, up + ankle_height, ahead) + roll;
    FootPlacement { ankle, yaw, pitch, toe_bend: pitch.max(0.0) }
}

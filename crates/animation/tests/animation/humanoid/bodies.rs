//! People to test with, and a walk for them that is worked out in closed form.

use std::f32::consts::{PI, TAU};

use throng_animation::{Clip, Joint, Skeleton, Track};
use throng_math::{Point3, Rng, Transform, UnitQuaternion, Vector3, scalar};

use crate::rigs::{clip, random_rotation};

pub(crate) const HIPS: usize = 1;
pub(crate) const CHEST: usize = 3;
pub(crate) const HEAD: usize = 5;
/// The first of four joints on each side: shoulder, upper arm, forearm and hand; thigh, shin, foot and toe.
pub(crate) const ARMS: [usize; 2] = [6, 14];
pub(crate) const LEGS: [usize; 2] = [10, 18];
pub(crate) const FEET: [usize; 2] = [12, 20];
pub(crate) const ANKLE_HEIGHT: f32 = 0.09;

/// The trunk's names, and then those of one side, where `*` stands for its word.
pub(crate) type Names = (&'static str, [&'static str; 2]);
pub(crate) const NAMELESS: Names = (",,,,,,,,,,,,,", ["", ""]);
pub(crate) const MIXAMO: Names = (
    "Armature,mixamorig:Hips,mixamorig:Spine,mixamorig:Spine1,mixamorig:Neck,mixamorig:Head,mixamorig:*Shoulder,\
     mixamorig:*Arm,mixamorig:*ForeArm,mixamorig:*Hand,mixamorig:*UpLeg,mixamorig:*Leg,mixamorig:*Foot,\
     mixamorig:*ToeBase",
    ["Left", "Right"],
);

#[derive(Clone, Copy)]
pub(crate) struct Build {
    pub(crate) names: Names,
    pub(crate) facing: f32,
    /// Units to a metre.
    pub(crate) unit: f32,
    /// The length of the thigh and of the shin.
    pub(crate) bone: f32,
    /// How far the arms are raised from hanging, in radians.
    pub(crate) arms_raised: f32,
    pub(crate) feet_hang_from_root: bool,
    /// Gives each joint axes of its own.
    pub(crate) axes_seed: Option<u64>,
}

pub(crate) const PLAIN: Build = Build {
    names: MIXAMO,
    facing: 0.0,
    unit: 1.0,
    bone: 0.43,
    arms_raised: 0.1,
    feet_hang_from_root: false,
    axes_seed: None,
};

impl Build {
    pub(crate) fn skeleton(&self) -> Skeleton {
        let hip = ANKLE_HEIGHT + 2.0 * (self.bone * self.bone - 0.02 * 0.02).sqrt();
        let mut layout = vec![(None, [0.0; 3])];
        layout.extend([0.03, 0.15, 0.35, 0.55, 0.65].iter().zip(0..).map(|(y, up)| (Some(up), [0.0, hip + y, 0.0])));
        let (out, down) = scalar::sin_cos(self.arms_raised);
        for (side, sign) in [(0, 1.0), (1, -1.0)] {
            let (arm, leg) = (ARMS[side], LEGS[side]);
            let along = |length: f32| [sign * (0.18 + out * length), hip + 0.48 - down * length, 0.0];
            layout.extend([(CHEST, [sign * 0.04, hip + 0.5, 0.0])].map(|(up, at)| (Some(up), at)));
            layout.extend([0.0, 0.28, 0.54].iter().zip(arm..).map(|(&length, up)| (Some(up), along(length))));
            let ankle_parent = if self.feet_hang_from_root { 0 } else { leg + 1 };
            let knee = hip.midpoint(ANKLE_HEIGHT);
            let joints =
                [(HIPS, hip, 0.0), (leg, knee, 0.02), (ankle_parent, ANKLE_HEIGHT, 0.0), (leg + 2, 0.02, 0.14)];
            layout.extend(joints.map(|(up, y, z)| (Some(up), [sign * 0.1, y, z])));
        }

        let words: Vec<_> = self.names.0.split(',').collect();
        let sides = self.names.1.iter().flat_map(|side| words[6..].iter().map(|word| word.replace('*', side)));
        let names = words[..6].iter().map(|word| (*word).to_owned()).chain(sides);
        let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.facing);
        let mut rng = self.axes_seed.map(Rng::new);
        let axes: Vec<_> = layout.iter().map(|_| rng.as_mut().map_or(turn, random_rotation)).collect();
        let place = |joint: usize| turn * Vector3::from(layout[joint].1) * self.unit;
        let joint = |(index, name): (usize, String)| {
            let parent = layout[index].0;
            let (origin, back) = parent.map_or_else(Default::default, |up| (place(up), axes[up].inverse()));
            let (translation, rotation) = (back * (place(index) - origin), back * axes[index]);
            Joint { name, parent, rest: Transform { translation, rotation, ..Transform::IDENTITY } }
        };
        Skeleton::new(names.enumerate().map(joint).collect()).unwrap()
    }
}

pub(crate) const WALK_SPEED: f32 = 1.0;
pub(crate) const STRIDE_TIME: f32 = 1.0;
/// The share of a stride that a foot is down, from phase 0 on for the left.
pub(crate) const CONTACT: f32 = 0.55;

/// Where the left ankle is, as `(ahead, up)`. While down it wavers by a share `slide` of the body's speed.
fn ankle(phase: f32, slide: f32) -> (f32, f32) {
    let (phase, sweep) = (phase.rem_euclid(1.0), WALK_SPEED * STRIDE_TIME * CONTACT);
    if phase < CONTACT {
        let share = phase / CONTACT;
        return (sweep * (0.5 - share + slide * scalar::sin(share * TAU) / TAU), ANKLE_HEIGHT);
    }
    let (lift, ease) = scalar::sin_cos(PI * (phase - CONTACT) / (1.0 - CONTACT));
    (-sweep * 0.5 * ease, ANKLE_HEIGHT + 0.12 * lift)
}

/// A walk on the spot with swinging arms, for [`PLAIN`] at any facing.
pub(crate) fn walk(skeleton: &Skeleton, slide: f32) -> Clip {
    const HIP_HEIGHT: f32 = 0.89;

    let pitch = |angle: f32| UnitQuaternion::from_axis_angle(&Vector3::x_axis(), angle);
    let phases = || (0..=60).map(|frame| frame as f32 / 60.0);
    let rest_lean = scalar::atan2(0.02, PLAIN.bone);
    let mut tracks = vec![Track::translation(HIPS, [(0.0, Vector3::y() * (HIP_HEIGHT + 0.03))])];
    for (side, lead) in [(0, 0.0), (1, 0.5)] {
        let angles = |phase: f32| {
            let (ahead, up) = ankle(phase + lead, slide);
            let lean = scalar::atan2(ahead, HIP_HEIGHT - up);
            let bend = scalar::acos(Vector3::new(ahead, HIP_HEIGHT - up, 0.0).norm() / 2.0 / PLAIN.bone) - rest_lean;
            [-lean - bend, 2.0 * bend, lean - bend, 0.4 * scalar::cos((phase + lead) * TAU)]
        };
        for (index, joint) in [LEGS[side], LEGS[side] + 1, FEET[side], ARMS[side] + 1].into_iter().enumerate() {
            tracks
                .push(Track::rotation(joint, phases().map(|phase| (phase * STRIDE_TIME, pitch(angles(phase)[index])))));
        }
    }
    clip(skeleton, &tracks)
}

pub(crate) fn places(clip: &Clip, time: f32) -> Vec<Point3<f32>> {
    let mut pose = throng_animation::Pose::rest(clip.skeleton());
    clip.sample(time, &mut pose);
    (0..clip.skeleton().len()).map(|joint| pose.model_matrix(joint).translation().into()).collect()
}

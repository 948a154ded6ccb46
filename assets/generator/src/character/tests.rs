//! Tests of the character as a player of the file sees it: skinned vertices, with keys interpolated.

use super::clips::{self, Clip};
use super::keyframes::STANDING;
use super::model;
use super::pose::{Pose, turn};
use super::rig::{Joint, Side};
use crate::gltf::Vertex;
use crate::{Point, Vector};

const MILLIMETRE: f32 = 1e-3;

fn vertices() -> Vec<Vertex> {
    let figure = model();
    [figure.tinted, figure.plain].concat().into_flattened()
}

fn clip(name: &str) -> Clip {
    clips::all().into_iter().find(|clip| clip.name == name).unwrap()
}

/// A clip's keys, and the poses half way between them.
fn frames(clip: &Clip) -> Vec<Pose> {
    let keys: Vec<_> = clip.keys().map(|(_, pose)| pose).collect();
    let mut frames = vec![keys[0].clone()];
    for pair in keys.windows(2) {
        let mut between = Pose::rest();
        between.travel = pair[0].travel.lerp(&pair[1].travel, 0.5);
        between.hip_shift = pair[0].hip_shift.lerp(&pair[1].hip_shift, 0.5);
        for joint in Joint::ALL {
            between.bend(joint, pair[0].rotation(joint).nlerp(&pair[1].rotation(joint), 0.5));
        }
        frames.extend([between, pair[1].clone()]);
    }
    frames
}

fn place(pose: &Pose, joint: Joint) -> Point {
    pose.in_model(joint) * Point::origin()
}

fn skinned(pose: &Pose, vertex: &Vertex) -> Point {
    let influences = vertex.influences.unwrap();
    let pulls = influences.joints.into_iter().zip(influences.weights).map(|(joint, weight)| {
        let joint = Joint::ALL[usize::from(joint)];
        (pose.in_model(joint) * Point::from(vertex.position - joint.rest())).coords * f32::from(weight) / 255.0
    });
    Point::from(pulls.sum::<Vector>())
}

/// The height of what a clip is made to stand on, under a point.
fn ground(clip: &Clip, point: &Point) -> f32 {
    match clip.name {
        "Drop" if point.z > 0.3 => -1.5,
        "Vault" if point.z > 0.45 => 1.0,
        "VaultOver" if (0.4..0.6).contains(&point.z) => 1.0,
        _ => 0.0,
    }
}

/// The skinned points of one sole, in each frame of a clip.
fn sole_tracks(clip: &Clip, side: Side) -> Vec<Vec<Point>> {
    let mut sole = vertices();
    sole.retain(|vertex| vertex.position.y == 0.0 && vertex.position.x * side.sign() > 0.0);
    assert!(!sole.is_empty());
    frames(clip).iter().map(|pose| sole.iter().map(|vertex| skinned(pose, vertex)).collect()).collect()
}

fn lowest(sole: &[Point]) -> f32 {
    sole.iter().map(|point| point.y).fold(f32::MAX, f32::min)
}

#[test]
fn it_stands_on_the_ground_at_its_height_within_its_triangle_budget() {
    let points: Vec<_> = vertices().iter().map(|vertex| vertex.position).collect();
    let bounds = throng_math::Aabb::around(points.iter().copied());
    assert_eq!((bounds.min.y, bounds.max.y), (0.0, 1.8));
    assert!(points.len() / 3 <= 1000, "{} triangles", points.len() / 3);
}

#[test]
fn weights_sum_to_one() {
    for vertex in vertices() {
        assert_eq!(vertex.influences.unwrap().weights.map(u32::from).iter().sum::<u32>(), 255);
    }
}

#[test]
fn soles_neither_sink_nor_slide() {
    for (clip, side) in clips::all().iter().flat_map(|clip| Side::BOTH.map(|side| (clip, side))) {
        let mut frames = sole_tracks(clip, side);
        frames.iter_mut().flatten().for_each(|point| point.y -= ground(clip, point));
        for (frame, sole) in frames.iter().enumerate() {
            assert!(lowest(sole) > -3.0 * MILLIMETRE, "{} sinks to {} in frame {frame}", clip.name, lowest(sole));
        }
        for point in 0..frames[0].len() {
            let track: Vec<_> = frames.iter().map(|sole| sole[point]).collect();
            for contact in track.split(|point| point.y > 0.5 * MILLIMETRE) {
                let slide = contact.iter().map(|point| (point - contact[0]).xz().norm()).fold(0.0, f32::max);
                assert!(slide < 5.0 * MILLIMETRE, "{} slides by {slide} m at {}", clip.name, contact[0]);
            }
        }
    }
}

#[test]
fn of_the_gaits_only_the_run_leaves_the_ground() {
    for (name, expected) in [("Idle", 0.0..0.001), ("Walk", 0.0..0.001), ("Run", 0.25..0.45)] {
        let [left, right] = Side::BOTH.map(|side| sole_tracks(&clip(name), side));
        let flying = left.iter().zip(&right).filter(|(left, right)| lowest(left).min(lowest(right)) > 3.0 * MILLIMETRE);
        let share = flying.count() as f32 / left.len() as f32;
        assert!(expected.contains(&share), "{name} flies for {share} of the time");
    }
}

#[test]
fn walk_and_run_start_as_the_left_heel_strikes() {
    for name in ["Walk", "Run"] {
        let heights: Vec<_> = sole_tracks(&clip(name), Side::Left).iter().map(|sole| lowest(sole)).collect();
        assert!(heights[0].abs() < MILLIMETRE && heights[heights.len() - 8] > 5.0 * MILLIMETRE, "{name}: {heights:?}");
    }
}

#[test]
fn knees_never_lock_or_bend_backwards() {
    for clip in clips::all() {
        for (pose, side) in frames(&clip).iter().flat_map(|pose| Side::BOTH.map(|side| (pose, side))) {
            let [hip, knee, ankle] = [Joint::Thigh, Joint::Shin, Joint::Foot].map(|joint| place(pose, joint(side)));
            let hinge = pose.in_model(Joint::Thigh(side)) * Vector::x();
            let sine_of_bend = (knee - hip).normalize().cross(&(ankle - knee).normalize()).dot(&hinge);
            assert!(sine_of_bend > 0.08, "{}: {sine_of_bend} after {} m", clip.name, pose.travel.z);
        }
    }
}

#[test]
fn loops_close_in_pose_and_velocity() {
    const STEP: f32 = 5e-4;
    let loops = ["Idle", "Walk", "Run", "Ladder", "Crouch", "CrouchWalk", "Sit"].map(clip);
    for (clip, joint) in loops.iter().flat_map(|clip| Joint::ALL.map(|joint| (clip, joint))) {
        // A point off the joint shows its rotation as well as its place.
        let marker = |phase| {
            let pose = (clip.pose)(phase);
            pose.in_model(joint) * Point::new(0.1, 0.1, 0.1) - pose.travel
        };
        let velocity = |from| (marker(from + STEP) - marker(from)) / (STEP * clip.duration);
        assert!((marker(0.0) - marker(1.0)).norm() < 0.01 * MILLIMETRE, "{} jumps at {joint:?}", clip.name);
        let jolt = (velocity(0.0) - velocity(1.0 - STEP)).norm();
        assert!(jolt < 0.15, "{} jolts {joint:?} by {jolt} m/s", clip.name);
    }
}

#[test]
fn the_root_travels_at_the_stated_speed() {
    for (name, speed) in [("Idle", 0.0), ("Walk", 1.4), ("Run", 3.8), ("CrouchWalk", 0.8)] {
        for (time, pose) in clip(name).keys() {
            assert!((place(&pose, Joint::Root) - Point::new(0.0, 0.0, speed * time)).norm() < 0.01 * MILLIMETRE);
        }
    }
}

#[test]
fn actions_end_standing_where_they_are_said_to() {
    let standing = STANDING.pose(0.0);
    let moves = [
        ("TurnLeft", [0.0, 0.0], 90.0),
        ("TurnRight", [0.0, 0.0], -90.0),
        ("Jump", [0.0, 1.8], 0.0),
        ("Drop", [-1.5, 1.0], 0.0),
        ("Vault", [1.0, 1.0], 0.0),
        ("VaultOver", [0.0, 1.0], 0.0),
        ("GetUpBack", [0.0, 0.4], 0.0),
        ("GetUpFront", [0.0, -0.25], 0.0),
    ];
    for (name, [up, ahead], yaw) in moves
        .into_iter()
        .chain(["Attack", "Hit", "Wave", "StandUp", "Throw", "Shoot", "Shove"].map(|name| (name, [0.0; 2], 0.0)))
    {
        let last = (clip(name).pose)(1.0);
        for joint in Joint::ALL {
            let expected = turn(0.0, yaw, 0.0) * place(&standing, joint) + Vector::new(0.0, up, ahead);
            assert!((place(&last, joint) - expected).norm() < MILLIMETRE, "{name} leaves {joint:?} astray");
        }
    }
    let (seated, sitting) = ((clip("SitDown").pose)(1.0), (clip("Sit").pose)(0.0));
    assert!(Joint::ALL.iter().all(|&joint| (place(&seated, joint) - place(&sitting, joint)).norm() < MILLIMETRE));
}

#[test]
fn hands_are_out_in_front_at_the_stated_moments() {
    let ahead = |name, time: f32| {
        let pose = (clip(name).pose)(time / clip(name).duration);
        Side::BOTH.map(|side| place(&pose, Joint::Hand(side)).z)
    };
    assert!(ahead("Throw", 0.28)[1] < -0.1 && ahead("Throw", 0.45)[1] > 0.4, "{:?}", ahead("Throw", 0.28));
    assert!(matches!(ahead("Shoot", 0.85), [bow, string] if bow - string > 0.5), "{:?}", ahead("Shoot", 0.85));
    assert!(ahead("Shove", 0.3).iter().all(|&z| z > 0.55), "{:?}", ahead("Shove", 0.3));
}

#[test]
fn getting_up_keeps_the_body_out_of_the_floor() {
    let vertices = vertices();
    for (name, step) in ["GetUpBack", "GetUpFront"].into_iter().flat_map(|name| (0..20).map(move |step| (name, step))) {
        let pose = (clip(name).pose)(step as f32 / 20.0);
        let depth = lowest(&vertices.iter().map(|vertex| skinned(&pose, vertex)).collect::<Vec<_>>());
        assert!((-0.04..0.02).contains(&depth), "{name} is at {depth} in step {step}");
    }
}

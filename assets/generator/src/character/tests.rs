//! Tests of the character as a player of the file sees it: skinned vertices, with keys interpolated.

use super::clips::{self, Clip};
use super::model;
use super::pose::Pose;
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

/// The skinned points of one sole, in each frame of a clip.
fn sole_tracks(clip: &Clip, side: Side) -> Vec<Vec<Point>> {
    let mut sole = vertices();
    sole.retain(|vertex| vertex.position.y == 0.0 && vertex.position.x * side.sign() > 0.0);
    assert!(!sole.is_empty());
    let skin = |pose: &Pose, vertex: &Vertex| {
        let influences = vertex.influences.unwrap();
        let pulls = influences.joints.into_iter().zip(influences.weights).map(|(joint, weight)| {
            let joint = Joint::ALL[usize::from(joint)];
            (pose.in_model(joint) * Point::from(vertex.position - joint.rest())).coords * f32::from(weight) / 255.0
        });
        Point::from(pulls.sum::<Vector>())
    };
    frames(clip).iter().map(|pose| sole.iter().map(|vertex| skin(pose, vertex)).collect()).collect()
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
        let frames = sole_tracks(clip, side);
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
fn only_the_run_leaves_the_ground() {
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
            let sine_of_bend = (knee - hip).normalize().cross(&(ankle - knee).normalize()).x;
            assert!(sine_of_bend > 0.08, "{}: {sine_of_bend} after {} m", clip.name, pose.travel.z);
        }
    }
}

#[test]
fn loops_close_in_pose_and_velocity() {
    const STEP: f32 = 5e-4;
    for (clip, joint) in clips::all().iter().flat_map(|clip| Joint::ALL.map(|joint| (clip, joint))) {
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
    for (name, speed) in [("Idle", 0.0), ("Walk", 1.4), ("Run", 3.8)] {
        for (time, pose) in clip(name).keys() {
            assert!((place(&pose, Joint::Root) - Point::new(0.0, 0.0, speed * time)).norm() < 0.01 * MILLIMETRE);
        }
    }
}

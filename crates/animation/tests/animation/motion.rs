//! Motion extraction against paths in closed form, and the loop mender.

use std::f32::consts::TAU;

use throng_animation::motion::{ExtractionSettings, Motion, RootMotion, mend_loop};
use throng_animation::{Clip, Joint, Pose, Skeleton, Tolerance, Track};
use throng_math::rotation::{exp, log};
use throng_math::{Point3, Rng, Transform, Vector3, heading, scalar};

use crate::rigs::{angle_of, chain, clip, joint, random_rotation, swing};

const RADIUS: f32 = 2.0;
/// In radians a second, for a clip of 2 seconds.
const TURN_RATE: f32 = 0.9;

/// Where a walk round a circle, from the origin along +Z, is at a time.
fn on_circle(time: f32) -> Motion {
    let (sin, cos) = scalar::sin_cos(TURN_RATE * time);
    Motion { translation: Vector3::new(1.0 - cos, 0.0, sin) * RADIUS, turn: TURN_RATE * time }
}

fn times() -> impl Iterator<Item = f32> {
    (0..=120).map(|frame| frame as f32 / 60.0)
}

/// A clip along a path, on a rig as exporters leave them: under a turned armature in centimetres, with the travel on
/// the hips and on a foot that hangs beside them. The hips bob and nod.
fn exported(path: impl Fn(f32) -> Motion) -> Clip {
    let rotation = random_rotation(&mut Rng::new(1));
    let armature = Transform { rotation, scale: Vector3::repeat(0.01), ..Transform::IDENTITY };
    let local = |model: Vector3<f32>| rotation.inverse() * model * 100.0;
    let places = [Vector3::new(0.0, 1.0, 0.0), Vector3::new(0.1, 0.0, 0.0)];
    let skeleton = Skeleton::new(vec![
        Joint { rest: armature, ..Joint::default() },
        joint("hips", Some(0), local(places[0]).into()),
        joint("foot", Some(0), local(places[1]).into()),
        joint("head", Some(1), local(Vector3::y() * 0.7).into()),
    ])
    .unwrap();
    let mut tracks = Vec::new();
    for (joint, place) in [1, 2].into_iter().zip(places) {
        let wave = |time: f32| scalar::sin(TAU * time);
        let at = |time| {
            local(path(time).to_affine().transform_point(place.into()).coords + Vector3::y() * 0.05 * wave(time))
        };
        let turn = |time| {
            rotation.inverse() * exp(Vector3::y() * path(time).turn) * exp(Vector3::x() * 0.3 * wave(time)) * rotation
        };
        tracks.push(Track::translation(joint, times().map(|time| (time, at(time)))));
        tracks.push(Track::rotation(joint, times().map(|time| (time, turn(time)))));
    }
    clip(&skeleton, &tracks)
}

fn sampled(clip: &Clip, time: f32) -> Pose {
    let mut pose = Pose::rest(clip.skeleton());
    clip.sample(time, &mut pose);
    pose
}

#[track_caller]
fn assert_near(found: Motion, expected: Motion, tolerance: f32) {
    let error = (found.translation - expected.translation).norm().max((found.turn - expected.turn).abs());
    assert!(error < tolerance, "{found:?} is not {expected:?}");
}

#[test]
fn linear_extraction_gives_the_mean_velocity_and_leaves_the_surge() {
    let surge = |time: f32| 0.1 * scalar::sin(TAU * time);
    let original = exported(|time| Motion {
        translation: Vector3::new(0.5 * time, 0.2 * time, 1.4 * time + surge(time)),
        turn: 0.0,
    });
    let level = RootMotion::linear(&original, ExtractionSettings::default()).unwrap();
    let rising = RootMotion::linear(&original, ExtractionSettings::default().with_vertical(true)).unwrap();
    assert!((level.mean_velocity() - Vector3::new(0.5, 0.0, 1.4)).norm() < 0.002);
    assert!((rising.mean_velocity() - Vector3::new(0.5, 0.2, 1.4)).norm() < 0.002);
    for time in times() {
        let hips = sampled(level.clip(), time).model_position(1);
        assert!(hips.x.abs() < 0.003 && (hips.z - surge(time)).abs() < 0.003, "{hips} at {time}");
    }
}

#[test]
fn composite_extraction_pins_the_hips_and_putting_the_motion_back_gives_the_original() {
    let away = Motion { translation: Vector3::new(3.0, 0.0, -1.0), turn: 0.0 };
    let original = exported(|time| away.then(on_circle(time * 4.0)));
    let composite = RootMotion::composite(&original, ExtractionSettings::default()).unwrap();
    let linear = RootMotion::linear(&original, ExtractionSettings::default()).unwrap();
    assert!((composite.between(0.0, 2.0).turn - TURN_RATE * 8.0).abs() < 0.01, "more than a whole turn counts");
    for time in (0..200).map(|step| step as f32 * 0.01) {
        assert!(sampled(composite.clip(), time).model_position(1).coords.xz().norm() < 0.002);
        for (motion, joint) in
            [&composite, &linear].into_iter().flat_map(|motion| [1, 2, 3].map(|joint| (motion, joint)))
        {
            let restored = motion.at(time).to_affine() * sampled(motion.clip(), time).model_matrix(joint);
            let marker = Point3::new(5.0, 5.0, 5.0);
            let expected = sampled(&original, time).model_matrix(joint).transform_point(marker);
            assert!((restored.transform_point(marker) - expected).norm() < 0.003, "joint {joint} at {time}");
        }
    }
}

#[test]
fn steps_follow_the_circle_across_loop_ends_over_many_rounds_and_backwards() {
    let motion = RootMotion::composite(&exported(on_circle), ExtractionSettings::default()).unwrap();
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let (from, to) = (rng.range(-9.0..9.0), rng.range(-9.0..9.0));
        assert_near(motion.looping_between(from, to), on_circle(to - from), 0.02);
    }
    let (mut position, mut facing) = (Point3::origin(), 0.0);
    for tick in 0..100 {
        (position, facing) =
            motion.looping_between(tick as f32 * 0.07, (tick + 1) as f32 * 0.07).apply(position, facing);
    }
    assert!((position.coords - on_circle(7.0).translation).norm() < 0.02);
    assert!(heading::wrap(facing - TURN_RATE * 7.0).abs() < 0.01);

    assert_near(motion.between(-5.0, 9.0), on_circle(2.0), 0.01);
    assert_eq!(motion.looping_between(0.0, f32::NAN), Motion::NONE);
}

#[test]
fn a_blend_of_a_line_and_a_circle_is_a_wider_circle() {
    let straight = Motion { translation: Vector3::z() * RADIUS * TURN_RATE * 3.0, turn: 0.0 };
    assert_near(Motion::blend([(straight, 2.0), (on_circle(3.0), 2.0)]), on_circle(1.5).scaled(2.0), 1e-4);
    assert_near(Motion::blend([(on_circle(9.0), 0.3)]), on_circle(9.0), 1e-4);
    assert_eq!(Motion::blend([(straight, 0.0)]), Motion::NONE);
}

#[test]
fn a_somersault_has_no_turn_and_hips_lead_a_root_that_only_trembles() {
    let skeleton = chain(&["root", "hips", "head"]);
    let flip = Track::rotation(1, times().map(|time| (time, exp(Vector3::x() * TAU * time / 2.0))));
    let leap = Track::translation(1, [(0.0, Vector3::x()), (2.0, Vector3::new(1.0, 0.0, 3.0))]);
    let tremble = Track::translation(0, [(0.0, Vector3::zeros()), (1.0, Vector3::y() * 0.01), (2.0, Vector3::zeros())]);
    let motion =
        RootMotion::composite(&clip(&skeleton, &[flip, leap, tremble]), ExtractionSettings::default()).unwrap();
    for time in times() {
        assert_near(motion.between(0.0, time), Motion { translation: Vector3::z() * 1.5 * time, turn: 0.0 }, 0.01);
    }
}

#[test]
fn a_clip_that_holds_still_has_no_motion_and_a_missing_joint_is_refused() {
    let still = clip(&chain(&["root"]), &[]);
    let motion = RootMotion::composite(&still, ExtractionSettings::default().with_joint(0)).unwrap();
    assert_eq!((motion.mean_velocity(), motion.looping_between(0.0, 5.0)), (Vector3::zeros(), Motion::NONE));
    assert_eq!(mend_loop(&still, 0.2).unwrap(), still);
    assert!(RootMotion::linear(&still, ExtractionSettings::default().with_joint(1)).is_err());
    assert!(mend_loop(&still, f32::NAN).is_err());
}

#[test]
fn a_mended_loop_agrees_in_pose_and_velocity_and_keeps_its_middle() {
    let skeleton = chain(&["root", "arm"]);
    let slide = Track::translation(1, [(0.0, Vector3::x()), (0.7, Vector3::y()), (2.0, Vector3::z())]);
    let tumble =
        Track::rotation(1, times().map(|time| (time, exp(Vector3::new(0.3 * time, 0.4 - time * time / 4.0, 0.2)))));
    let tracks = [swing(0, &[(0.0, 0.0), (1.0, 1.5), (2.0, 0.4)]), slide, tumble];
    // Over one frame, the usual tolerance would hide a velocity of half a radian a second.
    let torn = Clip::new("torn", &skeleton, &tracks, Tolerance::default().with_distance(2e-5)).unwrap();
    let mended = mend_loop(&torn, 0.4).unwrap();

    // The distance between the ends, and between their velocities.
    let mismatch = |clip: &Clip| {
        const FRAME: f32 = 1.0 / 60.0;
        let state = |time: f32, earlier: f32| {
            let [at, from, to] = [time, earlier, earlier + FRAME].map(|time| sampled(clip, time));
            let spin = log(to.transform(1).rotation * from.transform(1).rotation.inverse()) / FRAME;
            (at.model_position(1), (to.model_position(1) - from.model_position(1)) / FRAME, spin)
        };
        let (head, tail) = (state(0.0, 0.0), state(2.0, 2.0 - FRAME));
        [(head.0 - tail.0).norm(), (head.1 - tail.1).norm(), (head.2 - tail.2).norm()]
    };
    assert!(mismatch(&torn).iter().all(|&gap| gap > 0.9), "{:?}", mismatch(&torn));
    let [jump, jolt, twitch] = mismatch(&mended);
    assert!(jump < 0.002 && jolt < 0.03 && twitch < 0.03, "{jump} {jolt} {twitch}");

    assert_eq!(mended.duration(), 2.0);
    assert!((angle_of(&sampled(&mended, 0.0), 0) - 0.2).abs() < 0.002);
    for time in times().filter(|time| (0.4..1.6).contains(time)) {
        assert!((sampled(&mended, time).model_position(1) - sampled(&torn, time).model_position(1)).norm() < 0.003);
    }
}

use std::f32::consts::{PI, TAU};

use throng_animation::{Clip, Curve, Interpolation, Joint, Pose, Property, Skeleton, Skin, Tolerance, Track};
use throng_math::{Affine, Point3, Rng, Transform, UnitQuaternion, Vector3, scalar};

use crate::reference::{difference, evaluate, matrices_of, posed, sampled, share_of_tolerance};
use crate::rigs::*;

fn times_in(rng: &mut Rng, count: usize) -> Vec<f32> {
    (0..count).map(|_| rng.range(-0.2..3.2)).collect()
}

#[test]
fn the_skin_stays_within_the_tolerance_in_any_unit() {
    for seed in 0..24 {
        let (rng, unit) = (&mut Rng::new(seed), [1.0, 0.001, 100.0][seed as usize % 3]);
        let skeleton = random_skeleton(rng, 1 + seed as usize, unit);
        let tracks = random_tracks(rng, &skeleton, unit, &EVERY_KIND);
        let tolerance = Tolerance::default().with_distance(0.001 * unit).with_skin_depth(0.1 * unit);
        let clip = Clip::new("", &skeleton, &tracks, tolerance).unwrap();
        let keys = tracks.iter().flat_map(|track| &track.times).flat_map(|&time| [time.next_down(), time]);
        let share = share_of_tolerance(&clip, &tracks, keys.take(60).chain(times_in(rng, 60)));
        assert!(share <= 1.0, "seed {seed} is off by {share} tolerances");
    }
}

#[test]
fn a_thousand_joints_stay_within_the_tolerance() {
    let rng = &mut Rng::new(1);
    let skeleton = random_skeleton(rng, 1000, 1.0);
    let tracks = random_tracks(rng, &skeleton, 1.0, &[Interpolation::Linear]);
    let clip = clip(&skeleton, &tracks);
    assert!(share_of_tolerance(&clip, &tracks, times_in(rng, 8)) <= 1.0);
    let raw_bytes: usize = tracks.iter().map(|track| 4 * (track.times.len() + track.values.len())).sum();
    assert!(clip.size_in_bytes() < raw_bytes * 10, "unrelated key times must not multiply each other");
}

#[test]
fn an_armature_at_a_hundredth_is_as_exact_as_any() {
    let rest = Transform { rotation: about_z(PI / 2.0), scale: Vector3::repeat(0.01), ..Transform::IDENTITY };
    let armature = Joint { rest, ..Joint::default() };
    let skeleton = Skeleton::new(vec![armature, joint("", Some(0), [90.0; 3]), joint("", Some(1), [50.0; 3])]).unwrap();
    let slide = Track::translation(1, (0..30).map(|key| (key as f32 / 10.0, Vector3::repeat((key * key) as f32))));
    let tracks = [slide, swing(1, &[(0.0, 0.0), (0.7, 0.3), (3.0, 1.0)])];
    let share = share_of_tolerance(&clip(&skeleton, &tracks), &tracks, times_in(&mut Rng::new(2), 200));
    assert!((0.05..=1.0).contains(&share), "{share}: neither too coarse nor wastefully fine");
}

#[test]
fn the_tolerance_holds_under_a_very_uneven_scale() {
    let plank = Joint { rest: Transform { scale: [20.0, 1.0, 1.0].into(), ..Transform::IDENTITY }, ..Joint::default() };
    let skeleton = Skeleton::new(vec![plank, joint("", Some(0), [0.0; 3])]).unwrap();
    let keys: Vec<(f32, f32)> = (0..30).map(|key| (key as f32 / 10.0, scalar::sin(key as f32))).collect();
    let tracks = [swing(1, &keys)];
    let share = share_of_tolerance(&clip(&skeleton, &tracks), &tracks, times_in(&mut Rng::new(7), 200));
    assert!(share <= 1.0, "{share}");
}

#[test]
fn ten_minutes_of_motion_capture_stay_within_the_tolerance() {
    let (skeleton, rng) = (chain(&["hips", "knee", "foot"]), &mut Rng::new(8));
    let times = || (0..=600 * 60).map(|frame| frame as f32 / 60.0);
    let wander = Track::translation(0, times().map(|time| (time, Vector3::new(scalar::sin(time), 1.0, time / 30.0))));
    let bend: Vec<(f32, f32)> = times().map(|time| (time, scalar::sin(time * 6.0) + rng.range(-0.01..0.01))).collect();
    let tracks = [wander, swing(1, &bend)];
    let times: Vec<f32> = (0..100).map(|_| rng.range(0.0..600.0)).collect();
    assert!(share_of_tolerance(&clip(&skeleton, &tracks), &tracks, times) <= 1.0);
}

#[test]
fn a_fast_spline_is_as_exact_late_in_a_long_clip() {
    let values = [0.0, 0.0, 0.0, 0.0, 3.0, 0.0].into_iter().flat_map(|x| [x, 0.0, 0.0]).collect();
    let (property, interpolation) = (Property::Translation, Interpolation::CubicSpline);
    let tracks = [Track { joint: 0, property, interpolation, times: vec![2100.0, 2100.13], values }];
    let times = (0..500).map(|step| 2100.0 + step as f32 * 0.00026);
    let share = share_of_tolerance(&clip(&chain(&["a"]), &tracks), &tracks, times);
    assert!(share <= 1.0, "{share}");
}

#[test]
fn an_exporters_near_zeros_never_become_subnormal() {
    let noisy = UnitQuaternion::new_unchecked([3e-21, 0.0, 2e-20, 1.0].into());
    let rest = Transform { translation: [1e-40, 1.0, 0.0].into(), rotation: noisy, ..Transform::IDENTITY };
    let skeleton = Skeleton::new(vec![Joint { rest, ..Joint::default() }; 2]).unwrap();
    let held = Track::translation(1, [(0.0, Vector3::new(2.0, 0.0, 1e-40))]);
    let skin = Skin::new(&skeleton, [0, 1].map(|joint| (joint, rest.to_affine()))).unwrap();
    let mut palette = [Affine::IDENTITY; 2];
    skin.palette(&posed(&clip(&skeleton, &[held]), 0.0), &mut palette);
    let mut numbers = palette.iter().flat_map(|matrix| matrix.rows.as_flattened());
    assert!(numbers.all(|number| !(number * number).is_subnormal() && !number.is_subnormal()));
}

#[test]
fn keys_far_apart_turn_at_a_steady_rate() {
    let tolerance = Tolerance::default().with_distance(2e-5);
    for turn in [0.5, 1.57, 1.58, 3.1] {
        let clip = Clip::new("", &chain(&["a", "b"]), &[swing(0, &[(0.0, 0.0), (1.0, turn)])], tolerance).unwrap();
        for time in (0..=50).map(|step| step as f32 / 50.0) {
            assert!((angle_of(&sampled(&clip, time), 0) - turn * time).abs() < 2e-5, "{turn} at {time}");
        }
    }
}

#[test]
fn whole_turns_keep_their_direction() {
    let keys: Vec<(f32, f32)> = (0..=12).map(|key| (key as f32, key as f32 * TAU / 3.0)).collect();
    let clip = clip(&chain(&["hub", "rim"]), &[swing(0, &keys)]);
    for time in (0..120).map(|step| step as f32 / 10.0) {
        let expected = about_z(time * TAU / 3.0) * Vector3::x();
        assert!((posed(&clip, time)[1].translation() - expected).norm() < 0.001, "at {time}");
    }
}

#[test]
fn a_step_or_a_repeated_time_jumps_exactly_at_its_key() {
    let at = |x: f32| Vector3::x() * x;
    let step = Track { interpolation: Interpolation::Step, ..Track::translation(0, [(0.0, at(1.0)), (2.0, at(5.0))]) };
    let repeated = Track::translation(0, [(0.0, at(1.0)), (2.0, at(1.0)), (2.0, at(9.0)), (2.0, at(5.0))]);
    let only_repeated = Track::translation(0, [(2.0, at(1.0)), (2.0, at(5.0))]);
    for track in [step, repeated, only_repeated] {
        let clip = clip(&chain(&["a"]), &[track]);
        for (time, expected) in [(0.0, 1.0), (2.0_f32.next_down(), 1.0), (2.0, 5.0), (3.0, 5.0)] {
            assert!((sampled(&clip, time).transform(0).translation.x - expected).abs() < 0.001, "at {time}");
        }
    }
}

#[test]
fn a_late_clip_keeps_its_times_and_holds_its_ends() {
    let clip = clip(&chain(&["a", "b"]), &[swing(0, &[(1.0, 0.2), (3.0, 1.0)])]);
    assert_eq!((clip.start(), clip.duration(), clip.period()), (1.0, 3.0, 2.0));
    for (time, angle) in [(f32::NAN, 0.2), (f32::NEG_INFINITY, 0.2), (0.0, 0.2), (2.0, 0.6), (f32::INFINITY, 1.0)] {
        assert!((angle_of(&sampled(&clip, time), 0) - angle).abs() < 0.001, "at {time}");
    }
    assert_eq!([3.5, 0.5, 7.0, f32::NAN].map(|time| clip.wrap(time)), [1.5, 2.5, 1.0, 1.0]);
}

#[test]
fn a_clip_of_one_key_is_a_pose() {
    let clip = clip(&chain(&["a", "b"]), &[swing(0, &[(0.5, 1.0)])]);
    assert_eq!((clip.duration(), clip.wrap(7.0)), (0.5, 0.5));
    assert!((angle_of(&sampled(&clip, 0.0), 0) - 1.0).abs() < 1e-4);
}

#[test]
fn tracks_bind_by_index_when_names_are_missing_or_repeated() {
    let pose = sampled(&clip(&chain(&["", "arm", "arm", ""]), &[swing(2, &[(0.0, 1.0)])]), 0.0);
    assert_eq!([0, 1, 2, 3].map(|joint| angle_of(&pose, joint).round()), [0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn animated_scale_acts_along_the_bones_own_axes() {
    let stretch = Track::scale(0, [(0.0, Vector3::repeat(1.0)), (1.0, Vector3::new(3.0, 1.0, 1.0))]);
    let clip = clip(&chain(&["bone", "tip"]), &[swing(0, &[(0.0, PI / 2.0)]), stretch]);
    assert!((posed(&clip, 1.0)[1].translation() - Vector3::y() * 3.0).norm() < 0.001);
}

#[test]
fn a_joint_that_grows_from_nothing_is_still_exact() {
    let hidden = Joint { rest: Transform { scale: Vector3::zeros(), ..Transform::IDENTITY }, ..Joint::default() };
    let skeleton = Skeleton::new(vec![hidden, joint("tip", Some(0), [1.0, 0.0, 0.0])]).unwrap();
    let grow = Track::scale(0, [(0.0, Vector3::zeros()), (1.0, Vector3::repeat(2.0))]);
    let clip = clip(&skeleton, &[grow, swing(0, &[(0.0, 0.0), (1.0, 1.0)])]);
    assert!((posed(&clip, 0.75)[1].translation() - about_z(0.75) * Vector3::x() * 1.5).norm() < 0.001);
}

#[test]
fn morph_weights_are_animated_and_otherwise_rest() {
    let skeleton =
        chain(&["a", "b"]).with_morph_weights(0, &[0.25]).unwrap().with_morph_weights(1, &[0.0; 11]).unwrap();
    let rng = &mut Rng::new(3);
    for (interpolation, parts) in EVERY_KIND.into_iter().zip([1, 1, 3]) {
        let values = (0..3 * 11 * parts).map(|_| rng.unit()).collect();
        let track =
            Track { joint: 1, property: Property::MorphWeights, interpolation, times: vec![0.0, 1.0, 3.0], values };
        let clip = clip(&skeleton, std::slice::from_ref(&track));
        for time in times_in(rng, 30) {
            let (pose, expected) = (sampled(&clip, time), evaluate(&track, time));
            assert_eq!(pose.morph_weights(0), [0.25]);
            assert!(pose.morph_weights(1).iter().zip(&expected).all(|(&a, b)| (f64::from(a) - b).abs() < 3e-5));
        }
    }
}

#[test]
fn a_spline_curve_reproduces_a_cubic() {
    let key = |t: f32| [[3.0 * t * t], [t * t * t], [3.0 * t * t]];
    let curve =
        Curve::new(Interpolation::CubicSpline, vec![0.0, 2.0, 3.0], [key(0.0), key(2.0), key(3.0)].concat()).unwrap();
    for time in [0.0, 0.5, 1.9, 2.0, 2.4, 3.0] {
        assert!((curve.sample(time)[0] - time * time * time).abs() < 1e-5);
    }
    assert_eq!([-1.0, 9.0, f32::NAN].map(|time| curve.sample(time)), [[0.0], [27.0], [0.0]]);
}

#[test]
fn one_chain_agrees_with_the_whole_skeleton() {
    let rng = &mut Rng::new(4);
    let skeleton = random_skeleton(rng, 30, 1.0);
    let [clip] = random_clips(rng, &skeleton);
    let pose = sampled(&clip, 1.3);
    let chains: Vec<_> = (0..30).map(|joint| pose.model_matrix(joint)).collect();
    assert!(difference(&chains, &matrices_of(&pose)) < 1e-5);
    assert!(difference(&skeleton.rest_matrices(), &matrices_of(&Pose::rest(&skeleton))) < 1e-5);
}

#[test]
fn a_clips_tracks_play_as_it_does() {
    let rng = &mut Rng::new(5);
    let skeleton = random_skeleton(rng, 20, 1.0);
    let clip = clip(&skeleton, &random_tracks(rng, &skeleton, 1.0, &EVERY_KIND));
    assert!(share_of_tolerance(&clip, &clip.tracks(), times_in(rng, 50)) < 0.05);
}

#[test]
fn hinges_and_still_tracks_take_little_room() {
    const FRAMES: usize = 300;
    let rng = &mut Rng::new(6);
    let skeleton = Skeleton::new(vec![Joint::default(); 16]).unwrap();
    let mut tracks = Vec::new();
    for joint in 0..skeleton.len() {
        let (frame, axis) = (random_rotation(rng), random_vector(rng, 1.0).normalize());
        let times = (0..FRAMES).map(|key| key as f32 / 30.0);
        let bend = |time: f32| (time, frame * UnitQuaternion::new(axis * scalar::sin(time * 3.0)));
        tracks.push(Track::rotation(joint, times.clone().map(bend)));
        tracks.push(Track::translation(joint, times.map(|time| (time, Point3::origin().coords))));
    }
    let bytes_a_key = clip(&skeleton, &tracks).size_in_bytes() as f32 / (FRAMES * skeleton.len()) as f32;
    assert!(bytes_a_key < 1.6, "{bytes_a_key} bytes for 36 of floats");
}

//! Inertialised transitions, on a joint that slides, turns and morphs by one number.

use throng_animation::{Inertializer, Pose, Skeleton};
use throng_math::{Transform, Vector3};

use crate::rigs::{about_z, angle_of, chain};

const FRAME: f32 = 1.0 / 240.0;

fn skeleton() -> Skeleton {
    chain(&["root"]).with_morph_weights(0, &[0.0]).unwrap()
}

/// What is shown on each frame of a second, as the translation, the angle and the morph weight.
fn shown(source: impl Fn(f32) -> f32, jumps: &[(usize, f32)]) -> Vec<Vector3<f32>> {
    let (mut inertializer, mut pose) = (Inertializer::new(&skeleton()), Pose::rest(&skeleton()));
    let show = |frame: usize| {
        let value = source((frame as f32 + 0.001) * FRAME);
        pose.set_transform(
            0,
            &Transform { rotation: about_z(value), ..Transform::from_translation(Vector3::x() * value) },
        );
        pose.morph_weights_mut(0)[0] = value;
        jumps.iter().filter(|jump| jump.0 == frame).for_each(|jump| inertializer.transition(jump.1));
        assert_eq!(allocation_counter::measure(|| inertializer.apply(&mut pose, FRAME)).count_total, 0);
        Vector3::new(pose.transform(0).translation.x, angle_of(&pose, 0), pose.morph_weights(0)[0])
    };
    (0..240).map(show).collect()
}

/// The largest change of velocity from one frame to the next.
fn worst_jolt(shown: &[Vector3<f32>]) -> f32 {
    shown.windows(3).map(|three| (three[0] - three[1] * 2.0 + three[2]).amax() / FRAME).fold(0.0, f32::max)
}

#[test]
fn place_and_velocity_carry_over_and_the_new_animation_is_reached_on_time() {
    let source = |time: f32| if time < 0.25 { 2.0 * time } else { 1.5 - 2.0 * time };
    let shown = shown(source, &[(60, 0.5)]);
    assert!(worst_jolt(&shown) < 0.2, "{} against a reversal of 4", worst_jolt(&shown));
    assert!((shown[60] - Vector3::repeat(0.5)).amax() < 1e-3);
    assert!((shown[120] - Vector3::repeat(source(0.5))).amax() > 0.01);
    assert!((shown[181] - Vector3::repeat(source(181.0 * FRAME))).amax() < 1e-4);
}

#[test]
fn an_interrupted_transition_goes_on_from_the_pose_on_screen() {
    let steps = |time: f32| [0.0, 1.0, 1.0, -0.5][((time * 10.0) as usize).min(3)];
    assert!(worst_jolt(&shown(steps, &[(24, 0.5), (72, 0.5)])) < 0.6);
    assert!(worst_jolt(&shown(steps, &[(24, 0.5), (25, 0.5), (26, 0.5), (72, 0.5)])) < 0.6);
}

#[test]
fn a_cut_shows_the_new_pose_and_lends_no_velocity_to_the_next_transition() {
    let shown = shown(|time| if time < 0.25 { 0.0 } else { 1.0 }, &[(0, 0.3), (60, 0.0), (61, 0.3)]);
    assert!(shown[..60].iter().all(|value| value.amax() < 1e-5));
    assert!(shown[60..].iter().all(|value| (value - Vector3::repeat(1.0)).amax() < 1e-3));
}

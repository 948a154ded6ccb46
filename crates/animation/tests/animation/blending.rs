use std::f32::consts::PI;

use throng_animation::{JointMask, Layer, Pose, Skeleton};
use throng_math::{Rng, Transform, Vector3, scalar};

use crate::reference::{difference, matrices_of, sampled};
use crate::rigs::*;

/// Every joint turned, moved, scaled and morphed by one amount.
fn bent(skeleton: &Skeleton, amount: f32) -> Pose {
    let mut pose = Pose::rest(skeleton);
    let (translation, scale) = (Vector3::y() * amount, Vector3::repeat(1.0 + amount));
    for joint in 0..skeleton.len() {
        pose.set_transform(joint, &Transform { translation, rotation: about_z(amount), scale });
        pose.morph_weights_mut(joint).fill(amount);
    }
    pose
}

fn limb() -> Skeleton {
    chain(&["hips", "chest", "head"]).with_morph_weights(0, &[0.0]).unwrap().with_morph_weights(2, &[0.0]).unwrap()
}

#[test]
fn a_blend_takes_the_short_arc_and_not_a_swing_through_rest() {
    let skeleton = chain(&["a"]);
    let (left, right) = (bent(&skeleton, 3.0), bent(&skeleton, -3.0));
    for weight in [0.1, 0.5, 0.9] {
        let (mut blended, mut mixed) = (left.clone(), Pose::rest(&skeleton));
        blended.blend(Layer::new(&right, weight));
        mixed.mix(&[Layer::new(&left, 1.0 - weight), Layer::new(&right, weight)]);
        let expected = about_z(3.0 + (2.0 * PI - 6.0) * weight);
        assert!(blended.transform(0).rotation.angle_to(&expected) < 1e-3);
        assert!(mixed.transform(0).rotation.angle_to(&expected) < 1e-3);
    }
}

#[test]
fn a_mix_is_the_weighted_mean_in_any_order() {
    let skeleton = limb();
    let terms = [(0.1, 0.2), (0.5, 0.1), (1.2, 0.4), (-0.3, 0.1)];
    let poses = terms.map(|(amount, _)| bent(&skeleton, amount));
    let mut layers = [0, 1, 2, 3].map(|term| Layer::new(&poses[term], terms[term].1));
    let mean_of = |f: fn(f32) -> f32| terms.iter().map(|&(amount, weight)| f(amount) * weight / 0.8).sum::<f32>();
    let angle = 2.0 * scalar::atan2(mean_of(|a| scalar::sin(a / 2.0)), mean_of(|a| scalar::cos(a / 2.0)));
    for _ in 0..4 {
        let mut pose = Pose::rest(&skeleton);
        pose.mix(&layers);
        let Transform { translation, scale, .. } = pose.transform(2);
        for actual in [translation.y, scale.x - 1.0, pose.morph_weights(2)[0]] {
            assert!((actual - mean_of(|amount| amount)).abs() < 1e-6);
        }
        assert!((angle_of(&pose, 2) - angle).abs() < 1e-5);
        layers.rotate_left(1);
    }
}

#[test]
fn a_mask_leaves_other_joints_and_their_morphs_alone() {
    let skeleton = limb();
    let upper_body = JointMask::uniform(&skeleton, 0.0).with_branch(1, 1.0).with_joint(1, 0.5);
    let (base, wave, rest) = (bent(&skeleton, 0.2), bent(&skeleton, 1.0), bent(&skeleton, 0.0));
    let layer = Layer::new(&wave, 1.0).with_mask(&upper_body);
    let [mut blended, mut mixed, mut added] = [(); 3].map(|()| base.clone());
    blended.blend(layer);
    mixed.mix(&[layer]);
    added.add_difference(layer, &rest);
    for (pose, expected) in [(blended, [0.2, 0.6, 1.0]), (mixed, [0.2, 1.0, 1.0]), (added, [0.2, 0.7, 1.2])] {
        for (joint, expected) in expected.into_iter().enumerate() {
            assert!((angle_of(&pose, joint) - expected).abs() < 1e-5);
            assert!((pose.transform(joint).translation.y - expected).abs() < 1e-6);
            assert!(pose.morph_weights(joint).iter().all(|weight| (weight - expected).abs() < 1e-6));
        }
    }
}

#[test]
fn a_difference_added_to_its_reference_gives_the_pose() {
    let rng = &mut Rng::new(1);
    let skeleton = random_skeleton(rng, 20, 1.0);
    let [mut reference, flinch] = random_clips(rng, &skeleton).map(|clip| sampled(&clip, 1.0));
    reference.set_transform(4, &Transform { scale: Vector3::zeros(), ..Transform::IDENTITY });
    for (weight, expected) in [(1.0, &flinch), (0.0, &reference), (f32::NAN, &reference)] {
        let mut pose = reference.clone();
        pose.add_difference(Layer::new(&flinch, weight), &reference);
        assert!(difference(&matrices_of(&pose), &matrices_of(expected)) < 1e-5);
    }
}

use throng_animation::{
    Gait, Interpolation, Layer, Locomotion, LocomotionClips, Playback, Player, Pose, PoseScratch, Property, Repeat,
    Skeleton, Skin, Track,
};
use throng_math::{Affine, Rng, simd};

use crate::reference::{difference, matrices_of, sampled};
use crate::rigs::*;

#[test]
fn a_batch_gives_what_one_character_at_a_time_does() {
    let (rng, mut scratch) = (&mut Rng::new(1), PoseScratch::new());
    for count in [17, 1, 8, 40] {
        let skeleton = random_skeleton(rng, count, 1.0);
        let [a, b] = random_clips(rng, &skeleton);
        let entries: Vec<_> = (0..5).map(|_| (rng.below(count as u32) as usize, skeleton.rest_matrices()[0])).collect();
        let skin = Skin::new(&skeleton, entries.clone()).unwrap();

        let weights = [0.0, 0.3, 1.0];
        let crowd = weights.map(|weight| Playback::new(&a, weight).toward(&b, 2.0, weight));
        let (mut matrices, mut palettes) = (vec![Affine::IDENTITY; 3 * count], [Affine::IDENTITY; 3 * 5]);
        skeleton.pose(&crowd, &mut scratch, &mut matrices);
        skin.pose(&crowd, &mut scratch, &mut palettes);

        for (character, weight) in weights.into_iter().enumerate() {
            let (mut pose, mut played) = (sampled(&a, weight), Pose::rest(&skeleton));
            pose.blend(Layer::new(&sampled(&b, 2.0), weight));
            crowd[character].sample(&mut scratch, &mut played);
            let expected = matrices_of(&pose);
            let palette: Vec<Affine> = entries.iter().map(|&(joint, bind)| expected[joint] * bind).collect();
            assert!(difference(&matrices_of(&played), &expected) < 1e-5);
            assert!(difference(&matrices[character * count..][..count], &expected) < 1e-5);
            assert!(difference(&palettes[character * 5..][..5], &palette) < 1e-5);
        }
    }
}

#[test]
fn an_unpacked_clip_plays_as_the_packed_one_does() {
    let rng = &mut Rng::new(4);
    let kinds = [Interpolation::Linear, Interpolation::Step, Interpolation::CubicSpline];
    for count in [1, 8, 13, 3, 2, 9] {
        let skeleton = random_skeleton(rng, count, 1.0).with_morph_weights(0, &[0.5, 0.0]).unwrap();
        let mut tracks = random_tracks(rng, &skeleton, 1.0, &kinds[..1 + count % 3]);
        tracks.push(swing(0, &[(0.0, 0.0), (0.5, 3.0), (1.0, 6.0), (1.5, 9.0)]));
        let (times, values) = (vec![0.2, 1.0], vec![0.0, 1.0, 1.0, 0.3]);
        tracks.push(Track { joint: 0, property: Property::MorphWeights, interpolation: kinds[0], times, values });
        let packed = clip(&skeleton, &tracks);
        let unpacked = packed.clone().unpacked();
        assert!(unpacked.size_in_bytes() > packed.size_in_bytes());

        let keys = tracks.iter().flat_map(|track| track.times.clone());
        for time in keys.chain([f32::NAN, 99.0]).chain((0..300).map(|_| rng.range(-0.1..3.0))) {
            let (expected, found) = (sampled(&packed, time), sampled(&unpacked, time));
            for (a, b) in (0..count).map(|joint| (expected.transform(joint), found.transform(joint))) {
                let turn = 2.0 * (a.rotation.coords - b.rotation.coords * a.rotation.dot(&b.rotation).signum()).norm();
                assert!(turn < 3e-5, "{count} joints at {time}: {turn}");
                assert!((a.translation - b.translation).norm() + (a.scale - b.scale).norm() < 3e-5, "at {time}");
            }
            let mut weights = expected.morph_weights(0).iter().zip(found.morph_weights(0));
            assert!(weights.all(|(a, b)| (a - b).abs() < 1e-5), "at {time}");
        }
    }
}

#[test]
fn a_clip_that_is_still_or_too_large_stays_packed() {
    let skeleton = chain(&["a", "b"]);
    let spins: Vec<_> = (0..3000).map(|key| (key as f32, key as f32 * 1.5)).collect();
    for packed in [clip(&skeleton, &[]), clip(&skeleton, &[swing(0, &spins)])] {
        assert_eq!(packed.clone().unpacked(), packed);
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let rng = &mut Rng::new(2);
    let skeleton = random_skeleton(rng, 37, 1.0);
    let ([a, b], skin) = (random_clips(rng, &skeleton), Skin::bound_at_rest(&skeleton).unwrap());
    let b = b.unpacked();
    let crowd = [(); 50].map(|()| Playback::new(&a, rng.range(0.0..3.0)).toward(&b, rng.range(0.0..3.0), rng.unit()));
    let bits_at = |level| {
        let mut palettes = vec![Affine::IDENTITY; crowd.len() * skin.len()];
        throng_animation::pose_at_level(level, &skeleton, Some(&skin), &crowd, &mut PoseScratch::new(), &mut palettes);
        bytemuck::cast_slice::<_, u32>(&palettes).to_vec()
    };
    let levels = simd::supported_levels();
    for &level in &levels {
        assert!(bits_at(level) == bits_at(levels[0]), "{level:?} differs");
    }
}

#[test]
fn nothing_is_allocated_once_warm() {
    let rng = &mut Rng::new(3);
    let skeleton = random_skeleton(rng, 20, 1.0).with_morph_weights(3, &[0.5]).unwrap();
    let ([idle, walk, run], skin) = (random_clips(rng, &skeleton), Skin::bound_at_rest(&skeleton).unwrap());
    let clips = LocomotionClips::new(&idle, &walk, &run);
    let locomotion = Locomotion::new(&skeleton, clips, 1.0).unwrap();
    let (mut gaits, speeds) = ([Gait::new(0.0); 70], [(); 70].map(|()| rng.range(0.0..6.0)));
    let (mut scratch, mut palettes) = (PoseScratch::new(), vec![Affine::IDENTITY; 70 * skin.len()]);
    let (mut player, mut pose) = (Player::new(&skeleton), Pose::rest(&skeleton));
    let mut frame = || {
        locomotion.advance(&mut gaits, &speeds, 0.1);
        locomotion.pose(&gaits, &skin, &mut scratch, &mut palettes);
        locomotion.playback(gaits[0]).sample(&mut scratch, &mut pose);
        player.play(&walk, Repeat::Forever, 0.2).unwrap();
        pose.mix(&[Layer::new(player.advance(0.1, |_| {}), 1.0)]);
        pose.to_model_space(&mut palettes[..20]);
    };
    frame();
    assert_eq!(allocation_counter::measure(|| (0..10).for_each(|_| frame())).count_total, 0);
}

#[test]
fn a_skeleton_with_no_joints_can_be_posed() {
    let skeleton = Skeleton::new(Vec::new()).unwrap();
    let skin = Skin::bound_at_rest(&skeleton).unwrap();
    let locomotion = Locomotion::new(&skeleton, LocomotionClips::default(), 1.0).unwrap();
    locomotion.pose(&[Gait::new(0.5)], &skin, &mut PoseScratch::new(), &mut []);
    assert!(locomotion.bounds(&skin, &throng_animation::SkinBounds::new(&skin)).is_empty());
}

use throng_animation::{
    Gait, Layer, Locomotion, LocomotionClips, Playback, Player, Pose, PoseScratch, Repeat, Skeleton, Skin,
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
fn every_instruction_set_gives_the_same_bits() {
    let rng = &mut Rng::new(2);
    let skeleton = random_skeleton(rng, 37, 1.0);
    let ([a, b], skin) = (random_clips(rng, &skeleton), Skin::bound_at_rest(&skeleton).unwrap());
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
    let clips = LocomotionClips { idle: Some(&idle), walk: Some(&walk), run: Some(&run) };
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

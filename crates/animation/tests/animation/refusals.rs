use throng_animation::{
    AnimationError, Clip, Event, Interpolation, Joint, KeyError, Locomotion, LocomotionClips, Player, Repeat, Skeleton,
    Skin, Tolerance, Track,
};
use throng_math::{Affine, Rng, Vector3};

use crate::reference::posed;
use crate::rigs::*;

#[test]
fn a_bad_skeleton_or_skin_says_which_joint() {
    let error = |joints: Vec<Joint>| Skeleton::new(joints).unwrap_err();
    assert_eq!(error(vec![joint("", Some(0), [0.0; 3])]), AnimationError::ParentOrder { joint: 0, parent: 0 });
    assert!(matches!(error(vec![joint("", None, [f32::NAN; 3])]), AnimationError::NotFinite { joint: 0, .. }));
    assert_eq!(error(vec![Joint::default(); 65_536]), AnimationError::TooManyJoints { count: 65_536 });

    let (skeleton, no_such_joint) = (chain(&["a"]), AnimationError::NoSuchJoint { joint: 1, count: 1 });
    assert_eq!(Skin::new(&skeleton, [(1, Affine::IDENTITY)]).unwrap_err(), no_such_joint);
    assert!(Skin::new(&skeleton, [(0, Affine { rows: [[f32::INFINITY; 4]; 3] })]).is_err());
    assert_eq!(Clip::new("", &skeleton, &[swing(1, &[(0.0, 0.0)])], Tolerance::default()).unwrap_err(), no_such_joint);
    assert_eq!(skeleton.with_morph_weights(1, &[0.0]).unwrap_err(), no_such_joint);
}

#[test]
fn bad_keys_say_which_track_and_key() {
    let good = swing(0, &[(0.0, 0.0), (1.0, 1.0)]);
    let cases = [
        (swing(0, &[]), KeyError::Empty),
        (swing(0, &[(0.0, 0.0), (f32::NAN, 0.0)]), KeyError::NotFinite { key: 1 }),
        (Track::translation(0, [(0.0, Vector3::zeros()), (1.0, Vector3::x() * 1e30)]), KeyError::NotFinite { key: 1 }),
        (swing(0, &[(0.0, 0.0), (2.0, 0.0), (1.0, 0.0)]), KeyError::OutOfOrder { key: 2 }),
        (
            Track { interpolation: Interpolation::CubicSpline, ..good.clone() },
            KeyError::ValueCount { expected: 24, found: 8 },
        ),
    ];
    for (bad, fault) in cases {
        let error = Clip::new("Walk", &chain(&["a"]), &[good.clone(), bad], Tolerance::default()).unwrap_err();
        assert_eq!(error, AnimationError::Track { clip: "Walk".into(), track: 1, fault });
    }
}

#[test]
fn senseless_settings_are_refused() {
    let skeleton = chain(&["a"]);
    let still = clip(&skeleton, &[]);
    for value in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(Clip::new("", &skeleton, &[], Tolerance::default().with_distance(value)).is_err());
        assert!(Clip::new("", &skeleton, &[], Tolerance::default().with_skin_depth(value)).is_err());
        assert!(Locomotion::new(&skeleton, LocomotionClips::default(), value).is_err());
        assert!(Player::new(&skeleton).play(&still, Repeat::Once, value).is_err());
        assert!(still.clone().with_events([Event::new(value, "")]).is_err());
    }
}

#[test]
fn a_clip_for_another_skeleton_is_refused_but_an_equal_skeleton_will_do() {
    let walk = clip(&chain(&["a"]), &[]);
    let clips = LocomotionClips::new(None, &walk, None);
    assert!(matches!(Locomotion::new(&chain(&["b"]), clips, 1.0), Err(AnimationError::ForeignClip { .. })));
    assert!(Player::new(&chain(&["b"])).play(&walk, Repeat::Once, 0.0).is_err());
    assert!(Locomotion::new(&chain(&["a"]), clips, 1.0).is_ok());
}

#[test]
fn extreme_keys_give_a_clip_that_plays() {
    const EXTREMES: [f32; 8] = [-1e15, -1.0, -0.0, 0.0, 1e-42, 1e-20, 1.0, 1e15];
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let skeleton = random_skeleton(rng, 1 + seed as usize % 2, 1.0);
        let mut tracks = random_tracks(rng, &skeleton, 1.0, &EVERY_KIND[..2 + usize::from(seed % 10 == 0)]);
        for track in &mut tracks {
            track
                .times
                .iter_mut()
                .chain(&mut track.values)
                .for_each(|number| *number = EXTREMES[rng.below(8) as usize]);
            track.times.sort_by(f32::total_cmp);
        }
        let clip = clip(&skeleton, &tracks);
        assert!(EXTREMES.iter().all(|&time| posed(&clip, time)[0].is_finite()), "seed {seed}");

        let clips = LocomotionClips::new(&clip, &clip, &clip);
        if let Ok(locomotion) = Locomotion::new(&skeleton, clips, 1.0) {
            let mut gaits = [throng_animation::Gait::new(0.5)];
            locomotion.advance(&mut gaits, &[1.0], 0.1);
            assert!((0.0..1.0).contains(&gaits[0].phase()), "seed {seed}");
        }
    }
}

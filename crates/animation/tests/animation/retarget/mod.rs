use std::f32::consts::{FRAC_PI_2, PI};

use throng_animation::humanoid::Humanoid;
use throng_animation::retarget::Retarget;
use throng_animation::{AnimationError, Clip, Event, Locomotion, LocomotionClips, Skeleton};
use throng_math::{UnitQuaternion, Vector3};

use crate::humanoid::bodies::*;

fn carried(clip: &Clip, skeleton: &Skeleton) -> Clip {
    Retarget::new(&Humanoid::find(clip.skeleton()).unwrap(), &Humanoid::find(skeleton).unwrap()).clip(clip).unwrap()
}

fn times() -> impl Iterator<Item = f32> {
    (0..50).map(|step| step as f32 / 50.0)
}

#[test]
fn the_same_body_moves_the_same_whatever_its_names_axes_units_facing_and_rest_pose() {
    let walk = walk(&PLAIN.skeleton(), 0.0);
    let other = Build { names: NAMELESS, facing: PI, unit: 100.0, arms_raised: FRAC_PI_2, axes_seed: Some(3), ..PLAIN };
    for build in [PLAIN, other, Build { feet_hang_from_root: true, facing: -FRAC_PI_2, names: MIXAMO, ..other }] {
        let copy = carried(&walk, &build.skeleton());
        let back = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), -build.facing);
        for time in times() {
            for (joint, (place, expected)) in places(&copy, time).iter().zip(places(&walk, time)).enumerate() {
                let error = (back * place / build.unit - expected).norm();
                assert!(error < 0.005, "joint {joint} is off by {error} at {time} s");
            }
        }
    }
}

#[test]
fn shorter_legs_take_shorter_steps_and_their_feet_stay_on_the_ground() {
    let dwarf = Build { bone: PLAIN.bone / 2.0, axes_seed: Some(5), ..PLAIN }.skeleton();
    let walk = carried(&walk(&PLAIN.skeleton(), 0.0), &dwarf);
    let clips = LocomotionClips::new(None, &walk, None);
    let speed = Locomotion::new(&dwarf, clips, 1.0).unwrap().walk_speed();
    assert!((speed / WALK_SPEED - 0.5).abs() < 0.01, "{speed}");
    for time in times().filter(|&time| time < CONTACT * STRIDE_TIME) {
        let ankle = places(&walk, time)[FEET[0]];
        assert!((ankle.y - ANKLE_HEIGHT).abs() < 0.002);
        assert!((ankle.z - places(&walk, 0.0)[FEET[0]].z + speed * time).abs() < 0.004);
    }
}

#[test]
fn a_mirrored_rig_moves_like_any_other() {
    let mut joints = PLAIN.skeleton().joints().to_vec();
    joints[0].rest.scale.x = -1.0;
    let walk = walk(&PLAIN.skeleton(), 0.0);
    let copy = carried(&walk, &Skeleton::new(joints).unwrap());
    for (time, left, right) in times().flat_map(|time| (0..8).map(move |at| (time, ARMS[0] + at, ARMS[1] + at))) {
        assert!((places(&copy, time)[right] - places(&walk, time)[left]).norm() < 0.005);
    }
}

#[test]
fn events_come_along_and_a_foreign_clip_is_refused() {
    let walk = walk(&PLAIN.skeleton(), 0.0).with_events([Event::new(STRIDE_TIME, "thud")]).unwrap();
    let other = Build { unit: 2.0, ..PLAIN }.skeleton();
    let copy = carried(&walk, &other);
    assert_eq!((copy.name(), copy.period(), copy.events()), (walk.name(), walk.period(), walk.events()));

    let humanoid = Humanoid::find(&other).unwrap();
    assert!(matches!(Retarget::new(&humanoid, &humanoid).clip(&walk), Err(AnimationError::ForeignClip { .. })));
}

pub(crate) mod bodies;

use std::f32::consts::{FRAC_PI_2, PI};

use throng_animation::humanoid::{Bone, Humanoid, HumanoidError, HumanoidSettings, Side};
use throng_animation::{Joint, Skeleton, Track};
use throng_math::{Rng, UnitQuaternion, Vector3, heading};

use self::bodies::*;
use crate::rigs::{clip, joint, random_skeleton};

const RIGIFY: Names = (
    "root,DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.004,DEF-spine.006,DEF-shoulder.*,DEF-upper_arm.*,\
     DEF-forearm.*,DEF-hand.*,DEF-thigh.*,DEF-shin.*,DEF-foot.*,DEF-toe.*",
    ["L", "R"],
);
const UNREAL: Names = (
    "root,pelvis,spine_01,spine_03,neck_01,head,clavicle_*,upperarm_*,lowerarm_*,hand_*,thigh_*,calf_*,foot_*,ball_*",
    ["l", "r"],
);
const VRM: Names = (
    "Root,J_Bip_C_Hips,J_Bip_C_Spine,J_Bip_C_Chest,J_Bip_C_Neck,J_Bip_C_Head,J_Bip_*_Shoulder,J_Bip_*_UpperArm,\
     J_Bip_*_LowerArm,J_Bip_*_Hand,J_Bip_*_UpperLeg,J_Bip_*_LowerLeg,J_Bip_*_Foot,J_Bip_*_ToeBase",
    ["L", "R"],
);
const MISNAMED: Names = (UNREAL.0, ["r", "l"]);

#[track_caller]
fn assert_is_whole(humanoid: &Humanoid, facing: f32) {
    let limbs = [ARMS[0], ARMS[1], LEGS[0], LEGS[1]].into_iter().flat_map(|first| first..first + 4);
    let expected: Vec<_> = [HIPS, CHEST, HEAD - 1, HEAD].into_iter().chain(limbs).map(Some).collect();
    assert_eq!(Bone::ALL.iter().map(|&bone| humanoid.joint(bone)).collect::<Vec<_>>(), expected);
    assert_eq!(humanoid.spine(), [HIPS + 1, CHEST]);
    assert!(heading::wrap(humanoid.facing() - facing).abs() < 1e-4, "it faces {}", humanoid.facing());
}

#[test]
fn every_bone_is_found_whatever_the_names_facing_axes_and_units() {
    for names in [MIXAMO, RIGIFY, UNREAL, VRM, MISNAMED, NAMELESS] {
        for (facing, unit, arms_raised) in [(0.0, 1.0, 0.1), (PI, 100.0, FRAC_PI_2), (-FRAC_PI_2, 0.01, 0.8)] {
            let build = Build { names, facing, unit, arms_raised, axes_seed: Some(1), ..PLAIN };
            assert_is_whole(&Humanoid::find(&build.skeleton()).unwrap(), facing);
        }
    }
}

#[test]
fn names_find_the_legs_that_a_longer_pair_of_chains_would_hide() {
    for names in [MIXAMO, RIGIFY, UNREAL, VRM] {
        let mut joints = Build { names, ..PLAIN }.skeleton().joints().to_vec();
        for x in [0.2, -0.2] {
            let first = joints.len();
            joints.push(joint("cloak", Some(CHEST), [x, 0.0, -0.2]));
            joints.extend([first, first + 1].map(|parent| joint("cloak", Some(parent), [0.0, -0.62, 0.0])));
        }
        joints.push(joint("ik_foot_l", Some(0), [0.1, ANKLE_HEIGHT, 0.0]));
        assert_is_whole(&Humanoid::find(&Skeleton::new(joints).unwrap()).unwrap(), 0.0);
    }
}

#[test]
fn meshes_that_are_named_for_limbs_do_not_hide_the_bones() {
    let meshes = ["Rogue_ArmLeft", "Rogue_ArmRight", "Rogue_Head", "Rogue_LegLeft", "Rogue_LegRight"];
    let mut joints = vec![joint("Rig", None, [0.0; 3])];
    joints.extend(meshes.map(|name| joint(name, Some(0), [0.0; 3])));
    let first = joints.len();
    let body = Build { names: UNREAL, ..PLAIN }.skeleton();
    joints.extend(
        body.joints().iter().map(|it| Joint { parent: Some(it.parent.map_or(0, |at| at + first)), ..it.clone() }),
    );
    // A spear makes the arms unlike, so that their shape doesn't give them away.
    joints.push(joint("spear", Some(first + ARMS[0] + 3), [0.0, 0.0, 1.0]));

    let [plain, dressed] = [body, Skeleton::new(joints).unwrap()].map(|skeleton| Humanoid::find(&skeleton).unwrap());
    for &bone in Bone::ALL {
        assert_eq!(dressed.joint(bone), plain.joint(bone).map(|at| at + first), "{bone}");
    }
}

#[test]
fn feet_that_hang_from_the_root_are_found() {
    for names in [UNREAL, NAMELESS] {
        let mut joints = Build { names, feet_hang_from_root: true, ..PLAIN }.skeleton().joints().to_vec();
        let shin = joints[LEGS[0] + 1].rest.translation;
        joints.extend(LEGS.map(|thigh| joint("", Some(thigh + 1), [0.0, shin.y, -shin.z])));
        assert_is_whole(&Humanoid::find(&Skeleton::new(joints).unwrap()).unwrap(), 0.0);
    }
}

#[test]
fn the_walk_outweighs_toes_that_point_backwards() {
    let mut joints = Build { names: MISNAMED, ..PLAIN }.skeleton().joints().to_vec();
    FEET.iter().for_each(|foot| joints[foot + 1].rest.translation.z *= -1.0);
    let skeleton = Skeleton::new(joints).unwrap();
    assert_eq!(Humanoid::find(&skeleton).unwrap().facing().abs(), PI);
    let walk = walk(&skeleton, 0.0);
    assert_is_whole(&Humanoid::find_with(&skeleton, Some(&walk), &HumanoidSettings::default()).unwrap(), 0.0);
}

#[test]
fn a_rig_that_rests_lying_down_is_found_standing_in_its_clip() {
    let mut joints = PLAIN.skeleton().joints().to_vec();
    joints[0].rest.rotation = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), FRAC_PI_2);
    let skeleton = Skeleton::new(joints).unwrap();
    assert_eq!(Humanoid::find(&skeleton), Err(HumanoidError::NotUpright));
    let stand = clip(&skeleton, &[Track::rotation(0, [(0.0, UnitQuaternion::identity())])]);
    assert_is_whole(&Humanoid::find_with(&skeleton, Some(&stand), &HumanoidSettings::default()).unwrap(), 0.0);
}

#[test]
fn settings_overrule_what_is_found() {
    let find = |settings: HumanoidSettings| Humanoid::find_with(&PLAIN.skeleton(), None, &settings);
    let on_tiptoe = find(HumanoidSettings::default().with_bone(Bone::Foot(Side::Left), "mixamorig:LeftToeBase"));
    assert_eq!(on_tiptoe.unwrap().leg(Side::Left).foot, FEET[0] + 1);
    let turned = find(HumanoidSettings::default().with_facing(PI)).unwrap();
    assert_eq!((turned.facing(), turned.leg(Side::Left).thigh), (PI, LEGS[1]));

    let missing = find(HumanoidSettings::default().with_bone(Bone::Head, "skull")).unwrap_err();
    assert_eq!(missing.to_string(), "there is no joint \"skull\" to be its head");
    let broken = HumanoidSettings::default().with_bone(Bone::Shin(Side::Left), "mixamorig:Head");
    assert_eq!(find(broken), Err(HumanoidError::NoLegs));
    assert_eq!(find(HumanoidSettings::default().with_facing(f32::NAN)), Err(HumanoidError::BadFacing));
}

#[test]
fn a_body_on_all_fours_is_no_humanoid() {
    for names in [MIXAMO, NAMELESS] {
        let mut joints = Build { names, ..PLAIN }.skeleton().joints().to_vec();
        let pitch = |angle: f32| UnitQuaternion::from_axis_angle(&Vector3::x_axis(), angle);
        joints[HIPS + 1].rest.rotation = pitch(1.5);
        ARMS.iter().for_each(|shoulder| joints[shoulder + 1].rest.rotation = pitch(-1.5));
        assert_eq!(Humanoid::find(&Skeleton::new(joints).unwrap()), Err(HumanoidError::NotUpright));
    }
}

#[test]
fn any_tree_gives_an_error_or_legs_that_hang_together() {
    let mut rng = Rng::new(4);
    for count in (0..600).map(|round| round % 60) {
        let skeleton = random_skeleton(&mut rng, count, 1.0);
        for leg in Humanoid::find(&skeleton).iter().flat_map(|humanoid| Side::BOTH.map(|side| humanoid.leg(side))) {
            assert!(skeleton.ancestry(leg.shin).skip(1).any(|joint| joint == leg.thigh));
        }
    }
}

use throng_animation::{Event, Interpolation, Joint, Property, Skeleton, Track};
use throng_math::Transform;

use crate::reference::sampled;
use crate::rigs::*;

/// For each joint of `to`, which joint of `from` moves it, counting from 1.
fn sources(from: &Skeleton, to: &Skeleton) -> Vec<u32> {
    let tracks: Vec<Track> =
        (0..from.len()).map(|at| swing(at, &[(0.0, 0.0), (1.0, (at + 1) as f32 / 10.0)])).collect();
    let pose = sampled(&clip(from, &tracks).bind(to).unwrap().clip, 1.0);
    (0..to.len()).map(|joint| (angle_of(&pose, joint) * 10.0).round() as u32).collect()
}

#[test]
fn clips_bind_by_bone_name_whatever_the_prefix() {
    let prefixes = ["", "mixamorig:", "mixamorig1:", "Armature|", "Armature|mixamorig:", "mixamorig", "mixamorig2_"];
    let rig = |prefix: &str, bones: [&str; 3]| {
        chain(&bones.map(|bone| format!("{prefix}{bone}")).each_ref().map(String::as_str))
    };
    for (from, to) in prefixes.iter().flat_map(|from| prefixes.map(|to| (from, to))) {
        let (from, to) = (rig(from, ["Hips", "Spine", "Spine1"]), rig(to, ["Spine1", "hips", "Spine"]));
        assert_eq!(sources(&from, &to), [3, 1, 2], "{from:?} to {to:?}");
    }
}

#[test]
fn an_appended_number_is_ignored_on_one_side_only() {
    assert_eq!(sources(&chain(&["mixamorig:Hips", "spine_01"]), &chain(&["spine_02", "mixamorig:Hips_01"])), [0, 1]);
}

#[test]
fn an_exact_name_beats_a_prefixed_one_and_no_name_matches_nothing() {
    assert_eq!(sources(&chain(&["b:Hand", "", "a:Hand"]), &chain(&["", "a:Hand", "b:Hand"])), [0, 3, 1]);
}

#[test]
fn repeated_names_are_told_apart_by_their_parents() {
    assert_eq!(
        sources(&chain(&["left", "tip", "right", "tip"]), &chain(&["right", "tip", "left", "tip"])),
        [3, 4, 1, 2]
    );
}

#[test]
fn unmatched_tracks_are_reported_and_the_rest_is_kept() {
    let from = chain(&["Hips", "Tail"]).with_morph_weights(0, &[0.0]).unwrap();
    let (times, values) = (vec![0.0], vec![1.0]);
    let smile = Track { joint: 0, property: Property::MorphWeights, interpolation: Interpolation::Step, times, values };
    let clip = clip(&from, &[swing(0, &[(0.0, 0.0), (1.0, 1.0)]), swing(1, &[(0.0, 0.0), (2.0, 1.0)]), smile]);
    let bound = clip.with_events([Event::new(2.0, "wag")]).unwrap().bind(&chain(&["Hips"])).unwrap();

    let lost: Vec<_> = bound.unmatched.iter().map(|track| (track.joint.as_str(), track.property)).collect();
    assert_eq!(lost, [("Tail", Property::Rotation), ("Hips", Property::MorphWeights)]);
    assert_eq!((bound.matched, bound.clip.duration(), bound.clip.events().len()), (1, 2.0, 1));
}

#[test]
fn a_track_that_matched_the_old_rest_pose_still_plays_on_the_new() {
    let turned = |name| Joint {
        rest: Transform { rotation: about_z(1.0), ..Transform::IDENTITY },
        ..joint(name, None, [0.0; 3])
    };
    let to = Skeleton::new(vec![turned("tracked"), turned("free")]).unwrap();
    let pose = sampled(&clip(&chain(&["tracked", "free"]), &[swing(0, &[(0.0, 0.0)])]).bind(&to).unwrap().clip, 0.0);
    assert_eq!([0, 1].map(|joint| angle_of(&pose, joint).round()), [0.0, 1.0]);
}

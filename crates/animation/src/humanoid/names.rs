//! What the names of bones mean, in the conventions of Mixamo, Rigify, Unreal, VRM, 3ds Max and their like.

use std::collections::BTreeMap;

use throng_math::Vector3;

use super::{Bone, Side};
use crate::Skeleton;

/// Words that mark a handle or a helper, and so no part of the body.
const HELPERS: [&str; 14] =
    ["ik", "fk", "pole", "target", "control", "ctrl", "mch", "twist", "roll", "tweak", "end", "nub", "top", "socket"];

type OnSide = fn(Side) -> Bone;

/// How the names of paired bones end, once sides and numbers are taken out. The first that fits counts.
const ENDINGS: [(&[&str], OnSide); 8] = [
    (&["thigh", "upleg", "upperleg", "legupper"], Bone::Thigh),
    (&["shin", "calf", "knee", "leglower", "leg"], Bone::Shin),
    (&["foot", "ankle"], Bone::Foot),
    (&["toe", "toes", "toebase", "ball"], Bone::Toe),
    (&["forearm", "lowerarm", "armlower", "elbow"], Bone::Forearm),
    (&["armupper", "arm"], Bone::UpperArm),
    (&["hand", "wrist", "palm", "fist"], Bone::Hand),
    (&["shoulder", "clavicle", "collar"], Bone::Shoulder),
];

/// The joint for each bone that a name speaks of. Of several, it is the first that Rigify marks as deforming, or else
/// the first.
pub(super) fn read(skeleton: &Skeleton) -> BTreeMap<Bone, usize> {
    let mut named: Vec<_> = skeleton.joints().iter().map(|joint| words(&joint.name)).enumerate().collect();
    named.sort_by_key(|(_, words)| !words.iter().any(|word| word == "def"));
    let mut bones = BTreeMap::new();
    for (joint, words) in named {
        if let Some(bone) = meaning(&words).filter(|_| !is_mere_mesh(skeleton, joint)) {
            bones.entry(bone).or_insert(joint);
        }
    }
    bones
}

/// A skinned mesh's node is often named for the limb that it covers. Unlike a bone, it has neither a place of its own
/// nor children.
fn is_mere_mesh(skeleton: &Skeleton, joint: usize) -> bool {
    let joints = skeleton.joints();
    let is_placeless = joints[joint].parent.is_none() || joints[joint].rest.translation == Vector3::zeros();
    is_placeless && joints[joint..].iter().all(|other| other.parent != Some(joint))
}

fn meaning(words: &[String]) -> Option<Bone> {
    if words.iter().any(|word| HELPERS.contains(&word.as_str())) {
        return None;
    }
    let is_stem = |word: &&String| side_of(word).is_none() && !word.starts_with(char::is_numeric);
    let stem: String = words.iter().filter(is_stem).map(String::as_str).collect();
    let stem = ["jnt", "joint", "bone"].iter().find_map(|suffix| stem.strip_suffix(suffix)).unwrap_or(&stem);
    let Some(side) = words.iter().find_map(|word| side_of(word)) else {
        return stem.ends_with("head").then_some(Bone::Head).filter(|_| !stem.ends_with("forehead"));
    };
    ENDINGS.iter().find(|(endings, _)| endings.iter().any(|ending| stem.ends_with(ending))).map(|(_, bone)| bone(side))
}

fn side_of(word: &str) -> Option<Side> {
    match word {
        "l" | "left" => Some(Side::Left),
        "r" | "right" => Some(Side::Right),
        _ => None,
    }
}

/// The lower-case words and numbers of a name, less its namespace: `rig:LeftUpLeg2` has `left`, `up`, `leg` and `2`.
pub(crate) fn words(name: &str) -> Vec<String> {
    crate::words(name.rsplit([':', '|']).next().unwrap_or_default())
}

//! Finds the joints that carry a character in a clip.

use throng_math::{Aabb, Vector3};

use crate::{Clip, Property, Track};

/// A joint leads in place of its ancestor if it gets this many times as far, and at least this share of the body's
/// size.
const CLEAR_LEAD: f32 = 2.0;
const LEAST_LEAD: f32 = 0.1;

/// Keys that differ by less than this share of their size hold still.
const STILL: f32 = 1e-5;

/// The joints that move while all their ancestors hold still: the root, or the hips and any feet that hang beside them.
pub(super) fn carriers(clip: &Clip, tracks: &[Track]) -> Vec<usize> {
    let skeleton = clip.skeleton();
    let mut moves = vec![false; skeleton.len()];
    for track in tracks.iter().filter(|track| track.property != Property::MorphWeights) {
        let first = &track.values[..track.values.len() / track.times.len()];
        let noise = first.iter().fold(0.0, |size, value| value.abs().max(size)) * STILL;
        moves[track.joint] |= track.values.iter().zip(first.iter().cycle()).any(|(a, b)| (a - b).abs() > noise);
    }

    let mut carriers = Vec::new();
    for (index, joint) in skeleton.joints().iter().enumerate() {
        if joint.parent.is_some_and(|parent| moves[parent]) {
            moves[index] = true;
        } else if moves[index] {
            carriers.push(index);
        }
    }
    carriers
}

/// The joint whose path is the character's: the carrier of most joints, or the hips if it stays behind as they travel.
pub(super) fn guide(clip: &Clip, carriers: &[usize]) -> Option<usize> {
    let joints = clip.skeleton().joints();
    let mut loads = vec![1_usize; joints.len()];
    for (index, joint) in joints.iter().enumerate().rev() {
        if let Some(parent) = joint.parent {
            loads[parent] += loads[index];
        }
    }
    let heaviest = *carriers.iter().rev().max_by_key(|&&joint| loads[joint])?;

    let [first, last] = [clip.start(), clip.duration()].map(|time| clip.model_space(time));
    let travel = |joint: usize| Vector3::norm(&(last[joint].translation() - first[joint].translation()));
    let size = Aabb::around(first.iter().map(|matrix| matrix.translation().into())).size().norm();
    let leads = |&joint: &usize| {
        loads[joint] * 2 > loads[heaviest]
            && clip.drives(joint, Property::Translation)
            && travel(joint) > (travel(heaviest) * CLEAR_LEAD).max(size * LEAST_LEAD)
            && clip.skeleton().ancestry(joint).any(|ancestor| ancestor == heaviest)
    };
    Some((heaviest..joints.len()).find(leads).unwrap_or(heaviest))
}

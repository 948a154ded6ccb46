//! Takes a clip's travel out of it.

use throng_math::{Aabb, Affine, Vector3};

use crate::{AnimationError, Clip, Property};

/// A body that ends nearer than this share of its size to where it began walks on the spot. A loop that lacks its
/// closing frame moves less than this.
const LEAST_TRAVEL: f32 = 0.1;

/// A track that drifts less than this share of the travel carries none of it; its ends just don't meet.
const LEAST_SHARE_OF_TRAVEL: f32 = 0.1;

/// The clip without its steady travel, and how far that went over the ground, in the model's units.
///
/// The travel may be on the root, on the hips, or on the hips and on feet that hang from the root. Sway and bounce stay
/// in the clip.
pub(crate) fn on_the_spot(clip: &Clip) -> Result<(Clip, Option<f32>), AnimationError> {
    let [first, last] = [clip.start(), clip.duration()].map(|time| clip.model_space(time));
    let level_distance = |(from, to): (&Affine, &Affine)| (to.translation() - from.translation()).xz().norm();

    // Cameras, lights and a root that stays behind are joints too, so only those that a track carries have a say.
    let mut is_carried = Vec::with_capacity(first.len());
    for (index, joint) in clip.skeleton().joints().iter().enumerate() {
        is_carried.push(clip.drives(index, Property::Translation) || joint.parent.is_some_and(|at| is_carried[at]));
    }
    let carried =
        || first.iter().zip(&last).zip(&is_carried).filter_map(|(ends, &is_carried)| is_carried.then_some(ends));
    let size = Aabb::around(carried().map(|(start, _)| start.translation().into())).size().norm();
    let travel = super::footwork::median(carried().map(level_distance).collect());
    let Some(travel) = travel.filter(|&travel| travel > size * LEAST_TRAVEL + clip.tolerance().distance * 2.0) else {
        return Ok((clip.clone(), None));
    };

    let mut tracks = clip.tracks();
    for track in tracks.iter_mut().filter(|track| track.property == Property::Translation) {
        let (keys, _) = track.values.as_chunks_mut::<3>();
        let parent = clip.skeleton().joints()[track.joint].parent.map_or(Affine::IDENTITY, |parent| first[parent]);
        let mut drift = parent.transform_vector(Vector3::from(keys[keys.len() - 1]) - Vector3::from(keys[0]));
        drift.y = 0.0;
        let Some(to_parent) = parent.inverse().filter(|_| drift.norm() > travel * LEAST_SHARE_OF_TRAVEL) else {
            continue;
        };
        let drift = to_parent.transform_vector(drift);
        let (start, end) = (track.times[0], track.times[track.times.len() - 1]);
        for (key, time) in keys.iter_mut().zip(&track.times) {
            *key = (Vector3::from(*key) - drift * ((time - start) / (end - start))).into();
        }
    }
    Ok((clip.with_tracks(clip.skeleton(), &tracks)?, Some(travel)))
}

//! Takes a clip's travel out of it.

use throng_math::{Aabb, Affine, Vector2, Vector3};

use super::footwork::median;
use crate::{AnimationError, Clip, Property};

/// A body that ends nearer than this share of its size to where it began walks on the spot.
const LEAST_TRAVEL: f32 = 0.1;

/// A track that drifts less than this share of the travel carries none of it; its ends just don't meet.
const LEAST_SHARE_OF_TRAVEL: f32 = 0.1;

/// The clip without its steady travel, and where that went over the ground, in the model's units.
///
/// The travel may be on the root, on the hips, or on the hips and on feet that hang from the root. Sway and bounce stay
/// in the clip.
pub(crate) fn on_the_spot(clip: &Clip) -> Result<(Clip, Option<Vector3<f32>>), AnimationError> {
    let [first, last] = [clip.start(), clip.duration()].map(|time| clip.model_space(time));
    let Some(way) = way_travelled(clip, &first, &last) else { return Ok((clip.clone(), None)) };
    let travel = way.norm();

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
    Ok((clip.with_tracks(clip.skeleton(), &tracks)?, Some(way)))
}

/// Where the body as a whole goes between two poses, unless it stays on the spot.
fn way_travelled(clip: &Clip, first: &[Affine], last: &[Affine]) -> Option<Vector3<f32>> {
    // Cameras, lights and a root that stays behind are joints too, so only those that a track carries have a say.
    let mut is_carried = Vec::with_capacity(first.len());
    for (index, joint) in clip.skeleton().joints().iter().enumerate() {
        is_carried.push(clip.drives(index, Property::Translation) || joint.parent.is_some_and(|at| is_carried[at]));
    }
    let carried = || (0..first.len()).filter(|&joint| is_carried[joint]);
    let size = Aabb::around(carried().map(|joint| first[joint].translation().into())).size().norm();
    let moves: Vec<_> = carried().map(|joint| (last[joint].translation() - first[joint].translation()).xz()).collect();

    let travel = median(moves.iter().map(Vector2::norm).collect())?;
    // Feet that end a frame short of where they began have moved too, but in opposite directions.
    let sum: Vector2<f32> = moves.iter().sum();
    let move_together = sum.norm() > travel * moves.len() as f32 / 2.0;
    let travels = move_together && travel > size * LEAST_TRAVEL + clip.tolerance().distance * 2.0;
    travels.then(|| Vector3::new(sum.x, 0.0, sum.y).normalize() * travel)
}

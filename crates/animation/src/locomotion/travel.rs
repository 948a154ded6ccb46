//! Takes a clip's travel out of it.

use throng_math::{Aabb, Vector2, Vector3};

use super::footwork::median;
use crate::motion::{ExtractionSettings, RootMotion};
use crate::{AnimationError, Clip, Property};

/// A body that ends nearer than this share of its size to where it began walks on the spot.
const LEAST_TRAVEL: f32 = 0.1;

/// A joint that ends within this share of the body's travel from where that would put it goes along with the body.
const IN_COMPANY: f32 = 0.25;

/// The clip without its steady travel, and the velocity of that in the model's units a second.
///
/// The travel may be on the root, on the hips, or on the hips and on feet that hang from the root. Sway and bounce stay
/// in the clip.
pub(crate) fn on_the_spot(clip: &Clip) -> Result<(Clip, Option<Vector3<f32>>), AnimationError> {
    let Some(guide) = traveller(clip) else { return Ok((clip.clone(), None)) };
    let motion = RootMotion::linear(clip, ExtractionSettings::default().with_joint(guide))?;
    Ok((motion.clip().clone(), Some(motion.mean_velocity())))
}

/// The first joint that goes where the body as a whole does, unless that stays on the spot.
fn traveller(clip: &Clip) -> Option<usize> {
    let [first, last] = [clip.start(), clip.duration()].map(|time| clip.model_space(time));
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
    let way = travels.then(|| sum.normalize() * travel)?;
    carried().zip(moves).find(|(_, moved)| (moved - way).norm() < travel * IN_COMPANY).map(|(joint, _)| joint)
}

//! The way that a creature of any build walks.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Aabb, heading};

use super::travel::on_the_spot;
use crate::humanoid::facing::{glance, squared, way_of_feet};
use crate::{AnimationError, Clip};

/// A joint that comes within this share of the body's height of the ground may be a foot.
const NEAR_GROUND: f32 = 0.15;

/// The heading that a clip travels along or, if it stays on the spot, that its feet walk along. Otherwise it is +Z.
pub(super) fn of(clip: &Clip) -> Result<f32, AnimationError> {
    if let (_, Some(velocity)) = on_the_spot(clip)? {
        return Ok(squared(heading::of(velocity)));
    }
    let frames = glance(clip);
    let trail =
        |joint: usize| (joint, Aabb::around(frames.iter().map(|matrices| matrices[joint].translation().into())));
    let moving: Vec<_> = (0..clip.skeleton().len()).map(trail).filter(|(_, trail)| trail.size().norm() > 0.0).collect();
    let top = moving.iter().map(|(_, trail)| trail.max.y).fold(0.0, f32::max);
    let feet: Vec<_> =
        moving.iter().filter(|(_, trail)| trail.min.y.abs() < top * NEAR_GROUND).map(|it| it.0).collect();
    let quarters = way_of_feet(&frames, &feet).map_or(0.0, |way| (heading::of(way) / FRAC_PI_2).round());
    Ok(quarters * FRAC_PI_2 + 0.0)
}

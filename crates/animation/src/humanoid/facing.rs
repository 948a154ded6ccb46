//! Which way a character faces. Names are only one witness, since some rigs have left and right the wrong way round.

use std::f32::consts::FRAC_PI_2;

use throng_math::{Affine, Vector3, heading};

use super::Leg;
use super::shape::Shape;
use crate::Clip;

/// How much each witness counts.
const WALK: f32 = 8.0;
const TOES: f32 = 3.0;
const KNEES: f32 = 1.0;
const NAMES: f32 = 1.0;
const CONVENTION: f32 = 0.5;

/// A knee or a toe that sticks out by less than this share of the leg's length says nothing.
const LEAST_LEAD: f32 = 0.01;

/// Of a clip, so many moments are looked at, in at most...
const MOMENTS: usize = 96;

/// ...so many seconds.
const LONGEST_LOOK: f32 = 3.0;

/// How closely a foot's speed must follow its height, as a correlation, for a clip to count as going that way.
const LEAST_CORRELATION: f32 = 0.25;

/// The nearest quarter turn to a heading, if it is near one: a stance is seldom quite square.
pub(crate) fn squared(heading: f32) -> f32 {
    /// In radians.
    const SLACK: f32 = 0.5;

    let nearest = (heading / FRAC_PI_2).round() * FRAC_PI_2;
    heading::wrap(if (heading - nearest).abs() < SLACK { nearest + 0.0 } else { heading })
}

/// The way that the body faces if the first leg is the left.
pub(super) fn ahead_of(matrices: impl Fn(usize) -> Vector3<f32>, legs: &[Leg; 2]) -> Vector3<f32> {
    let leftward = matrices(legs[0].thigh) - matrices(legs[1].thigh);
    leftward.cross(&Vector3::y()).try_normalize(0.0).unwrap_or_else(Vector3::zeros)
}

/// Whether the first leg is the left.
pub(super) fn is_left_first(shape: &Shape<'_>, legs: &[Leg; 2], are_named: bool, walk: Option<&Clip>) -> bool {
    let ahead = ahead_of(|joint| shape.places[joint].coords, legs);
    let mut votes = CONVENTION * ahead.z + if are_named { NAMES } else { 0.0 };
    for &Leg { thigh, shin, foot, toe } in legs {
        let leg = shape.span(thigh, foot);
        let vote = |lead: Vector3<f32>| {
            let lead = lead.dot(&ahead);
            if lead.abs() > leg.norm() * LEAST_LEAD { lead.signum() / 2.0 } else { 0.0 }
        };
        let knee = shape.span(thigh, shin);
        votes += KNEES * vote(knee - leg * (knee.dot(&leg) / leg.norm_squared()));
        votes += toe.map_or(0.0, |toe| TOES * vote(shape.span(foot, toe)));
    }
    if let Some(frames) = walk.map(glance) {
        let way = way_of_feet(&frames, &[legs[0].foot, legs[1].foot]);
        votes += way.map_or(0.0, |way| WALK * way.dot(&mean_ahead(&frames, legs)));
    }
    votes >= 0.0
}

/// Every joint's matrix at even steps through the start of a clip.
pub(crate) fn glance(clip: &Clip) -> Vec<Vec<Affine>> {
    let step = clip.period().min(LONGEST_LOOK) / MOMENTS as f32;
    (0..=MOMENTS).map(|moment| clip.model_space(clip.start() + step * moment as f32)).collect()
}

pub(super) fn mean_ahead(frames: &[Vec<Affine>], legs: &[Leg; 2]) -> Vector3<f32> {
    let each = frames.iter().map(|matrices| ahead_of(|joint| matrices[joint].translation(), legs));
    each.sum::<Vector3<f32>>() / frames.len() as f32
}

/// The level unit vector along which feet walk. They go ahead while high and back while low, on the spot or not.
pub(crate) fn way_of_feet(frames: &[Vec<Affine>], feet: &[usize]) -> Option<Vector3<f32>> {
    let (mut covariance, mut spread) = (Vector3::zeros(), 0.0);
    for &foot in feet {
        // Each step over the ground, with the height that it was made at as its y.
        let step = |[from, to]: &[Vec<Affine>; 2]| {
            let (from, to) = (from[foot].translation(), to[foot].translation());
            Vector3::new(to.x - from.x, from.y.midpoint(to.y), to.z - from.z)
        };
        let steps: Vec<_> = frames.array_windows().map(step).collect();
        let mean = steps.iter().sum::<Vector3<f32>>() / steps.len() as f32;
        let (mut level, mut upright) = (0.0, 0.0);
        for step in steps.iter().map(|step| step - mean) {
            covariance += Vector3::new(step.x, 0.0, step.z) * step.y;
            (level, upright) = (level + step.xz().norm_squared(), upright + step.y * step.y);
        }
        spread += f32::sqrt(level * upright);
    }
    covariance.try_normalize(spread * LEAST_CORRELATION).filter(|way| way.norm().is_normal())
}

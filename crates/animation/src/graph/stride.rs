//! Finds where in a clip its strides fall, so that clips can be blended in step.

use std::f32::consts::TAU;

use throng_math::{Aabb, scalar};

use crate::humanoid::{Humanoid, Side};
use crate::rhythm::harmonic;
use crate::{Clip, Pose, Skeleton};

/// How many poses of a clip are looked at, and the most strides that can be told from them.
const SAMPLES: usize = 256;
const MOST_STRIDES: usize = 32;

/// Feet that rise and fall by less than this share of the body's size aren't stepping.
const LEAST_LIFT: f32 = 0.004;

/// A rhythm with this share of the strongest one's amplitude, and slower than it, is the stride; the other an overtone.
const FUNDAMENTAL: f32 = 0.6;

/// A joint within this share of the body's size from its middle is on neither side.
const MIDLINE: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(super) struct Strides {
    /// How many the clip holds.
    pub(super) count: f64,
    /// How far into a stride the clip is when the first foot is highest above the second, in `-0.5..=0.5`.
    pub(super) offset: f64,
}

impl Strides {
    /// For a clip that is taken as it is.
    pub(super) const WHOLE: Self = Self { count: 1.0, offset: 0.0 };

    /// From the strongest rhythm in how far one foot is above the other. `None` if the feet don't take turns.
    pub(super) fn of(clip: &Clip, [first, second]: [usize; 2]) -> Option<Self> {
        let mut pose = Pose::rest(clip.skeleton());
        let lead = |sample: usize| {
            clip.sample(clip.start() + clip.period() * (sample as f32 / SAMPLES as f32), &mut pose);
            pose.model_position(first).y - pose.model_position(second).y
        };
        let leads: Vec<f32> = (0..SAMPLES).map(lead).collect();
        let rhythms: Vec<_> = (1..=MOST_STRIDES).map(|count| harmonic(leads.iter().copied(), count)).collect();
        let amplitudes = || rhythms.iter().map(|rhythm| rhythm.norm_sqr().sqrt());

        let strongest = amplitudes().fold(0.0, f32::max);
        let index = amplitudes().position(|amplitude| amplitude >= strongest * FUNDAMENTAL)?;
        let offset = scalar::atan2(rhythms[index].im, rhythms[index].re) / TAU;
        let is_stepping = strongest > bounds(clip.skeleton()).size().norm() * LEAST_LIFT;
        is_stepping.then_some(Self { count: (index + 1) as f64, offset: offset.into() })
    }
}

/// A humanoid's feet, or something like them in any other body.
pub(super) fn find_feet(skeleton: &Skeleton) -> Option<[usize; 2]> {
    let feet = Humanoid::find(skeleton).map(|body| Side::BOTH.map(|side| body.leg(side).foot));
    feet.ok().or_else(|| lowest_on_each_side(skeleton))
}

/// The lowest joints at rest to the left of the middle and to its right.
fn lowest_on_each_side(skeleton: &Skeleton) -> Option<[usize; 2]> {
    let (rest, bounds) = (skeleton.rest_matrices(), bounds(skeleton));
    let lowest = |side: f32| {
        let is_aside =
            |&joint: &usize| (rest[joint].translation().x - bounds.center().x) * side > bounds.size().norm() * MIDLINE;
        (0..rest.len()).filter(is_aside).min_by(|&a, &b| rest[a].translation().y.total_cmp(&rest[b].translation().y))
    };
    Some([lowest(1.0)?, lowest(-1.0)?])
}

fn bounds(skeleton: &Skeleton) -> Aabb {
    Aabb::around(skeleton.rest_matrices().iter().map(|matrix| matrix.translation().into()))
}

//! When each foot of a biped is on the ground, in a clip that loops on the spot.

use throng_math::{Vector3, heading};

use super::footwork::median;
use crate::humanoid::{Humanoid, Side};
use crate::{Clip, Pose};

const SAMPLES_PER_STRIDE: usize = 96;
const MOST_SAMPLES: usize = 1 << 14;

/// A foot that is down moves back at more than this share of its usual speed that way.
const LEAST_SPEED: f32 = 0.4;

/// An ankle within this many leg lengths of its lowest is flat on the ground.
const FLAT: f32 = 0.02;

/// A shorter gap in a contact than this share of a stride is a wobble in the clip, and so is...
const SHORTEST_SWING: f32 = 0.2;

/// ...a shorter contact than this.
const SHORTEST_CONTACT: f32 = 0.05;

/// One foot through a clip.
#[derive(Clone, Debug)]
pub(super) struct Contacts {
    /// At even steps: the time to the nearest landing or lifting, in strides. It is negative while the foot is down,
    /// and so blends between clips as their poses do.
    airtimes: Vec<f32>,
    /// The ankle's usual y while it is down.
    pub(super) height: f32,
    /// How far the ground passes under it in a round of the clip, in the model's units.
    pub(super) ground_covered: f32,
}

/// Where each ankle is at even steps through a clip.
pub(super) fn ankle_trails(clip: &Clip, humanoid: &Humanoid, strides: u32) -> [Vec<Vector3<f32>>; 2] {
    let samples = (SAMPLES_PER_STRIDE * strides as usize).min(MOST_SAMPLES);
    let (mut pose, mut trails) = (Pose::rest(clip.skeleton()), [Vec::new(), Vec::new()]);
    for sample in 0..samples {
        clip.sample(clip.start() + clip.period() * sample as f32 / samples as f32, &mut pose);
        for (trail, side) in trails.iter_mut().zip(Side::BOTH) {
            trail.push(pose.model_matrix(humanoid.leg(side).foot).translation());
        }
    }
    trails
}

impl Contacts {
    /// A foot is down while it is low and goes back. If it bobs all the while, the lowest `least_share` of the clip
    /// counts as low. `None` if it doesn't step.
    pub(super) fn of(trail: &[Vector3<f32>], facing: f32, strides: u32, leg: f32, least_share: f32) -> Option<Self> {
        let (count, ahead) = (trail.len(), heading::direction(facing));
        let back = |at: usize| (trail[(at + count - 1) % count] - trail[(at + 1) % count]).dot(&ahead) / 2.0;
        let backs: Vec<f32> = (0..count).map(back).collect();
        let usual = median(backs.iter().copied().filter(|&back| back > 0.0).collect())?;
        let goes_back = |&at: &usize| backs[at] > usual * LEAST_SPEED;

        let mut heights: Vec<f32> = (0..count).filter(goes_back).map(|at| trail[at].y).collect();
        heights.sort_by(f32::total_cmp);
        let enough = ((count as f32 * least_share) as usize).min(heights.len().checked_sub(1)?);
        let ceiling = heights[enough].max(heights[0] + leg * FLAT);
        let mut is_down: Vec<bool> = (0..count).map(|at| goes_back(&at) && trail[at].y <= ceiling).collect();

        let per_stride = count as f32 / strides as f32;
        flip_short_runs(&mut is_down, false, per_stride * SHORTEST_SWING)?;
        flip_short_runs(&mut is_down, true, per_stride * SHORTEST_CONTACT)?;
        let mut airtimes = vec![0.0; count];
        for (start, length) in runs(&is_down)? {
            for step in 0..length {
                let from_edge = (step.min(length - 1 - step) as f32 + 0.5) / per_stride;
                airtimes[(start + step) % count] = if is_down[start] { -from_edge } else { from_edge };
            }
        }
        let down = || (0..count).filter(|&at| is_down[at]);
        let height = median(down().map(|at| trail[at].y).collect())?;
        Some(Self { airtimes, height, ground_covered: median(down().map(|at| backs[at]).collect())? * count as f32 })
    }

    /// The airtime at a share of the way through the clip, in `0..1`.
    pub(super) fn airtime(&self, share: f32) -> f32 {
        let (count, at) = (self.airtimes.len(), share * self.airtimes.len() as f32);
        let [before, after] = [0, 1].map(|next| self.airtimes[(at as usize + next) % count]);
        before + (after - before) * at.fract()
    }
}

/// The start and length of each run of like values in a loop. `None` if all are alike.
fn runs(values: &[bool]) -> Option<Vec<(usize, usize)>> {
    let count = values.len();
    let starts: Vec<usize> = (0..count).filter(|&at| values[at] != values[(at + count - 1) % count]).collect();
    let ends = starts.iter().skip(1).copied().chain([starts.first()? + count]);
    Some(starts.iter().zip(ends).map(|(&start, end)| (start, end - start)).collect())
}

fn flip_short_runs(values: &mut [bool], of: bool, shortest: f32) -> Option<()> {
    for (start, length) in runs(values)? {
        if values[start] == of && (length as f32) < shortest {
            (start..start + length).for_each(|at| values[at % values.len()] = !of);
        }
    }
    Some(())
}

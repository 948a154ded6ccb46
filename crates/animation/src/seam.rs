use throng_math::Vector3;

use crate::locomotion::on_the_spot;
use crate::markers::Markers;
use crate::{AnimationError, Clip};

/// A clip's speeds are measured over at least this many steps, and...
const FEWEST_STEPS: usize = 8;

/// ...at most this many.
const MOST_STEPS: usize = 1024;

/// How badly a clip's end meets its start when it loops, measured at the skin in the model's own units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LoopSeam {
    /// The furthest that any point jumps. Steady travel over the ground doesn't count.
    pub gap: f32,
    /// The joint that carries that point.
    pub gap_joint: usize,
    /// The most that any point's velocity changes at the seam, in units a second.
    pub jolt: f32,
    /// The joint that carries that point.
    pub jolt_joint: usize,
    /// The most that any point's velocity changes from one frame to the next inside the clip. Every key is a small
    /// jolt, so the seam shows only if its own is well above this.
    pub inner_jolt: f32,
}

impl Clip {
    /// Measures how well it loops.
    pub fn loop_seam(&self) -> Result<LoopSeam, AnimationError> {
        if self.frame_count() == 0 || self.period() == 0.0 {
            return Ok(LoopSeam::default());
        }
        let (clip, _) = on_the_spot(self)?;
        let markers = Markers::on(&clip);
        let steps = self.frame_count().clamp(FEWEST_STEPS, MOST_STEPS);
        let step_time = self.period() / steps as f32;
        let time = |step: usize| self.start() + step_time * step as f32;
        let moves_in = |step: usize| markers.moves(time(step), time(step + 1));
        let jolt_between = |before: &[Vector3<f32>], after: &[Vector3<f32>]| {
            markers.longest(before.iter().zip(after).map(|(before, after)| (after - before) / step_time))
        };

        let (mut latest, mut inner_jolt) = (moves_in(0), 0.0_f32);
        for next in (1..steps).map(moves_in) {
            inner_jolt = inner_jolt.max(jolt_between(&latest, &next).0);
            latest = next;
        }
        let (jolt, jolt_joint) = jolt_between(&latest, &moves_in(0));
        let (gap, gap_joint) = markers.longest(markers.moves(self.duration(), self.start()));
        Ok(LoopSeam { gap, gap_joint, jolt, jolt_joint, inner_jolt })
    }
}

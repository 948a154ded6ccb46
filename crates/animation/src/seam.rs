use throng_math::{Point3, Vector3};

use crate::locomotion::on_the_spot;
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
        let (clip, _) = on_the_spot(self)?;
        let spans = self.packed().timelines.iter().map(|timeline| timeline.times().len() - 1).max();
        let Some(steps) = spans.map(|spans| spans.clamp(FEWEST_STEPS, MOST_STEPS)).filter(|_| self.period() > 0.0)
        else {
            return Ok(LoopSeam::default());
        };
        let step_time = self.period() / steps as f32;
        let markers = skin_markers(&clip);
        let places = |step: usize| -> Vec<Vector3<f32>> {
            let matrices = clip.model_space(clip.start() + step_time * step as f32);
            markers.iter().map(|&(joint, marker)| matrices[joint].transform_point(marker).coords).collect()
        };
        let velocities = |step: usize| -> Vec<Vector3<f32>> {
            places(step + 1).iter().zip(places(step)).map(|(to, from)| (to - from) / step_time).collect()
        };
        let widest_difference = |a: &[Vector3<f32>], b: &[Vector3<f32>]| {
            let differences = a.iter().zip(b).zip(&markers).map(|((a, b), &(joint, _))| ((a - b).norm(), joint));
            differences.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
        };

        let (gap, gap_joint) = widest_difference(&places(0), &places(steps));
        let (mut latest, mut inner_jolt) = (velocities(0), 0.0_f32);
        for next in (1..steps).map(velocities) {
            inner_jolt = inner_jolt.max(widest_difference(&latest, &next).0);
            latest = next;
        }
        let (jolt, jolt_joint) = widest_difference(&latest, &velocities(0));
        Ok(LoopSeam { gap, gap_joint, jolt, jolt_joint, inner_jolt })
    }
}

/// Points that stand in for the skin: one along each axis of each joint, in that joint's space.
fn skin_markers(clip: &Clip) -> Vec<(usize, Point3<f32>)> {
    let mut markers = Vec::new();
    for (joint, rest) in clip.skeleton().rest_matrices().iter().enumerate() {
        let scale = rest.linear().column_iter().map(|axis| axis.norm()).fold(0.0, f32::max);
        let depth = if scale.is_normal() { clip.tolerance().skin_depth / scale } else { 0.0 };
        markers.extend([Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| (joint, Point3::from(axis * depth))));
    }
    markers
}

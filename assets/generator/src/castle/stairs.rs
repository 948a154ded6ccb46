//! Straight flights of steps.

use crate::curve::lerp;
use crate::solid::Solid;

/// The highest that a step may be.
const RISE: f32 = 0.24;

/// A flight that climbs along Z between two heights, and is solid down to the lower.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub heights: [f32; 2],
    /// The z of its first riser and of its last.
    pub risers: [f32; 2],
    /// The z at which the last step ends, which makes it a landing.
    pub end: f32,
}

impl Flight {
    pub(super) fn solid(&self, from_x: f32, to_x: f32) -> Solid {
        let ([bottom, top], [first, last]) = (self.heights, self.risers);
        let steps = ((top - bottom) / RISE).ceil() as usize;
        let height = |step: usize| lerp(bottom, top, step as f32 / steps as f32);
        let mut profile = vec![[bottom, self.end]];
        for step in 0..steps {
            let nose = lerp(first, last, step as f32 / (steps - 1) as f32);
            profile.extend([[height(step), nose], [height(step + 1), nose]]);
        }
        profile.push([top, self.end]);
        Solid::molding(&profile, from_x, to_x)
    }
}

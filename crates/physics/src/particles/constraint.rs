//! What a constraint measures, and which way its particles change that.

use throng_math::{Point3, Vector3, scalar};

/// Metres. Particles nearer than this have no direction between them.
const COINCIDENT: f32 = 1e-7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Constraint {
    pub(super) measure: Measure,
    pub(super) least: f32,
    pub(super) most: f32,
    /// What a spring has pulled with so far in this step.
    pub(super) multiplier: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Distance([usize; 2]),
    /// At the middle one.
    Angle([usize; 3]),
}

impl Constraint {
    pub(super) fn particles(&self) -> &[usize] {
        match &self.measure {
            Measure::Distance(ends) => ends,
            Measure::Angle(corner) => corner,
        }
    }

    /// How far it is above its range, or below it if negative.
    pub(super) fn excess(&self, position: impl Fn(usize) -> Point3<f32>) -> f32 {
        let value = match self.measure {
            Measure::Distance([a, b]) => (position(a) - position(b)).norm(),
            Measure::Angle([a, corner, b]) => {
                let [first, second] = [a, b].map(|end| position(end) - position(corner));
                scalar::atan2(first.cross(&second).norm(), first.dot(&second))
            }
        };
        value - value.clamp(self.least, self.most)
    }

    /// The derivative of what it measures by the position of each of its particles.
    pub(super) fn gradient(&self, positions: &[Point3<f32>]) -> [Vector3<f32>; 3] {
        match self.measure {
            Measure::Distance([a, b]) => {
                let apart = (positions[a] - positions[b]).try_normalize(COINCIDENT).unwrap_or_else(Vector3::y);
                [apart, -apart, Vector3::zeros()]
            }
            Measure::Angle([a, corner, b]) => {
                let [first, second] = [a, b].map(|end| positions[end] - positions[corner]);
                if first.norm().min(second.norm()) < COINCIDENT {
                    return [Vector3::zeros(); 3];
                }
                // Straight or folded, it may bend in any plane.
                let any_axis = || first.cross(&Vector3::ith(first.iamin(), 1.0)).normalize();
                let axis = first.normalize().cross(&second.normalize()).try_normalize(1e-5).unwrap_or_else(any_axis);
                let ends = [first.cross(&axis) / first.norm_squared(), axis.cross(&second) / second.norm_squared()];
                [ends[0], -ends[0] - ends[1], ends[1]]
            }
        }
    }
}

//! A move over the ground.

use std::f32::consts::PI;

use throng_math::{Affine, Point3, Vector3, heading, scalar};

/// How an upright character moves, as seen from where it stands and the way it faces when the move begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// +Z is ahead and +X to the left, in the model's units.
    pub translation: Vector3<f32>,
    /// To the left, in radians. It may be more than a whole turn.
    pub turn: f32,
}

impl Motion {
    /// Standing still.
    pub const NONE: Self = Self { translation: Vector3::new(0.0, 0.0, 0.0), turn: 0.0 };

    /// This move, and then another from where this one ends.
    pub fn then(self, next: Self) -> Self {
        Self { translation: self.translation + turned(next.translation, self.turn), turn: self.turn + next.turn }
    }

    /// The move that leads back.
    pub fn inverse(self) -> Self {
        Self { translation: -turned(self.translation, -self.turn), turn: -self.turn }
    }

    /// The same move for a model that is drawn at a scale.
    pub fn scaled(self, scale: f32) -> Self {
        Self { translation: self.translation * scale, ..self }
    }

    /// The position and heading that it takes a character to.
    pub fn apply(self, position: Point3<f32>, heading: f32) -> (Point3<f32>, f32) {
        (position + turned(self.translation, heading), heading::wrap(heading + self.turn))
    }

    /// From the character's space after the move to its space before.
    pub fn to_affine(self) -> Affine {
        Affine::standing(self.translation.into(), self.turn, 1.0)
    }

    /// The weighted mean of some moves; no move if they have no weight.
    ///
    /// Each is taken to follow an arc, and it is the arcs' lengths and turns that are averaged. So a blend of a
    /// straight walk and a curved one keeps their speed, however long the step.
    pub fn blend(moves: impl IntoIterator<Item = (Self, f32)>) -> Self {
        let (mut arc, mut turn, mut total) = (Vector3::zeros(), 0.0, 0.0);
        for (motion, weight) in moves.into_iter().filter(|(_, weight)| *weight > 0.0) {
            arc += turned(motion.translation, -motion.turn / 2.0).component_div(&chord_per_arc(motion.turn)) * weight;
            turn += motion.turn * weight;
            total += weight;
        }
        if total == 0.0 {
            return Self::NONE;
        }
        let (arc, turn) = (arc / total, turn / total);
        Self { translation: turned(arc.component_mul(&chord_per_arc(turn)), turn / 2.0), turn }
    }

    /// This move made several times over, or undone if the count is negative.
    pub(super) fn repeated(self, count: i64) -> Self {
        let (mut power, mut left, mut sum) =
            (if count < 0 { self.inverse() } else { self }, count.unsigned_abs(), Self::NONE);
        while left > 0 {
            if left % 2 == 1 {
                sum = sum.then(power);
            }
            (power, left) = (power.then(power), left / 2);
        }
        sum
    }
}

fn turned(vector: Vector3<f32>, angle: f32) -> Vector3<f32> {
    let (sin, cos) = scalar::sin_cos(angle);
    Vector3::new(cos * vector.x + sin * vector.z, vector.y, cos * vector.z - sin * vector.x)
}

/// How much shorter an arc's chord is than the arc, along each axis. It is held at that of half a circle, since a whole
/// circle's chord says nothing of its length.
fn chord_per_arc(turn: f32) -> Vector3<f32> {
    let half = turn.abs().min(PI) / 2.0;
    let ratio = if half > 0.0 { scalar::sin(half) / half } else { 1.0 };
    Vector3::new(ratio, 1.0, ratio)
}

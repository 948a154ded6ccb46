//! The distance from the origin to a convex set (Gilbert, Johnson and Keerthi, 1988).

use std::ops::RangeInclusive;

use super::simplex::{Simplex, Vertex};
use crate::vector::Vec3;

/// Polytopes take under ten steps, and curved shapes about twenty.
const MOST_STEPS: usize = 64;
/// The search ends when the distance is known to within this share of itself.
const PRECISION: f64 = 1e-6;
/// The origin is in the set if it is within this share of the set's size. Any nearer, a direction is mostly rounding.
const TOUCHING: f64 = 1e-8;

pub(super) enum Outcome {
    /// The set is further away than matters.
    Beyond,
    /// The set's nearest point, or one that is near enough.
    Apart(Vec3),
    /// The simplex holds the origin.
    Touching,
}

/// Walks a simplex of one vertex toward the origin. It stops early if the distance proves to be outside `matters`.
#[inline]
pub(super) fn search(
    support: &impl Fn(Vec3) -> Vertex,
    simplex: &mut Simplex,
    matters: RangeInclusive<f64>,
) -> Outcome {
    let (near_squared, far_squared) = (matters.start() * matters.start(), matters.end() * matters.end());
    let mut nearest = simplex.vertices()[0].point;
    let (mut size_squared, mut is_separated) = (0.0_f64, false);
    for _ in 0..MOST_STEPS {
        let squared = nearest.dot(&nearest);
        if squared <= TOUCHING * TOUCHING * size_squared {
            return Outcome::Touching;
        }
        if squared <= near_squared {
            return Outcome::Apart(nearest);
        }
        let vertex = support(-nearest);
        size_squared = size_squared.max(vertex.point.dot(&vertex.point));

        // No point of the set is nearer than this, divided by the length of `nearest`.
        let least = nearest.dot(&vertex.point);
        is_separated |= least > 0.0;
        if least > 0.0 && least * least > (far_squared + TOUCHING * TOUCHING * size_squared) * squared {
            return Outcome::Beyond;
        }
        if squared - least <= PRECISION * squared {
            break;
        }
        let Some(nearer) = simplex.add(vertex, squared) else { break };
        nearest = nearer;
    }
    let is_apart = is_separated && nearest.dot(&nearest) > TOUCHING * TOUCHING * size_squared;
    if is_apart { Outcome::Apart(nearest) } else { Outcome::Touching }
}

//! Finishes a depth whose points would lie off the surfaces, because EPA ran out of vertices or ended among slivers.
//!
//! The shapes are parted along the best normal so far. Their nearest points there give a normal that is no worse.

use super::Gap;
use super::gjk::{self, Outcome};
use super::simplex::{Simplex, Vertex};
use crate::vector::Vec3;

const MOST_ROUNDS: usize = 8;
/// The shapes are held this many tolerances apart, so that the direction between them is sure.
const PARTED: f64 = 100.0;

/// A gap that still parts the shapes and, to within `tolerance` metres a round, is no deeper.
#[cold]
pub(super) fn polish(support: &dyn Fn(Vec3) -> Vertex, mut gap: Gap, tolerance: f64) -> Gap {
    for _ in 0..MOST_ROUNDS {
        let shift = gap.normal * (gap.distance - PARTED * tolerance);
        let parted = |direction: Vec3| {
            let vertex = support(direction);
            Vertex { point: vertex.point + shift, ..vertex }
        };
        let mut simplex = Simplex::new(parted(gap.normal));
        let Outcome::Apart(nearest) = gjk::search(&parted, &mut simplex, 0.0..=f64::INFINITY) else { break };
        let normal = -nearest.normalize();
        let distance = -support(normal).point.dot(&normal).max(0.0);
        let gain = distance - gap.distance;
        if gain >= -tolerance {
            gap = Gap { distance, normal, point: simplex.point_on_first() };
        }
        if gain <= tolerance {
            break;
        }
    }
    gap
}

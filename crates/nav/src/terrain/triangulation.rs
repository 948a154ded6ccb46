//! Triangles that know their neighbours. Nothing here assumes that they lie in one plane.

use throng_math::{Aabb, Point3};

use super::{Outline, ears};
use crate::plan;

/// An outline leaves out a point where it turns by less than this, as a sine.
const LEAST_TURN: f32 = 2e-3;

/// Edge `3 * t + i` is side `i` of triangle `t`, which is on its left. An edge with no twin is a wall.
#[derive(Default)]
pub(super) struct Triangulation {
    pub starts: Vec<Point3<f32>>,
    pub twins: Vec<Option<usize>>,
}

/// The edge that starts where one ends, in the same triangle.
pub(super) fn next(edge: usize) -> usize {
    edge - edge % 3 + (edge + 1) % 3
}

pub(super) fn previous(edge: usize) -> usize {
    next(next(edge))
}

pub(super) fn edges_of(triangle: usize) -> [usize; 3] {
    [0, 1, 2].map(|side| 3 * triangle + side)
}

impl Triangulation {
    pub(super) fn triangles(&self) -> std::ops::Range<usize> {
        0..self.starts.len() / 3
    }

    pub(super) fn corners(&self, triangle: usize) -> [Point3<f32>; 3] {
        edges_of(triangle).map(|edge| self.starts[edge])
    }

    pub(super) fn area(&self, triangle: usize) -> f32 {
        let [a, b, c] = self.corners(triangle).map(plan::flatten);
        plan::side(a, b, c) * 0.5
    }

    pub(super) fn ends(&self, edge: usize) -> [Point3<f32>; 2] {
        [self.starts[edge], self.starts[next(edge)]]
    }

    /// Seen from above.
    pub(super) fn length(&self, edge: usize) -> f32 {
        let [start, end] = self.ends(edge).map(plan::flatten);
        plan::distance(start, end)
    }

    pub(super) fn twin(&self, edge: usize) -> Option<usize> {
        self.twins[edge]
    }

    pub(super) fn link(&mut self, edge: usize, twin: Option<usize>) {
        self.twins[edge] = twin;
        if let Some(twin) = twin {
            self.twins[twin] = Some(edge);
        }
    }

    /// Adds the triangles of a counter-clockwise polygon. `behind` has the twin of the side that starts at each
    /// corner. Returns the edge that each of those sides became.
    pub(super) fn add_polygon(&mut self, corners: &[Point3<f32>], behind: &[Option<usize>]) -> Vec<usize> {
        // What is behind the side that starts at each corner, as the polygon shrinks.
        let mut behind = behind.to_vec();
        let mut sides = vec![0; corners.len()];
        let ears = ears::clip(corners);
        for (number, &ear) in ears.iter().enumerate() {
            let first = self.starts.len();
            self.starts.extend(ear.map(|corner| corners[corner]));
            self.twins.extend([None; 3]);
            let is_last = number + 1 == ears.len();
            for side in 0..if is_last { 3 } else { 2 } {
                self.link(first + side, behind[ear[side]]);
                if ear[(side + 1) % 3] == (ear[side] + 1) % corners.len() {
                    sides[ear[side]] = first + side;
                }
            }
            behind[ear[0]] = Some(first + 2);
        }
        sides
    }

    /// The closed chains of the edges that `is_border` picks. It must pick every wall, and twins alike.
    pub(super) fn rings(&self, is_border: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let following = |edge| {
            let mut fan = std::iter::successors(Some(next(edge)), |&edge| self.twin(edge).map(next));
            fan.find(|&edge| is_border(edge))
        };
        let mut is_taken = vec![false; self.starts.len()];
        let mut rings = Vec::new();
        for first in (0..self.starts.len()).filter(|&edge| is_border(edge)) {
            let chain = std::iter::successors(Some(first), |&edge| following(edge));
            let ring: Vec<_> = chain.take_while(|&edge| !std::mem::replace(&mut is_taken[edge], true)).collect();
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }

    /// The area inside a ring: negative if it goes round a hole.
    pub(super) fn area_within(&self, ring: &[usize]) -> f32 {
        let first = plan::flatten(self.starts[ring[0]]);
        let sides = ring.iter().map(|&edge| self.ends(edge).map(plan::flatten));
        sides.map(|[start, end]| plan::side(first, start, end)).sum::<f32>() * 0.5
    }

    /// The corners of a ring.
    pub(super) fn outline(&self, ring: &[usize]) -> Outline {
        let way = |edge: usize| (self.starts[next(edge)] - self.starts[edge]).normalize();
        let turns = plan::ring_pairs(ring).filter(|&(&before, &after)| (way(after) - way(before)).norm() > LEAST_TURN);
        turns.map(|(_, &after)| self.starts[after]).collect()
    }

    /// Makes ground of each hole that is less than `size` across.
    pub(super) fn fill_obstacles_below(&mut self, size: f32) {
        for ring in self.rings(|edge| self.twin(edge).is_none()) {
            let corners: Vec<_> = ring.iter().rev().map(|&edge| self.starts[next(edge)]).collect();
            if self.area_within(&ring) < 0.0 && Aabb::around(corners.iter().copied()).size().xz().max() < size {
                self.add_polygon(&corners, &ring.iter().rev().copied().map(Some).collect::<Vec<_>>());
            }
        }
    }
}

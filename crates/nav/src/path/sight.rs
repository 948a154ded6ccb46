//! What a search knows about the way to a gate.
//!
//! Measuring from the middle of one gate to the middle of the next overrates any way across large or thin polygons,
//! and then picks the wrong way round an obstacle. So each node carries a small funnel: the last corner that the way
//! turned at, and the wedge that is in sight from there.

use crate::mesh::Gate;
use crate::plan::{self, Point};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sight {
    root: Point,
    /// The length of the way to the root, in metres.
    walked: f32,
    /// The ends of gates that bound the wedge. One that is at the root bounds nothing.
    left: Point,
    right: Point,
}

impl Sight {
    /// From a place in the polygon that a gate leads out of.
    #[inline]
    pub(super) fn new(root: Point, walked: f32, gate: &Gate) -> Self {
        Self { root, walked, left: gate.ends[0], right: gate.ends[1] }
    }

    /// Carries the sight that came through `entry` on through `exit`.
    #[inline]
    pub(super) fn through(mut self, entry: &Gate, exit: &Gate) -> Self {
        let [left, right] = exit.ends;
        if let Some(corner) = self.corner_that_hides(exit) {
            self = self.turned_at(corner, entry);
            if let Some(corner) = self.corner_that_hides(exit) {
                return self.turned_at(corner, exit);
            }
        }
        self.left = if plan::side(self.root, self.left, left) <= 0.0 { left } else { self.left };
        self.right = if plan::side(self.root, self.right, right) >= 0.0 { right } else { self.right };
        self
    }

    #[inline]
    fn corner_that_hides(&self, gate: &Gate) -> Option<Point> {
        if plan::side(self.root, self.left, gate.ends[1]) > 0.0 {
            Some(self.left)
        } else if plan::side(self.root, self.right, gate.ends[0]) < 0.0 {
            Some(self.right)
        } else {
            None
        }
    }

    #[inline]
    fn turned_at(&self, corner: Point, gate: &Gate) -> Self {
        Self::new(corner, self.walked + plan::distance(self.root, corner), gate)
    }

    /// The length of the whole way through a gate to the goal, if nothing beyond the gate were in the way.
    #[inline]
    pub(super) fn estimate(&self, gate: &Gate, goal: Point) -> f32 {
        // A goal on the near side is as far, by way of the gate, as its mirror image.
        let beyond = plan::dot(goal - gate.ends[0], gate.forward);
        let goal = goal + gate.forward * (beyond.abs() - beyond);
        let via = if plan::side(self.root, self.left, goal) > 0.0 { self.left } else { self.root };
        let via = if plan::side(self.root, self.right, goal) < 0.0 { self.right } else { via };
        self.walked + plan::distance(self.root, via) + plan::distance(via, goal)
    }
}

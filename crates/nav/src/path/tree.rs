//! The taut strings from the start to the ends of the gates that a search has passed.
//!
//! Measuring from the middle of one gate to the middle of the next overrates any way across large or thin polygons, and
//! then picks the wrong way round an obstacle. So a search measures each way as it would be walked. Ways share their
//! beginnings, so the strings form a tree, in which the two that end at a gate are its funnel (Guibas et al., 1987).

use crate::mesh::Gate;
use crate::plan::{self, Point};
use crate::query::funnel::{Bend, LEFT, RIGHT, stands_in};

/// The start, or the end of a gate.
#[derive(Clone, Copy, Debug)]
struct Knot {
    at: Point,
    /// Where the string comes from, and that knot's index, which is less than this one's.
    from: Point,
    previous: u32,
    /// The string's length, in metres.
    length: f32,
    /// Twice the number of gates before the one that it ends, plus which end it is.
    place: u32,
}

/// The knots at the left and the right end of a gate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Funnel([u32; 2]);

impl Funnel {
    /// Before the first gate.
    pub(super) const START: Self = Self([0; 2]);
}

#[derive(Clone, Debug, Default)]
pub(super) struct StringTree {
    knots: Vec<Knot>,
    /// That of the mesh, in metres.
    tolerance: f32,
}

impl StringTree {
    pub(super) fn make_room(&mut self, knots: usize) {
        self.knots.reserve(knots);
    }

    pub(super) fn reset(&mut self, start: Point, tolerance: f32) {
        self.tolerance = tolerance;
        self.knots.clear();
        self.knots.push(Knot { at: start, from: start, previous: 0, length: 0.0, place: 0 });
    }

    /// Carries a funnel that has passed some gates on to the next.
    #[inline(always)]
    pub(super) fn extend(&mut self, funnel: Funnel, passed: u32, gate: &Gate) -> Funnel {
        let apex = || self.knots[funnel.0[LEFT] as usize].at;
        if funnel.0[LEFT] == funnel.0[RIGHT] && stands_in(apex(), gate.ends, self.tolerance) {
            return funnel;
        }
        let mut tie = |end: usize| {
            let at = gate.ends[end];
            let tied = self.knots[funnel.0[end] as usize].at;
            if (tied.x == at.x) & (tied.y == at.y) {
                return funnel.0[end];
            }
            let (previous, knot) = self.last_knot_toward(funnel, at);
            let length = knot.length + plan::distance(knot.at, at);
            self.knots.push(Knot { at, from: knot.at, previous, length, place: 2 * passed + end as u32 });
            self.knots.len() as u32 - 1
        };
        Funnel([tie(LEFT), tie(RIGHT)])
    }

    /// The length of the string to a point in the polygon beyond a funnel's gate.
    pub(super) fn length_to(&self, funnel: Funnel, point: Point) -> f32 {
        let (_, knot) = self.last_knot_toward(funnel, point);
        knot.length + plan::distance(knot.at, point)
    }

    /// Starts a new string, as at the landing of a link, with some length already behind it.
    pub(super) fn restart(&mut self, at: Point, length: f32) -> Funnel {
        self.knots.push(Knot { at, from: at, previous: 0, length, place: 0 });
        Funnel([self.knots.len() as u32 - 1; 2])
    }

    /// The lengths of the strings to a gate's left and right end.
    #[inline]
    pub(super) fn lengths(&self, funnel: Funnel) -> [f32; 2] {
        funnel.0.map(|knot| self.knots[knot as usize].length)
    }

    /// The length of the whole way through a gate to the goal, if nothing beyond the gate were in the way.
    #[inline(always)]
    pub(super) fn estimate(&self, funnel: Funnel, gate: &Gate, goal: Point) -> f32 {
        // A goal on the near side is as far, by way of the gate, as its mirror image.
        let beyond = plan::dot(goal - gate.ends[LEFT], gate.forward);
        let goal = goal + gate.forward * (beyond.abs() - beyond);
        let by_way_of = |knot: Knot| knot.length + plan::distance(knot.at, goal);
        let length = by_way_of(self.last_knot_toward(funnel, goal).1);
        if beyond.abs() > self.tolerance {
            return length;
        }
        // A string that runs along the gate may seem to catch on its far end.
        funnel.0.iter().map(|&knot| by_way_of(self.knots[knot as usize])).fold(length, f32::min)
    }

    /// The bends of the string to a goal in the polygon beyond a funnel's gate.
    pub(super) fn bends_toward(&self, funnel: Funnel, goal: Point, bends: &mut Vec<Bend>) {
        let (mut index, _) = self.last_knot_toward(funnel, goal);
        while index != 0 {
            let Knot { at, previous, place, .. } = self.knots[index as usize];
            bends.push(Bend { at, portal: place as usize / 2, end: place as usize % 2 });
            index = previous;
        }
        bends.reverse();
    }

    /// Unwinds both strings, toward the knot where they join, until one hides the point.
    #[inline(always)]
    fn last_knot_toward(&self, Funnel([mut left, mut right]): Funnel, point: Point) -> (u32, Knot) {
        loop {
            let (index, outward) = if left > right { (left, 1.0) } else { (right, -1.0) };
            let knot = self.knots[index as usize];
            if (left == right) | (outward * plan::side(knot.from, knot.at, point) > 0.0) {
                return (index, knot);
            }
            (left, right) = if left > right { (knot.previous, right) } else { (left, knot.previous) };
        }
    }
}

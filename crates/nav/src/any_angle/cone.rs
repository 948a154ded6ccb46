//! What a point sees through a row of gates.
//!
//! A cone's edges are differences of two `f32` corners, held as `f64`, and never computed meetings of lines. So the
//! side of an edge that a corner is on is as good as exact, and no gap opens between neighbouring cones.

use throng_math::{Point2, Vector2};

use crate::plan::Point;
use crate::query::funnel::{LEFT, STRING_SLACK};

pub(crate) type Spot = Point2<f64>;
pub(crate) type Direction = Vector2<f64>;

#[inline]
pub(crate) fn spot(point: Point) -> Spot {
    Spot::new(point.x.into(), point.y.into())
}

/// Positive if `b` points to the left of `a`, seen from above.
#[inline]
pub(super) fn cross(a: Direction, b: Direction) -> f64 {
    a.y * b.x - a.x * b.y
}

#[inline]
fn dot(a: Direction, b: Direction) -> f64 {
    a.x * b.x + a.y * b.y
}

#[inline]
pub(crate) fn length(direction: Direction) -> f64 {
    dot(direction, direction).sqrt()
}

/// About what [`cross`] gives for an edge and a point that is off it by rounding only. That leaves the corners of
/// a straight wall a little out of line, so one that is hidden by no more than this counts as seen.
#[inline]
pub(super) fn slack(edge: Direction, tolerance: f64) -> f64 {
    f64::from(STRING_SLACK) * tolerance * (edge.x.abs() + edge.y.abs())
}

/// How far one direction turns from another toward an end's side: positive for a left turn at a left end.
#[inline]
pub(super) fn turn(end: usize, from: Direction, to: Direction) -> f64 {
    if end == LEFT { cross(from, to) } else { cross(to, from) }
}

/// Whether a corner at an end of a gate hides a direction from one who comes toward it along `sight`.
#[inline]
pub(super) fn is_hidden(end: usize, sight: Direction, direction: Direction) -> bool {
    let turn = turn(end, sight, direction);
    turn > 0.0 || (turn == 0.0 && dot(sight, direction) < 0.0)
}

/// Whether a corner may hide any ground, given the way to the far end of its wall. A wall that rounding has turned a
/// little into the light may go on into the shadow.
#[inline]
pub(super) fn casts_shadow(end: usize, sight: Direction, wall: Direction, tolerance: f64) -> bool {
    is_hidden(end, sight, wall) || (-2.0 * slack(sight, tolerance)..0.0).contains(&turn(end, sight, wall))
}

/// The directions between two edges, which are less than half a turn apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cone {
    pub left: Direction,
    pub right: Direction,
}

impl Cone {
    /// Holds every direction.
    pub(super) const ALL: Self = Self { left: Direction::new(0.0, 0.0), right: Direction::new(0.0, 0.0) };

    #[inline]
    pub(super) fn through(apex: Spot, [left, right]: [Point; 2]) -> Self {
        Self { left: spot(left) - apex, right: spot(right) - apex }
    }

    #[inline]
    pub(super) fn has_width(&self) -> bool {
        cross(self.right, self.left) > 0.0
    }

    /// Whether the gate that it spans is within some metres of the apex.
    pub(super) fn is_underfoot(&self, tolerance: f64) -> bool {
        let along = self.left - self.right;
        let share = (-dot(self.right, along) / dot(along, along)).clamp(0.0, 1.0);
        length(self.right + along * share) <= tolerance
    }

    /// Whether the point at an offset from the apex is in it, or within `slack` metres of both its half planes.
    #[inline]
    pub(crate) fn holds(&self, offset: Direction, slack: f64) -> bool {
        let is_within =
            |outside: f64, edge: Direction| outside <= 0.0 || outside * outside <= slack * slack * dot(edge, edge);
        is_within(cross(self.left, offset), self.left) && is_within(cross(offset, self.right), self.right)
    }

    /// The shortest way from the apex through its part of a gate to a goal, if nothing else were in the way.
    #[inline]
    pub(super) fn way_to(&self, apex: Spot, gate: [Point; 2], goal: Spot) -> f64 {
        let (left, right) = (spot(gate[0]) - apex, spot(gate[1]) - apex);
        let (along, mut goal) = (left - right, goal - apex);
        // A goal on the near side is as far, by way of the gate, as its mirror image.
        let short = cross(along, goal - right);
        if short > 0.0 {
            goal += Direction::new(-along.y, along.x) * (2.0 * short / dot(along, along));
        }
        let edge = match (cross(self.left, goal) > 0.0, cross(goal, self.right) > 0.0) {
            (false, false) => return length(goal),
            (true, _) => self.left,
            (false, true) => self.right,
        };
        let bend = edge * (cross(right, along) / cross(edge, along));
        length(bend) + length(goal - bend)
    }
}

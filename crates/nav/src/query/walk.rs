//! Moves along the surface, from polygon to polygon.

use std::iter;

use throng_math::Point3;

use super::nearest::{closest_in, is_inside};
use crate::mesh::{Location, MAX_FAN, NavMesh, PolygonId, Side, WALL};
use crate::plan::{self, Point};

/// How far a straight walk got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Walk {
    /// Where it ended. Where there are several floors, its polygon tells which one the target was reached on.
    pub end: Location,
    /// Whether a wall or a ledge stopped it short of the target.
    pub is_blocked: bool,
}

/// Where a move has got to.
#[derive(Clone, Copy)]
struct Trail {
    polygon: u32,
    /// The polygon before. Rounding may put a point behind both sides of one edge, so the move never turns back.
    previous: u32,
}

impl Trail {
    fn cross(&mut self, side: &Side) {
        (self.previous, self.polygon) = (self.polygon, side.neighbor);
    }

    fn leads_on(&self, side: &Side) -> bool {
        side.neighbor != WALL && side.neighbor != self.previous
    }

    fn leads_back(&self, side: &Side) -> bool {
        side.neighbor != WALL && side.neighbor == self.previous
    }
}

impl NavMesh {
    /// Moves straight toward a target, then along any wall in the way to the nearest place, and follows the ground.
    /// The result is on the navmesh whatever the target is, and no further from the start than the target, seen from
    /// above. The target's height is ignored.
    ///
    /// A stale location first goes to the [`nearest`](Self::nearest) place, and is returned as it is if there is none.
    #[inline]
    pub fn slide(&self, from: Location, target: Point3<f32>) -> Location {
        self.slide_through(from, target, |_| {})
    }

    /// [`slide`](Self::slide), which tells `enter` each polygon after the first, in order.
    #[inline]
    pub fn slide_through(&self, from: Location, target: Point3<f32>, enter: impl FnMut(PolygonId)) -> Location {
        let target = plan::flatten(target);
        match self.resolve(from.polygon) {
            Some(polygon) if is_inside(self.sides_in(polygon), target) => {
                Location { polygon: from.polygon, position: plan::lift(target, polygon.ground.height_at(target)) }
            }
            _ => self.slide_out(from, target, enter),
        }
    }

    #[inline(never)]
    fn slide_out(&self, from: Location, target: Point, mut enter: impl FnMut(PolygonId)) -> Location {
        let Some((from, target)) = self.prepare_move(from, target) else { return from };
        let (mut trail, stop) = self.go_straight(from, target, &mut enter);
        if stop.is_none() {
            return self.locate(trail.polygon, target);
        }

        // From the wall, go on through any opening that the nearest place so far is in.
        let start = plan::flatten(from.position);
        let reach = plan::distance(start, target) + self.tolerance;
        let mut closest = closest_in(self.sides_of(trail.polygon), target);
        for _ in 0..self.polygons.len() {
            let is_way_on = |side: &&Side| {
                trail.leads_on(side)
                    && !side.admits(target)
                    && plan::distance(plan::closest_on_segment(side.start, side.end, target), closest) <= self.tolerance
            };
            let Some(side) = self.sides_of(trail.polygon).iter().find(is_way_on) else { break };
            let closer = closest_in(self.sides_of(side.neighbor), target);
            // Round a corner, the place nearest to the target can be further off than the target is.
            if plan::distance(start, closer) > reach {
                break;
            }
            trail.cross(side);
            enter(self.id(trail.polygon));
            closest = closer;
        }
        self.locate(trail.polygon, closest)
    }

    /// Walks straight toward a target, seen from above, and stops at the first wall. Brushing a wall or a corner
    /// doesn't stop it. The target's height is ignored, and a stale location is treated as in [`slide`](Self::slide).
    #[inline]
    pub fn walk(&self, from: Location, target: Point3<f32>) -> Walk {
        self.walk_through(from, target, |_| {})
    }

    /// [`walk`](Self::walk), which tells `enter` each polygon after the first, in order.
    pub fn walk_through(&self, from: Location, target: Point3<f32>, mut enter: impl FnMut(PolygonId)) -> Walk {
        let Some((from, target)) = self.prepare_move(from, plan::flatten(target)) else {
            return Walk { end: from, is_blocked: true };
        };
        let (trail, stop) = self.go_straight(from, target, &mut enter);
        let Some(stop) = stop else { return Walk { end: self.locate(trail.polygon, target), is_blocked: false } };
        let ring = self.sides_of(trail.polygon);
        let closest = closest_in(ring, target);
        if plan::distance(closest, target) <= self.tolerance {
            return Walk { end: self.locate(trail.polygon, closest), is_blocked: false };
        }
        // Where the line grazes a wall, rounding can put their meeting far behind the start.
        let stop = plan::closest_on_segment(plan::flatten(from.position), target, stop);
        Walk { end: self.locate(trail.polygon, closest_in(ring, stop)), is_blocked: true }
    }

    /// A live start, and a target near enough to calculate with.
    #[inline]
    fn prepare_move(&self, from: Location, target: Point) -> Option<(Location, Point)> {
        /// In metres: further than across any navmesh, and far from overflow.
        const LONGEST_MOVE: f32 = 1e9;
        let from = self.refresh(from)?;
        let start = plan::flatten(from.position);
        let step = target - start;
        let length = step.x.abs().max(step.y.abs());
        let target = if length > LONGEST_MOVE { start + step * (LONGEST_MOVE / length) } else { target };
        (target.x + target.y).is_finite().then_some((from, target))
    }

    /// The last polygon on the line to a target, and where the line meets a wall if the target is not in it.
    #[inline]
    fn go_straight(&self, from: Location, target: Point, enter: &mut impl FnMut(PolygonId)) -> (Trail, Option<Point>) {
        let start = plan::flatten(from.position);
        let line = Line { start, target, slack: self.tolerance * plan::distance(start, target) };
        let mut trail = Trail { polygon: from.polygon.index, previous: WALL };
        for _ in 0..self.polygons.len() {
            let polygon = trail.polygon;
            let Some((exit, is_open)) = self.way_out(trail, &line) else { return (trail, None) };
            let mut cross = |side: &Side| {
                trail.cross(side);
                enter(self.id(side.neighbor));
            };
            if is_open {
                cross(exit);
            } else if let Some(openings) = self.way_round(polygon, exit, &line) {
                openings.for_each(cross);
            } else {
                return (trail, Some(line.meeting(exit)));
            }
        }
        (trail, Some(closest_in(self.sides_of(trail.polygon), target)))
    }

    /// The side through which a line leaves a polygon, and whether it gets through. An opening that the line so much
    /// as brushes goes before any wall, unless the line ends short of it.
    #[inline]
    fn way_out(&self, trail: Trail, line: &Line) -> Option<(&Side, bool)> {
        let (mut exit, mut best) = (None, (false, false, f32::NEG_INFINITY));
        for side in self.sides_of(trail.polygon).iter().filter(|side| line.leaves_by(side) && !trail.leads_back(side)) {
            let (margin, is_reached) = (line.margin(side), line.comes_abreast_of(side.start, side.end));
            let is_open = side.neighbor != WALL && is_reached && margin >= -line.slack;
            if (is_open, is_reached, margin) >= best {
                (exit, best) = (Some((side, is_open)), (is_open, is_reached, margin));
            }
        }
        exit
    }

    /// A line that meets a wall at its very end may go on in another polygon that has the same corner. Gives the
    /// openings round the corner up to that polygon.
    fn way_round<'a>(
        &'a self,
        polygon: u32,
        wall: &Side,
        line: &Line,
    ) -> Option<impl Iterator<Item = &'a Side> + use<'a>> {
        let stop = line.meeting(wall);
        let is_met = |&end: &Point| plan::distance(end, stop) <= self.tolerance && line.comes_abreast_of(end, end);
        let pivot = [wall.start, wall.end].into_iter().find(is_met)?;
        let is_leftward = pivot == wall.start;
        let onward = move |polygon: u32| {
            let mut sides = self.sides_of(polygon).iter();
            sides.find(|side| side.neighbor != WALL && pivot == if is_leftward { side.end } else { side.start })
        };
        let openings = iter::successors(onward(polygon), move |side| onward(side.neighbor));
        let lets_pass = |opening: &Side| {
            let mut sides = self.sides_of(opening.neighbor).iter();
            !sides.any(|side| (side.start == pivot || side.end == pivot) && line.leaves_by(side))
        };
        let last = openings.clone().take(MAX_FAN).position(lets_pass)?;
        Some(openings.take(last + 1))
    }
}

/// The line of a straight walk.
struct Line {
    start: Point,
    target: Point,
    /// What [`plan::side`] gives for a point that is off the line by rounding only.
    slack: f32,
}

impl Line {
    #[inline]
    fn offsets(&self, side: &Side) -> [f32; 2] {
        [side.start, side.end].map(|end| plan::side(self.start, self.target, end))
    }

    /// Whether the target is behind a side. Behind one that the line runs along, it is so by rounding only.
    #[inline]
    fn leaves_by(&self, side: &Side) -> bool {
        !side.admits(self.target) && !self.runs_along(side)
    }

    /// Both ends of a very short side may be on the line though it lies across it.
    #[inline]
    fn runs_along(&self, side: &Side) -> bool {
        let way = self.target - self.start;
        self.offsets(side).iter().all(|offset| offset.abs() <= self.slack)
            && plan::cross(side.direction, way).abs() <= plan::dot(side.direction, way).abs()
    }

    /// Whether any of a segment is level with the stretch from the start to the target. A move that grazes a wall ends
    /// behind every side that is in line with that wall, however far off.
    #[inline]
    fn comes_abreast_of(&self, first: Point, second: Point) -> bool {
        let way = self.target - self.start;
        let is_ahead_of_start = |end: Point| plan::dot(end - self.start, way) >= -self.slack;
        let is_short_of_target = |end: Point| plan::dot(end - self.target, way) <= self.slack;
        (is_ahead_of_start(first) || is_ahead_of_start(second))
            && (is_short_of_target(first) || is_short_of_target(second))
    }

    /// Positive if the line passes out between a side's ends, and the more so the further it is from both.
    #[inline]
    fn margin(&self, side: &Side) -> f32 {
        let [right, left] = self.offsets(side);
        left.min(-right)
    }

    /// The point of a side that is on the line, or nearest to being so.
    fn meeting(&self, side: &Side) -> Point {
        let [first, second] = self.offsets(side);
        plan::along(side.start, side.end, first / (first - second))
    }
}

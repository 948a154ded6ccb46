//! Moves along the surface, from polygon to polygon.

use throng_math::Point3;

use super::line::{CORNER_SLACK, Line};
use super::nearest::{closest_in, is_inside};
use crate::ground::Ground;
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
    fn enter(&mut self, polygon: u32) {
        (self.previous, self.polygon) = (self.polygon, polygon);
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
        self.slide_with(from, target, enter, Ground::height_at)
    }

    /// [`slide`](Self::slide), but the height may stay that of the start until it is
    /// [put on the ground](Self::put_on_the_ground).
    #[doc(hidden)]
    #[inline]
    pub fn slide_level(&self, from: Location, target: Point3<f32>) -> Location {
        self.slide_with(from, target, |_| {}, |_, _| from.position.y)
    }

    /// `height` is asked only if the move stays in its polygon, as most do.
    #[inline(always)]
    fn slide_with(
        &self,
        from: Location,
        target: Point3<f32>,
        enter: impl FnMut(PolygonId),
        height: impl FnOnce(&Ground, Point) -> f32,
    ) -> Location {
        let target = plan::flatten(target);
        match self.resolve(from.polygon) {
            Some(polygon) if is_inside(self.sides_in(polygon), target) => {
                Location { polygon: from.polygon, position: plan::lift(target, height(&polygon.ground, target)) }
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
            trail.enter(side.neighbor);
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

    /// Whether a straight walk gets to a point, on the point's own floor.
    pub(crate) fn is_plain_walk(&self, from: Location, to: Point3<f32>) -> bool {
        let walk = self.walk(from, to);
        !walk.is_blocked && (walk.end.position.y - to.y).abs() < self.settings.agent_height / 2.0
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
        let line = Line::new(plan::flatten(from.position), target, self.tolerance);
        let mut trail = Trail { polygon: from.polygon.index, previous: WALL };
        for _ in 0..self.polygons.len() {
            let (from, exit) = (trail.polygon, self.way_out(trail, &line));
            let is_through = exit.is_some_and(|(side, is_open)| is_open && line.margin(side) >= 0.0);
            // A target on the outline can seem to be behind a side that the line only brushes or misses, and one
            // beyond the tip of a sliver behind none.
            let closest = (!is_through).then(|| closest_in(self.sides_of(from), target));
            if let Some(closest) = closest.filter(|&closest| plan::distance(closest, target) <= self.tolerance) {
                return (trail, (closest != target).then_some(closest));
            }

            let mut cross = |polygon: u32| {
                trail.enter(polygon);
                enter(self.id(polygon));
            };
            let (pivot, stop) = match exit {
                Some((side, true)) => {
                    cross(side.neighbor);
                    continue;
                }
                Some((side, false)) => (line.brushed_end(side), Some(line.meeting(side))),
                None => (closest, closest),
            };
            if !pivot.is_some_and(|pivot| self.go_round(from, pivot, &line, cross)) {
                return (trail, stop);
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

    /// A line that meets a wall at its very end may go on in another polygon at that corner. If so, crosses into each
    /// polygon on the way round to it.
    #[inline(never)]
    fn go_round(&self, first: u32, pivot: Point, line: &Line, mut cross: impl FnMut(u32)) -> bool {
        let sides_at_pivot = |polygon: u32| {
            let gap = move |side: &Side| plan::distance(plan::closest_on_segment(side.start, side.end, pivot), pivot);
            self.sides_of(polygon).iter().filter(move |side| gap(side) <= CORNER_SLACK * self.tolerance)
        };
        // Each polygon that was found, and the place of the one that it was found from.
        let (mut fan, mut count) = ([(first, 0); MAX_FAN], 1);
        let mut place = 0;
        while place == 0 || !line.enters_at(pivot, sides_at_pivot(fan[place].0)) {
            for side in sides_at_pivot(fan[place].0).filter(|side| side.neighbor != WALL) {
                if count < MAX_FAN && fan[..count].iter().all(|&(polygon, _)| polygon != side.neighbor) {
                    fan[count] = (side.neighbor, place);
                    count += 1;
                }
            }
            place += 1;
            if place == count {
                return false;
            }
        }
        let (mut way, mut length) = ([first; MAX_FAN], 0);
        while place != 0 {
            (way[length], place) = fan[place];
            length += 1;
        }
        way[..length].iter().rev().for_each(|&polygon| cross(polygon));
        true
    }
}

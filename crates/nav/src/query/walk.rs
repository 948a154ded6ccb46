//! Moves along the surface, from polygon to polygon.

use throng_math::Point3;

use super::nearest::{closest_in, is_inside};
use crate::mesh::{Location, NavMesh, PolygonId, Side, WALL};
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
    /// The result is on the navmesh whatever the target is; the target's height is ignored.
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
            Some(polygon) if is_inside(polygon.sides_in(&self.sides), target) => {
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
        let mut closest = closest_in(self.sides_of(trail.polygon), target);
        for _ in 0..self.polygons.len() {
            let is_way_on = |side: &&Side| {
                trail.leads_on(side)
                    && !side.admits(target)
                    && plan::distance(plan::closest_on_segment(side.start, side.end, target), closest) <= self.tolerance
            };
            let Some(side) = self.sides_of(trail.polygon).iter().find(is_way_on) else { break };
            trail.cross(side);
            enter(self.id(trail.polygon));
            closest = closest_in(self.sides_of(trail.polygon), target);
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
        let closest = closest_in(self.sides_of(trail.polygon), target);
        let is_blocked = plan::distance(closest, target) > self.tolerance;
        Walk { end: self.locate(trail.polygon, if is_blocked { stop } else { closest }), is_blocked }
    }

    /// A live start, and a target near enough to calculate with.
    #[inline]
    fn prepare_move(&self, from: Location, target: Point) -> Option<(Location, Point)> {
        /// In metres: further than across any navmesh, and far from overflow.
        const LONGEST_MOVE: f32 = 1e9;
        let from = if self.contains(from.polygon) { from } else { self.nearest(from.position)? };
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
        let slack = self.tolerance * plan::distance(start, target);
        let mut trail = Trail { polygon: from.polygon.index, previous: WALL };
        for _ in 0..self.polygons.len() {
            // The way out is the side that the line passes most surely, and an opening if the line so much as brushes one.
            let mut exit: Option<((bool, f32), &Side)> = None;
            for side in self.sides_of(trail.polygon) {
                if !side.admits(target) && !trail.leads_back(side) {
                    let margin = (-plan::side(start, target, side.start)).min(plan::side(start, target, side.end));
                    let rank = (side.neighbor != WALL && margin >= -slack, margin);
                    if exit.is_none_or(|(best, _)| rank > best) {
                        exit = Some((rank, side));
                    }
                }
            }
            match exit {
                None => return (trail, None),
                Some(((true, _), side)) => trail.cross(side),
                Some((_, side)) => return (trail, Some(meeting(side, start, target))),
            }
            enter(self.id(trail.polygon));
        }
        (trail, Some(closest_in(self.sides_of(trail.polygon), target)))
    }
}

/// The point of a side that is on a line, or nearest to being so.
fn meeting(side: &Side, start: Point, target: Point) -> Point {
    let [first, second] = [side.start, side.end].map(|end| plan::side(start, target, end));
    plan::along(side.start, side.end, first / (first - second))
}

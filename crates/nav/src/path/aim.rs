//! Where a search's estimates lead. The straight line to a goal in a walled yard would have it try every stretch of the
//! wall, so where the way must pass a strait that lies off that line, they lead through the strait.

use crate::base::{Served, Strait};
use crate::mesh::{Location, NavMesh};
use crate::plan::{self, Point};

#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    goal: Point,
    /// The middle of the strait.
    waypoint: Point,
    /// What is left of the way from there, in metres. It is never too much, wherever the strait is crossed.
    rest: f32,
    /// The polygons on the goal's side of the strait.
    beyond: Served,
}

impl Aim {
    /// Takes the strait that makes the longest detour, if any makes one.
    pub(super) fn new(navmesh: &NavMesh, start: Location, end: Location) -> Self {
        let [from, goal] = [start, end].map(|location| plan::flatten(location.position));
        let mut best = Self { goal, waypoint: goal, rest: 0.0, beyond: Served::ALL };
        let mut longest = plan::distance(from, goal);
        let [first, last] = [start, end].map(|location| navmesh.gates.place_of(location.polygon.index));
        for strait in navmesh.dead_ends.straits_between(first, last) {
            let aim = Self::through(strait, goal);
            let length = plan::distance(from, aim.waypoint) + aim.rest;
            if length > longest {
                (best, longest) = (aim, length);
            }
        }
        best
    }

    fn through(strait: Strait, goal: Point) -> Self {
        let [left, right] = strait.ends;
        let waypoint = plan::along(left, right, 0.5);
        let rest = plan::distance(plan::closest_on_segment(left, right, goal), goal) - plan::distance(waypoint, left);
        Self { goal, waypoint, rest, beyond: strait.beyond }
    }

    /// The point to make for from the polygons at a place, and the metres that are left from it.
    #[inline]
    pub(super) fn seen_from(&self, place: u32) -> (Point, f32) {
        if self.beyond.contains(place) { (self.goal, 0.0) } else { (self.waypoint, self.rest) }
    }
}

//! The polygons between an agent and its goal.
//!
//! An agent follows a corridor and not a line, so that a push costs no search: wherever it ends up, the corridor is
//! mended at its head and pulled taut again.

use throng_math::{Point3, Vector3, nalgebra};
use throng_nav::{Leap, Location, NavMesh, Path, PolygonId};
use throng_store::StateHasher;

use crate::goal::Goal;

/// The polygons kept of a path. They are held inline, so that no search allocates and a snapshot is a plain copy. More
/// would take an agent of the game over 2 KiB.
const CAPACITY: usize = 36;

/// The rest of a path that was too long to keep is searched for when this few polygons are left.
const RUNNING_OUT: usize = 12;

/// The most polygons that a shortcut may cross.
const LONGEST_SHORTCUT: usize = 32;

/// Where a corridor leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// To the goal.
    Goal,
    /// As near as one can get to a goal that can't be reached.
    Nearest,
    /// To the first link of the path.
    Link,
    /// Only part of the way.
    Unfinished,
    /// To an earlier goal, or nowhere.
    Outdated,
}

/// A chain of neighbouring polygons, of which the agent is in the first. It is empty when the agent has no path.
#[derive(Clone, Debug)]
pub(crate) struct Corridor {
    /// The chain is `polygons[head..]`, so that its head can grow and shrink in place.
    polygons: [PolygonId; CAPACITY],
    head: usize,
    /// A point in the last polygon.
    end: Point3<f32>,
    ending: Ending,
    /// The link that begins at `end`.
    leap: Option<Leap>,
    goal: Goal,
}

impl Corridor {
    /// An empty corridor that is yet to be led to `goal`.
    pub(crate) fn new(goal: Goal) -> Self {
        let polygons = [PolygonId::NONE; CAPACITY];
        Self { polygons, head: CAPACITY, end: goal.point, ending: Ending::Outdated, leap: None, goal }
    }

    pub(crate) fn polygons(&self) -> &[PolygonId] {
        &self.polygons[self.head..]
    }

    pub(crate) fn end(&self) -> Point3<f32> {
        self.end
    }

    pub(crate) fn ending(&self) -> Ending {
        self.ending
    }

    pub(crate) fn leap(&self) -> Option<Leap> {
        self.leap
    }

    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether it takes a search to go on from here.
    pub(crate) fn needs_search(&self) -> bool {
        match self.ending {
            Ending::Goal | Ending::Nearest | Ending::Link => false,
            Ending::Unfinished => self.polygons().len() <= RUNNING_OUT,
            Ending::Outdated => true,
        }
    }

    pub(crate) fn clear(&mut self) {
        (self.head, self.ending, self.leap) = (CAPACITY, Ending::Outdated, None);
    }

    /// Keeps the polygons, but no longer trusts where they lead.
    pub(crate) fn outdate(&mut self) {
        self.ending = Ending::Outdated;
    }

    /// Changes the goal. If it is in the last polygon, the corridor still leads there.
    pub(crate) fn retarget(&mut self, goal: Goal) {
        if self.polygons().last() == Some(&goal.place.polygon()) && goal.is_walkable {
            (self.end, self.ending, self.leap) = (goal.place.position(), Ending::Goal, None);
        } else if goal != self.goal {
            self.ending = Ending::Outdated;
        }
        self.goal = goal;
    }

    /// Takes the polygons of a path that was found to the goal, as far as its first link and as many as fit.
    pub(crate) fn follow(&mut self, navmesh: &NavMesh, path: &Path) {
        let link = path.links().first();
        let on_foot = link.map_or(path.polygons(), |link| &path.polygons()[..=link.polygon]);
        let (kept, rest) = on_foot.split_at(on_foot.len().min(CAPACITY));
        self.head = CAPACITY - kept.len();
        self.polygons[self.head..].copy_from_slice(kept);
        self.end = path.end().unwrap_or(self.goal.place).position();
        self.ending = if path.is_partial() || !self.goal.is_walkable { Ending::Nearest } else { Ending::Goal };
        self.leap = link.map(|link| link.leap);
        if let Some(leap) = self.leap {
            (self.end, self.ending) = (leap.from.position(), Ending::Link);
        }
        if let Some(&dropped) = rest.first() {
            self.end_before(navmesh, dropped);
        }
    }

    /// Keeps what is left of it on a navmesh that has changed, for the agent to follow meanwhile. Returns whether it
    /// takes a search to go on.
    pub(crate) fn mend(&mut self, navmesh: &NavMesh) -> bool {
        let goal = self.goal.renewed(navmesh);
        let is_leap_gone = self.leap.is_some_and(|leap| {
            !navmesh.link_ends(leap.link).is_some_and(|ends| ends.contains(&leap.from) && ends.contains(&leap.to))
        });
        let intact = self.polygons().iter().take_while(|&&polygon| navmesh.contains(polygon)).count();
        let is_cut = intact < self.polygons().len();
        if is_cut {
            self.polygons.copy_within(self.head..self.head + intact, CAPACITY - intact);
            self.head = CAPACITY - intact;
            self.end = self.polygons().last().map_or(self.end, |&last| middle_of(navmesh, last));
        }
        let has_goal_moved =
            (goal.place.position(), goal.is_walkable) != (self.goal.place.position(), self.goal.is_walkable);
        self.goal = goal;
        if is_cut || is_leap_gone || has_goal_moved {
            self.ending = Ending::Outdated;
        }
        self.leap = self.leap.filter(|_| !is_cut && !is_leap_gone);
        is_cut || is_leap_gone || has_goal_moved
    }

    /// Notes that the agent has stepped from the first polygon into a neighbour.
    pub(crate) fn enter(&mut self, navmesh: &NavMesh, polygon: PolygonId) {
        if let Some(steps) = self.polygons().iter().position(|&ahead| ahead == polygon) {
            self.head += steps;
        } else if self.head < CAPACITY {
            if self.head == 0 {
                let dropped = self.polygons[CAPACITY - 1];
                self.polygons.copy_within(..CAPACITY - 1, 1);
                self.head = 1;
                self.end_before(navmesh, dropped);
            }
            self.head -= 1;
            self.polygons[self.head] = polygon;
        }
    }

    /// Moves its head from `start` to where the agent has got to since. Returns whether a straight walk leads there.
    pub(crate) fn catch_up(&mut self, navmesh: &NavMesh, start: Location, agent: Location) -> bool {
        if !self.polygons().contains(&agent.polygon()) {
            navmesh.walk_through(start, agent.position(), |polygon| self.enter(navmesh, polygon));
        }
        let steps = self.polygons().iter().position(|&polygon| polygon == agent.polygon());
        self.head += steps.unwrap_or(0);
        steps.is_some()
    }

    /// Replaces the head by the straight line to `target`, a point in the corridor, if nothing is in the way. This
    /// undoes the detours that pushes leave behind. Returns whether the corridor changed.
    pub(crate) fn cut_across(&mut self, navmesh: &NavMesh, from: Location, target: Point3<f32>) -> bool {
        let mut crossed = [from.polygon(); LONGEST_SHORTCUT];
        let mut count = 1;
        let walk = navmesh.walk_through(from, target, |polygon| {
            crossed[count.min(LONGEST_SHORTCUT - 1)] = polygon;
            count += 1;
        });
        if walk.is_blocked || count > LONGEST_SHORTCUT || self.polygons().starts_with(&crossed[..count]) {
            return false;
        }
        // The path may have gone round mud, or along a road, on purpose.
        if crossed[..count].iter().any(|&polygon| navmesh.area_of(polygon) != navmesh.area_of(from.polygon())) {
            return false;
        }
        let rejoined = self.polygons().iter().position(|&polygon| polygon == walk.end.polygon());
        let Some(head) = rejoined.and_then(|steps| (self.head + steps + 1).checked_sub(count)) else { return false };
        self.polygons[head..head + count].copy_from_slice(&crossed[..count]);
        self.head = head;
        true
    }

    /// Ends the corridor at the portal into a polygon that there is no room for.
    fn end_before(&mut self, navmesh: &NavMesh, dropped: PolygonId) {
        self.leap = None;
        let Some(portal) = navmesh.portal(self.polygons[CAPACITY - 1], dropped) else {
            self.ending = Ending::Outdated;
            return;
        };
        self.end = nalgebra::center(&portal.left, &portal.right);
        if self.ending != Ending::Outdated {
            self.ending = Ending::Unfinished;
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.write(&[self.head as u32, self.ending as u32]);
        hasher.write_slice(self.polygons());
        hasher.write(&self.end);
        self.goal.hash_into(hasher);
        hasher.write(&u32::from(self.leap.is_some()));
        if let Some(leap) = &self.leap {
            hasher.write(&leap.link);
            hasher.write(&leap.to);
        }
    }
}

/// The mean of a live polygon's corners.
pub(crate) fn middle_of(navmesh: &NavMesh, polygon: PolygonId) -> Point3<f32> {
    let first = navmesh.edges(polygon).next().map_or_else(Point3::origin, |edge| edge.start);
    let offsets: Vector3<f32> = navmesh.edges(polygon).map(|edge| edge.start - first).sum();
    first + offsets / navmesh.edges(polygon).count() as f32
}

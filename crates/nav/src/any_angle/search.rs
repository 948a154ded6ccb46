//! From one point to another: a wave that makes for a goal, and the path that it leaves.

use std::iter;

use throng_math::Point3;

use super::atlas::Atlas;
use super::cone::{self, Cone, Spot};
use super::front::{Front, Quest, RootKind};
use super::leaps::{Leaps, Travel};
use crate::{Location, NavMesh, Path, PathError, PathLink, PathSearch, plan};

/// Finds the shortest paths on one navmesh, as seen from above. A link counts as its cost, and all ground is alike.
///
/// It lays the whole mesh out when it is made, so keep it for as long as the mesh doesn't change, and clone it for
/// other threads. No result depends on an earlier search.
#[derive(Clone, Debug)]
pub struct AnyAngleSearch<'a> {
    navmesh: &'a NavMesh,
    atlas: Atlas,
    leaps: Leaps,
    least_rate: f64,
    front: Front,
    /// Decides where a path ends if its goal can't be reached.
    scout: PathSearch,
}

/// The way to a goal from the last root before it.
#[derive(Clone, Copy)]
struct Arrival {
    root: u32,
    step: u32,
}

struct Journey<'a> {
    goal: Spot,
    polygon: u32,
    tolerance: f64,
    leaps: &'a Leaps,
    least_rate: f64,
    arrival: Option<Arrival>,
    /// Of the arrival.
    cost: f64,
}

impl Quest for Journey<'_> {
    #[inline]
    fn goal(&self) -> Option<Spot> {
        Some(self.goal)
    }

    #[inline]
    fn least_rate(&self) -> f64 {
        self.least_rate
    }

    #[inline]
    fn limit(&self) -> f64 {
        self.cost
    }

    #[inline]
    fn see(&mut self, front: &mut Front, polygon: u32, root: u32, cone: &Cone, step: u32) {
        if polygon == self.polygon {
            let from = &front.roots[root as usize];
            let offset = self.goal - from.at;
            let cost = from.cost + cone::length(offset);
            if cost < self.cost && cone.holds(offset, self.tolerance) {
                (self.arrival, self.cost) = (Some(Arrival { root, step }), cost);
            }
        }
        if !self.leaps.all.is_empty() {
            self.leaps.offer(front, polygon, root, cone, step, self);
        }
    }
}

impl<'a> AnyAngleSearch<'a> {
    /// Lays a navmesh out for searching, in time that is in proportion to its size.
    pub fn new(navmesh: &'a NavMesh) -> Self {
        let (mut atlas, leaps) = (Atlas::new(navmesh), Leaps::new(navmesh, Travel::Forward));
        atlas.close_dead_ends(|polygon| leaps.are_in(polygon));
        let front = Front::new(&atlas, leaps.all.len(), navmesh.tolerance);
        Self { navmesh, atlas, least_rate: leaps.least_rate(), leaps, front, scout: PathSearch::new() }
    }

    /// Finds the shortest path with the same ends, and the same errors, as that of [`PathSearch::find`].
    pub fn find(&mut self, start: Point3<f32>, goal: Point3<f32>, path: &mut Path) -> Result<(), PathError> {
        let navmesh = self.navmesh;
        let places = navmesh.nearest(start).zip(navmesh.destination(goal));
        if !places.is_some_and(|(start, goal)| self.go_all_the_way(start, goal, path)) {
            self.scout.find(navmesh, start, goal, path)?;
            self.shorten(path);
        }
        Ok(())
    }

    /// [`find`](Self::find), between places that are already known.
    pub fn find_between(&mut self, start: Location, goal: Location, path: &mut Path) -> Result<(), PathError> {
        if !self.go_all_the_way(start, goal, path) {
            self.scout.find_between(self.navmesh, start, goal, path)?;
            self.shorten(path);
        }
        Ok(())
    }

    /// Whether it found a complete path.
    fn go_all_the_way(&mut self, start: Location, goal: Location, path: &mut Path) -> bool {
        let regions = self.navmesh.region(start).zip(self.navmesh.region(goal));
        path.is_partial = false;
        regions.is_some_and(|(from, to)| self.navmesh.can_reach(from, to)) && self.run(start, goal, path)
    }

    fn shorten(&mut self, path: &mut Path) {
        if let Some(end) = path.end() {
            self.run(Location { polygon: path.polygons[0], position: path.points[0] }, end, path);
        }
    }

    /// Whether it found a way. If not, the path is as it was.
    fn run(&mut self, start: Location, end: Location, path: &mut Path) -> bool {
        let [from, goal] = [start, end].map(|location| cone::spot(plan::flatten(location.position)));
        let (polygon, tolerance) = (end.polygon.index, self.navmesh.tolerance.into());
        let (leaps, least_rate) = (&self.leaps, self.least_rate);
        let mut journey = Journey { goal, polygon, tolerance, leaps, least_rate, arrival: None, cost: f64::INFINITY };

        self.atlas.set_way_open(polygon, true);
        self.front.spread(&self.atlas, from, start.polygon.index, &mut journey);
        self.atlas.set_way_open(polygon, false);
        journey.arrival.inspect(|&arrival| self.trace_back(arrival, [start, end], path)).is_some()
    }

    /// Fills a path from its end to its start, and turns it round.
    fn trace_back(&self, arrival: Arrival, [start, end]: [Location; 2], path: &mut Path) {
        let Front { roots, steps, .. } = &self.front;
        let Path { points, polygons, links, .. } = path;
        points.clear();
        polygons.clear();
        links.clear();
        points.push(end.position);

        let mut step = arrival.step;
        for root in iter::successors(Some(&roots[arrival.root as usize]), |root| roots.get(root.parent as usize)) {
            while step != root.step {
                polygons.push(self.navmesh.id(steps[step as usize].polygon));
                step = steps[step as usize].previous;
            }
            match root.kind {
                RootKind::Start { .. } => break,
                RootKind::Corner { gate, end } => {
                    let gate = &self.atlas[gate];
                    let corner = gate.ends[usize::from(end)];
                    if points.last().is_none_or(|&last| plan::flatten(last) != corner) {
                        points.push(self.navmesh.on_ground(gate.polygon, corner));
                    }
                }
                RootKind::Landing { leap, .. } => {
                    let leap = self.leaps.all[leap as usize];
                    points.extend([leap.to.position, leap.from.position]);
                    links.push(PathLink { leap, point: points.len(), polygon: polygons.len() + 1 });
                }
            }
        }
        points.push(start.position);

        points.reverse();
        polygons.reverse();
        links.reverse();
        for link in links {
            (link.point, link.polygon) = (points.len() - link.point, polygons.len() - link.polygon);
        }
    }
}

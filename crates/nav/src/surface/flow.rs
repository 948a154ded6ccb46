//! The way to one goal from everywhere: a shortest path map, made by the wave of the any-angle search.

use throng_math::Point3;

use crate::any_angle::cone::{self, Cone, Spot};
use crate::any_angle::front::{Front, Quest, Root, RootKind};
use crate::any_angle::leaps::Leaps;
use crate::any_angle::spread_from_goal;
use crate::{Leap, Location, NavMesh, PathError, PolygonId, plan};

/// The first leg of the shortest way to a goal from every place of a navmesh, for any number of agents to share.
///
/// It is exact, however large the polygons are. A link counts as its cost, and all ground is alike.
#[derive(Clone, Debug)]
pub struct FlowField {
    revision: u64,
    tolerance: f64,
    marks: Vec<Waymark>,
    leaps: Vec<Leap>,
    /// By polygon, and within one by the cost of the waymark.
    views: Vec<View>,
    /// Where each polygon's views start, and where the last one's end.
    firsts: Vec<u32>,
}

/// Where to go from some place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flow {
    /// The point to walk straight to: a corner, the start of a link, or the goal.
    pub toward: Point3<f32>,
    /// The link to take from there, if that is the way on.
    pub leap: Option<Leap>,
    /// Of the whole way to the goal, in metres of walking.
    pub cost: f32,
}

/// A point that paths make for.
#[derive(Clone, Copy, Debug)]
struct Waymark {
    position: Point3<f32>,
    cost: f64,
    leap: Option<u32>,
    /// The next one, which is in plain sight. Only a corner has one.
    next: Option<u32>,
}

/// The part of a polygon from which a waymark is in sight.
#[derive(Clone, Copy, Debug)]
struct View {
    polygon: PolygonId,
    mark: u32,
    cone: Cone,
}

struct Survey<'a> {
    navmesh: &'a NavMesh,
    leaps: Leaps,
    views: Vec<View>,
}

impl Quest for Survey<'_> {
    fn goal(&self) -> Option<Spot> {
        None
    }

    fn limit(&self) -> f64 {
        f64::INFINITY
    }

    fn see(&mut self, front: &mut Front, polygon: u32, root: u32, cone: &Cone, step: u32) {
        self.views.push(View { polygon: self.navmesh.id(polygon), mark: root, cone: *cone });
        self.leaps.offer(front, polygon, root, cone, step, self);
    }
}

impl FlowField {
    /// The field toward a goal, over all the ground from which it can be reached.
    pub fn new(navmesh: &NavMesh, goal: Location) -> Result<Self, PathError> {
        if !navmesh.contains(goal.polygon) {
            return Err(PathError::StaleLocation);
        }
        let survey = |leaps| Survey { navmesh, leaps, views: Vec::new() };
        let (Survey { leaps, mut views, .. }, front) = spread_from_goal(navmesh, goal, survey);
        let waymark = |root: &Root| {
            let (position, leap, next) = match root.kind {
                RootKind::Start { .. } => (goal.position, None, None),
                RootKind::Landing { leap, .. } => (leaps.all[leap as usize].from.position, Some(leap), None),
                RootKind::Corner { .. } => {
                    (navmesh.on_ground(front.polygon_of(root), root.at.cast()), None, Some(root.parent))
                }
            };
            Waymark { position, cost: root.cost, leap, next }
        };
        let marks: Vec<Waymark> = front.roots.iter().map(waymark).collect();

        let cost = |view: &View| marks[view.mark as usize].cost;
        views.sort_by(|a, b| a.polygon.index.cmp(&b.polygon.index).then(cost(a).total_cmp(&cost(b))));
        let first_of = |polygon: u32| views.partition_point(|view| view.polygon.index < polygon) as u32;
        let firsts = (0..=navmesh.polygons.len() as u32).map(first_of).collect();
        Ok(Self {
            revision: navmesh.revision(),
            tolerance: navmesh.tolerance.into(),
            marks,
            leaps: leaps.all,
            views,
            firsts,
        })
    }

    /// Whether the navmesh that it was made from has changed since.
    pub fn is_outdated(&self, navmesh: &NavMesh) -> bool {
        navmesh.revision() != self.revision
    }

    /// Where to go from a place. `None` if the goal can't be reached from there, or its polygon is newer than the
    /// field.
    pub fn at(&self, location: Location) -> Option<Flow> {
        let here = cone::spot(plan::flatten(location.position));
        let offset = |mark: &Waymark| here - cone::spot(plan::flatten(mark.position));
        let polygon = location.polygon.index as usize;
        let views = &self.views[*self.firsts.get(polygon)? as usize..*self.firsts.get(polygon + 1)? as usize];

        let (mut best, mut least) = (None, f64::INFINITY);
        for view in views.iter().take_while(|view| view.polygon == location.polygon) {
            let mark = &self.marks[view.mark as usize];
            if mark.cost >= least {
                break;
            }
            let cost = mark.cost + cone::length(offset(mark));
            if cost < least && view.cone.holds(offset(mark), self.tolerance) {
                (best, least) = (Some(mark), cost);
            }
        }
        let mut mark = best?;
        // One who stands on a corner is sent on to the next.
        while let Some(next) = mark.next.filter(|_| cone::length(offset(mark)) <= self.tolerance) {
            mark = &self.marks[next as usize];
        }
        Some(Flow { toward: mark.position, leap: mark.leap.map(|leap| self.leaps[leap as usize]), cost: least as f32 })
    }
}

use throng_math::Point3;

use super::USUAL_LENGTH;
use super::route::Route;
use crate::Leap;
use crate::mesh::{Location, NavMesh, PolygonId};

/// A way across a navmesh. Keep one and have it filled again, and its buffers are reused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub(crate) points: Vec<Point3<f32>>,
    pub(crate) polygons: Vec<PolygonId>,
    pub(crate) links: Vec<PathLink>,
    pub(crate) is_partial: bool,
}

/// Where a path takes a link.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathLink {
    /// The link, in the direction that it is taken.
    pub leap: Leap,
    /// The place of the take-off among the path's points. The next is the landing.
    pub point: usize,
    /// The place of the take-off's polygon among the path's polygons. The next is the landing's.
    pub polygon: usize,
}

impl Path {
    /// A path with no points.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reserves what all but the longest paths need.
    #[doc(hidden)]
    pub fn make_room(&mut self) {
        self.points.reserve(USUAL_LENGTH.saturating_sub(self.points.len()));
        self.polygons.reserve(USUAL_LENGTH.saturating_sub(self.polygons.len()));
        self.links.reserve((USUAL_LENGTH / 32).saturating_sub(self.links.len()));
    }

    /// The start, each corner, both ends of each link, and the end, at the height of the ground. The way between two is
    /// straight when seen from above, and the ground may rise and fall along it.
    pub fn points(&self) -> &[Point3<f32>] {
        &self.points
    }

    /// The corridor: each polygon that it passes, from the start's to the end's. Each is a neighbour of the last,
    /// except where a link is taken.
    pub fn polygons(&self) -> &[PolygonId] {
        &self.polygons
    }

    /// The links that it takes, in order.
    pub fn links(&self) -> &[PathLink] {
        &self.links
    }

    /// Where it ends, or `None` if it has no points.
    pub fn end(&self) -> Option<Location> {
        Some(Location { polygon: *self.polygons.last()?, position: *self.points.last()? })
    }

    /// Whether the goal can't be reached, so that it ends at the nearest place that can.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// The sum of the distances between its points, in metres.
    pub fn length(&self) -> f32 {
        self.points.windows(2).fold(0.0, |length, leg| length + (leg[1] - leg[0]).norm())
    }

    pub(crate) fn clear(&mut self) {
        self.points.clear();
        self.polygons.clear();
        self.links.clear();
        self.is_partial = false;
    }

    /// Adds a walk, and the link that it ends at.
    pub(super) fn push_leg(
        &mut self,
        navmesh: &NavMesh,
        [start, end]: [Location; 2],
        route: &Route,
        leap: Option<Leap>,
    ) {
        let first = self.polygons.len();
        self.polygons.push(start.polygon);
        self.polygons.extend(route.gates.iter().map(|&gate| navmesh.id(navmesh.gates[gate].polygon)));
        let polygons = &self.polygons[first..];
        self.points.push(start.position);
        self.points.extend(route.bends.iter().map(|bend| navmesh.on_ground(polygons[bend.portal].index, bend.at)));
        self.points.push(end.position);
        let (point, polygon) = (self.points.len() - 1, self.polygons.len() - 1);
        self.links.extend(leap.map(|leap| PathLink { leap, point, polygon }));
    }
}

impl NavMesh {
    /// Whether a path can still be followed: no polygon of it has changed, and its links can be taken. A shorter way
    /// may have opened since it was found.
    pub fn is_intact(&self, path: &Path) -> bool {
        let is_usable = |&PathLink { leap, .. }: &PathLink| {
            self.link_ends(leap.link).is_some_and(|ends| ends == [leap.from, leap.to] || ends == [leap.to, leap.from])
        };
        path.polygons.iter().all(|&polygon| self.contains(polygon)) && path.links.iter().all(is_usable)
    }
}

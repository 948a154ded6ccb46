//! Paths: a search for the gates to pass, which pulls a string taut through them as it goes.

mod aim;
mod route;
mod search;
mod tree;

use throng_math::Point3;

use self::route::Route;
use self::search::GateSearch;
use crate::mesh::{Location, NavMesh, PolygonId};
use crate::{PathError, plan};

/// How far from the navmesh walkable ground can be, seen from above: in the corner of a room, the agent's radius along
/// both axes, and what cells and straightened outlines add to that. A radius counts as at least a cell.
const ERODED_RADII: f32 = 2.0;
const ERODED_CELLS: f32 = 2.0;

/// A way across a navmesh. Keep one and have it filled again, and its buffers are reused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    points: Vec<Point3<f32>>,
    polygons: Vec<PolygonId>,
    is_partial: bool,
}

impl Path {
    /// A path with no points.
    pub fn new() -> Self {
        Self::default()
    }

    /// The start, each corner and the end, at the height of the ground. The way between two is straight when seen
    /// from above, and the ground may rise and fall along it.
    pub fn points(&self) -> &[Point3<f32>] {
        &self.points
    }

    /// The corridor: each polygon that it passes, from the start's to the end's.
    pub fn polygons(&self) -> &[PolygonId] {
        &self.polygons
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

    fn clear(&mut self) {
        self.points.clear();
        self.polygons.clear();
        self.is_partial = false;
    }
}

/// Scratch space for finding paths, on any navmesh. No result depends on an earlier search.
///
/// A path is as short as its way round the obstacles allows, however the ground is cut into polygons. Which way round
/// it goes is decided by A* on close estimates, so now and then another is slightly shorter.
#[derive(Clone, Debug, Default)]
pub struct PathSearch {
    search: GateSearch,
    route: Route,
}

impl PathSearch {
    /// Scratch space that has not grown yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a path between the places [`nearest`](NavMesh::nearest) to two points. An error leaves `path` empty.
    ///
    /// The path is partial if the goal is in another region, has no nearest place, or is further to the side of that
    /// than two of the agent's radii and two cells, and so inside a wall or beyond a ledge.
    pub fn find(
        &mut self,
        navmesh: &NavMesh,
        start: Point3<f32>,
        goal: Point3<f32>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.begin([start, goal], path)?;
        let start = navmesh.nearest(start).ok_or(PathError::StartOffMesh)?;
        let cell_size = navmesh.grid.cell_size;
        let eroded = ERODED_RADII * navmesh.settings.agent_radius.max(cell_size) + ERODED_CELLS * cell_size;
        let is_at_goal = |end: &Location| plan::distance(plan::flatten(end.position), plan::flatten(goal)) <= eroded;
        self.find_toward(navmesh, start, navmesh.nearest(goal).filter(is_at_goal), goal, path)
    }

    /// [`find`](Self::find), between places that are already known.
    pub fn find_between(
        &mut self,
        navmesh: &NavMesh,
        start: Location,
        goal: Location,
        path: &mut Path,
    ) -> Result<(), PathError> {
        self.begin([start.position, goal.position], path)?;
        if !navmesh.contains(goal.polygon) {
            return Err(PathError::StaleLocation);
        }
        self.find_toward(navmesh, start, Some(goal), goal.position, path)
    }

    /// How many nodes the last search expanded: a measure of its work that is the same on every machine.
    pub fn nodes_visited(&self) -> usize {
        self.search.expanded
    }

    fn begin(&mut self, ends: [Point3<f32>; 2], path: &mut Path) -> Result<(), PathError> {
        path.clear();
        self.search.expanded = 0;
        let is_finite = ends.iter().all(|end| end.x.is_finite() && end.y.is_finite() && end.z.is_finite());
        if is_finite { Ok(()) } else { Err(PathError::NotFinite) }
    }

    fn find_toward(
        &mut self,
        navmesh: &NavMesh,
        start: Location,
        goal: Option<Location>,
        wish: Point3<f32>,
        path: &mut Path,
    ) -> Result<(), PathError> {
        let region = navmesh.region(start).ok_or(PathError::StaleLocation)?;
        let goal = goal.filter(|&goal| navmesh.region(goal) == Some(region));
        let end = goal.or_else(|| navmesh.nearest_in_region(wish, region)).unwrap_or(start);
        path.is_partial = goal.is_none();

        self.search.run(navmesh, start, end, &mut self.route);
        let ends = [start, end].map(|location| plan::flatten(location.position));
        self.route.tighten(navmesh, ends);
        let Route { gates, bends, .. } = &self.route;

        path.polygons.push(start.polygon);
        path.polygons.extend(gates.iter().map(|&gate| navmesh.id(navmesh.gates[gate].polygon)));
        path.points.push(start.position);
        path.points.extend(bends.iter().map(|bend| navmesh.on_ground(path.polygons[bend.portal].index, bend.at)));
        path.points.push(end.position);
        Ok(())
    }
}

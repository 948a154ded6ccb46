//! Waypoints placed from a navmesh.

use std::collections::VecDeque;

use throng_math::{OutOfRange, Point3, Rng, Vector3, scalar, setters};
use throng_spatial::HashGrid;

use super::clearance::clearance;
use super::{DisjointSets, Graph, GraphError, GraphSearch, PolygonGraph, Route, Strategy};
use super::{Waypoint, WaypointGraph};
use crate::error::not_negative;
use crate::mesh::MAX_FAN;
use crate::{Edge, Location, NavMesh, PolygonId, plan};

/// How many rounds of nudging there are. The stride halves with each.
const ROUNDS: usize = 3;
/// The least turn of a wall that makes a corner, as a sine.
const LEAST_TURN: f32 = 0.01;

/// How waypoints are placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacementSettings {
    /// How far a region reaches from its middle, in metres. The default is 8.
    pub region_radius: f32,
    /// How many moves the point of a region tries in each of three rounds. The default is 8.
    pub nudges: u32,
    /// How far from an obstacle's corner its point stands, on top of the agent's radius. Metres; the default is 0.1.
    pub corner_margin: f32,
    /// Points further apart than this are joined only where the graph would otherwise fall apart. Metres; the default
    /// is 30.
    pub sight_range: f32,
    /// Edges are measured up to this width, in metres. The default is 8.
    pub max_width: f32,
}

impl Default for PlacementSettings {
    fn default() -> Self {
        Self { region_radius: 8.0, nudges: 8, corner_margin: 0.1, sight_range: 30.0, max_width: 8.0 }
    }
}

impl PlacementSettings {
    setters! {
        with_region_radius: region_radius: f32,
        with_nudges: nudges: u32,
        with_corner_margin: corner_margin: f32,
        with_sight_range: sight_range: f32,
        with_max_width: max_width: f32,
    }

    fn check(&self) -> Result<(), OutOfRange> {
        not_negative("the region radius", self.region_radius)?;
        not_negative("the corner margin", self.corner_margin)?;
        not_negative("the sight range", self.sight_range)?;
        not_negative("the greatest width", self.max_width).map(drop)
    }
}

impl WaypointGraph {
    /// Few points, in the open: one in each region of polygons, nudged to where it sees the most others.
    ///
    /// Points in sight of each other are joined. More are added where needed, so that the graph connects whatever the
    /// navmesh connects on foot.
    pub fn in_regions(navmesh: &NavMesh, settings: &PlacementSettings) -> Result<Self, GraphError> {
        settings.check()?;
        let placer = Placer { navmesh, polygons: PolygonGraph::new(navmesh), settings };
        let (mut places, regions) = placer.grow_regions();
        placer.nudge(&mut places, &regions);
        placer.join(&places)
    }

    /// A point off each corner that an obstacle sticks out, joined to those in sight: the visibility graph, whose
    /// routes are nearly the shortest. It too connects whatever the navmesh connects on foot.
    pub fn at_corners(navmesh: &NavMesh, settings: &PlacementSettings) -> Result<Self, GraphError> {
        settings.check()?;
        let placer = Placer { navmesh, polygons: PolygonGraph::new(navmesh), settings };
        let edges = navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon).map(move |edge| (polygon, edge)));
        let walls = edges.filter(|(_, edge)| edge.neighbor.is_none());
        let places: Vec<_> = walls.filter_map(|(polygon, wall)| placer.off_corner(polygon, wall)).collect();
        placer.join(&places)
    }
}

struct Placer<'a> {
    navmesh: &'a NavMesh,
    polygons: PolygonGraph,
    settings: &'a PlacementSettings,
}

impl Placer<'_> {
    /// The location of a point that is known to be in a polygon.
    fn locate_in(&self, polygon: PolygonId, point: Point3<f32>) -> Location {
        self.navmesh.locate(polygon.index, plan::flatten(point))
    }

    fn middle_of(&self, polygon: usize) -> Location {
        self.locate_in(self.polygons.node_at(polygon), self.polygons.position(polygon))
    }

    /// Grows regions from the largest polygons, over those whose middles they see. Returns each region's middle and
    /// each polygon's region.
    fn grow_regions(&self) -> (Vec<Location>, Vec<Option<usize>>) {
        let area = |index: usize| -> f32 {
            let middle = plan::flatten(self.polygons.position(index));
            let edges = self.navmesh.edges(self.polygons.node_at(index));
            edges.map(|edge| plan::side(plan::flatten(edge.start), plan::flatten(edge.end), middle)).sum()
        };
        let mut seeds: Vec<_> = (0..self.polygons.node_count()).map(|index| (area(index), index)).collect();
        seeds.sort_by(|a, b| b.0.total_cmp(&a.0));

        let (mut middles, mut regions) = (Vec::new(), vec![None; seeds.len()]);
        for (_, seed) in seeds {
            if regions[seed].is_some() {
                continue;
            }
            let (middle, mut waiting) = (self.middle_of(seed), vec![seed]);
            regions[seed] = Some(middles.len());
            while let Some(polygon) = waiting.pop() {
                self.polygons.for_each_edge(polygon, |next, _| {
                    let place = self.polygons.position(next);
                    let is_near = (place - middle.position()).norm() <= self.settings.region_radius;
                    if regions[next].is_none() && is_near && self.navmesh.is_plain_walk(middle, place) {
                        regions[next] = Some(middles.len());
                        waiting.push(next);
                    }
                });
            }
            middles.push(middle);
        }
        (middles, regions)
    }

    /// Hill climbing: each point tries short moves within its region, and keeps those after which it sees more.
    fn nudge(&self, places: &mut [Location], regions: &[Option<usize>]) {
        let mut rng = Rng::new(0);
        for round in 0..ROUNDS {
            let stride = self.settings.region_radius / (2 << round) as f32;
            for (index, others) in self.within_range(places).into_iter().enumerate() {
                let view = |from, places: &[Location]| {
                    others.iter().filter(|&&other| self.navmesh.is_plain_walk(from, places[other].position())).count()
                };
                let mut most = view(places[index], places);
                for _ in 0..self.settings.nudges {
                    let (sin, cos) = scalar::sin_cos(rng.range(0.0..std::f32::consts::TAU));
                    let target = places[index].position() + Vector3::new(sin, 0.0, cos) * stride;
                    let walk = self.navmesh.walk(places[index], target);
                    let region = self.polygons.index_of(walk.end.polygon()).and_then(|polygon| regions[polygon]);
                    let seen = if !walk.is_blocked && region == Some(index) { view(walk.end, places) } else { 0 };
                    if seen > most {
                        (most, places[index]) = (seen, walk.end);
                    }
                }
            }
        }
    }

    /// The place off the end of a wall, if the next wall turns away from the floor there.
    fn off_corner(&self, polygon: PolygonId, wall: Edge) -> Option<Location> {
        let corner = plan::flatten(wall.end);
        let leaving = |polygon| self.navmesh.edges(polygon).find(|edge| plan::flatten(edge.start) == corner);
        let fan = std::iter::successors(leaving(polygon), |edge| leaving(edge.neighbor?));
        let next = fan.take(MAX_FAN).find(|edge| edge.neighbor.is_none())?;
        let [before, after] = [wall, next].map(|edge| (edge.end - edge.start).xz().normalize());
        if plan::cross(before, after) > -LEAST_TURN {
            return None;
        }
        let target = corner + (before - after).normalize() * self.settings.corner_margin;
        Some(self.navmesh.slide(self.locate_in(polygon, wall.end), plan::lift(target, wall.end.y)))
    }

    /// For each place, the others within the range of sight.
    fn within_range(&self, places: &[Location]) -> Vec<Vec<usize>> {
        let range = self.settings.sight_range.min(self.navmesh.bounds().size().norm());
        let mut grid = HashGrid::new(range.max(1.0)).expect("the cell size is positive and finite");
        grid.rebuild(places.iter().map(Location::position)).expect("places on a navmesh are finite");
        let others = |(index, place): (usize, &Location)| {
            let mut others = Vec::new();
            grid.for_each_in_radius(place.position(), range, |other| others.extend((other != index).then_some(other)));
            others.sort_unstable();
            others
        };
        places.iter().enumerate().map(others).collect()
    }

    /// Joins the places that see each other, and then the parts that are left apart.
    fn join(&self, places: &[Location]) -> Result<WaypointGraph, GraphError> {
        let mut graph = WaypointGraph::new();
        places.iter().try_for_each(|place| graph.add(place.position()).map(drop))?;
        let mut parts = DisjointSets::new(places.len());
        for (index, others) in self.within_range(places).into_iter().enumerate() {
            for other in others.into_iter().filter(|&other| other > index) {
                if self.navmesh.is_plain_walk(places[index], places[other].position()) {
                    self.connect(&mut graph, (Waypoint(index), places[index]), Waypoint(other))?;
                    parts.join(index, other);
                }
            }
        }
        for [from, to] in self.neighbors(places) {
            if parts.join(from, to) {
                self.bridge(&mut graph, (Waypoint(from), places[from]), (Waypoint(to), places[to]))?;
            }
        }
        Ok(graph)
    }

    /// The pairs of places whose surroundings meet, when all spread over the polygons at once.
    fn neighbors(&self, places: &[Location]) -> Vec<[usize; 2]> {
        let homes = places.iter().enumerate();
        let homes = homes.filter_map(|(index, place)| Some((self.polygons.index_of(place.polygon())?, index)));
        let mut waiting: VecDeque<_> = homes.collect();
        let (mut owners, mut pairs) = (vec![None; self.polygons.node_count()], Vec::new());
        while let Some((polygon, place)) = waiting.pop_front() {
            match owners[polygon] {
                Some(owner) => pairs.extend((owner != place).then_some([owner, place])),
                None => {
                    owners[polygon] = Some(place);
                    self.polygons.for_each_edge(polygon, |next, _| waiting.push_back((next, place)));
                }
            }
        }
        pairs
    }

    /// Joins two points through as few of the openings between them as keep each in sight of the last.
    fn bridge(&self, graph: &mut WaypointGraph, mut from: Placed, to: Placed) -> Result<(), GraphError> {
        let mut route = Route::new();
        GraphSearch::new().find(&self.polygons, Strategy::AStar, from.1.polygon(), to.1.polygon(), &mut route)?;
        let openings = route.nodes().array_windows().filter_map(|&[polygon, next]| {
            let portal = self.navmesh.portal(polygon, next)?;
            Some(self.locate_in(next, portal.left.lerp(&portal.right, 0.5)))
        });
        let stops: Vec<Location> = openings.chain([to.1]).collect();
        for &[stop, next] in stops.array_windows() {
            if !self.navmesh.is_plain_walk(from.1, next.position()) {
                let added = graph.add(stop.position())?;
                self.connect(graph, from, added)?;
                from = (added, stop);
            }
        }
        self.connect(graph, from, to.0)
    }

    fn connect(&self, graph: &mut WaypointGraph, from: Placed, to: Waypoint) -> Result<(), GraphError> {
        let radius = self.navmesh.settings().agent_radius;
        let limit = (self.settings.max_width * 0.5 - radius).max(0.0);
        let room = clearance(self.navmesh, from.1, graph.points[to.0], limit);
        graph.connect(from.0, to, 2.0 * (room + radius))
    }
}

/// A waypoint, and where it is on the navmesh.
type Placed = (Waypoint, Location);

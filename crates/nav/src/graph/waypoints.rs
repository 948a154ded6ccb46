use throng_math::Point3;

use super::{Graph, GraphError};
use crate::NavMesh;
use crate::error::not_negative;

/// Names a point of a [`WaypointGraph`]. Points are never removed, so it stays good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Waypoint(pub(super) usize);

/// A straight way out of a waypoint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaypointEdge {
    /// Where it leads.
    pub to: Waypoint,
    /// The widest agent that fits, in metres.
    pub width: f32,
    /// What taking it costs. An infinite cost shuts it.
    pub cost: f32,
}

/// Points, placed by hand or from a navmesh, and edges between them that have a width and a cost.
///
/// As a [`Graph`] it offers every edge; [`for_width`](Self::for_width) leaves out the narrow ones.
#[derive(Clone, Debug, PartialEq)]
pub struct WaypointGraph {
    pub(super) points: Vec<Point3<f32>>,
    edges: Vec<Vec<WaypointEdge>>,
    /// No edge costs less than this for each metre, so that estimates are never too high.
    least_rate: f32,
}

impl Default for WaypointGraph {
    fn default() -> Self {
        Self { points: Vec::new(), edges: Vec::new(), least_rate: 1.0 }
    }
}

impl WaypointGraph {
    /// A graph with no points.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a point.
    pub fn add(&mut self, point: Point3<f32>) -> Result<Waypoint, GraphError> {
        if !point.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(GraphError::NotFinite);
        }
        self.points.push(point);
        self.edges.push(Vec::new());
        Ok(Waypoint(self.points.len() - 1))
    }

    /// Joins two points both ways, at the cost of their distance.
    pub fn connect(&mut self, a: Waypoint, b: Waypoint, width: f32) -> Result<(), GraphError> {
        let length = self.distance(a, b)?;
        self.connect_one_way(a, b, width, length)?;
        self.connect_one_way(b, a, width, length)
    }

    /// Adds the edge from one point to another, or replaces it.
    pub fn connect_one_way(&mut self, from: Waypoint, to: Waypoint, width: f32, cost: f32) -> Result<(), GraphError> {
        let length = self.distance(from, to)?;
        let edge = WaypointEdge { to, width: not_negative("the width", width)?, cost: not_negative("the cost", cost)? };
        self.least_rate = self.least_rate.min(cost / length);
        let edges = &mut self.edges[from.0];
        match edges.iter_mut().find(|edge| edge.to == to) {
            Some(old) => *old = edge,
            None => edges.push(edge),
        }
        Ok(())
    }

    /// Every waypoint and its place, in the order that they were added.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = (Waypoint, Point3<f32>)> {
        self.points.iter().enumerate().map(|(index, &point)| (Waypoint(index), point))
    }

    /// Where a waypoint is.
    pub fn point(&self, waypoint: Waypoint) -> Option<Point3<f32>> {
        self.points.get(waypoint.0).copied()
    }

    /// The edges out of a waypoint.
    pub fn edges(&self, waypoint: Waypoint) -> &[WaypointEdge] {
        self.edges.get(waypoint.0).map_or(&[], Vec::as_slice)
    }

    /// The nearest waypoint that can be walked to in a straight line: where an agent joins or leaves the graph.
    pub fn nearest_in_sight(&self, navmesh: &NavMesh, point: Point3<f32>) -> Option<Waypoint> {
        let from = navmesh.nearest(point)?;
        let mut nearest = (f32::INFINITY, None);
        for (waypoint, place) in self.waypoints() {
            let distance = (place - point).norm();
            if distance < nearest.0 && navmesh.is_plain_walk(from, place) {
                nearest = (distance, Some(waypoint));
            }
        }
        nearest.1
    }

    /// The graph as an agent of some width, in metres, can use it.
    pub fn for_width(&self, width: f32) -> impl Graph<Node = Waypoint> + Copy {
        WideEdges { graph: self, width }
    }

    fn distance(&self, from: Waypoint, to: Waypoint) -> Result<f32, GraphError> {
        let ends = self.point(from).zip(self.point(to));
        ends.map(|(from, to)| (to - from).norm()).ok_or(GraphError::NoSuchNode("end of the edge"))
    }
}

impl Graph for WaypointGraph {
    type Node = Waypoint;

    fn node_count(&self) -> usize {
        self.points.len()
    }

    fn index_of(&self, waypoint: Waypoint) -> Option<usize> {
        (waypoint.0 < self.points.len()).then_some(waypoint.0)
    }

    fn node_at(&self, index: usize) -> Waypoint {
        Waypoint(index)
    }

    fn position(&self, index: usize) -> Point3<f32> {
        self.points[index]
    }

    fn for_each_edge(&self, index: usize, visit: impl FnMut(usize, f32)) {
        self.for_width(0.0).for_each_edge(index, visit);
    }

    fn estimate(&self, from: usize, to: usize) -> f32 {
        (self.points[to] - self.points[from]).norm() * self.least_rate
    }
}

#[derive(Clone, Copy)]
struct WideEdges<'a> {
    graph: &'a WaypointGraph,
    width: f32,
}

impl Graph for WideEdges<'_> {
    type Node = Waypoint;

    fn node_count(&self) -> usize {
        self.graph.node_count()
    }

    fn index_of(&self, waypoint: Waypoint) -> Option<usize> {
        self.graph.index_of(waypoint)
    }

    fn node_at(&self, index: usize) -> Waypoint {
        Waypoint(index)
    }

    fn position(&self, index: usize) -> Point3<f32> {
        self.graph.position(index)
    }

    fn for_each_edge(&self, index: usize, mut visit: impl FnMut(usize, f32)) {
        let wide = self.graph.edges[index].iter().filter(|edge| edge.width >= self.width);
        wide.for_each(|edge| visit(edge.to.0, edge.cost));
    }

    fn estimate(&self, from: usize, to: usize) -> f32 {
        self.graph.estimate(from, to)
    }
}

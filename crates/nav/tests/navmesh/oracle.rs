//! Slow, plain answers, from nothing but a navmesh's edges.

use throng_math::Vector2;
use throng_nav::{Edge, Location, NavMesh, PolygonId};

use crate::levels::Point;

/// How far rounding may put a point outside its polygon, 5 km from the origin. Metres.
pub(crate) const ROUNDING: f64 = 3e-3;

pub(crate) fn flat(point: Point) -> Vector2<f64> {
    point.xz().coords.cast()
}

/// How far a point is to the left of a line, seen from above.
pub(crate) fn left_of(start: Point, end: Point, point: Point) -> f64 {
    (flat(point) - flat(start)).perp(&(flat(end) - flat(start)).normalize())
}

/// How far inside a polygon a point is; negative outside.
pub(crate) fn depth_in(navmesh: &NavMesh, polygon: PolygonId, point: Point) -> f64 {
    assert!(navmesh.contains(polygon));
    navmesh.edges(polygon).map(|edge| left_of(edge.start, edge.end, point)).fold(f64::INFINITY, f64::min)
}

#[track_caller]
pub(crate) fn assert_on_mesh(navmesh: &NavMesh, location: Location) {
    assert!(location.position().iter().all(|coordinate| coordinate.is_finite()), "{location:?}");
    let depth = depth_in(navmesh, location.polygon(), location.position());
    assert!(depth > -ROUNDING, "{location:?} is {depth} m inside its polygon");
}

pub(crate) fn walls(navmesh: &NavMesh) -> Vec<Edge> {
    navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon)).filter(|edge| edge.neighbor.is_none()).collect()
}

pub(crate) fn distance_to_segment(start: Point, end: Point, point: Point) -> f64 {
    let (along, offset) = (flat(end) - flat(start), flat(point) - flat(start));
    (offset - along * (offset.dot(&along) / along.norm_squared()).clamp(0.0, 1.0)).norm()
}

pub(crate) fn flat_length(points: &[Point]) -> f64 {
    points.windows(2).map(|leg| (flat(leg[1]) - flat(leg[0])).norm()).sum()
}

/// The ground floor of a flat level, with the shortest way between every two of its corners.
pub(crate) struct VisibilityGraph {
    walls: Vec<Edge>,
    distances: Vec<Vec<f64>>,
}

impl VisibilityGraph {
    pub(crate) fn new(navmesh: &NavMesh) -> Self {
        let mut graph = Self { walls: walls(navmesh), distances: Vec::new() };
        graph.walls.retain(|wall| wall.start.y == 0.0);
        let mut distances: Vec<_> = graph.walls.iter().map(|wall| graph.sights_from(wall.start)).collect();
        for via in 0..distances.len() {
            let onward = distances[via].clone();
            for row in &mut distances {
                let to_via = row[via];
                row.iter_mut().zip(&onward).for_each(|(distance, rest)| *distance = distance.min(to_via + rest));
            }
        }
        Self { distances, ..graph }
    }

    /// The length of the straight line between two points, or infinity if it leaves the ground.
    pub(crate) fn sight(&self, from: Point, to: Point) -> f64 {
        const GRAZE: f64 = 1e-5;
        let straddles = |[start, end]: [Point; 2], [a, b]: [Point; 2]| {
            let sides = [left_of(start, end, a), left_of(start, end, b)];
            sides[0].min(sides[1]) < -GRAZE && sides[0].max(sides[1]) > GRAZE
        };
        let crosses = |wall: &Edge| {
            straddles([from, to], [wall.start, wall.end]) && straddles([wall.start, wall.end], [from, to])
        };
        let is_clear = !self.walls_near(from, to).any(crosses) && self.is_ground_between_corners(from, to);
        if is_clear { flat_length(&[from, to]) } else { f64::INFINITY }
    }

    /// Leaves out, for speed, the walls that are well to one side of a line.
    fn walls_near(&self, from: Point, to: Point) -> impl Iterator<Item = &Edge> {
        let (x, z) = (to.x - from.x, to.z - from.z);
        let margin = 0.01 * (x.abs() + z.abs());
        let side = move |point: &Point| (point.x - from.x) * z - (point.z - from.z) * x;
        self.walls.iter().filter(move |wall| {
            let (start, end) = (side(&wall.start), side(&wall.end));
            start.min(end) <= margin && start.max(end) >= -margin
        })
    }

    /// A line that crosses no wall can still enter an obstacle at one corner and leave it at another.
    fn is_ground_between_corners(&self, from: Point, to: Point) -> bool {
        let corners = self.walls_near(from, to).map(|wall| wall.start);
        let mut stops: Vec<_> = corners.filter(|&corner| distance_to_segment(from, to, corner) < 1e-4).collect();
        stops.extend([from, to]);
        stops.sort_by(|&a, &b| flat_length(&[from, a]).total_cmp(&flat_length(&[from, b])));
        stops.dedup();
        stops.windows(2).all(|leg| self.is_ground(leg[0] + (leg[1] - leg[0]) / 2.0))
    }

    fn is_ground(&self, point: Point) -> bool {
        let is_passed = |wall: &&Edge| {
            (wall.start.z > point.z) != (wall.end.z > point.z)
                && (left_of(wall.start, wall.end, point) > 0.0) == (wall.end.z > wall.start.z)
        };
        self.walls.iter().filter(is_passed).count() % 2 == 1
            || self.walls.iter().any(|wall| distance_to_segment(wall.start, wall.end, point) < 1e-4)
    }

    fn sights_from(&self, point: Point) -> Vec<f64> {
        self.walls.iter().map(|wall| self.sight(point, wall.start)).collect()
    }

    pub(crate) fn shortest(&self, start: Point, goal: Point) -> f64 {
        let (first_legs, last_legs) = (self.sights_from(start), self.sights_from(goal));
        let ways = first_legs.iter().zip(&self.distances);
        let ways =
            ways.flat_map(|(first, row)| row.iter().zip(&last_legs).map(move |(middle, last)| first + middle + last));
        ways.fold(self.sight(start, goal), f64::min)
    }
}

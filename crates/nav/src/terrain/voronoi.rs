//! The Voronoi diagram of the walls' points. It has a node for each Delaunay triangle, numbered alike, and an edge
//! across each side that is not a wall.

use throng_math::{Point3, Vector2};

use super::triangulation::{Triangulation, edges_of, next, previous};
use crate::plan;

/// A leaf is pruned even if it has this share more room than its parent, since rounding could have caused that.
const ROUNDING: f32 = 1e-4;

/// A circle that touches the walls and holds none.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub center: Point3<f32>,
    pub radius: f32,
    is_pruned: bool,
}

/// The narrowest place on the way between two region nodes.
#[derive(Clone, Copy)]
pub(super) struct Narrow {
    /// The side of a triangle that spans it.
    pub edge: usize,
    pub radius: f32,
    pub between: [usize; 2],
}

pub(super) struct Voronoi<'a> {
    pub ground: &'a Triangulation,
    pub nodes: Vec<Node>,
}

impl<'a> Voronoi<'a> {
    pub(super) fn new(ground: &'a Triangulation) -> Self {
        Self { ground, nodes: ground.triangles().map(|triangle| node_of(ground, triangle)).collect() }
    }

    /// The sides of a node's triangle that lead to nodes that are not pruned, each with its twin.
    fn ways(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let ways = edges_of(node).into_iter().filter_map(|edge| Some((edge, self.ground.twin(edge)?)));
        ways.filter(move |&(_, twin)| !self.nodes[node].is_pruned && !self.nodes[twin / 3].is_pruned)
    }

    /// Removes, again and again, each leaf that has no more room than its parent: the branches into corners and bays.
    pub(super) fn prune(&mut self) {
        let mut waiting = Vec::from_iter(self.ground.triangles());
        while let Some(node) = waiting.pop() {
            let only_way = self.ways(node).next().filter(|_| self.ways(node).count() == 1);
            if let Some(parent) = only_way.map(|(_, twin)| twin / 3)
                && self.nodes[node].radius <= self.nodes[parent].radius * (1.0 + ROUNDING)
            {
                self.nodes[node].is_pruned = true;
                waiting.push(parent);
            }
        }
    }

    /// Whether each node stands for a region: it is an end or a fork, or has more room than both its neighbours.
    pub(super) fn region_nodes(&self) -> Vec<bool> {
        let room = |node: usize| (self.nodes[node].radius, node);
        let is_peak = |node| self.ways(node).all(|(_, twin)| room(twin / 3) < room(node));
        let is_region = |node: usize| !self.nodes[node].is_pruned && (self.ways(node).count() != 2 || is_peak(node));
        self.ground.triangles().map(is_region).collect()
    }

    /// The narrowest place on each way from a region node to the next.
    pub(super) fn choke_nodes(&self, is_region: &[bool]) -> Vec<Narrow> {
        let onward = |&(_, entry): &(usize, usize)| {
            self.ways(entry / 3).find(|&(exit, _)| exit != entry && !is_region[entry / 3])
        };
        let mut narrows = Vec::new();
        for first in self.ground.triangles().filter(|&node| is_region[node]).flat_map(|node| self.ways(node)) {
            let (mut radius, (mut edge, mut last_entry)) = (f32::INFINITY, first);
            for (exit, entry) in std::iter::successors(Some(first), onward) {
                let room = self.least_room(exit, entry);
                if room < radius {
                    (radius, edge) = (room, exit);
                }
                last_entry = entry;
            }
            // Each way is walked from both ends, and counted from one.
            if first.0 < last_entry {
                narrows.push(Narrow { edge, radius, between: [first.0 / 3, last_entry / 3] });
            }
        }
        narrows
    }

    /// The radius of the smallest circle along the edge of the diagram that belongs to a side and its twin. That is the
    /// circle on the side if the edge crosses it, and otherwise the circle at one end.
    fn least_room(&self, side: usize, twin: usize) -> f32 {
        let [start, end] = self.ground.ends(side).map(plan::flatten);
        let nodes = [side, twin].map(|side| self.nodes[side / 3]);
        let [before, after] = nodes.map(|node| plan::side(start, end, plan::flatten(node.center)));
        if before * after <= 0.0 { plan::distance(start, end) * 0.5 } else { nodes[0].radius.min(nodes[1].radius) }
    }

    /// The edges that are left.
    pub(super) fn lines(&self) -> Vec<[Point3<f32>; 2]> {
        let ways = self.ground.triangles().flat_map(|node| self.ways(node)).filter(|(edge, twin)| edge < twin);
        ways.map(|(edge, twin)| [edge, twin].map(|side| self.nodes[side / 3].center)).collect()
    }
}

/// A triangle's circumcircle. Where its centre is behind a wall, as in a sliver, the circle on its longest side.
fn node_of(ground: &Triangulation, triangle: usize) -> Node {
    let [a, b, c] = ground.corners(triangle);
    let [to_b, to_c] = [b, c].map(|corner| (corner - a).xz().cast::<f64>());
    let weighed = to_b * to_c.norm_squared() - to_c * to_b.norm_squared();
    let offset = (Vector2::new(-weighed.y, weighed.x) / (2.0 * to_b.perp(&to_c))).cast::<f32>();
    let center = plan::flatten(a) + offset;
    if ground.area(triangle) > 0.0 && is_in_sight(ground, triangle, center) {
        return Node { center: plan::lift(center, (a.y + b.y + c.y) / 3.0), radius: offset.norm(), is_pruned: false };
    }
    let longer = |one, other| if ground.length(other) > ground.length(one) { other } else { one };
    let longest = edges_of(triangle).into_iter().fold(3 * triangle, longer);
    let [start, end] = ground.ends(longest);
    Node { center: start.lerp(&end, 0.5), radius: ground.length(longest) * 0.5, is_pruned: false }
}

/// Whether a walk from a triangle toward its circumcentre meets no wall.
fn is_in_sight(ground: &Triangulation, triangle: usize, center: plan::Point) -> bool {
    let hides = |&edge: &usize| {
        let [start, end] = ground.ends(edge).map(plan::flatten);
        plan::side(start, end, center) < 0.0
    };
    let mut exit = edges_of(triangle).into_iter().find(hides);
    for _ in ground.triangles() {
        let Some(edge) = exit else { return center.iter().all(|along| along.is_finite()) };
        let Some(entry) = ground.twin(edge) else { return false };
        let exits = [next(entry), previous(entry)].into_iter().filter(hides);
        exit = exits.max_by(|&a, &b| ground.length(a).total_cmp(&ground.length(b)));
    }
    false
}

//! Tells the inside of a map from the void around it: a BSP tree of the structural faces, flooded from the entities.

use std::collections::VecDeque;

use super::burial::Fragment;
use super::contents::Contents;
use super::polygon::{self, Lie, Plane, Point, Polygon, Vector};
use super::solids::Solids;

/// How many planes are weighed for each split, and how many polygons of imbalance one cut polygon is worth.
const CANDIDATES: usize = 12;
const CUT_COST: usize = 6;
/// How far the tree's space reaches past the brushes, in units.
const VOID_DEPTH: f32 = 32.0;
/// How far in front of a face its space is looked at, in units.
const STAND_OFF: f64 = 0.05;
/// In units. A narrower part of a face that seems to be outside is rounding, along the edge of a wall.
const SLIVER_WIDTH: f64 = 0.25;

pub(super) struct Space {
    /// The root first.
    nodes: Vec<Node>,
    /// The lowest and the highest corner, both in the void.
    extent: [Point; 2],
}

struct Node {
    /// The parent, and the plane between them, facing away from this node.
    parent: Option<(usize, Plane)>,
    /// A plane, and the nodes in front of it and behind it. A leaf is all solid or all empty.
    split: Option<(Plane, [usize; 2])>,
}

pub(super) enum Flood<'a> {
    Sealed(Inside<'a>),
    /// From one of the places, by its index, to the void.
    Leaked {
        place: usize,
        path: Vec<Point>,
    },
}

/// The leaves that a flood has reached.
pub(super) struct Inside<'a> {
    space: &'a Space,
    is_reached: Vec<bool>,
}

/// How a flood came to a leaf.
#[derive(Clone, Copy)]
enum Arrival {
    Start { place: usize },
    Step { from: usize, through: Point },
}

impl Space {
    pub(super) fn new(solids: &Solids<'_>, fragments: &[Fragment]) -> Self {
        let walls = fragments.iter().filter(|fragment| solids.all[fragment.solid].contents == Contents::Structure);
        let walls: Vec<_> = walls.map(|wall| (solids.face(wall).plane, wall.corners.clone())).collect();
        let mut nodes = vec![Node { parent: None, split: None }];
        let mut pending = vec![(0, walls)];
        while let Some((node, mut walls)) = pending.pop() {
            let Some(chosen) = best_splitter(&walls) else { continue };
            let (plane, _) = walls.swap_remove(chosen);
            let mut sides = [Vec::new(), Vec::new()];
            for (own_plane, corners) in walls {
                let parts = sides_of(corners, &plane).into_iter().zip(&mut sides);
                parts.for_each(|(part, side)| side.extend(part.map(|part| (own_plane, part))));
            }
            let children = [nodes.len(), nodes.len() + 1];
            nodes[node].split = Some((plane, children));
            nodes.extend([-plane, plane].map(|wall| Node { parent: Some((node, wall)), split: None }));
            pending.extend(children.into_iter().zip(sides));
        }
        let bounds = solids.bounds().grown(VOID_DEPTH);
        Self { nodes, extent: [bounds.min.cast(), bounds.max.cast()] }
    }

    /// Spreads from some places, none of them in solid, by the fewest steps.
    pub(super) fn flood(&self, places: &[Point], solids: &Solids<'_>) -> Flood<'_> {
        let (portals, void) = (self.portals(solids), self.leaf_at(self.extent[0]));
        let mut arrivals = vec![None; self.nodes.len()];
        let starts = places.iter().enumerate().map(|(place, &point)| (self.leaf_at(point), Arrival::Start { place }));
        let mut pending: VecDeque<_> = starts.collect();
        while let Some((leaf, arrival)) = pending.pop_front() {
            if arrivals[leaf].is_none() {
                arrivals[leaf] = Some(arrival);
                pending.extend(portals[leaf].iter().map(|&(to, through)| (to, Arrival::Step { from: leaf, through })));
            }
        }

        let (mut path, mut leaf) = (vec![self.extent[0]], void);
        while let Some(Arrival::Step { from, through }) = arrivals[leaf] {
            path.push(through);
            leaf = from;
        }
        let Some(Arrival::Start { place }) = arrivals[leaf] else {
            return Flood::Sealed(Inside { space: self, is_reached: arrivals.iter().map(Option::is_some).collect() });
        };
        path.push(places[place]);
        path.reverse();
        let is_out = |point: &Point| !solids.bounds().contains(point.cast());
        path.truncate(path.iter().position(is_out).map_or(path.len(), |last| last + 1));
        Flood::Leaked { place, path }
    }

    /// For each empty leaf, those that it opens on, each with the middle of the opening.
    fn portals(&self, solids: &Solids<'_>) -> Vec<Vec<(usize, Point)>> {
        let [low, high] = self.extent;
        let edges =
            [0, 1, 2].map(|axis| [Vector::ith(axis, -1.0).push(low[axis]), Vector::ith(axis, 1.0).push(-high[axis])]);
        let mut portals = vec![Vec::new(); self.nodes.len()];
        for node in &self.nodes {
            let Some((plane, [front, back])) = node.split else { continue };
            let ancestors = std::iter::successors(node.parent, |&(parent, _)| self.nodes[parent].parent);
            let walls = ancestors.map(|(_, wall)| wall).chain(edges.into_iter().flatten());
            let Some(section) = polygon::behind(polygon::covering(&plane), walls) else { continue };
            for (ahead, part) in self.leaves_under(front, section, plane.xyz()) {
                for (behind, opening) in self.leaves_under(back, part, -plane.xyz()) {
                    let middle = polygon::center(&opening);
                    if !solids.is_in_structure(middle) {
                        portals[ahead].push((behind, middle));
                        portals[behind].push((ahead, middle));
                    }
                }
            }
        }
        portals
    }

    fn leaf_at(&self, point: Point) -> usize {
        let mut node = 0;
        while let Some((plane, children)) = self.nodes[node].split {
            node = children[usize::from(polygon::distance(&plane, point) < 0.0)];
        }
        node
    }

    /// The part of a polygon in each leaf under a node. A part that lies on a plane goes to the side that it faces.
    fn leaves_under(&self, node: usize, corners: Polygon, facing: Vector) -> Vec<(usize, Polygon)> {
        let (mut pending, mut found) = (vec![(node, corners)], Vec::new());
        while let Some((node, corners)) = pending.pop() {
            let Some((plane, children)) = self.nodes[node].split else {
                found.push((node, corners));
                continue;
            };
            match polygon::lie(&corners, &plane) {
                Lie::Front => pending.push((children[0], corners)),
                Lie::Back => pending.push((children[1], corners)),
                Lie::On => pending.push((children[usize::from(plane.xyz().dot(&facing) < 0.0)], corners)),
                Lie::Across => pending.extend(children.into_iter().zip(polygon::split(&corners, &plane))),
            }
        }
        found
    }
}

impl Inside<'_> {
    /// Most faces are all in or all out. One that a wall meets with a knife's edge is not, and is cut there.
    pub(super) fn parts_facing_it(&self, corners: &[Point], normal: Vector, solids: &Solids<'_>) -> Vec<Polygon> {
        let is_out = |(leaf, part): &(usize, Polygon)| {
            let perimeter: f64 = polygon::edges(part).map(|(start, end)| (end - start).norm()).sum();
            let is_broad = 2.0 * polygon::area(part) > perimeter * SLIVER_WIDTH;
            !self.is_reached[*leaf] && is_broad && !solids.is_in_structure(polygon::center(part) + normal * STAND_OFF)
        };
        let in_front = self.leaves_in_front(corners, normal);
        if !in_front.iter().any(|(leaf, _)| self.is_reached[*leaf]) {
            return Vec::new();
        }
        if !in_front.iter().any(is_out) {
            return vec![corners.to_vec()];
        }
        let parts = self.space.leaves_under(0, corners.to_vec(), normal).into_iter();
        parts.filter(|(leaf, _)| self.is_reached[*leaf]).map(|(_, part)| part).collect()
    }

    pub(super) fn is_on_either_side(&self, triangle: [Point; 3]) -> bool {
        let ways = polygon::plane_through(triangle).into_iter().flat_map(|plane| [plane.xyz(), -plane.xyz()]);
        ways.flat_map(|way| self.leaves_in_front(&triangle, way)).any(|(leaf, _)| self.is_reached[leaf])
    }

    fn leaves_in_front(&self, corners: &[Point], normal: Vector) -> Vec<(usize, Polygon)> {
        self.space.leaves_under(0, corners.iter().map(|corner| corner + normal * STAND_OFF).collect(), normal)
    }
}

/// Of some evenly spaced walls, the one whose plane cuts the others least and divides them most evenly.
fn best_splitter(walls: &[(Plane, Polygon)]) -> Option<usize> {
    (0..walls.len()).step_by(walls.len() / CANDIDATES + 1).min_by_key(|&candidate| {
        let mut counts = [0usize; 4];
        walls.iter().for_each(|(_, corners)| counts[polygon::lie(corners, &walls[candidate].0) as usize] += 1);
        counts[Lie::Across as usize] * CUT_COST + counts[Lie::Front as usize].abs_diff(counts[Lie::Back as usize])
    })
}

/// The parts of a polygon in front of a plane and behind it. One that lies on the plane has neither.
fn sides_of(corners: Polygon, plane: &Plane) -> [Option<Polygon>; 2] {
    match polygon::lie(&corners, plane) {
        Lie::Front => [Some(corners), None],
        Lie::Back => [None, Some(corners)],
        Lie::On => [None, None],
        Lie::Across => polygon::split(&corners, plane).map(Some),
    }
}

//! The open ground of a grid or a navmesh as triangles, with points set closely along its walls.

use std::collections::BTreeMap;

use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};
use throng_math::{Point3, Vector3};

use super::triangulation::Triangulation;
use crate::grid::{Cell, Grid};
use crate::{Edge, NavMesh};

/// The most that points along a navmesh's walls are apart, in cells of its bake.
const CELLS_PER_POINT: f32 = 4.0;
/// They are spread further apart where there would be more than this many.
const MAX_WALL_POINTS: f32 = 200_000.0;

pub(super) fn from_navmesh(navmesh: &NavMesh) -> Triangulation {
    let length = |edge: &Edge| (edge.end - edge.start).xz().norm();
    let walls = navmesh.polygons().flat_map(|polygon| navmesh.edges(polygon)).filter(|edge| edge.neighbor.is_none());
    let total: f32 = walls.map(|wall| length(&wall)).sum();
    let spacing = (navmesh.settings().effective_cell_size() * CELLS_PER_POINT).max(total / MAX_WALL_POINTS);

    let (mut ground, mut unpaired) = (Triangulation::default(), BTreeMap::new());
    for polygon in navmesh.polygons() {
        let (mut corners, mut openings) = (Vec::new(), Vec::new());
        for edge in navmesh.edges(polygon) {
            openings.extend(edge.neighbor.map(|neighbor| (corners.len(), neighbor, edge)));
            let pieces = if edge.neighbor.is_some() { 1.0 } else { (length(&edge) / spacing).ceil() };
            corners
                .extend((0..pieces as u32).map(|piece| edge.start + (edge.end - edge.start) * (piece as f32 / pieces)));
        }
        if corners.len() < 3 {
            continue;
        }
        let sides = ground.add_polygon(&corners, &vec![None; corners.len()]);
        for (side, neighbor, edge) in openings {
            let [start, end] = [edge.start, edge.end].map(|at| [at.x, at.z].map(|along| (along + 0.0).to_bits()));
            match unpaired.remove(&(neighbor, polygon, end, start)) {
                Some(twin) => ground.link(sides[side], Some(twin)),
                None => _ = unpaired.insert((polygon, neighbor, start, end), sides[side]),
            }
        }
    }
    ground
}

/// A side of an open cell that has a blocked one behind it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Face {
    cell: Cell,
    outward: [i32; 2],
}

impl Face {
    /// The next face along the wall, with the open cells on the left.
    fn following(self, grid: &Grid) -> Self {
        let along = [self.outward[1], -self.outward[0]];
        let (ahead, round_corner) = (self.cell.offset(along), self.cell.offset(along).offset(self.outward));
        match (grid.is_open(ahead), grid.is_open(round_corner)) {
            (false, _) => Self { outward: along, ..self },
            (true, false) => Self { cell: ahead, ..self },
            (true, true) => Self { cell: round_corner, outward: along.map(|part| -part) },
        }
    }

    /// Its middle, in half cells, with the axes in the order that keeps a left turn positive.
    fn lattice_point(self) -> Point2<f64> {
        Point2::new((2 * self.cell.row + self.outward[1]).into(), (2 * self.cell.column + self.outward[0]).into())
    }

    fn middle(self, grid: &Grid) -> Point3<f32> {
        let [x, z] = self.outward.map(|part| part as f32 * 0.5 * grid.cell_size());
        grid.center(self.cell) + Vector3::new(x, 0.0, z)
    }
}

/// Walls join the middles of the faces, so a staircase of cells is a straight line, and no two walls touch.
pub(super) fn from_grid(grid: &Grid) -> Triangulation {
    let sides = |cell| [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|outward| Face { cell, outward });
    let faces = grid.cells().filter(|&cell| grid.is_open(cell)).flat_map(sides);
    let mut faces: Vec<Face> = faces.filter(|face| !grid.is_open(face.cell.offset(face.outward))).collect();
    faces.sort_unstable();
    let wall = |(from, face): (usize, &Face)| Some([from, faces.binary_search(&face.following(grid)).ok()?]);
    let walls: Vec<[usize; 2]> = faces.iter().enumerate().filter_map(wall).collect();

    let points = faces.iter().map(|face| face.lattice_point()).collect();
    let plane = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load_cdt(points, walls.clone())
        .expect("the points are small whole numbers");

    // Floods the triangles on the left of the walls. `copies` has what each of the plane's edges became.
    let (mut ground, mut copies) = (Triangulation::default(), vec![None; plane.num_directed_edges()]);
    let vertex = FixedVertexHandle::from_index;
    let mut waiting: Vec<_> =
        walls.iter().filter_map(|&[from, to]| plane.get_edge_from_neighbors(vertex(from), vertex(to))).collect();
    while let Some(first) = waiting.pop() {
        if copies[first.index()].is_some() {
            continue;
        }
        for edge in [first, first.next(), first.prev()] {
            let copy = ground.starts.len();
            copies[edge.index()] = Some(copy);
            ground.starts.push(faces[edge.from().index()].middle(grid));
            ground.twins.push(None);
            if !edge.is_constraint_edge() {
                ground.link(copy, copies[edge.rev().index()]);
                waiting.push(edge.rev());
            }
        }
    }
    ground
}

//! Finds who is behind each edge of a live polygon. An edge is cut wherever the other side has a corner, so that every
//! side is a wall or has exactly one neighbour, which has the same side the other way round.

use super::update::FaceState;
use super::{Gate, NavMesh, Side, WALL};
use crate::base::Served;
use crate::plan::{Point, Vector};

#[derive(Clone, Default)]
pub(super) struct Welder {
    pub sides: Vec<Side>,
    pub gates: Vec<Gate>,
    openings: Vec<Side>,
}

/// An edge of a polygon that lies along another's, the other way round.
#[derive(Clone, Copy)]
struct Facing {
    start: Point,
    end: Point,
    polygon: u32,
}

impl Welder {
    /// Works out the sides and the gates of a polygon.
    pub(super) fn weld(&mut self, navmesh: &NavMesh, polygon: u32) {
        self.sides.clear();
        self.gates.clear();
        let polygon = &navmesh.polygons[polygon as usize];
        let base_sides = navmesh.base.faces[polygon.face as usize].sides.clone();
        let state = &navmesh.faces[polygon.face as usize];
        let Some(carving) = &state.carving else {
            for side in base_sides.map(|side| side as usize) {
                self.weld_outward(navmesh, navmesh.base.sides[side], side, navmesh.dead_ends.served[side]);
            }
            return;
        };
        for edge in carving.edges_of(polygon.piece) {
            let whole =
                Side { start: edge.start, end: edge.end, direction: carving.direction_of(edge), neighbor: WALL };
            match carving.line_behind(edge) {
                Some(line) => self.weld_edge(whole, facing_on(state, line), Served::ALL),
                None => self.weld_outward(navmesh, whole, (base_sides.start + edge.line) as usize, Served::ALL),
            }
        }
    }

    /// Welds an edge that lies on a side of its face.
    fn weld_outward(&mut self, navmesh: &NavMesh, edge: Side, base_side: usize, serves: Served) {
        let Side { start, end, neighbor, .. } = navmesh.base.sides[base_side];
        match navmesh.faces.get(neighbor as usize) {
            None => self.sides.push(edge),
            Some(behind) if behind.carving.is_some() => {
                self.weld_edge(edge, facing_on(behind, navmesh.base.twins[base_side]), serves);
            }
            Some(behind) if (edge.start, edge.end) == (start, end) => {
                self.open(Side { neighbor: behind.home, ..edge }, serves);
            }
            Some(behind) => {
                self.weld_edge(edge, [Facing { start: end, end: start, polygon: behind.home }].into_iter(), serves);
            }
        }
    }

    fn weld_edge(&mut self, edge: Side, facing: impl Iterator<Item = Facing>, serves: Served) {
        let rank = ranking_along(edge.direction);
        self.openings.clear();
        for other in facing {
            let start = if rank(other.end) > rank(edge.start) { other.end } else { edge.start };
            let end = if rank(other.start) < rank(edge.end) { other.start } else { edge.end };
            if rank(start) < rank(end) {
                let place = self.openings.partition_point(|opening| rank(opening.start) < rank(start));
                self.openings.insert(place, Side { start, end, neighbor: other.polygon, ..edge });
            }
        }

        let mut reached = edge.start;
        for index in 0..self.openings.len() {
            let opening = self.openings[index];
            self.close(Side { start: reached, end: opening.start, ..edge });
            self.open(opening, serves);
            reached = opening.end;
        }
        self.close(Side { start: reached, ..edge });
    }

    #[inline]
    fn open(&mut self, side: Side, serves: Served) {
        self.sides.push(side);
        self.gates.push(Gate::through(&side, serves));
    }

    #[inline]
    fn close(&mut self, side: Side) {
        if side.start != side.end {
            self.sides.push(Side { neighbor: WALL, ..side });
        }
    }
}

/// The edges of a carved face's pieces on one of its lines.
fn facing_on(state: &FaceState, line: u32) -> impl Iterator<Item = Facing> {
    let edges = state.carving.iter().flat_map(move |carving| carving.edges_on(line));
    edges.map(|edge| Facing { start: edge.start, end: edge.end, polygon: state.pieces[edge.piece as usize] })
}

/// Orders points along a line with no arithmetic that rounds, so the opposite direction gives exactly the opposite
/// order, and both sides of an edge agree.
#[inline]
fn ranking_along(direction: Vector) -> impl Fn(Point) -> (f32, f32) {
    let is_along_x = direction.x.abs() >= direction.y.abs();
    let sign = if is_along_x { direction.x.signum() } else { direction.y.signum() };
    move |point| if is_along_x { (sign * point.x, sign * point.y) } else { (sign * point.y, sign * point.x) }
}

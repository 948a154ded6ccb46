//! The pieces of a carved face.
//!
//! Every edge of a piece lies on a line: a side of the face, or one of the two sides of a cut. Who is behind an edge is
//! found by its line and never by measuring, so rounding can't part two pieces.

use std::iter;
use std::ops::Range;

use crate::plan::{Point, Vector};

/// The end of a line's list of edges.
pub(super) const NO_EDGE: u32 = u32::MAX;

/// What the volumes that a polygon is in make of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub area: u8,
    pub door: Option<u32>,
}

#[derive(Clone, Default)]
pub(crate) struct Carving {
    pub pieces: Vec<Piece>,
    pub(super) edges: Vec<PieceEdge>,
    /// The face's sides, and then two for each cut.
    pub(super) lines: Vec<Line>,
    pub(super) side_count: u32,
}

#[derive(Clone)]
pub(crate) struct Piece {
    /// Counter-clockwise seen from above.
    pub(super) edges: Range<usize>,
    pub mark: Mark,
    /// A hash of its face, its corners and its mark.
    pub signature: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct PieceEdge {
    pub start: Point,
    pub end: Point,
    pub line: u32,
    pub piece: u32,
    /// Another edge on the same line.
    pub(super) next: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The same two, in the same order, as those of the line behind it. So a cut across both meets them in one point.
    pub ends: [Point; 2],
    pub direction: Vector,
    pub first_edge: u32,
}

impl Line {
    pub(super) fn new([a, b]: [Point; 2], direction: Vector) -> Self {
        Self { ends: if (a.x, a.y) < (b.x, b.y) { [a, b] } else { [b, a] }, direction, first_edge: NO_EDGE }
    }
}

impl Carving {
    pub(crate) fn edges_of(&self, piece: u32) -> &[PieceEdge] {
        &self.edges[self.pieces[piece as usize].edges.clone()]
    }

    /// The edges on a line, in no order.
    #[inline]
    pub(crate) fn edges_on(&self, line: u32) -> impl Iterator<Item = &PieceEdge> {
        let first = self.edges.get(self.lines[line as usize].first_edge as usize);
        iter::successors(first, |edge| self.edges.get(edge.next as usize))
    }

    pub(crate) fn direction_of(&self, edge: &PieceEdge) -> Vector {
        self.lines[edge.line as usize].direction
    }

    /// The other side of the cut that an edge is on, or `None` if it is on a side of the face.
    pub(crate) fn line_behind(&self, edge: &PieceEdge) -> Option<u32> {
        edge.line.checked_sub(self.side_count).map(|cut| self.side_count + (cut ^ 1))
    }
}

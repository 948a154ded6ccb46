//! The graph that searches run on: the edges that have a neighbour, once for each way through.

use std::iter;
use std::ops::Range;

use super::dead_ends::{self, DeadEnds, Served};
use super::{Polygon, Side, WALL};
use crate::plan::{Point, Vector};

/// The most polygons round a corner that are looked at. A corner with more counts as being on a wall.
pub(crate) const MAX_FAN: usize = 64;

#[derive(Clone)]
pub(crate) struct Gate {
    /// The left end and the right one, for one who walks through.
    pub ends: [Point; 2],
    /// The unit vector straight through.
    pub forward: Vector,
    /// The polygon that it leads into.
    pub polygon: u32,
    /// The gates out of that polygon.
    pub exits: Range<u32>,
    /// The one among them that leads back through this.
    pub back: u32,
    /// The polygons that it may be on the way to, by their places in [`Gates::order`].
    pub serves: Served,
    /// Whether each end is in open ground, as the corner of a tile may be, and so no reason for a path to bend.
    pub is_free: [bool; 2],
}

#[derive(Clone)]
pub(crate) struct Gates {
    gates: Vec<Gate>,
    /// Each polygon's place in a depth-first walk.
    pub order: Vec<u32>,
    /// For each place, the last strait on that walk's way to it.
    straits: Vec<Option<u32>>,
    /// Where each polygon's gates start, and where the last one's end.
    firsts: Vec<u32>,
}

impl Gates {
    pub(super) fn new(polygons: &[Polygon], sides: &[Side]) -> Self {
        let mut graph = Self { gates: Vec::new(), order: Vec::new(), straits: Vec::new(), firsts: vec![0] };
        for polygon in polygons {
            graph.gates.extend(polygon.sides_in(sides).iter().filter(|side| side.neighbor != WALL).map(|side| Gate {
                ends: [side.end, side.start],
                forward: Vector::new(side.start.y - side.end.y, side.end.x - side.start.x).normalize(),
                polygon: side.neighbor,
                exits: 0..0,
                back: 0,
                serves: Served::ALL,
                is_free: [false; 2],
            }));
            graph.firsts.push(graph.gates.len() as u32);
        }

        for polygon in 0..polygons.len() as u32 {
            for index in graph.out_of(polygon) {
                let ([left, right], exits) = (graph[index].ends, graph.out_of(graph[index].polygon));
                let back =
                    exits.clone().find(|&exit| graph[exit].polygon == polygon && graph[exit].ends == [right, left]);
                let gate = &mut graph.gates[index as usize];
                (gate.exits, gate.back) = (exits, back.expect("edges are opened in pairs"));
            }
        }
        for index in 0..graph.len() as u32 {
            let is_free = graph.round(index, 0).skip(1).any(|gate| gate == index);
            let back = graph[index].back;
            graph.gates[index as usize].is_free[0] = is_free;
            graph.gates[back as usize].is_free[1] = is_free;
        }
        let DeadEnds { order, served, straits } = dead_ends::find(&graph, polygons.len());
        for (gate, serves) in graph.gates.iter_mut().zip(served) {
            gate.serves = serves;
        }
        Self { order, straits, ..graph }
    }

    pub(crate) fn len(&self) -> usize {
        self.gates.len()
    }

    #[inline]
    pub(crate) fn out_of(&self, polygon: u32) -> Range<u32> {
        self.firsts[polygon as usize]..self.firsts[polygon as usize + 1]
    }

    /// The gates that every way from one polygon to another in its region has to pass, in no order.
    pub(crate) fn straits_between(&self, from: u32, to: u32) -> impl Iterator<Item = &Gate> {
        let ways_out = self.straits_into(from, to).map(|strait| &self[strait.back]);
        ways_out.chain(self.straits_into(to, from))
    }

    /// The straits into the subtrees that hold one polygon and not another.
    fn straits_into(&self, inside: u32, outside: u32) -> impl Iterator<Item = &Gate> {
        let before = |polygon: u32| self.straits[self.order[polygon as usize] as usize].map(|strait| &self[strait]);
        let outside = self.order[outside as usize];
        iter::successors(before(inside), move |strait| before(self[strait.back].polygon))
            .take_while(move |strait| !strait.serves.contains(outside))
    }

    /// A gate, and those that follow when circling one of its ends, until a wall is in the way.
    pub(crate) fn round(&self, first: u32, end: usize) -> impl Iterator<Item = u32> {
        let pivot = self[first].ends[end];
        let next = move |&gate: &u32| self[gate].exits.clone().find(|&exit| self[exit].ends[end] == pivot);
        iter::successors(Some(first), next).take(MAX_FAN)
    }
}

impl std::ops::Index<u32> for Gates {
    type Output = Gate;

    #[inline]
    fn index(&self, index: u32) -> &Gate {
        &self.gates[index as usize]
    }
}

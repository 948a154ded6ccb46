//! A navmesh laid out for an interval search: its openings, the corners that paths bend round, and its dead ends.

use std::iter;
use std::ops::Range;

use super::cone;
use crate::mesh::{NavMesh, Side, WALL};
use crate::plan::{self, Point};
use crate::query::funnel::{LEFT, RIGHT};

/// The corner at an end of a gate that stands in open ground, and the way out of a polygon that is no dead end.
pub(super) const NONE: u32 = u32::MAX;

/// One way through an opening between two polygons.
#[derive(Clone, Debug)]
pub(super) struct Gate {
    /// The left end and the right one, for one who walks through.
    pub ends: [Point; 2],
    /// For each end, the far end of the wall that one meets by going through and circling it. A closed gate counts as
    /// a wall. In open ground it is the end itself.
    pub walls: [Point; 2],
    /// The number of the corner at each end. Floors that only touch at a point have a corner each.
    pub corners: [u32; 2],
    /// The polygon that it leads into.
    pub polygon: u32,
    /// The gates out of that polygon.
    pub exits: Range<u32>,
    /// The one among them that leads back through this.
    pub back: u32,
    /// Whether it leads into a dead end that holds nothing of interest.
    pub is_closed: bool,
    /// Whether rounding has left the polygon beyond with a dent, or inside out.
    pub is_warped: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Atlas {
    gates: Vec<Gate>,
    /// For each gate, the far ends of the sides that meet its ends in the polygon beyond.
    flanks: Vec<[Point; 2]>,
    /// Where each polygon's gates start, and where the last one's end.
    firsts: Vec<u32>,
    /// For each polygon of a dead end, the gate toward the rest of the mesh.
    ways_out: Vec<u32>,
    pub corner_count: usize,
}

impl Atlas {
    /// With every gate open.
    pub(super) fn new(navmesh: &NavMesh) -> Self {
        let polygon_count = navmesh.polygons.len();
        let ways_out = vec![NONE; polygon_count];
        let mut atlas = Self { gates: Vec::new(), flanks: Vec::new(), firsts: vec![0], ways_out, corner_count: 0 };
        for polygon in 0..polygon_count as u32 {
            atlas.add_gates_out_of(navmesh, polygon);
        }
        for polygon in 0..polygon_count as u32 {
            atlas.out_of(polygon).for_each(|gate| atlas.join(polygon, gate));
        }
        atlas.number_corners();
        atlas.find_all_walls();
        atlas
    }

    fn add_gates_out_of(&mut self, navmesh: &NavMesh, polygon: u32) {
        for side in navmesh.sides_of(polygon).iter().filter(|side| side.neighbor != WALL) {
            let (ends, ring) = ([side.end, side.start], navmesh.sides_of(side.neighbor));
            let Some(twin) = ring.iter().position(|twin| twin.neighbor == polygon && [twin.start, twin.end] == ends)
            else {
                continue;
            };
            self.flanks.push([ring[(twin + ring.len() - 1) % ring.len()].start, ring[(twin + 1) % ring.len()].end]);
            let polygon = side.neighbor;
            self.gates.push(Gate {
                ends,
                walls: ends,
                corners: [NONE; 2],
                polygon,
                exits: 0..0,
                back: 0,
                is_closed: false,
                is_warped: plan::ring_pairs(ring).any(turns_right),
            });
        }
        self.firsts.push(self.gates.len() as u32);
    }

    fn join(&mut self, from: u32, gate: u32) {
        let ([left, right], exits) = (self[gate].ends, self.out_of(self[gate].polygon));
        let back = exits.clone().find(|&exit| self[exit].polygon == from && self[exit].ends == [right, left]);
        let gate = &mut self.gates[gate as usize];
        (gate.exits, gate.back) = (exits, back.expect("a side without a twin makes no gate"));
    }

    /// Each corner has one gate whose left end it is and that is the last before a wall.
    fn number_corners(&mut self) {
        for last in 0..self.gates.len() as u32 {
            if self.next_round(last, LEFT).is_some() {
                continue;
            }
            let mut next = Some(self[last].back);
            while let Some(gate) = next.filter(|&gate| self[gate].corners[RIGHT] == NONE) {
                let back = self[gate].back;
                self.gates[gate as usize].corners[RIGHT] = self.corner_count as u32;
                self.gates[back as usize].corners[LEFT] = self.corner_count as u32;
                next = self.next_round(gate, RIGHT);
            }
            self.corner_count += 1;
        }
    }

    fn find_all_walls(&mut self) {
        for gate in 0..self.gates.len() as u32 {
            self.find_wall(gate, LEFT);
            self.find_wall(gate, RIGHT);
        }
    }

    fn find_wall(&mut self, gate: u32, end: usize) {
        if self[gate].corners[end] != NONE {
            let last = self.round(gate, end).take_while(|&gate| !self[gate].is_closed).last();
            self.gates[gate as usize].walls[end] =
                last.map_or(self[gate].ends[end], |last| self.flanks[last as usize][end]);
        }
    }

    /// Peels off the polygons that have one neighbour until none is left, and closes the gates into them.
    pub(super) fn close_dead_ends(&mut self, is_of_interest: impl Fn(u32) -> bool) {
        for first in 0..self.ways_out.len() as u32 {
            let mut polygon = first;
            while self.ways_out[polygon as usize] == NONE && !is_of_interest(polygon) {
                let mut open = self.out_of(polygon).filter(|&gate| !self[gate].is_closed);
                let (Some(way_out), None) = (open.next(), open.next()) else { break };
                let way_in = self[way_out].back;
                self.ways_out[polygon as usize] = way_out;
                self.gates[way_in as usize].is_closed = true;
                polygon = self[way_out].polygon;
            }
        }
        self.find_all_walls();
    }

    /// Opens the way into the dead end that a polygon is in, if it is in one, or closes it again.
    pub(super) fn set_way_open(&mut self, mut polygon: u32, is_open: bool) {
        while let Some(way_out) = Some(self.ways_out[polygon as usize]).filter(|&gate| gate != NONE) {
            let way_in = self[way_out].back;
            self.gates[way_in as usize].is_closed = !is_open;
            for end in [LEFT, RIGHT] {
                let mut next = Some(way_out).filter(|_| self[way_in].corners[end] != NONE);
                while let Some(gate) = next {
                    self.find_wall(self[gate].back, end);
                    next = self.next_round(gate, 1 - end);
                }
            }
            polygon = self[way_out].polygon;
        }
    }

    #[inline]
    pub(super) fn out_of(&self, polygon: u32) -> Range<u32> {
        self.firsts[polygon as usize]..self.firsts[polygon as usize + 1]
    }

    /// The gate that follows another when circling one of its ends, unless a wall does.
    #[inline]
    pub(super) fn next_round(&self, gate: u32, end: usize) -> Option<u32> {
        let Gate { ends, exits, back, .. } = &self[gate];
        let (before, after) = (if *back == exits.start { exits.end } else { *back } - 1, back + 1);
        let next = [before, if after == exits.end { exits.start } else { after }][end];
        (next != *back && self[next].ends[end] == ends[end]).then_some(next)
    }

    /// A gate, and those that follow when circling one of its ends, which must be a corner.
    fn round(&self, first: u32, end: usize) -> impl Iterator<Item = u32> {
        iter::successors(Some(first), move |&gate| self.next_round(gate, end))
    }
}

fn turns_right((first, second): (&Side, &Side)) -> bool {
    let [before, after] = [first, second].map(|side| cone::spot(side.end) - cone::spot(side.start));
    cone::cross(before, after) < 0.0
}

impl std::ops::Index<u32> for Atlas {
    type Output = Gate;

    #[inline]
    fn index(&self, index: u32) -> &Gate {
        &self.gates[index as usize]
    }
}

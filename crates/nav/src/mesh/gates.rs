//! The graph that searches run on: the edges that have a neighbour, once for each way through.

use std::iter;
use std::ops::Range;

use super::Side;
use super::pool::Pool;
use crate::base::Served;
use crate::plan::{self, Point, Vector};

/// The most polygons round a corner that are looked at. A corner with more counts as being on a wall.
pub(crate) const MAX_FAN: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Gate {
    /// The left end and the right one, for one who walks through.
    pub ends: [Point; 2],
    /// The unit vector straight through.
    pub forward: Vector,
    /// The polygon that it leads into.
    pub polygon: u32,
    /// The gate out of that polygon that leads back through this.
    pub back: u32,
    /// The places that it may be on the way to.
    pub serves: Served,
}

impl Gate {
    #[inline]
    pub(super) fn through(side: &Side, serves: Served) -> Self {
        let Side { start, end, direction, neighbor } = *side;
        let forward = Vector::new(-direction.y, direction.x) / plan::dot(direction, direction).sqrt();
        Self { ends: [end, start], forward, polygon: neighbor, back: 0, serves }
    }
}

/// What a search reads of a polygon.
#[derive(Clone, Default)]
struct Hub {
    exits: Range<u32>,
    /// That of its face among the [dead ends](crate::base::DeadEnds).
    place: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Gates {
    gates: Pool<Gate>,
    hubs: Vec<Hub>,
}

impl Gates {
    /// More than the number of any gate.
    pub(crate) fn len(&self) -> usize {
        self.gates.items.len()
    }

    #[inline]
    pub(crate) fn out_of(&self, polygon: u32) -> Range<u32> {
        self.hubs[polygon as usize].exits.clone()
    }

    #[inline]
    pub(crate) fn place_of(&self, polygon: u32) -> u32 {
        self.hubs[polygon as usize].place
    }

    /// A gate, and those that follow when circling one of its ends, until a wall is in the way.
    #[inline]
    pub(crate) fn round(&self, first: u32, end: usize) -> impl Iterator<Item = u32> {
        let pivot = self[first].ends[end];
        let next = move |&gate: &u32| self.out_of(self[gate].polygon).find(|&exit| self[exit].ends[end] == pivot);
        iter::successors(Some(first), next).take(MAX_FAN)
    }

    /// Whether an end of a gate is in open ground, as the corner of a tile may be, and so no reason for a path to bend.
    #[inline]
    pub(crate) fn is_free(&self, gate: u32, end: usize) -> bool {
        self.round(gate, end).skip(1).any(|other| other == gate)
    }

    /// Gives a polygon other gates, which must then be [paired](Self::pair).
    pub(super) fn replace(&mut self, polygon: u32, place: u32, gates: &[Gate]) {
        if self.hubs.len() <= polygon as usize {
            self.hubs.resize(polygon as usize + 1, Hub::default());
        }
        let hub = &mut self.hubs[polygon as usize];
        hub.place = place;
        self.gates.replace(&mut hub.exits, gates);
    }

    /// Gives a polygon another place, and each of its gates the places that it serves, by the polygon beyond it.
    pub(super) fn signpost(&mut self, polygon: u32, place: u32, serves: impl Fn(u32) -> Served) {
        self.hubs[polygon as usize].place = place;
        for gate in self.out_of(polygon) {
            let gate = &mut self.gates.items[gate as usize];
            gate.serves = serves(gate.polygon);
        }
    }

    /// Tells each gate of a polygon, and the one that leads back through it, of the other.
    pub(super) fn pair(&mut self, polygon: u32) {
        for gate in self.out_of(polygon) {
            let Gate { ends: [left, right], polygon: beyond, .. } = self[gate];
            let back =
                self.out_of(beyond).find(|&exit| self[exit].polygon == polygon && self[exit].ends == [right, left]);
            let back = back.expect("edges are opened in pairs");
            self.gates.items[gate as usize].back = back;
            self.gates.items[back as usize].back = gate;
        }
    }
}

impl std::ops::Index<u32> for Gates {
    type Output = Gate;

    #[inline]
    fn index(&self, index: u32) -> &Gate {
        &self.gates.items[index as usize]
    }
}

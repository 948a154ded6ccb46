//! A* over the gates of a navmesh.
//!
//! A gate can be tens of metres wide, and one way may reach its left end soonest and another its right. So a gate keeps
//! each way to it that no other beats all along, where a plain A* would keep one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use super::aim::Aim;
use super::route::Route;
use super::tree::{Funnel, StringTree};
use crate::mesh::{Gates, Location, NavMesh};
use crate::plan::{self, Point};

/// The most ways to one edge that are kept. It bounds a search's work by the size of the mesh.
const MAX_WAYS_PER_EDGE: usize = 6;
/// A second way to an edge is kept only if the first is this many times as long somewhere.
const WORTHWHILE_GAIN: f32 = 1.002;

/// No node: the parent of the first, and the rival of the only one at an edge.
const NO_NODE: u32 = u32::MAX;
/// The key of no node, which sorts after all others.
const NO_KEY: u64 = u64::MAX;

/// A way from the start through a gate.
#[derive(Clone, Copy, Debug)]
struct Node {
    funnel: Funnel,
    /// How many gates it has passed, this one included.
    passed: u32,
    estimate: f32,
    gate: u32,
    parent: u32,
    /// The node before it at the same edge, in either direction.
    rival: u32,
}

/// The latest node at an edge, if `search` is the current one.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    search: u32,
    node: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GateSearch {
    pub expanded: usize,
    number: u32,
    nodes: Vec<Node>,
    tree: StringTree,
    /// By the lesser of an edge's two gates.
    visits: Vec<Visit>,
    /// The bits of an estimate over those of its node, which sort as the pair would.
    open: BinaryHeap<Reverse<u64>>,
}

impl GateSearch {
    /// Finds the gates from one location to another in the same region, and the bends of the string through them.
    pub(super) fn run(&mut self, navmesh: &NavMesh, start: Location, end: Location, route: &mut Route) {
        route.gates.clear();
        route.bends.clear();
        if start.polygon == end.polygon {
            return;
        }
        let (gates, goal) = (&navmesh.gates, plan::flatten(end.position));
        let place = gates.order[end.polygon.index as usize];
        let aim = Aim::new(gates, start, end);
        self.reset(gates);
        self.tree.reset(plan::flatten(start.position));

        let (mut parent, mut funnel, mut passed) = (NO_NODE, Funnel::START, 0);
        let (mut exits, mut back) = (gates.out_of(start.polygon.index), None);
        loop {
            let mut latest = NO_KEY;
            for exit in exits {
                let gate = &gates[exit];
                if (Some(exit) != back) & gate.serves.contains(place) {
                    let funnel = self.tree.extend(funnel, passed, gate);
                    let (target, rest) = aim.seen_from(gates.order[gate.polygon as usize]);
                    let estimate = self.tree.estimate(funnel, gate, target) + rest;
                    let node = Node { funnel, passed: passed + 1, estimate, gate: exit, parent, rival: NO_NODE };
                    self.offer(node, exit.min(gate.back), &mut latest);
                }
            }

            let Some(best) = self.take_best(latest) else { return };
            let (node, entry) = (&self.nodes[best as usize], &gates[self.nodes[best as usize].gate]);
            self.expanded += 1;
            if entry.polygon == end.polygon.index {
                return self.trace_back(best, goal, route);
            }
            (parent, funnel, passed) = (best, node.funnel, node.passed);
            (exits, back) = (entry.exits.clone(), Some(entry.back));
        }
    }

    fn reset(&mut self, gates: &Gates) {
        self.open.clear();
        self.nodes.clear();
        self.number = self.number.checked_add(1).unwrap_or_else(|| {
            self.visits.clear();
            1
        });
        if self.visits.len() < gates.len() {
            self.visits.resize(gates.len(), Visit::default());
        }
    }

    /// The best of the latest offers is kept out of the heap, since it is usually the next to be expanded.
    #[inline(always)]
    fn offer(&mut self, mut node: Node, edge: u32, latest: &mut u64) {
        let visit = self.visits[edge as usize];
        if visit.search == self.number {
            node.rival = visit.node;
            if self.is_beaten(&node) {
                return;
            }
        }

        let key = u64::from(node.estimate.to_bits()) << 32 | self.nodes.len() as u64;
        self.visits[edge as usize] = Visit { search: self.number, node: self.nodes.len() as u32 };
        self.nodes.push(node);
        if *latest != NO_KEY {
            self.open.push(Reverse(key.max(*latest)));
        }
        *latest = key.min(*latest);
    }

    /// Whether the ways to an edge so far are as short as a new one at both ends, and on the way to the goal.
    ///
    /// It may be by a way that crosses in the other direction: then the polygon beyond has been reached already.
    fn is_beaten(&self, node: &Node) -> bool {
        let probes = |rival: &Node| {
            let [left, right] = self.tree.lengths(rival.funnel);
            if rival.gate == node.gate { [left, right, rival.estimate] } else { [right, left, rival.estimate] }
        };
        let mut gains = probes(node).map(|length| length * WORTHWHILE_GAIN);
        let mut next = node.rival;
        for _ in 0..MAX_WAYS_PER_EDGE {
            let Some(rival) = self.nodes.get(next as usize) else { return false };
            for (gain, length) in gains.iter_mut().zip(probes(rival)) {
                *gain = if *gain < length { *gain } else { f32::INFINITY };
            }
            if gains == [f32::INFINITY; 3] {
                break;
            }
            next = rival.rival;
        }
        true
    }

    #[inline]
    fn take_best(&mut self, latest: u64) -> Option<u32> {
        let mut best = latest;
        if best == NO_KEY {
            best = self.open.pop()?.0;
        } else if let Some(mut top) = self.open.peek_mut().filter(|top| top.0 < best) {
            mem::swap(&mut top.0, &mut best);
        }
        Some(best as u32)
    }

    fn trace_back(&self, mut index: u32, goal: Point, route: &mut Route) {
        self.tree.bends_toward(self.nodes[index as usize].funnel, goal, &mut route.bends);
        while let Some(node) = self.nodes.get(index as usize) {
            route.gates.push(node.gate);
            index = node.parent;
        }
        route.gates.reverse();
    }
}

//! A* over the gates of a navmesh.
//!
//! A gate can be tens of metres wide, and one way may reach its left end soonest and another its right. So a gate keeps
//! each way to it that no other beats all along, where a plain A* would keep one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::{iter, mem};

use super::aim::Aim;
use super::rules::PathRules;
use super::step::{Outcome, Step, Visits};
use super::tree::{Funnel, StringTree};
use crate::mesh::{Location, NavMesh};
use crate::plan;
use crate::query::funnel::Bend;

/// The most ways to one edge that are kept. It bounds a search's work by the size of the mesh.
const MAX_WAYS_PER_EDGE: usize = 6;
/// A second way to an edge is kept only if the first is this many times as long somewhere.
const WORTHWHILE_GAIN: f32 = 1.002;

/// No node: the parent of the first, and the rival of the only one at an edge.
const NO_NODE: u32 = u32::MAX;
/// The key of no node, which sorts after all others.
const NO_KEY: u64 = u64::MAX;

/// A way from the start through a gate or along a link.
#[derive(Clone, Copy, Debug)]
struct Node {
    funnel: Funnel,
    /// How many gates it has passed, this one included.
    passed: u32,
    estimate: f32,
    step: Step,
    /// The polygon that it leads into.
    polygon: u32,
    parent: u32,
    /// The node before it at the same edge, in either direction.
    rival: u32,
}

/// What a search is for.
#[derive(Clone, Copy, Debug)]
struct Errand {
    end: Location,
    /// That of the end among the dead ends.
    place: u32,
    aim: Aim,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GateSearch {
    errand: Option<Errand>,
    nodes: Vec<Node>,
    tree: StringTree,
    /// The latest node at each link's end, and at the lesser of each edge's two gates.
    visits: Visits,
    /// The bits of an estimate over those of its node, which sort as the pair would.
    open: BinaryHeap<Reverse<u64>>,
    /// The node that reached the end.
    arrival: u32,
    /// That of the rules.
    haste: f32,
}

impl GateSearch {
    pub(super) fn make_room(&mut self, navmesh: &NavMesh, nodes: usize) {
        self.nodes.reserve(nodes);
        self.tree.make_room(nodes);
        self.visits.make_room(navmesh);
        self.open.reserve(nodes);
    }

    pub(super) fn start(&mut self, navmesh: &NavMesh, start: Location, end: Location) {
        let place = navmesh.gates.place_of(end.polygon.index);
        self.errand = Some(Errand { end, place, aim: Aim::new(navmesh, start, end) });
        self.visits.clear();
        self.tree.reset(plan::flatten(start.position), navmesh.tolerance);
        self.nodes.clear();
        self.nodes.push(Node {
            funnel: Funnel::START,
            passed: 0,
            estimate: 0.0,
            step: Step::START,
            polygon: start.polygon.index,
            parent: NO_NODE,
            rival: NO_NODE,
        });
        self.open.clear();
        self.open.push(Reverse(0));
    }

    /// Expands nodes until it knows the way or has spent a budget of them.
    pub(super) fn advance(&mut self, navmesh: &NavMesh, rules: &PathRules<'_>, budget: &mut usize) -> Outcome {
        let Some(errand) = self.errand else { return Outcome::Failed };
        let takes_links = rules.takes_links() && navmesh.links.end_count() > 0;
        self.visits.cover(navmesh);
        self.haste = rules.haste();
        let mut latest = NO_KEY;
        while *budget > 0 {
            let Some(best) = self.take_best(mem::replace(&mut latest, NO_KEY)) else { return Outcome::Failed };
            *budget -= 1;
            if self.nodes[best as usize].polygon == errand.end.polygon.index {
                self.arrival = best;
                return Outcome::Arrived;
            }
            self.offer_gates(navmesh, &errand, best, &mut latest);
            if takes_links {
                self.offer_links(navmesh, &errand, rules, best, &mut latest);
            }
        }
        self.open.extend((latest != NO_KEY).then_some(Reverse(latest)));
        Outcome::Unfinished
    }

    #[inline(always)]
    fn offer_gates(&mut self, navmesh: &NavMesh, errand: &Errand, parent: u32, latest: &mut u64) {
        let (gates, Node { funnel, passed, step, polygon, .. }) = (&navmesh.gates, self.nodes[parent as usize]);
        let back = step.gate().map(|gate| gates[gate].back);
        for exit in gates.out_of(polygon) {
            let gate = &gates[exit];
            if (Some(exit) != back) & gate.serves.contains(errand.place) {
                let funnel = self.tree.extend(funnel, passed, gate);
                let (target, rest) = errand.aim.seen_from(gates.place_of(gate.polygon));
                let estimate = self.tree.estimate(funnel, gate, target) + rest;
                let (step, polygon) = (Step::through(exit), gate.polygon);
                let node = Node { funnel, passed: passed + 1, estimate, step, polygon, parent, rival: NO_NODE };
                let [left, right] = gate.ends;
                let to_go = || plan::distance(plan::closest_on_segment(left, right, target), target) + rest;
                self.offer(node, Step::through(exit.min(gate.back)), to_go, latest);
            }
        }
    }

    #[inline(never)]
    fn offer_links(
        &mut self,
        navmesh: &NavMesh,
        errand: &Errand,
        rules: &PathRules<'_>,
        parent: u32,
        latest: &mut u64,
    ) {
        let Node { funnel, passed, polygon, .. } = self.nodes[parent as usize];
        for (end, leap) in navmesh.leaps_from(polygon) {
            let length = self.tree.length_to(funnel, plan::flatten(leap.from.position)) + rules.link_cost(&leap);
            let (step, polygon, landing) = (Step::along(end), leap.to.polygon.index, plan::flatten(leap.to.position));
            let (target, rest) = errand.aim.seen_from(navmesh.gates.place_of(polygon));
            let estimate = length + plan::distance(landing, target) + rest;
            if estimate.is_finite() {
                let funnel = self.tree.restart(landing, length);
                let node = Node { funnel, passed, estimate, step, polygon, parent, rival: NO_NODE };
                self.offer(node, step, || estimate - length, latest);
            }
        }
    }

    /// The best of the latest offers is kept out of the heap, since it is usually the next to be expanded.
    #[inline(always)]
    fn offer(&mut self, mut node: Node, edge: Step, to_go: impl FnOnce() -> f32, latest: &mut u64) {
        if let Some(rival) = self.visits.get(edge) {
            node.rival = rival;
            if self.is_beaten(&node) {
                return;
            }
        }

        let rank = if self.haste > 0.0 { node.estimate + self.haste * to_go().max(0.0) } else { node.estimate };
        let key = u64::from(rank.to_bits()) << 32 | self.nodes.len() as u64;
        self.visits.set(edge, self.nodes.len() as u32);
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
            if rival.step == node.step { [left, right, rival.estimate] } else { [right, left, rival.estimate] }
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

    /// That of the way that was found.
    pub(super) fn cost(&self) -> f32 {
        let funnel = self.nodes[self.arrival as usize].funnel;
        self.errand.map_or(0.0, |errand| self.tree.length_to(funnel, plan::flatten(errand.end.position)))
    }

    /// Every step that it has taken, with the polygon that it led into.
    pub(super) fn steps_taken(&self) -> impl Iterator<Item = (Step, u32)> {
        self.nodes.iter().map(|node| (node.step, node.polygon))
    }

    /// The steps of the way that was found, from the last to the first.
    pub(super) fn way_back(&self) -> impl Iterator<Item = Step> {
        let nodes =
            iter::successors(self.nodes.get(self.arrival as usize), |node| self.nodes.get(node.parent as usize));
        nodes.map(|node| node.step).take_while(|&step| step != Step::START)
    }

    /// The bends of the way that was found, if it takes no link.
    pub(super) fn bends(&self, end: Location, bends: &mut Vec<Bend>) {
        bends.clear();
        self.tree.bends_toward(self.nodes[self.arrival as usize].funnel, plan::flatten(end.position), bends);
    }
}

//! A* over the gates of a navmesh.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sight::Sight;
use crate::mesh::{Location, NavMesh};
use crate::plan;

/// The parent of a gate out of the start's polygon.
const START: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The search that last reached it. The rest holds only if that is this one.
    search: u32,
    parent: u32,
    /// The estimate of the best way through it; minus infinity once it is expanded.
    estimate: f32,
    sight: Sight,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GateSearch {
    pub expanded: usize,
    number: u32,
    nodes: Vec<Node>,
    /// The bits of an estimate over those of its gate, which sort as the pair would.
    open: BinaryHeap<Reverse<u64>>,
}

impl GateSearch {
    /// Fills `route` with the gates from one location to another in the same region.
    pub(super) fn run(&mut self, navmesh: &NavMesh, start: Location, end: Location, route: &mut Vec<u32>) {
        route.clear();
        if start.polygon == end.polygon {
            return;
        }
        self.reset(navmesh);
        let (gates, goal) = (&navmesh.gates, plan::flatten(end.position));
        for exit in gates.out_of(start.polygon.index) {
            let sight = Sight::new(plan::flatten(start.position), 0.0, &gates[exit]);
            self.offer(exit, START, sight, sight.estimate(&gates[exit], goal));
        }

        while let Some(Reverse(key)) = self.open.pop() {
            let (index, gate) = (key as u32, &gates[key as u32]);
            let node = &mut self.nodes[index as usize];
            if std::mem::replace(&mut node.estimate, f32::NEG_INFINITY) == f32::NEG_INFINITY {
                continue;
            }
            self.expanded += 1;
            if gate.polygon == end.polygon.index {
                return self.trace_back(index, route);
            }
            let sight = node.sight;
            for exit in gate.exits.clone().filter(|&exit| exit != gate.back) {
                let sight = sight.through(gate, &gates[exit]);
                self.offer(exit, index, sight, sight.estimate(&gates[exit], goal));
            }
        }
    }

    fn reset(&mut self, navmesh: &NavMesh) {
        self.open.clear();
        self.number = self.number.checked_add(1).unwrap_or_else(|| {
            self.nodes.clear();
            1
        });
        if self.nodes.len() < navmesh.gates.len() {
            self.nodes.resize(navmesh.gates.len(), Node::default());
        }
    }

    #[inline]
    fn offer(&mut self, gate: u32, parent: u32, sight: Sight, estimate: f32) {
        let node = &mut self.nodes[gate as usize];
        if node.search != self.number || estimate < node.estimate {
            *node = Node { search: self.number, parent, estimate, sight };
            self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(gate)));
        }
    }

    fn trace_back(&self, mut gate: u32, route: &mut Vec<u32>) {
        while gate != START {
            route.push(gate);
            gate = self.nodes[gate as usize].parent;
        }
        route.reverse();
    }
}

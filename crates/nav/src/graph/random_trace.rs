//! Random trace. On a graph, to follow a wall is to take at each node the first edge round from the way back.

use std::f32::consts::TAU;

use throng_math::{Rng, scalar};

use super::{Graph, usable_edges};
use crate::plan::{self, Vector};

/// A walk is given up after this many steps for each node of the graph.
const STEPS_PER_NODE: usize = 4;

/// An obstacle that is being followed.
struct Trace {
    /// 1 or -1: the way that the edges of a node are swept.
    hand: f32,
    /// The edge that it began with. To take it again is to have gone all the way round.
    first_edge: (usize, usize),
}

/// Fills `steps` with the nodes walked. Returns which step came nearest to the goal, and the cost up to it.
pub(super) fn walk(
    graph: &impl Graph,
    start: usize,
    goal: usize,
    rng: &mut Rng,
    steps: &mut Vec<usize>,
) -> (usize, f32) {
    let gap = |index| if index == goal { -1.0 } else { (graph.position(goal) - graph.position(index)).norm() };
    let (mut here, mut previous, mut cost) = (start, start, 0.0);
    let (mut least_gap, mut nearest) = (gap(start), (0, 0.0));
    let mut trace: Option<Trace> = None;
    steps.push(start);

    while here != goal && steps.len() <= STEPS_PER_NODE * graph.node_count() {
        let (next, step) = match (best_edge(graph, here, gap), &trace) {
            (None, _) => break,
            (Some(edge), _) if gap(edge.0) < least_gap => edge,
            (Some(edge), Some(trace)) => {
                let edge = first_round_from(graph, here, previous, trace.hand).unwrap_or(edge);
                if (here, edge.0) == trace.first_edge {
                    break;
                }
                edge
            }
            (Some(edge), None) => {
                let hand = if rng.chance(0.5) { 1.0 } else { -1.0 };
                let edge = first_round_from(graph, here, goal, hand).unwrap_or(edge);
                trace = Some(Trace { hand, first_edge: (here, edge.0) });
                edge
            }
        };
        (previous, here, cost) = (here, next, cost + step);
        if gap(here) < least_gap {
            (least_gap, nearest, trace) = (gap(here), (steps.len(), cost), None);
        }
        steps.push(here);
    }
    nearest
}

/// The edge that is met first in turning away from another node. One that leads straight at that node is met last.
fn first_round_from(graph: &impl Graph, here: usize, other: usize, hand: f32) -> Option<(usize, f32)> {
    let toward = |index| -> Vector { (graph.position(index) - graph.position(here)).xz() };
    let from = toward(other);
    best_edge(graph, here, |to| {
        let turn = scalar::atan2(hand * plan::cross(from, toward(to)), plan::dot(from, toward(to)));
        if turn > 0.0 { turn } else { turn + TAU }
    })
}

/// The far end and the cost of the edge whose far end scores least.
fn best_edge(graph: &impl Graph, here: usize, score: impl Fn(usize) -> f32) -> Option<(usize, f32)> {
    let (mut least, mut best) = (f32::INFINITY, None);
    usable_edges(graph, here, |to, cost| {
        let score = score(to);
        if score < least {
            (least, best) = (score, Some((to, cost)));
        }
    });
    best
}

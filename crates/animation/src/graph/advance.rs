//! The simulation's side of a graph: transitions, time, events and root motion.

use throng_math::{Vector2, scalar};

use super::momentum::Momentum;
use super::node::Node;
use super::state::{Playhead, Value};
use super::{Edge, Graph, GraphState, Machine, Play};
use crate::Event;
use crate::motion::Motion;

impl Graph {
    /// A character at the graph's start. To keep a crowd from marching in step, advance each by a time of its own.
    pub fn start(&self) -> GraphState {
        let values = self.parameters.iter().map(|declared| Value { held: declared.initial, is_triggered: false });
        let mut state = GraphState {
            values: values.collect(),
            playheads: Vec::new(),
            momentum: Momentum::default(),
            clock: 0.0,
            transitions: 0,
            settles_at: 0.0,
        };
        for layer in &self.layers {
            let first = layer.nodes.iter().position(|node| node.play != Play::Action);
            state.playheads.push(layer.enter(&Playhead::default(), first, &state));
        }
        state
    }

    /// Takes any transitions that are due, moves on by `dt` seconds, and gives the first layer's root motion. Between
    /// two loops, its velocity changes evenly over the transition.
    ///
    /// Each layer reports the events of its clip that has most weight. A `dt` that is negative or not finite counts as
    /// 0.
    ///
    /// # Panics
    /// If the state is of another graph.
    pub fn advance(&self, state: &mut GraphState, dt: f32, mut on_event: impl FnMut(&Event)) -> Motion {
        self.assert_owns(state);
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let mut root_motion = None;
        for (index, layer) in self.layers.iter().enumerate() {
            let mut playhead = state.playheads[index];
            if let Some((node, seconds)) = layer.due(&playhead, state) {
                if index == 0 {
                    // What plays once must go exactly as far as it was made to.
                    let loops = |node: Option<usize>| node.is_some_and(|node| layer.nodes[node].play == Play::Loop);
                    state.momentum.transition(if loops(playhead.node) && loops(node) { seconds } else { 0.0 });
                }
                playhead = layer.enter(&playhead, node, state);
                state.transitions = state.transitions.wrapping_add(1);
                let end = state.clock + f64::from(seconds);
                state.settles_at = if seconds > 0.0 { state.settles_at.max(end) } else { end };
            }
            let motion = playhead.node.map_or(Motion::NONE, |node| {
                let node = &layer.nodes[node];
                let lag = if node.damping > 0.0 { scalar::exp(-dt / node.damping) } else { 0.0 };
                playhead.point = point_of(node, state).lerp(&playhead.point, lag);
                node.advance(&mut playhead, dt, &mut on_event)
            });
            root_motion.get_or_insert(motion);
            state.playheads[index] = playhead;
        }
        state.values.iter_mut().for_each(|value| value.is_triggered = false);
        state.clock += f64::from(dt);
        state.momentum.carry(root_motion.unwrap_or_default(), dt)
    }
}

impl Machine {
    /// The node to go to, which may be none, and the seconds to take.
    fn due(&self, playhead: &Playhead, state: &GraphState) -> Option<(Option<usize>, f32)> {
        let edge = self.edges.iter().find(|edge| edge.is_open(playhead, state));
        edge.map(|edge| (Some(edge.to), edge.seconds)).or_else(|| {
            let node = &self.nodes[playhead.node?];
            (node.play == Play::Action && playhead.rounds >= 1.0)
                .then_some((playhead.interrupted.map(|(node, _)| node), node.fade))
        })
    }

    fn enter(&self, before: &Playhead, next: Option<usize>, state: &GraphState) -> Playhead {
        let [left, entered] = [before.node, next].map(|node| node.map(|node| &self.nodes[node]));
        let stays_in_step = [left, entered].iter().all(|node| node.is_some_and(|node| node.is_stepping));
        let [was_acting, is_acting] = [left, entered].map(|node| node.is_some_and(|node| node.play == Play::Action));
        let interrupted = if was_acting { before.interrupted } else { before.node.map(|node| (node, before.rounds)) };
        // What plays once goes on from where an action interrupted it, so that the fallen don't fall again.
        let resumed =
            interrupted.filter(|&(node, _)| was_acting && Some(node) == next && self.nodes[node].play == Play::Once);
        let rounds = resumed.map_or(0.0, |(_, rounds)| rounds);
        Playhead {
            node: next,
            interrupted: interrupted.filter(|_| is_acting),
            point: entered.map_or(Vector2::zeros(), |node| point_of(node, state)),
            seconds: 0.0,
            rounds,
            phase: if stays_in_step { before.phase } else { rounds },
        }
    }
}

impl Edge {
    fn is_open(&self, playhead: &Playhead, state: &GraphState) -> bool {
        let is_triggered = || self.conditions.iter().any(|condition| state.values[condition.parameter.0].is_triggered);
        let starts_here = match self.from.is_empty() {
            // A condition that goes on holding would restart the node on every step; a trigger restarts it once.
            true => playhead.node != Some(self.to) || is_triggered(),
            false => playhead.node.is_some_and(|node| self.from.contains(&node)),
        };
        starts_here
            && playhead.rounds >= f64::from(self.after)
            && self.conditions.iter().all(|condition| condition.holds(state.get(condition.parameter)))
    }
}

/// Where the parameters are in a node's blend space.
fn point_of(node: &Node, state: &GraphState) -> Vector2<f32> {
    Vector2::from_fn(|axis, _| node.axes.get(axis).map_or(0.0, |&parameter| state.get(parameter)))
}

//! One character's place in a graph.

use throng_math::Vector2;

use super::momentum::Momentum;

/// One of a graph's parameters; see [`Graph::parameter`](super::Graph::parameter).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter(pub(super) usize);

/// One character's parameters, and where each layer has got to. It holds no pose, and its plain pose follows from it
/// alone.
///
/// Methods may panic if they are given a parameter of another graph.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphState {
    pub(super) values: Vec<Value>,
    pub(super) playheads: Vec<Playhead>,
    pub(super) momentum: Momentum,
    /// The seconds since it started.
    pub(super) clock: f64,
    /// How many transitions it has made, and the clock's time when all will be over. Posers watch these.
    pub(super) transitions: u32,
    pub(super) settles_at: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    pub(super) held: f32,
    pub(super) is_triggered: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Playhead {
    pub(super) node: Option<usize>,
    /// The node that an action goes back to, and how many rounds that had played.
    pub(super) interrupted: Option<(usize, f64)>,
    /// In the node's blend space.
    pub(super) point: Vector2<f32>,
    /// How long the node has played, at its own rate, and how many rounds or strides that is.
    pub(super) seconds: f64,
    pub(super) rounds: f64,
    /// The rounds, and the phase that it took over from the node before.
    pub(super) phase: f64,
}

impl GraphState {
    /// A parameter's value, which is 1 while it is triggered.
    ///
    /// # Panics
    /// It may if the parameter is of another graph.
    pub fn get(&self, parameter: Parameter) -> f32 {
        let Value { held, is_triggered } = self.values[parameter.0];
        if is_triggered { 1.0 } else { held }
    }

    /// Gives a parameter a value. One that is not finite is ignored.
    ///
    /// # Panics
    /// It may if the parameter is of another graph.
    pub fn set(&mut self, parameter: Parameter, value: f32) {
        if value.is_finite() {
            self.values[parameter.0].held = value;
        }
    }

    /// Makes a parameter 1 for the next step only.
    ///
    /// # Panics
    /// It may if the parameter is of another graph.
    pub fn trigger(&mut self, parameter: Parameter) {
        self.values[parameter.0].is_triggered = true;
    }
}

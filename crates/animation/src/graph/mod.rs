//! The animation graph: layers of states, each a clip or a blend space, and the transitions between them.
//!
//! A [`GraphSpec`] is plain data, written in code or read with serde. The [`Graph`] that is built from it never changes
//! and is shared by a crowd. Each character has a [`GraphState`], which is simulation, and, if it is drawn, a
//! [`GraphPoser`], which smooths transitions and is not. Nothing allocates once those are made.
//!
//! ```
//! use throng_animation::graph::{Graph, GraphSpec, LayerSpec, StateSpec};
//! # use throng_animation::{Clip, Joint, Pose, PoseScratch, Skeleton, Tolerance, Track};
//! # use throng_math::Vector3;
//! # let skeleton = Skeleton::new(vec![Joint::default()])?;
//! # let clips = [("Idle", 0.0), ("Walk", 1.4), ("Hit", 0.0)].map(|(name, speed)| {
//! #     let travel = Track::translation(0, [(0.0, Vector3::zeros()), (1.0, Vector3::z() * speed)]);
//! #     Clip::new(name, &skeleton, &[travel], Tolerance::default()).unwrap()
//! # });
//! # let (mut pose, mut scratch) = (Pose::rest(&skeleton), PoseScratch::new());
//!
//! let body = LayerSpec::new([
//!     StateSpec::blend("move", "speed", [("Idle", 0.0), ("Walk", 1.4)]),
//!     StateSpec::action("flinch", "Hit"),
//! ]);
//! let graph = Graph::new(&GraphSpec::new([body]).with_parameter("speed", 0.0), &skeleton, &clips)?;
//! let (mut state, mut poser) = (graph.start(), graph.poser());
//!
//! state.set(graph.parameter("speed")?, 0.7);
//! let motion = graph.advance(&mut state, 0.5, |_event| {});
//! graph.pose(&state, &mut poser, &mut scratch, &mut pose);
//! assert!((motion.translation.z - 0.35).abs() < 0.001);
//!
//! state.trigger(graph.parameter("flinch")?);
//! graph.advance(&mut state, 0.1, |_event| {});
//! assert_eq!(graph.playing(&state, 0), Some("flinch"));
//! # Ok::<(), throng_animation::AnimationError>(())
//! ```

mod advance;
mod build;
mod condition;
mod momentum;
mod node;
mod poser;
mod spec;
mod state;
mod stride;
mod weights;

pub use poser::GraphPoser;
pub use spec::{GraphSpec, LayerSpec, Play, StateSpec, TransitionSpec, Travel};
pub use state::{GraphState, Parameter};

use crate::{AnimationError, JointMask, Pose, Skeleton};
use condition::Condition;
use node::Node;

/// A [`GraphSpec`] that has been checked and bound to its clips.
#[derive(Clone, Debug)]
pub struct Graph {
    skeleton: Skeleton,
    parameters: Vec<Declared>,
    layers: Vec<Machine>,
    /// In seconds.
    longest_fade: f32,
}

#[derive(Clone, Debug)]
struct Declared {
    name: String,
    initial: f32,
}

/// One layer's state machine.
#[derive(Clone, Debug)]
struct Machine {
    nodes: Vec<Node>,
    /// In order of priority.
    edges: Vec<Edge>,
    mask: JointMask,
    weight: Option<Parameter>,
    /// For an additive layer, the pose that each node's is measured from.
    references: Option<Vec<Pose>>,
}

#[derive(Clone, Debug)]
struct Edge {
    /// Empty for any node but the one that it leads to.
    from: Vec<usize>,
    to: usize,
    conditions: Vec<Condition>,
    after: f32,
    seconds: f32,
}

impl Graph {
    /// The parameter with a name. Each action has one of its own name, to [trigger](GraphState::trigger) it with.
    pub fn parameter(&self, name: &str) -> Result<Parameter, AnimationError> {
        let names = || self.parameters.iter().map(|parameter| parameter.name.as_str());
        find("parameter", name, names()).map(Parameter).map_err(|fault| AnimationError::Graph { fault })
    }

    /// The name of the state that a layer is in. `None` for a layer of actions while none plays, or for no layer.
    pub fn playing(&self, state: &GraphState, layer: usize) -> Option<&str> {
        Some(&self.layers.get(layer)?.nodes.get(state.playheads.get(layer)?.node?)?.name)
    }

    fn assert_owns(&self, state: &GraphState) {
        let fits = state.values.len() == self.parameters.len() && state.playheads.len() == self.layers.len();
        assert!(fits, "the state is of another graph");
    }
}

/// A name's place among others, or a complaint that lists them.
fn find<'a>(kind: &str, name: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, String> {
    names.clone().position(|other| other == name).ok_or_else(|| {
        let names: Vec<_> = names.collect();
        format!("there is no {kind} \"{name}\" among {names:?}")
    })
}

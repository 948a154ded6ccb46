//! A graph as plain data, in which everything goes by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How long a transition takes unless it is told otherwise, in seconds.
const USUAL_FADE: f32 = 0.2;

/// What a [`Graph`](super::Graph) is built from.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GraphSpec {
    /// The numbers that the game sets, and their first values.
    pub parameters: BTreeMap<String, f32>,
    /// The first layer moves the whole body and gives the root motion. Each later one is laid over those before.
    pub layers: Vec<LayerSpec>,
    /// The two joints whose rising and falling keep blends in step. Left out, they are a humanoid's feet, or else the
    /// lowest joint on each side.
    pub feet: Option<[String; 2]>,
}

/// A state machine, and the part of the body that it moves.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LayerSpec {
    /// It starts in the first that is not an action. With only actions, it does nothing between them.
    pub states: Vec<StateSpec>,
    /// The first that applies is taken, and at most one on each step. They come before the starts of actions.
    pub transitions: Vec<TransitionSpec>,
    /// Joints, and the weights in `0..=1` of the branches that begin at them. Empty for the whole body.
    pub mask: BTreeMap<String, f32>,
    /// A parameter, in `0..=1`, that the layer's weight is multiplied by.
    pub weight: Option<String>,
    /// Whether it adds how each state differs from its first frame, and doesn't replace the layers below.
    pub additive: bool,
}

/// One clip, a blend space, or no clip at all, which lets the layers below show.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct StateSpec {
    /// Unique in its layer.
    pub name: String,
    /// Up to 32 clips, each with a coordinate for every axis.
    pub(super) clips: Vec<(String, Vec<f32>)>,
    /// The parameters that pick a point among the clips: none, one or two.
    pub axes: Vec<String>,
    /// The seconds in which that point covers 63% of the way to where the parameters are. 0 follows them at once.
    pub damping: f32,
    /// What happens at its end.
    pub play: Play,
    /// How many times as fast as they were made its clips play. It must be above 0.
    pub rate: f32,
    /// What is taken out of its clips, as root motion.
    pub travel: Travel,
    /// Whether rising and falling are taken out too.
    pub vertical: bool,
    /// For an action, the seconds that the transitions into it and out of it take.
    pub fade: f32,
}

/// What a state does at the end of its clips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Play {
    /// It starts again.
    #[default]
    Loop,
    /// It holds its last pose.
    Once,
    /// It goes back to the state that it interrupted. A trigger of the state's name starts it from anywhere.
    Action,
}

/// How a state's root motion is found; see [`RootMotion`](crate::motion::RootMotion).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// There is none: the clips play as they are.
    None,
    /// A steady velocity.
    #[default]
    Linear,
    /// All travel and turning.
    Composite,
}

/// A way from some states to another.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TransitionSpec {
    /// Empty for every other state.
    pub from: Vec<String>,
    /// The state that it leads to.
    pub to: String,
    /// Conditions that must all hold: `speed > 0.1` with `<`, `<=`, `>`, `>=`, `==` or `!=`; or `armed` and `!armed`,
    /// which compare with 0.
    pub when: Vec<String>,
    /// How many rounds the state must have played: 1 waits for its end.
    pub after: f32,
    /// How long it takes; 0 cuts.
    pub seconds: f32,
}

impl GraphSpec {
    /// A graph of these layers.
    pub fn new(layers: impl IntoIterator<Item = LayerSpec>) -> Self {
        Self { layers: layers.into_iter().collect(), ..Self::default() }
    }

    /// This graph with another parameter.
    pub fn with_parameter(mut self, name: &str, initial: f32) -> Self {
        self.parameters.insert(name.into(), initial);
        self
    }
}

impl LayerSpec {
    /// A layer of these states over the whole body.
    pub fn new(states: impl IntoIterator<Item = StateSpec>) -> Self {
        Self { states: states.into_iter().collect(), ..Self::default() }
    }

    /// This layer with another transition, of lower priority than those that it has.
    pub fn with_transition(mut self, transition: TransitionSpec) -> Self {
        self.transitions.push(transition);
        self
    }

    /// This layer with another branch in its mask.
    pub fn with_branch(mut self, joint: &str, weight: f32) -> Self {
        self.mask.insert(joint.into(), weight);
        self
    }
}

impl StateSpec {
    /// A state that loops one clip.
    pub fn clip(name: &str, clip: &str) -> Self {
        Self { name: name.into(), clips: vec![(clip.into(), Vec::new())], ..Self::default() }
    }

    /// An action of one clip.
    pub fn action(name: &str, clip: &str) -> Self {
        Self::clip(name, clip).with_play(Play::Action)
    }

    /// A state that loops a blend of clips, which lie along one parameter.
    pub fn blend<'a>(name: &str, axis: &str, clips: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        let clips = clips.into_iter().map(|(clip, at)| (clip.into(), vec![at])).collect();
        Self { name: name.into(), clips, axes: vec![axis.into()], ..Self::default() }
    }

    /// A state that loops a blend of clips, which lie anywhere in the plane of two parameters.
    pub fn blend_2d<'a>(name: &str, axes: [&str; 2], clips: impl IntoIterator<Item = (&'a str, [f32; 2])>) -> Self {
        let clips = clips.into_iter().map(|(clip, at)| (clip.into(), at.into())).collect();
        Self { name: name.into(), clips, axes: axes.map(String::from).into(), ..Self::default() }
    }

    /// This state with another ending.
    pub fn with_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// This state with other root motion.
    pub fn with_travel(self, travel: Travel) -> Self {
        Self { travel, ..self }
    }

    /// This state following its parameters with another lag, in seconds.
    pub fn with_damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }
}

impl TransitionSpec {
    /// A transition that is taken at once, in 0.2 seconds.
    pub fn new(from: &str, to: &str) -> Self {
        Self { from: vec![from.into()], to: to.into(), ..Self::default() }
    }

    /// The same from every other state.
    pub fn from_any(to: &str) -> Self {
        Self { to: to.into(), ..Self::default() }
    }

    /// This transition with another condition.
    pub fn when(mut self, condition: &str) -> Self {
        self.when.push(condition.into());
        self
    }

    /// This transition waiting for some rounds of its state.
    pub fn after(self, rounds: f32) -> Self {
        Self { after: rounds, ..self }
    }

    /// This transition taking another time.
    pub fn over(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }
}

impl Default for StateSpec {
    fn default() -> Self {
        Self {
            name: String::new(),
            clips: Vec::new(),
            axes: Vec::new(),
            damping: 0.0,
            play: Play::default(),
            rate: 1.0,
            travel: Travel::default(),
            vertical: false,
            fade: USUAL_FADE,
        }
    }
}

impl Default for TransitionSpec {
    fn default() -> Self {
        Self { from: Vec::new(), to: String::new(), when: Vec::new(), after: 0.0, seconds: USUAL_FADE }
    }
}

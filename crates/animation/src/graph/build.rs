//! Checks a graph's description, and turns its names into numbers.

use throng_math::Vector2;

use super::condition::Condition;
use super::node::{Node, Sample};
use super::stride::{Strides, find_feet};
use super::weights::MOST_CLIPS;
use super::{
    Declared, Edge, Graph, GraphSpec, LayerSpec, Machine, Parameter, Play, StateSpec, TransitionSpec, Travel, find,
};
use crate::motion::{ExtractionSettings, RootMotion};
use crate::{AnimationError, Clip, JointMask, Pose, Skeleton};

impl Graph {
    /// Builds a graph from the clips that its description names. An error says where in the description the fault is.
    pub fn new(spec: &GraphSpec, skeleton: &Skeleton, clips: &[Clip]) -> Result<Self, AnimationError> {
        build(spec, skeleton, clips).map_err(|fault| AnimationError::Graph { fault })
    }
}

fn build(spec: &GraphSpec, skeleton: &Skeleton, clips: &[Clip]) -> Result<Graph, String> {
    let first = spec.layers.first().ok_or("it has no layers")?;
    if first.additive || first.weight.is_some() || !first.mask.is_empty() {
        return Err("layer 0 has nothing below it, so it can't be additive or have a mask or a weight".into());
    }
    let mut builder = Builder { skeleton, clips, parameters: declare(spec)?, feet: find_feet(skeleton) };
    if let Some([left, right]) = &spec.feet {
        builder.feet = Some([builder.joint(left)?, builder.joint(right)?]);
    }
    let layers = spec.layers.iter().enumerate();
    let layers = layers.map(|(index, layer)| builder.machine(layer).map_err(|fault| format!("layer {index}: {fault}")));
    let layers: Vec<Machine> = layers.collect::<Result<_, _>>()?;
    let longest_fade = layers.iter().flat_map(|layer| &layer.edges).map(|edge| edge.seconds).fold(0.0, f32::max);
    Ok(Graph { skeleton: skeleton.clone(), parameters: builder.parameters, layers, longest_fade })
}

/// The parameters that are listed, and one for each action's name.
fn declare(spec: &GraphSpec) -> Result<Vec<Declared>, String> {
    let mut parameters = spec.parameters.clone();
    for action in spec.layers.iter().flat_map(|layer| &layer.states).filter(|state| state.play == Play::Action) {
        parameters.entry(action.name.clone()).or_default();
    }
    let declared = parameters.into_iter().map(|(name, initial)| match initial.is_finite() {
        true => Ok(Declared { name, initial }),
        false => Err(format!("parameter \"{name}\" starts at {initial}")),
    });
    declared.collect()
}

struct Builder<'a> {
    skeleton: &'a Skeleton,
    clips: &'a [Clip],
    parameters: Vec<Declared>,
    feet: Option<[usize; 2]>,
}

impl Builder<'_> {
    fn machine(&self, layer: &LayerSpec) -> Result<Machine, String> {
        let mut nodes: Vec<Node> = Vec::new();
        for state in &layer.states {
            if nodes.iter().any(|node| node.name == state.name) {
                return Err(format!("two states are named \"{}\"", state.name));
            }
            nodes.push(self.node(state).map_err(|fault| format!("state \"{}\": {fault}", state.name))?);
        }
        let mut edges = Vec::new();
        for (index, transition) in layer.transitions.iter().enumerate() {
            edges.push(self.edge(transition, &nodes).map_err(|fault| format!("transition {index}: {fault}"))?);
        }
        for (to, action) in nodes.iter().enumerate().filter(|(_, node)| node.play == Play::Action) {
            let conditions = vec![Condition::is_set(self.parameter(&action.name)?)];
            edges.push(Edge { from: Vec::new(), to, conditions, after: 0.0, seconds: action.fade });
        }
        Ok(Machine {
            mask: self.mask(layer)?,
            weight: layer.weight.as_deref().map(|name| self.parameter(name)).transpose()?,
            references: layer.additive.then(|| nodes.iter().map(|node| self.first_frame(node)).collect()),
            nodes,
            edges,
        })
    }

    fn node(&self, state: &StateSpec) -> Result<Node, String> {
        at_least("its rate", state.rate, f32::MIN_POSITIVE, "above 0")?;
        at_least("its damping", state.damping, 0.0, "0 or more")?;
        at_least("its fade", state.fade, 0.0, "0 or more")?;
        let places = places(state)?;
        let mut samples: Vec<Sample> =
            state.clips.iter().map(|(name, _)| self.sample(name, state)).collect::<Result<_, _>>()?;
        let is_stepping = samples.iter().any(|sample| sample.strides.is_some());
        if !is_stepping {
            samples.iter_mut().for_each(|sample| sample.strides = Some(Strides::WHOLE));
        }
        let axes = state.axes.iter().map(|name| self.parameter(name)).collect::<Result<_, _>>()?;
        let StateSpec { damping, play, rate, fade, .. } = *state;
        Ok(Node { name: state.name.clone(), samples, places, axes, damping, play, rate, fade, is_stepping })
    }

    fn sample(&self, name: &str, state: &StateSpec) -> Result<Sample, String> {
        let clip = &self.clips[find("clip", name, self.clips.iter().map(Clip::name))?];
        if clip.skeleton() != self.skeleton {
            return Err(AnimationError::ForeignClip { clip: name.into() }.to_string());
        }
        let (clip, extraction) =
            (clip.clone().sharing(self.skeleton), ExtractionSettings::default().with_vertical(state.vertical));
        let motion = match state.travel {
            Travel::None => Ok(RootMotion::none(&clip)),
            Travel::Linear => RootMotion::linear(&clip, extraction),
            Travel::Composite => RootMotion::composite(&clip, extraction),
        };
        let strides = self.feet.filter(|_| state.play == Play::Loop).and_then(|feet| Strides::of(&clip, feet));
        Ok(Sample { motion: motion.map_err(|error| error.to_string())?, strides })
    }

    fn edge(&self, transition: &TransitionSpec, nodes: &[Node]) -> Result<Edge, String> {
        at_least("its length", transition.seconds, 0.0, "0 or more")?;
        at_least("its wait", transition.after, 0.0, "0 or more")?;
        let node = |name: &String| find("state", name, nodes.iter().map(|node| node.name.as_str()));
        let condition = |text: &String| Condition::parse(text, |name| self.parameter(name));
        Ok(Edge {
            from: transition.from.iter().map(node).collect::<Result<_, _>>()?,
            to: node(&transition.to)?,
            conditions: transition.when.iter().map(condition).collect::<Result<_, _>>()?,
            after: transition.after,
            seconds: transition.seconds,
        })
    }

    fn mask(&self, layer: &LayerSpec) -> Result<JointMask, String> {
        let branches = layer.mask.iter().map(|(name, weight)| Ok((self.joint(name)?, *weight)));
        let mut branches: Vec<(usize, f32)> = branches.collect::<Result<_, String>>()?;
        // Parents come first, so that a branch within another keeps its own weight.
        branches.sort_by_key(|(joint, _)| *joint);
        let elsewhere = JointMask::uniform(self.skeleton, if branches.is_empty() { 1.0 } else { 0.0 });
        Ok(branches.into_iter().fold(elsewhere, |mask, (joint, weight)| mask.with_branch(joint, weight)))
    }

    fn first_frame(&self, node: &Node) -> Pose {
        let mut pose = Pose::rest(self.skeleton);
        if let Some(clip) = node.samples.first().map(|sample| sample.motion.clip()) {
            clip.sample(clip.start(), &mut pose);
        }
        pose
    }

    fn parameter(&self, name: &str) -> Result<Parameter, String> {
        find("parameter", name, self.parameters.iter().map(|parameter| parameter.name.as_str())).map(Parameter)
    }

    fn joint(&self, name: &str) -> Result<usize, String> {
        find("joint", name, self.skeleton.joints().iter().map(|joint| joint.name.as_str()))
    }
}

/// Where a state's clips lie in its blend space.
fn places(StateSpec { clips, axes, .. }: &StateSpec) -> Result<Vec<Vector2<f32>>, String> {
    if axes.len() > 2 || clips.len() > MOST_CLIPS {
        return Err(format!("it has {} axes and {} clips, but may have 2 and {MOST_CLIPS}", axes.len(), clips.len()));
    }
    let mut places = Vec::new();
    for (name, at) in clips {
        if at.len() != axes.len() || !at.iter().all(|coordinate| coordinate.is_finite()) {
            return Err(format!("clip \"{name}\" is at {at:?}, but needs a finite number for each of {axes:?}"));
        }
        let place = Vector2::from_fn(|axis, _| at.get(axis).copied().unwrap_or(0.0));
        if places.contains(&place) {
            return Err(format!("clip \"{name}\" is at {at:?}, where another is already"));
        }
        places.push(place);
    }
    Ok(places)
}

fn at_least(what: &str, value: f32, least: f32, expected: &str) -> Result<(), String> {
    (least..=f32::MAX)
        .contains(&value)
        .then_some(())
        .ok_or_else(|| format!("{what} is {value}, but must be {expected}"))
}

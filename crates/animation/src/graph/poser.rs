//! The presentation's side of a graph: poses.

use super::{Graph, GraphState};
use crate::{Inertializer, Layer, Pose, PoseScratch};

/// What one character has on screen, from which its transitions go on. The simulation never needs it.
#[derive(Clone, Debug)]
pub struct GraphPoser {
    inertializer: Inertializer,
    /// The state's clock and count of transitions when it was last posed.
    clock: f64,
    transitions: u32,
}

impl Graph {
    /// A poser for one character.
    pub fn poser(&self) -> GraphPoser {
        GraphPoser { inertializer: Inertializer::new(&self.skeleton), clock: 0.0, transitions: 0 }
    }

    /// Replaces `pose` with the one to draw: the [plain one](Self::sample), with transitions inertialised.
    ///
    /// A character needn't be posed after every step. One whose state has gone back in time cuts to it.
    ///
    /// # Panics
    /// If the state or the poser is of another graph.
    pub fn pose(&self, state: &GraphState, poser: &mut GraphPoser, scratch: &mut PoseScratch, pose: &mut Pose) {
        self.sample(state, scratch, pose);
        if state.clock < poser.clock {
            poser.inertializer.transition(0.0);
        } else if state.transitions != poser.transitions {
            // After longer than any transition takes, what was last on screen is too old to go on from.
            poser.inertializer.transition((state.settles_at - poser.clock).min(self.longest_fade.into()) as f32);
        }
        poser.inertializer.apply(pose, (state.clock - poser.clock) as f32);
        (poser.clock, poser.transitions) = (state.clock, state.transitions);
    }

    /// Replaces `pose` with the plain pose of a state, which jumps at a transition. It depends on nothing else, so a
    /// simulation may use it for hits, ragdolls and attachments. Only clips that have weight are sampled.
    ///
    /// # Panics
    /// If the state is of another graph.
    pub fn sample(&self, state: &GraphState, scratch: &mut PoseScratch, pose: &mut Pose) {
        self.assert_owns(state);
        let [spare, upper] = scratch.poses(&self.skeleton);
        let base = &state.playheads[0];
        if !base.node.is_some_and(|node| self.layers[0].nodes[node].sample(base, spare, pose)) {
            pose.channels_for(&self.skeleton).copy_from(self.skeleton.rest());
        }
        for (machine, playhead) in self.layers.iter().zip(&state.playheads).skip(1) {
            let weight = machine.weight.map_or(1.0, |parameter| state.get(parameter));
            let Some(node) = playhead.node.filter(|_| weight > 0.0) else { continue };
            if machine.nodes[node].sample(playhead, spare, upper) {
                let layer = Layer::new(upper, weight).with_mask(&machine.mask);
                match &machine.references {
                    Some(references) => pose.add_difference(layer, &references[node]),
                    None => pose.blend(layer),
                }
            }
        }
    }
}

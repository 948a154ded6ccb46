//! The stored form of a network, with all that training needs to go on as if it had never stopped.

use serde::{Deserialize, Serialize};
use throng_store::Section;

use super::train::Adam;
use super::{Activation, LIMIT, Network, NetworkSettings, Output};
use crate::error::{check_index, check_length, check_number};
use crate::{LearnError, record};

const SECTION: Section = Section::new(*b"LNET", 1);
/// These are stored by their places here.
const ACTIVATIONS: [Activation; 2] = [Activation::Softsign, Activation::Relu];
const OUTPUTS: [Output; 2] = [Output::Numbers, Output::Classes];

#[derive(Serialize, Deserialize)]
struct Record {
    widths: Vec<usize>,
    activation: usize,
    output: usize,
    learning_rate: f32,
    batch: usize,
    weight_decay: f32,
    min_certainty: f32,
    seed: u64,
    has_learned: bool,
    steps: u64,
    weights: Vec<f32>,
    moments: Vec<[f32; 2]>,
}

impl Network {
    /// The network, with its settings and the state of its training, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { widths, settings, weights, has_learned, adam: Adam { steps, moments } } = self.clone();
        let stored = Record {
            widths,
            activation: ACTIVATIONS.iter().take_while(|&&other| other != settings.activation).count(),
            output: OUTPUTS.iter().take_while(|&&other| other != settings.output).count(),
            learning_rate: settings.learning_rate,
            batch: settings.batch,
            weight_decay: settings.weight_decay,
            min_certainty: settings.min_certainty,
            seed: settings.seed,
            has_learned,
            steps,
            weights,
            moments,
        };
        record::write(SECTION, &stored)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let stored: Record = record::read(SECTION, bytes)?;
        check_index("the stored activation", stored.activation, ACTIVATIONS.len())?;
        check_index("the stored kind of output", stored.output, OUTPUTS.len())?;
        let Record { learning_rate, batch, weight_decay, min_certainty, seed, has_learned, steps, .. } = stored;
        let (activation, output) = (ACTIVATIONS[stored.activation], OUTPUTS[stored.output]);
        let settings = NetworkSettings { activation, output, learning_rate, batch, weight_decay, min_certainty, seed };
        let mut network = Self::new(&stored.widths, settings)?;
        network.set_weights(&stored.weights)?;
        check_length("stored moments", stored.moments.len(), stored.weights.len())?;
        for &[mean, square] in &stored.moments {
            check_number("a stored mean slope", mean, -2.0 * LIMIT..=2.0 * LIMIT)?;
            check_number("a stored mean square slope", square, 0.0..=2.0 * LIMIT * LIMIT)?;
        }
        Ok(Self { has_learned, adam: Adam { steps, moments: stored.moments }, ..network })
    }
}

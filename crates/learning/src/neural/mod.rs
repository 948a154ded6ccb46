//! A small multi-layer perceptron, trained by back-propagation, that answers for a whole crowd at once.
//!
//! Make a [`Network`], [`train`](Network::train) it, and [`infer`](Network::infer). Inputs, targets and outputs are
//! flat lists, with one row after another.

mod backprop;
mod batch;
mod record;
mod settings;
mod train;

pub use settings::{Activation, NetworkSettings, Output};

use throng_math::Rng;

use self::train::Adam;
use crate::LearnError;
use crate::error::{check_count, check_length, check_numbers};

const MAX_LAYERS: usize = 8;
const MAX_WIDTH: usize = 256;
/// The greatest magnitude of an input, a target, a weight or a gradient.
const LIMIT: f32 = 1e6;

/// Layers of neurons, each joined to all of the layer before.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    widths: Vec<usize>,
    settings: NetworkSettings,
    weights: Vec<f32>,
    has_learned: bool,
    adam: Adam,
}

impl Network {
    /// A network with random weights and `2..=8` layers of `1..=256` neurons: the inputs, any hidden ones, the outputs.
    pub fn new(widths: &[usize], settings: NetworkSettings) -> Result<Self, LearnError> {
        check_count("the number of layers", widths.len(), 2..=MAX_LAYERS)?;
        widths.iter().try_for_each(|&width| check_count("the width of a layer", width, 1..=MAX_WIDTH))?;
        if settings.output == Output::Classes {
            check_count("the number of classes", widths[widths.len() - 1], 2..=MAX_WIDTH)?;
        }
        settings.check()?;
        let (mut rng, mut weights) = (Rng::new(settings.seed), Vec::new());
        for &[inputs, neurons] in widths.array_windows() {
            // Glorot's range, which keeps signals about as strong from one layer to the next.
            let reach = (6.0 / (inputs + neurons) as f32).sqrt();
            for _ in 0..neurons {
                weights.push(0.0);
                weights.extend((0..inputs).map(|_| rng.range(-reach..reach)));
            }
        }
        let adam = Adam::new(weights.len());
        Ok(Self { widths: widths.to_vec(), settings, weights, has_learned: false, adam })
    }

    /// How many neurons each layer has, from the inputs to the outputs.
    pub fn widths(&self) -> &[usize] {
        &self.widths
    }

    /// Every weight: layer by layer, and for each neuron its bias and then the weight of each of its inputs.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// Replaces the weights, each in `-1e6..=1e6`, as when they are evolved. The network then counts as trained.
    pub fn set_weights(&mut self, weights: &[f32]) -> Result<(), LearnError> {
        check_length("weights", weights.len(), self.weights.len())?;
        check_numbers("a weight", weights, -LIMIT..=LIMIT)?;
        self.weights.copy_from_slice(weights);
        self.has_learned = true;
        Ok(())
    }

    /// The greatest of one row of outputs; `None` if it is below the settings' `min_certainty`.
    pub fn likeliest(&self, outputs: &[f32]) -> Option<usize> {
        let sure = outputs.iter().enumerate().filter(|&(_, &output)| output >= self.settings.min_certainty);
        sure.min_by(|a, b| b.1.total_cmp(a.1)).map(|(class, _)| class)
    }

    fn input_width(&self) -> usize {
        self.widths[0]
    }

    fn output_width(&self) -> usize {
        self.widths[self.widths.len() - 1]
    }

    /// How many rows there are, if the inputs are sound and there is a row of the other kind for each.
    fn count_rows(&self, inputs: &[f32], what: &'static str, outputs: usize) -> Result<usize, LearnError> {
        let rows = inputs.len().div_ceil(self.input_width());
        check_length("inputs", inputs.len(), rows * self.input_width())?;
        check_length(what, outputs, rows * self.output_width())?;
        check_numbers("an input", inputs, -LIMIT..=LIMIT)?;
        Ok(rows)
    }

    fn layers(&self) -> impl Iterator<Item = Layer<'_>> {
        let mut rest = &self.weights[..];
        self.widths.array_windows().map(move |&[inputs, neurons]| {
            let weights;
            (weights, rest) = rest.split_at((inputs + 1) * neurons);
            Layer { inputs, weights, is_hidden: !rest.is_empty() }
        })
    }
}

#[derive(Clone, Copy)]
struct Layer<'a> {
    inputs: usize,
    weights: &'a [f32],
    is_hidden: bool,
}

impl<'a> Layer<'a> {
    /// Each neuron's bias, followed by its weights.
    fn neurons(self) -> std::slice::ChunksExact<'a, f32> {
        self.weights.chunks_exact(self.inputs + 1)
    }
}

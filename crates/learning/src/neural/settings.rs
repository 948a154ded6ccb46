use throng_math::{scalar, setters};

use crate::LearnError;
use crate::error::{check_count, check_number};

/// What a hidden neuron makes of its sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activation {
    /// `x / (1 + |x|)`: an S-shaped curve like `tanh`, but far cheaper.
    Softsign,
    /// `max(x, 0)`: the rectifier.
    Relu,
}

/// What the last layer gives, and so how its errors are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Any numbers. A row's loss is half the sum of its squared errors.
    Numbers,
    /// A probability for each class, by softmax. A row's loss is its cross-entropy, in nats. A row of targets sums to
    /// 1, and usually has a 1 for the right class.
    Classes,
}

/// What a [`Network`](super::Network) computes, and how it is trained.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetworkSettings {
    /// The curve of the hidden neurons.
    pub activation: Activation,
    /// The meaning of the outputs.
    pub output: Output,
    /// About how far one step of training moves a weight, in `1e-6..=1`.
    pub learning_rate: f32,
    /// How many rows make one step, in `1..=65_536`.
    pub batch: usize,
    /// How much each step shrinks the weights, as a share of the learning rate, in `0..=1`. It curbs overfitting.
    pub weight_decay: f32,
    /// The least output for which [`likeliest`](super::Network::likeliest) names a class, in `0..=1`.
    pub min_certainty: f32,
    /// Decides the first weights, and the order in which rows are learned.
    pub seed: u64,
}

impl Default for NetworkSettings {
    fn default() -> Self {
        Self {
            activation: Activation::Softsign,
            output: Output::Numbers,
            learning_rate: 0.01,
            batch: 16,
            weight_decay: 0.0,
            min_certainty: 0.6,
            seed: 0,
        }
    }
}

impl NetworkSettings {
    setters! {
        with_activation: activation: Activation,
        with_output: output: Output,
        with_learning_rate: learning_rate: f32,
        with_batch: batch: usize,
        with_weight_decay: weight_decay: f32,
        with_min_certainty: min_certainty: f32,
        with_seed: seed: u64,
    }

    pub(super) fn check(&self) -> Result<(), LearnError> {
        check_number("the learning rate", self.learning_rate, 1e-6..=1.0)?;
        check_count("the size of a batch", self.batch, 1..=1 << 16)?;
        check_number("the weight decay", self.weight_decay, 0.0..=1.0)?;
        check_number("the least certainty", self.min_certainty, 0.0..=1.0)
    }
}

impl Activation {
    pub(super) fn of(self, sum: f32) -> f32 {
        match self {
            Self::Softsign => sum / (sum.abs() + 1.0),
            Self::Relu if sum < 0.0 => 0.0,
            Self::Relu => sum,
        }
    }

    /// The slope of the curve where it has this value.
    pub(super) fn slope_at(self, value: f32) -> f32 {
        match self {
            Self::Softsign => (1.0 - value.abs()) * (1.0 - value.abs()),
            Self::Relu => f32::from(value > 0.0),
        }
    }
}

/// Turns sums into probabilities, and returns the logarithm of the sum of their exponentials.
pub(super) fn softmax(sums: &mut [f32]) -> f32 {
    let greatest = sums.iter().copied().fold(f32::MIN, f32::max);
    sums.iter_mut().for_each(|sum| *sum = scalar::exp(*sum - greatest));
    let total: f32 = sums.iter().sum();
    sums.iter_mut().for_each(|share| *share /= total);
    greatest + libm::logf(total)
}

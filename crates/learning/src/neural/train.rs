//! Training in small batches with Kingma and Ba's Adam.

use throng_math::{Rng, scalar};

use super::backprop::Tape;
use super::{LIMIT, Network, NetworkSettings, Output};
use crate::error::{check_number, check_numbers};
use crate::{LearnError, draws};

/// What each step keeps of the running means of the gradient, and of its square.
const KEPT: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;

/// What training carries from one step to the next.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Adam {
    pub(super) steps: u64,
    /// For each weight, the running means of its slope and of the square of that.
    pub(super) moments: Vec<[f32; 2]>,
}

impl Adam {
    pub(super) fn new(weights: usize) -> Self {
        Self { steps: 0, moments: vec![[0.0; 2]; weights] }
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], settings: &NetworkSettings) {
        self.steps = self.steps.saturating_add(1);
        let filled = KEPT.map(|kept| 1.0 - scalar::pow(kept, self.steps as f32));
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(&mut self.moments).zip(gradient) {
            let slope = slope.clamp(-LIMIT, LIMIT);
            *mean = flushed(*mean + (slope - *mean) * (1.0 - KEPT[0]));
            *square = flushed(*square + (slope * slope - *square) * (1.0 - KEPT[1]));
            let descent =
                *mean / filled[0] / ((*square / filled[1]).sqrt() + EPSILON) + settings.weight_decay * *weight;
            *weight = (*weight - settings.learning_rate * descent).clamp(-LIMIT, LIMIT);
        }
    }
}

/// The means of a weight that has stopped learning would otherwise sink into subnormal numbers, which are slow.
fn flushed(mean: f32) -> f32 {
    if mean.abs() < 1e-30 { 0.0 } else { mean }
}

impl Network {
    /// Learns from each row once, in a random order, and returns the mean loss that it met on the way. Call it again
    /// until that is low enough. Inputs and targets are in `-1e6..=1e6`, and are learned best in about `-1..=1`.
    ///
    /// After [`LearnError::Overflow`], the network keeps the steps that it had taken before.
    pub fn train(&mut self, inputs: &[f32], targets: &[f32]) -> Result<f32, LearnError> {
        let mut rows = self.check_lessons(inputs, targets)?;
        draws::shuffle(&mut Rng::stream(self.settings.seed, self.adam.steps.wrapping_add(1)), &mut rows);
        let (mut tape, mut gradient, mut total) = (Tape::new(self), vec![0.0; self.weights.len()], 0.0);
        for batch in rows.chunks(self.settings.batch) {
            let loss = tape.mean_gradient(self, [inputs, targets], batch, &mut gradient);
            check_overflow(loss, &gradient)?;
            self.adam.step(&mut self.weights, &gradient, &self.settings);
            self.has_learned = true;
            total += f64::from(loss) * batch.len() as f64;
        }
        Ok((total / rows.len() as f64) as f32)
    }

    /// The mean loss on some rows, without learning from them. `gradient` is set to its slope with respect to each of
    /// the [`weights`](Self::weights).
    pub fn loss(&self, inputs: &[f32], targets: &[f32], gradient: &mut Vec<f32>) -> Result<f32, LearnError> {
        let rows = self.check_lessons(inputs, targets)?;
        gradient.resize(self.weights.len(), 0.0);
        let loss = Tape::new(self).mean_gradient(self, [inputs, targets], &rows, gradient);
        check_overflow(loss, gradient).map(|()| loss)
    }

    /// The number of every row, if all are sound.
    fn check_lessons(&self, inputs: &[f32], targets: &[f32]) -> Result<Vec<usize>, LearnError> {
        let rows = self.count_rows(inputs, "targets", targets.len())?;
        if rows == 0 {
            return Err(LearnError::Empty("rows to learn from"));
        }
        check_numbers("a target", targets, -LIMIT..=LIMIT)?;
        if self.settings.output == Output::Classes {
            check_numbers("a class's target", targets, 0.0..=1.0)?;
            let mut sums = targets.chunks(self.output_width()).map(|row| row.iter().sum());
            sums.try_for_each(|sum| check_number("the sum of a row of targets", sum, 0.999..=1.001))?;
        }
        Ok((0..rows).collect())
    }
}

fn check_overflow(loss: f32, gradient: &[f32]) -> Result<(), LearnError> {
    if loss.is_finite() && gradient.iter().all(|slope| slope.is_finite()) { Ok(()) } else { Err(LearnError::Overflow) }
}

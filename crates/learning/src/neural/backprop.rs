//! Back-propagation: the gradient of one row's loss with respect to every weight.

use super::settings::softmax;
use super::{Layer, Network, Output};

/// Working space for one network.
pub(super) struct Tape {
    /// The value of every neuron, from the inputs on.
    values: Vec<Vec<f32>>,
    /// The slope of the loss with respect to every neuron's sum.
    blames: Vec<Vec<f32>>,
}

impl Tape {
    pub(super) fn new(network: &Network) -> Self {
        let values: Vec<_> = network.widths.iter().map(|&width| vec![0.0; width]).collect();
        Self { blames: values.clone(), values }
    }

    /// Sets `gradient` to that of the mean loss over some rows, and returns that loss.
    pub(super) fn mean_gradient(
        &mut self,
        network: &Network,
        [inputs, targets]: [&[f32]; 2],
        rows: &[usize],
        gradient: &mut [f32],
    ) -> f32 {
        let layers: Vec<Layer<'_>> = network.layers().collect();
        let (input_width, output_width) = (network.input_width(), network.output_width());
        let mut loss = 0.0;
        gradient.fill(0.0);
        for row in rows {
            self.values[0].copy_from_slice(&inputs[row * input_width..][..input_width]);
            self.forward(network, &layers);
            loss += f64::from(self.judge(network.settings.output, &targets[row * output_width..][..output_width]));
            self.backward(network, &layers, gradient);
        }
        gradient.iter_mut().for_each(|slope| *slope /= rows.len() as f32);
        (loss / rows.len() as f64) as f32
    }

    fn forward(&mut self, network: &Network, layers: &[Layer<'_>]) {
        for (index, layer) in layers.iter().enumerate() {
            let (before, after) = self.values.split_at_mut(index + 1);
            for (value, neuron) in after[0].iter_mut().zip(layer.neurons()) {
                let sum =
                    neuron[1..].iter().zip(&before[index]).fold(neuron[0], |sum, (weight, input)| sum + weight * input);
                *value = if layer.is_hidden { network.settings.activation.of(sum) } else { sum };
            }
        }
    }

    /// The loss. With either kind of output, a last neuron's blame is its output less its target.
    fn judge(&mut self, output: Output, targets: &[f32]) -> f32 {
        let last = self.values.len() - 1;
        let (sums, blames) = (&self.values[last], &mut self.blames[last]);
        blames.copy_from_slice(sums);
        let pairs = sums.iter().zip(targets);
        let loss = match output {
            Output::Numbers => pairs.map(|(sum, target)| 0.5 * (sum - target) * (sum - target)).sum(),
            Output::Classes => {
                let log_total = softmax(blames);
                pairs.map(|(sum, target)| target * (log_total - sum)).sum()
            }
        };
        blames.iter_mut().zip(targets).for_each(|(blame, target)| *blame -= target);
        loss
    }

    fn backward(&mut self, network: &Network, layers: &[Layer<'_>], mut gradient: &mut [f32]) {
        for (index, layer) in layers.iter().enumerate().rev() {
            let slopes;
            (gradient, slopes) = gradient.split_at_mut(gradient.len() - layer.weights.len());
            let (before, after) = self.blames.split_at_mut(index + 1);
            let (inputs, passed_back) = (&self.values[index], &mut before[index]);
            passed_back.fill(0.0);
            for ((neuron, slopes), blame) in layer.neurons().zip(slopes.chunks_mut(layer.inputs + 1)).zip(&after[0]) {
                slopes[0] += blame;
                slopes[1..].iter_mut().zip(inputs).for_each(|(slope, input)| *slope += blame * input);
                passed_back.iter_mut().zip(&neuron[1..]).for_each(|(passed, weight)| *passed += blame * weight);
            }
            for (passed, &input) in passed_back.iter_mut().zip(inputs) {
                *passed *= network.settings.activation.slope_at(input);
            }
        }
    }
}

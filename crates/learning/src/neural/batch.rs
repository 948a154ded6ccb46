//! Inference for many rows, with a row in each SIMD lane. No row affects another, so a row's outputs are the same bits
//! in any batch.

use throng_jobs::Jobs;
use throng_math::simd::{LANES, Level, Simd, dispatch, f32x8, fearless_simd::prelude::*};

use super::settings::softmax;
use super::{Activation, MAX_WIDTH, Network, Output};
use crate::LearnError;

/// Rows to a job.
const CHUNK: usize = 256;

impl Network {
    /// Writes a row of outputs for each row of inputs, which are in `-1e6..=1e6`. It allocates nothing.
    ///
    /// A network that has learned nothing answers [`LearnError::Untrained`].
    pub fn infer(&self, inputs: &[f32], outputs: &mut [f32], jobs: &Jobs) -> Result<(), LearnError> {
        self.count_rows(inputs, "outputs", outputs.len())?;
        if !self.has_learned {
            return Err(LearnError::Untrained);
        }
        let (level, width) = (Level::new(), self.output_width());
        jobs.for_chunks(&mut *outputs, CHUNK * width, |start, outputs| {
            let inputs = &inputs[start / width * self.input_width()..];
            dispatch!(level, simd => self.infer_chunk(simd, inputs, outputs));
            if self.settings.output == Output::Classes {
                outputs.chunks_mut(width).for_each(|row| _ = softmax(row));
            }
        });
        if outputs.iter().all(|output| output.is_finite()) { Ok(()) } else { Err(LearnError::Overflow) }
    }

    #[inline(always)]
    fn infer_chunk<S: Simd>(&self, simd: S, inputs: &[f32], outputs: &mut [f32]) {
        let (input_width, output_width) = (self.input_width(), self.output_width());
        let [mut before, mut after] = [&mut [[0.0; LANES]; MAX_WIDTH], &mut [[0.0; LANES]; MAX_WIDTH]];
        for (outputs, inputs) in outputs.chunks_mut(LANES * output_width).zip(inputs.chunks(LANES * input_width)) {
            for (lane, row) in inputs.chunks(input_width).enumerate() {
                before.iter_mut().zip(row).for_each(|(lanes, &input)| lanes[lane] = input);
            }
            for layer in self.layers() {
                for (lanes, neuron) in after.iter_mut().zip(layer.neurons()) {
                    let mut sum = f32x8::splat(simd, neuron[0]);
                    for (input, &weight) in before.iter().zip(&neuron[1..]) {
                        sum += f32x8::from_slice(simd, input) * weight;
                    }
                    let value = match self.settings.activation {
                        _ if !layer.is_hidden => sum,
                        Activation::Softsign => sum / (sum.abs() + 1.0),
                        // `max` treats NaN and -0 differently on different CPUs.
                        Activation::Relu => sum.simd_lt(0.0).select(f32x8::splat(simd, 0.0), sum),
                    };
                    value.store_slice(lanes);
                }
                std::mem::swap(&mut before, &mut after);
            }
            for (lane, row) in outputs.chunks_mut(output_width).enumerate() {
                row.iter_mut().zip(before.iter()).for_each(|(output, lanes)| *output = lanes[lane]);
            }
        }
    }
}

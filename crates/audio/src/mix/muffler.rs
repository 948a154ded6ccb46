//! What doors and corners do to a sound: it gets quieter, and its highs go first.

use std::f32::consts::TAU;

use throng_math::scalar;

use super::{Block, flush};

/// The share of its amplitude that a fully muffled sound loses at every pitch.
const LOSS: f32 = 0.75;
/// The corner frequency when fully muffled, in hertz. With less, it is this over the cube of the muffling.
const LOWEST_CORNER: f32 = 320.0;

pub(crate) fn gain(muffling: f32) -> f32 {
    1.0 - LOSS * muffling
}

/// Two one-pole low-pass filters in a row.
#[derive(Default)]
pub(super) struct Muffler([f32; 2]);

impl Muffler {
    pub(super) fn filter(&mut self, block: &mut Block, muffling: f32, rate: f32) {
        // With no muffling the corner is infinite and the pole is zero, which changes nothing.
        let pole = flush(scalar::exp(-TAU * LOWEST_CORNER / (muffling * muffling * muffling * rate).abs()));
        let [mut first, mut second] = self.0;
        if pole == 0.0 {
            self.0 = [block[block.len() - 1]; 2];
            return;
        }
        for sample in block {
            first = *sample + pole * (first - *sample);
            second = first + pole * (second - first);
            *sample = second;
        }
        self.0 = [flush(first), flush(second)];
    }
}

//! Turns the mix down just before it would clip. All channels go down together, so that no sound seems to move.

use throng_math::scalar;

use super::{BLOCK, Block, Bus, add_ramped, peak};
use crate::layout::MAX_CHANNELS;

/// The greatest amplitude that comes out.
const CEILING: f32 = 0.95;
/// The time constant with which the gain comes back, in seconds.
const RELEASE: f32 = 0.25;

pub(super) struct Limiter {
    held: Bus,
    /// The most gain that the held block can take.
    headroom: f32,
    /// At the start of the held block, and never more than its headroom.
    gain: f32,
    release: f32,
}

impl Limiter {
    pub(super) fn new(rate: f32) -> Self {
        let release = 1.0 - scalar::exp(-(BLOCK as f32) / (RELEASE * rate));
        Self { held: [[0.0; BLOCK]; MAX_CHANNELS], headroom: 1.0, gain: 1.0, release }
    }

    /// Swaps a block for the one before it, limited. Returns the gain.
    pub(super) fn limit(&mut self, channels: &mut [Block]) -> f32 {
        let headroom = CEILING / channels.iter().map(peak).fold(CEILING, f32::max);
        let gain = (self.gain + (1.0 - self.gain) * self.release).min(self.headroom).min(headroom);
        for (channel, held) in channels.iter_mut().zip(&mut self.held) {
            let due = std::mem::replace(held, std::mem::replace(channel, [0.0; BLOCK]));
            add_ramped(channel, &due, self.gain, gain);
        }
        (self.gain, self.headroom) = (gain, headroom);
        gain
    }
}

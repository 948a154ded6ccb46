//! Moving translations, scales and morph weights, each number on its own.

use throng_math::simd::*;

use super::bits::{BitWriter, Run, WIDEST_CODE, Words, width_for};

/// One channel's keys, and how many bits they need.
pub(crate) struct FittedScalar {
    channel: u32,
    keys: Vec<f32>,
    low: f32,
    range: f32,
    pub(super) width: u32,
}

impl FittedScalar {
    pub(crate) fn new(channel: usize, keys: Vec<f32>, error: f32) -> Self {
        let low = keys.iter().copied().fold(f32::INFINITY, f32::min);
        let range = keys.iter().map(|key| key - low).fold(0.0, f32::max);
        // Codes stand for the middles of equal cells, so one cell takes no bits at all.
        let width = width_for((range / (2.0 * error)) as u32).min(WIDEST_CODE);
        Self { channel: channel as u32, keys, low, range, width }
    }

    /// Its channel and a value, if one value will do for every key.
    pub(crate) fn as_constant(&self) -> Option<(u32, f32)> {
        (self.width == 0).then_some((self.channel, self.low + self.range / 2.0))
    }
}

/// Eight channels. A value is `low + code * step`.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ScalarGroup {
    pub(super) channels: [u32; LANES],
    low: [f32; LANES],
    step: [f32; LANES],
    codes: Run,
}

impl ScalarGroup {
    pub(super) fn pack(lanes: [&FittedScalar; LANES], writer: &mut BitWriter) -> Self {
        let width = lanes.iter().map(|lane| lane.width).fold(0, u32::max);
        let step = lanes.map(|lane| lane.range / (1 << width) as f32);
        let code = |lane: usize, frame: usize| ((lanes[lane].keys[frame] - lanes[lane].low) / step[lane]) as u32;
        let codes = writer.write(width, lanes[0].keys.len(), code);
        let low = std::array::from_fn(|lane| lanes[lane].low + step[lane] / 2.0);
        Self { channels: lanes.map(|lane| lane.channel), low, step, codes }
    }

    #[inline(always)]
    pub(super) fn sample<S: Simd>(&self, simd: S, words: &[Words], frame: usize, t: f32, values: &mut [f32]) {
        let [from, to] = self.codes.read_pair(simd, words, frame);
        let (low, step) = (f32x8::load_array_ref(simd, &self.low), f32x8::load_array_ref(simd, &self.step));
        let sampled = low + (from + (to - from) * t) * step;
        for lane in 0..LANES {
            values[self.channels[lane] as usize] = sampled[lane];
        }
    }
}

//! A stretch of samples that the parts of a sound are added to. Times are in seconds and pitches in hertz.

use std::f32::consts::{PI, TAU};

use throng_math::{Rng, scalar};

use crate::Sound;

const PEAK: f32 = 0.8;
/// The seconds over which a one-shot rises from silence, and returns to it.
const EDGES: [f32; 2] = [0.0005, 0.02];
/// A decay is followed for this many time constants, to -60 dB.
const DECAYS: f32 = 6.9;
/// The samples between two looks at a part's changing pitch and level.
const STRIDE: usize = 32;

pub(super) struct Track {
    samples: Vec<f32>,
    rate: f32,
    /// What runs past the end of a loop is added to its start, which leaves no seam.
    is_loop: bool,
}

/// A voice at one moment.
pub(super) struct Throat {
    pub(super) pitch: f32,
    pub(super) level: f32,
    /// The amount of noise beside the vocal folds' buzz.
    pub(super) breath: f32,
    pub(super) formants: [f32; 3],
}

impl Track {
    pub(super) fn once(seconds: f32) -> Self {
        const RATE: f32 = 32_000.0;
        Self { samples: vec![0.0; (seconds * RATE) as usize], rate: RATE, is_loop: false }
    }

    pub(super) fn looped(seconds: f32, rate: f32) -> Self {
        Self { samples: vec![0.0; (seconds * rate) as usize], rate, is_loop: true }
    }

    /// Adds a part, a stride at a time. `fill` is told the shares of the part at which each stride begins and ends.
    fn add(&mut self, start: f32, length: f32, mut fill: impl FnMut([f32; 2], &mut [f32; STRIDE])) {
        let strides = ((length * self.rate) as usize).div_ceil(STRIDE);
        let (mut index, mut part) = ((start * self.rate) as usize, [0.0; STRIDE]);
        for stride in 0..strides {
            fill([stride as f32 / strides as f32, (stride + 1) as f32 / strides as f32], &mut part);
            for value in part {
                if index >= self.samples.len() {
                    if !self.is_loop {
                        return;
                    }
                    index %= self.samples.len();
                }
                self.samples[index] += value;
                index += 1;
            }
        }
    }

    /// A struck mode: a sine that dies away with the time constant `decay`.
    pub(super) fn ring(&mut self, start: f32, pitch: f32, decay: f32, level: f32) {
        let (sin, cos) = scalar::sin_cos(TAU * pitch / self.rate);
        let kept = scalar::exp(-1.0 / (decay * self.rate));
        let (sin, cos, mut x, mut y) = (sin * kept, cos * kept, level, 0.0);
        self.add(start, DECAYS * decay, |_, part| {
            for sample in part {
                *sample = y;
                (x, y) = (x * cos - y * sin, x * sin + y * cos);
            }
        });
    }

    /// A band of noise that starts at once and dies away.
    pub(super) fn burst(&mut self, rng: &mut Rng, start: f32, pitch: f32, decay: f32, level: f32) {
        self.hiss(rng, start, DECAYS * decay, 1.0, |t| (pitch, level * scalar::exp(-DECAYS * t)));
    }

    /// A band of noise with the quality factor `sharpness`. `shape` gives its pitch and level from 0 to 1 of the way.
    pub(super) fn hiss(
        &mut self,
        rng: &mut Rng,
        start: f32,
        length: f32,
        sharpness: f32,
        shape: impl Fn(f32) -> (f32, f32),
    ) {
        let (mut band, rate) = (Band::default(), self.rate);
        self.add(start, length, |[from, to], part| {
            let ((pitch, level), (_, next)) = (shape(from), shape(to));
            band.tune(pitch / rate, sharpness);
            for (sample, level) in part.iter_mut().zip(ramp(level, next)) {
                *sample = band.filter(rng.range(-1.0..1.0)) * level;
            }
        });
    }

    /// A sine. `shape` gives its pitch and level from 0 to 1 of the way.
    pub(super) fn whistle(&mut self, start: f32, length: f32, shape: impl Fn(f32) -> (f32, f32)) {
        let (mut phase, rate) = (0.0_f32, self.rate);
        self.add(start, length, |[from, to], part| {
            let ((pitch, level), (_, next)) = (shape(from), shape(to));
            for (sample, level) in part.iter_mut().zip(ramp(level, next)) {
                *sample = scalar::sin(TAU * phase) * level;
                phase = (phase + pitch / rate).fract();
            }
        });
    }

    /// A sawtooth and breath through three formants. `shape` gives the throat from 0 to 1 of the way.
    pub(super) fn voice(&mut self, rng: &mut Rng, start: f32, length: f32, shape: impl Fn(f32) -> Throat) {
        /// Each formant's quality factor and level.
        const FORMANTS: [(f32, f32); 3] = [(6.0, 1.0), (10.0, 0.9), (12.0, 0.5)];
        /// The share by which the pitch wanders. A steady one sounds like a machine.
        const JITTER: f32 = 0.03;

        let (mut bands, mut phase, rate) = ([Band::default(); 3], 0.0, self.rate);
        let mut level = shape(0.0).level;
        self.add(start, length, |[_, to], part| {
            let throat = shape(to);
            let step = throat.pitch * (1.0 + rng.range(-JITTER..JITTER)) / rate;
            for ((band, pitch), (sharpness, _)) in bands.iter_mut().zip(throat.formants).zip(FORMANTS) {
                band.tune(pitch / rate, sharpness);
            }
            for (sample, level) in part.iter_mut().zip(ramp(level, throat.level)) {
                phase += step - if phase + step >= 1.0 { 1.0 } else { 0.0 };
                let buzz = sawtooth(phase, step) + throat.breath * rng.range(-1.0..1.0);
                let formant = |(band, (_, level)): (&mut Band, (f32, f32))| band.filter(buzz) * level;
                *sample = bands.iter_mut().zip(FORMANTS).map(formant).sum::<f32>() * level;
            }
            level = throat.level;
        });
    }

    pub(super) fn finish(mut self) -> Sound {
        if !self.is_loop {
            let [rise, fall] = EDGES.map(|seconds| (seconds * self.rate) as usize);
            self.samples.iter_mut().zip(0..rise).for_each(|(sample, age)| *sample *= age as f32 / rise as f32);
            self.samples.iter_mut().rev().zip(0..fall).for_each(|(sample, left)| *sample *= left as f32 / fall as f32);
        }
        let scale = PEAK / self.samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
        self.samples.iter_mut().for_each(|sample| *sample *= scale);
        Sound::from_checked(self.samples, self.rate as u32)
    }
}

/// Rises from 0 to 1 and falls again, as `t` goes from 0 to 1.
pub(super) fn arch(t: f32) -> f32 {
    scalar::sin(PI * t).max(0.0)
}

fn ramp(from: f32, to: f32) -> impl Iterator<Item = f32> {
    (0..STRIDE).map(move |sample| from + (to - from) * sample as f32 / STRIDE as f32)
}

/// Its jump is rounded off over a sample on each side, so that it doesn't alias.
#[inline]
fn sawtooth(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// A state-variable band-pass filter with a gain of 1 at its centre. It stays stable while it is retuned.
#[derive(Clone, Copy, Default)]
struct Band {
    state: [f32; 2],
    warped: f32,
    width: f32,
    scale: f32,
}

impl Band {
    /// `centre` is a share of the sample rate, below a half.
    fn tune(&mut self, centre: f32, sharpness: f32) {
        (self.warped, self.width) = (scalar::tan(PI * centre), 1.0 / sharpness);
        self.scale = 1.0 / (1.0 + self.warped * (self.warped + self.width));
    }

    #[inline]
    fn filter(&mut self, input: f32) -> f32 {
        let band = self.scale * (self.state[0] + self.warped * (input - self.state[1]));
        let low = self.state[1] + self.warped * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        band * self.width
    }
}

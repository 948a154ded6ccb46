//! A room's echo: a wait for the first wall, all-pass filters that thicken it, and a feedback delay network.
//!
//! The network's lines keep their lengths in every room and only their losses change, so the room can change while an
//! echo sounds.

use throng_math::scalar;

use super::{BLOCK, Block, Bus, Format, add_ramped, flush};
use crate::room::Acoustics;

const LINES: usize = 8;
/// In seconds, with no simple ratios, so that their echoes seldom coincide.
const LINE_LENGTHS: [f32; LINES] = [0.0071, 0.0137, 0.0193, 0.0269, 0.0331, 0.0413, 0.0479, 0.0593];
/// The sign with which each line is fed. No loudspeaker's mix of the lines resembles it, so none is favoured.
const INPUT_SIGNS: [f32; LINES] = [1.0, 1.0, 1.0, -1.0, 1.0, -1.0, -1.0, -1.0];
const DIFFUSER_LENGTHS: [f32; 3] = [0.0013, 0.0037, 0.0089];
const DIFFUSION: f32 = 0.6;
/// The corner of the low-pass filter in each line, in hertz. Highs die sooner than lows, as they do in air.
const DAMPING: f32 = 11_000.0;
/// In seconds.
const LONGEST_WAIT: f32 = 0.25;
/// The blocks over which one room's wait gives way to another's.
const WAIT_CHANGE: u8 = 16;

/// A ring of past samples.
struct Line {
    samples: Vec<f32>,
    next: usize,
}

impl Line {
    fn new(seconds: f32, rate: f32) -> Self {
        Self { samples: vec![0.0; (seconds * rate).round() as usize], next: 0 }
    }

    #[inline]
    fn oldest(&self) -> f32 {
        self.samples[self.next]
    }

    /// The sample that was pushed `age` pushes before the last.
    #[inline]
    fn aged(&self, age: usize) -> f32 {
        self.samples[if age < self.next { self.next - 1 - age } else { self.next + self.samples.len() - 1 - age }]
    }

    #[inline]
    fn push(&mut self, sample: f32) {
        self.samples[self.next] = flush(sample);
        self.next = if self.next + 1 == self.samples.len() { 0 } else { self.next + 1 };
    }
}

pub(super) struct Reverb {
    /// The last one that wasn't open air.
    room: Option<Acoustics>,
    history: Line,
    /// In frames: the wait that is fading out, and the one that is fading in, with the blocks that it has done so for.
    waits: [usize; 2],
    wait_changed: u8,
    diffusers: [Line; 3],
    lines: [Line; LINES],
    damped: [f32; LINES],
    pole: f32,
    /// The share of its amplitude that a sound keeps along each line, and what the room would have that be.
    kept: [f32; LINES],
    kept_goal: [f32; LINES],
    /// Unset until the first block, which has nothing to glide from.
    input_gain: Option<f32>,
}

impl Reverb {
    pub(super) fn new(rate: f32) -> Self {
        Self {
            room: None,
            history: Line::new(LONGEST_WAIT, rate),
            waits: [0; 2],
            wait_changed: WAIT_CHANGE,
            diffusers: DIFFUSER_LENGTHS.map(|seconds| Line::new(seconds, rate)),
            lines: LINE_LENGTHS.map(|seconds| Line::new(seconds, rate)),
            damped: [0.0; LINES],
            pole: scalar::exp(-std::f32::consts::TAU * DAMPING / rate),
            kept: [0.0; LINES],
            kept_goal: [0.0; LINES],
            input_gain: None,
        }
    }

    /// Adds the echo of `send`, and of what came before it, to the bus.
    pub(super) fn add(&mut self, room: Option<Acoustics>, format: &Format, send: &Block, bus: &mut Bus) {
        let goal = self.tune(room, format);
        let from = self.input_gain.unwrap_or(goal);
        let to = *self.input_gain.insert(format.glide(from, goal));
        if self.room.is_none() {
            return;
        }
        let mut input = [0.0; BLOCK];
        add_ramped(&mut input, send, from, to);

        let ring = format.settings.layout.ring();
        let output_gain = (LINES as f32 / ring.len() as f32).sqrt();
        for (frame, sample) in self.wait(&input).into_iter().enumerate() {
            let diffused = self.diffuse(sample);
            // Each loudspeaker gets a different mix of the lines, so that the echo comes from all round.
            for (&(channel, _), echo) in ring.iter().zip(self.circulate(diffused)) {
                bus[channel][frame] += echo * output_gain;
            }
        }
    }

    /// Moves the losses and the wait toward the room's, and returns the gain for the input.
    fn tune(&mut self, room: Option<Acoustics>, format: &Format) -> f32 {
        let is_first = self.room.is_none();
        if let Some(new) = room.filter(|_| room != self.room) {
            self.kept_goal = LINE_LENGTHS.map(|seconds| scalar::pow(1e-3, seconds / new.decay_time));
            self.room = room;
        }
        let Some(last) = self.room else { return 0.0 };
        let follow = |from: f32, to: f32| if is_first { to } else { format.glide(from, to) };
        self.kept = std::array::from_fn(|line| follow(self.kept[line], self.kept_goal[line]));

        let seconds = last.free_path / format.settings.speed_of_sound - LINE_LENGTHS[0];
        let wait = ((seconds * format.rate) as usize).min(self.history.samples.len() - 1);
        if is_first {
            self.waits = [wait; 2];
        } else if wait != self.waits[1] && self.wait_changed == WAIT_CHANGE {
            (self.waits, self.wait_changed) = ([self.waits[1], wait], 0);
        }

        // The energy that goes round sums as a geometric series, which this undoes.
        let kept_energy = self.kept.iter().map(|kept| kept * kept).sum::<f32>() / LINES as f32;
        room.map_or(0.0, |room| room.strength) * ((1.0 - kept_energy) / LINES as f32).sqrt()
    }

    fn wait(&mut self, input: &Block) -> Block {
        let (mut old, mut new, mut output) = ([0.0; BLOCK], [0.0; BLOCK], [0.0; BLOCK]);
        for (frame, &sample) in input.iter().enumerate() {
            self.history.push(sample);
            (old[frame], new[frame]) = (self.history.aged(self.waits[0]), self.history.aged(self.waits[1]));
        }
        let from = f32::from(self.wait_changed) / f32::from(WAIT_CHANGE);
        self.wait_changed = WAIT_CHANGE.min(self.wait_changed + 1);
        let to = f32::from(self.wait_changed) / f32::from(WAIT_CHANGE);
        add_ramped(&mut output, &old, 1.0 - from, 1.0 - to);
        add_ramped(&mut output, &new, from, to);
        output
    }

    fn diffuse(&mut self, sample: f32) -> f32 {
        self.diffusers.iter_mut().fold(sample, |sample, line| {
            let delayed = line.oldest();
            let stored = sample + DIFFUSION * delayed;
            line.push(stored);
            delayed - DIFFUSION * stored
        })
    }

    /// Moves the network on by a frame, and returns mixes of what came out of its lines.
    fn circulate(&mut self, input: f32) -> [f32; LINES] {
        let (mut out, mut back) = ([0.0; LINES], [0.0; LINES]);
        for line in 0..LINES {
            out[line] = self.lines[line].oldest();
            self.damped[line] = flush(out[line] + self.pole * (self.damped[line] - out[line]));
            back[line] = self.damped[line] * self.kept[line];
        }
        // With a symmetric matrix, ways through the same lines in opposite orders would add up in step.
        let mixed = hadamard(back);
        for (index, line) in self.lines.iter_mut().enumerate() {
            line.push(mixed[(index + 3) % LINES] + input * INPUT_SIGNS[index]);
        }
        hadamard(out)
    }
}

/// Mixes each line into every other, and keeps their energy.
#[inline]
fn hadamard([a, b, c, d, e, f, g, h]: [f32; LINES]) -> [f32; LINES] {
    const SCALE: f32 = 0.5 * std::f32::consts::FRAC_1_SQRT_2;
    let [a, b, c, d, e, f, g, h] = [a + b, a - b, c + d, c - d, e + f, e - f, g + h, g - h];
    let [a, b, c, d, e, f, g, h] = [a + c, b + d, a - c, b - d, e + g, f + h, e - g, f - h];
    [a + e, b + f, c + g, d + h, a - e, b - f, c - g, d - h].map(|sum| sum * SCALE)
}

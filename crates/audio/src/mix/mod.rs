//! From the stage's state to samples, a block at a time: choose the voices, mix them, add the echo, limit.

mod limiter;
pub(crate) mod muffler;
mod player;
mod reverb;

use std::fmt;
use std::sync::{Arc, Mutex};

use throng_math::scalar;

use self::limiter::Limiter;
use self::player::Player;
use self::reverb::Reverb;
use crate::board::{Board, Scene};
use crate::layout::MAX_CHANNELS;
use crate::{MixSettings, Report};

/// The frames that are mixed at once. Gains change along straight lines within a block.
const BLOCK: usize = 64;
/// The time constant with which gains, pitch and muffling follow the stage, in seconds. It hides the game's ticks.
const GLIDE: f32 = 0.015;
/// The seconds in which a meter falls by 20 dB.
const METER_FALL: f32 = 0.3;
/// A sound below this amplitude, -100 dB, is not mixed.
const INAUDIBLE: f32 = 1e-5;
/// How much more audible a sound must be to take another's voice, so that two alike don't keep swapping.
const INCUMBENCY: f32 = 1.2;

/// One channel's samples.
type Block = [f32; BLOCK];
type Bus = [Block; MAX_CHANNELS];

/// Turns what happens on a [`Stage`](crate::Stage) into samples. It needs no device: time passes as it renders.
pub struct Mixer {
    board: Arc<Mutex<Board>>,
    format: Format,
    scene: Scene,
    /// One for each of the board's slots.
    players: Vec<Player>,
    /// The players that could be heard, each with its claim to a voice.
    candidates: Vec<(f32, usize)>,
    reverb: Reverb,
    limiter: Limiter,
    /// Unset until the first block, which has nothing to glide from.
    volume: Option<f32>,
    report: Report,
    /// The last block, and how many of its samples have been handed out.
    ready: Bus,
    taken: usize,
}

/// The settings, and what follows from them.
struct Format {
    settings: MixSettings,
    rate: f32,
    channels: usize,
    /// The share of the way to its goal that a gliding value goes in a block.
    glide: f32,
    /// The share of a meter's reading that is left after a block.
    meter_hold: f32,
}

impl Format {
    fn glide(&self, from: f32, to: f32) -> f32 {
        // Arriving exactly keeps a value that nears zero from becoming subnormal, which is slow.
        if (to - from).abs() < 1e-9 { to } else { from + (to - from) * self.glide }
    }
}

impl Mixer {
    /// The frames by which the output is late, so that the limiter can see a peak coming.
    pub const LATENCY: usize = BLOCK;

    pub(crate) fn new(settings: &MixSettings, scene: Scene, board: Arc<Mutex<Board>>) -> Self {
        let (rate, channels) = (settings.sample_rate as f32, settings.layout.channels());
        let seconds = BLOCK as f32 / rate;
        let (glide, meter_hold) = (1.0 - scalar::exp(-seconds / GLIDE), scalar::pow(0.1, seconds / METER_FALL));
        Self {
            board,
            format: Format { settings: *settings, rate, channels, glide, meter_hold },
            scene,
            players: Vec::with_capacity(settings.max_sounds),
            candidates: Vec::with_capacity(settings.max_sounds),
            reverb: Reverb::new(rate),
            limiter: Limiter::new(rate),
            volume: None,
            report: Report::default(),
            ready: [[0.0; BLOCK]; MAX_CHANNELS],
            taken: BLOCK * channels,
        }
    }

    /// What it was made with.
    pub fn settings(&self) -> &MixSettings {
        &self.format.settings
    }

    /// Fills `samples` with what comes next: frame after frame, each with a sample for every channel, all within ±1.
    ///
    /// The samples are the same however they are split among calls. It never allocates, frees or waits.
    pub fn render(&mut self, samples: &mut [f32]) {
        let channels = self.format.channels;
        for sample in samples {
            if self.taken == BLOCK * channels {
                self.read_stage();
                self.choose_voices();
                self.mix_block();
                self.taken = 0;
            }
            *sample = self.ready[self.taken % channels][self.taken / channels];
            self.taken += 1;
        }
    }

    fn read_stage(&mut self) {
        let Ok(mut board) = self.board.try_lock() else { return };
        (self.scene, board.report) = (board.scene, self.report);
        for (index, slot) in board.slots.iter_mut().enumerate() {
            if index == self.players.len() {
                self.players.push(Player::idle(slot.cue));
            }
            self.players[index].follow(slot, &self.scene.ears, &self.format);
        }
    }

    /// The voice limit.
    fn choose_voices(&mut self) {
        self.candidates.clear();
        for (index, player) in self.players.iter_mut().enumerate() {
            let claim = player.assess(&self.scene.ears) * if player.chosen { INCUMBENCY } else { 1.0 };
            player.chosen = false;
            if claim > INAUDIBLE && !self.scene.paused {
                self.candidates.push((claim, index));
            }
        }
        let limit = self.format.settings.max_voices;
        if self.candidates.len() > limit {
            self.candidates.select_nth_unstable_by(limit, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            self.candidates.truncate(limit);
        }
        self.candidates.iter().for_each(|&(_, index)| self.players[index].chosen = true);
    }

    fn mix_block(&mut self) {
        let (mut bus, mut send) = ([[0.0; BLOCK]; MAX_CHANNELS], [0.0; BLOCK]);
        for player in &mut self.players {
            player.play(&self.scene, &self.format, &mut bus, &mut send);
        }
        self.reverb.add(self.scene.room, &self.format, &send, &mut bus);

        let from = self.volume.unwrap_or(self.scene.volume);
        let to = *self.volume.insert(self.format.glide(from, self.scene.volume));
        self.ready = [[0.0; BLOCK]; MAX_CHANNELS];
        for (ready, mixed) in self.ready.iter_mut().zip(&bus).take(self.format.channels) {
            add_ramped(ready, mixed, from, to);
        }
        self.report.limiting = 1.0 - self.limiter.limit(&mut self.ready[..self.format.channels]);

        self.report.playing = self.players.iter().filter(|player| player.is_playing()).count();
        self.report.mixed = self.candidates.len();
        for (meter, block) in self.report.peaks.iter_mut().zip(&self.ready).take(self.format.channels) {
            *meter = flush(*meter * self.format.meter_hold).max(peak(block));
        }
    }
}

impl fmt::Debug for Mixer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mixer").field("settings", self.settings()).finish_non_exhaustive()
    }
}

/// Adds `input` to `output`, with a gain that goes straight from one value to another.
fn add_ramped(output: &mut Block, input: &Block, from: f32, to: f32) {
    if from != 0.0 || to != 0.0 {
        let slope = (to - from) / BLOCK as f32;
        for frame in 0..BLOCK {
            output[frame] += input[frame] * (from + slope * frame as f32);
        }
    }
}

fn peak(block: &Block) -> f32 {
    block.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// Ends a decay before it reaches the subnormal numbers, which are slow.
#[inline]
fn flush(value: f32) -> f32 {
    if value.abs() < 1e-15 { 0.0 } else { value }
}

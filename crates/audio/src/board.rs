//! What a stage and its mixer share.
//!
//! It holds the latest state and not a queue, so it can't overflow, and a stop is never lost. The mixer only ever tries
//! its lock, and goes on with what it last read if the stage holds that.

use crate::layout::MAX_CHANNELS;
use crate::mix::muffler;
use crate::placement::Ears;
use crate::room::Acoustics;
use crate::{Playback, Sound, Source};

#[derive(Debug)]
pub(crate) struct Board {
    pub(crate) scene: Scene,
    /// Grows within the capacity that it is made with.
    pub(crate) slots: Vec<Slot>,
    pub(crate) report: Report,
}

/// What holds for every sound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene {
    pub(crate) ears: Ears,
    pub(crate) room: Option<Acoustics>,
    pub(crate) volume: f32,
    pub(crate) paused: bool,
}

/// The place of one sound.
#[derive(Debug)]
pub(crate) struct Slot {
    /// No two sounds of a stage have the same, and none has 0.
    pub(crate) generation: u64,
    pub(crate) status: Status,
    pub(crate) cue: Cue,
    /// The mixer swaps this for the sound that it is done with, so that only the stage ever frees one.
    pub(crate) parcel: Option<Sound>,
    pub(crate) audibility: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    /// The mixer may still be fading it out.
    Stopped,
    Over,
}

/// Where and how a sound is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cue {
    pub(crate) source: Source,
    pub(crate) playback: Playback,
}

impl Cue {
    /// The factors on its amplitude at the listener, and on what it sends to the room's echo.
    pub(crate) fn gains(&self, ears: &Ears) -> (f32, f32) {
        let level = self.playback.gain * muffler::gain(self.source.muffling);
        let attenuation = self.playback.attenuation(self.source.distance(ears));
        // The echo falls half as fast as the direct sound, so that what is far sounds far.
        (level * attenuation, if self.source.is_placed() { level * attenuation.sqrt() } else { 0.0 })
    }

    /// How loud it will yet get at the listener, from a sample of its sound on.
    pub(crate) fn audibility(&self, ears: &Ears, sound: &Sound, sample: usize) -> f32 {
        self.gains(ears).0 * sound.loudness_from(if self.playback.looping { 0 } else { sample })
    }
}

/// What the mixer was doing when it last read the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The sounds that have not ended, with those still on their way and those too quiet to be mixed.
    pub playing: usize,
    /// Those that have a voice: no more than [`max_voices`](crate::MixSettings::max_voices).
    pub mixed: usize,
    pub(crate) peaks: [f32; MAX_CHANNELS],
    /// The share of the mix's amplitude that the limiter takes off, in `0..=1`.
    pub limiting: f32,
}

impl Report {
    /// Each channel's peak in `0..=1`, which falls by 20 dB in 0.3 s as on a meter. Unused channels have 0.
    pub fn peaks(&self) -> &[f32] {
        &self.peaks
    }
}

use throng_math::setters;

use crate::error::{FARTHEST, check};
use crate::{AudioError, Layout};

/// The greatest factor by which a sound, or the whole mix, may be made louder.
const MAX_GAIN: f32 = 100.0;

/// What a [`Mixer`](crate::Mixer) makes, and how much work it may do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MixSettings {
    /// Frames a second, in `8_000..=192_000`. The default is 48,000.
    pub sample_rate: u32,
    /// The loudspeakers. The default is stereo.
    pub layout: Layout,
    /// The voice limit: how many sounds are mixed at once, in `1..=4096`. The default is 48.
    pub max_voices: usize,
    /// How many sounds are kept track of, mixed or not, in `max_voices..=65_536`. The default is 512.
    pub max_sounds: usize,
    /// In metres a second, in `1..=1e9`. It sets delay and Doppler shift. The default is 343.
    pub speed_of_sound: f32,
}

impl Default for MixSettings {
    fn default() -> Self {
        Self { sample_rate: 48_000, layout: Layout::Stereo, max_voices: 48, max_sounds: 512, speed_of_sound: 343.0 }
    }
}

impl MixSettings {
    setters! {
        with_sample_rate: sample_rate: u32,
        with_layout: layout: Layout,
        with_max_voices: max_voices: usize,
        with_max_sounds: max_sounds: usize,
        with_speed_of_sound: speed_of_sound: f32,
    }

    pub(crate) fn check(&self) -> Result<(), AudioError> {
        check("the mixer's sample rate", self.sample_rate as f32, 8_000.0..=192_000.0)?;
        check("max_voices", self.max_voices as f32, 1.0..=4096.0)?;
        check("max_sounds", self.max_sounds as f32, self.max_voices as f32..=65_536.0)?;
        check("the speed of sound", self.speed_of_sound, 1.0..=FARTHEST)
    }
}

/// How a sound is played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// A factor on its amplitude, in `0..=100`. The default is 1.
    pub gain: f32,
    /// A factor on its speed and pitch, in `0.125..=8`. The default is 1.
    pub pitch: f32,
    /// In metres, in `0.01..=1e9`. It is at full level up to here, and then falls as one over the distance. The default
    /// is 2.
    pub reference_distance: f32,
    /// The share of its power that comes from all round, in `0..=1`: 0 for a point, more for a crowd. The default is 0.
    pub spread: f32,
    /// The share of the sound that is skipped at first, in `0..=1`, so that copies of a loop differ. The default is 0.
    pub skip: f32,
    /// Whether it repeats until it is stopped. The default is no.
    pub looping: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { gain: 1.0, pitch: 1.0, reference_distance: 2.0, spread: 0.0, skip: 0.0, looping: false }
    }
}

impl Playback {
    setters! {
        with_gain: gain: f32,
        with_pitch: pitch: f32,
        with_reference_distance: reference_distance: f32,
        with_spread: spread: f32,
        with_skip: skip: f32,
        with_looping: looping: bool,
    }

    pub(crate) fn check(&self) -> Result<(), AudioError> {
        check_gain("the gain", self.gain)?;
        check("the pitch", self.pitch, 0.125..=8.0)?;
        check("the reference distance", self.reference_distance, 0.01..=FARTHEST)?;
        check("the spread", self.spread, 0.0..=1.0)?;
        check("the share to skip", self.skip, 0.0..=1.0)
    }

    /// The inverse-distance law.
    pub(crate) fn attenuation(&self, distance: f32) -> f32 {
        self.reference_distance / distance.max(self.reference_distance)
    }
}

pub(crate) fn check_gain(what: &'static str, gain: f32) -> Result<(), AudioError> {
    check(what, gain, 0.0..=MAX_GAIN)
}

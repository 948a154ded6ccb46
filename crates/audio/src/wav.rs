//! WAV files, in and out.

use std::io::Cursor;
use std::path::Path;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use crate::error::check;
use crate::{AudioError, Layout, Mixer, Sound};

/// Where a file with more than two channels says which loudspeakers they are for, in bytes.
const CHANNEL_MASK_AT: usize = 40;
/// The most 16-bit samples that fit the 4 GiB of a WAV file, with room for its header.
const MOST_SAMPLES: usize = (u32::MAX / 2 - 64) as usize;
/// The most bytes of a file that is loaded: an hour and a half of 16-bit stereo.
const MOST_BYTES: u64 = 1_000_000_000;

impl Sound {
    /// Reads a WAV file of 8- to 32-bit integers or 32-bit floats. Several channels are averaged into one.
    ///
    /// # Errors
    /// If it can't be read, is damaged or compressed, or [`from_samples`](Self::from_samples) refuses what it holds.
    pub fn load_wav(path: impl AsRef<Path>) -> Result<Self, AudioError> {
        let path = path.as_ref();
        let bytes = throng_store::read_file(path, MOST_BYTES).map_err(|error| in_file(path, error))?;
        Self::from_wav(&bytes).map_err(|error| in_file(path, error))
    }

    /// Like [`load_wav`](Self::load_wav), from memory.
    ///
    /// # Errors
    /// As for that.
    pub fn from_wav(bytes: &[u8]) -> Result<Self, AudioError> {
        let (spec, samples) = decode(bytes).map_err(explain)?;
        let mean = |frame: &[f32]| frame.iter().sum::<f32>() / frame.len() as f32;
        Self::from_samples(samples.chunks_exact(spec.channels.into()).map(mean).collect(), spec.sample_rate)
    }
}

fn decode(bytes: &[u8]) -> hound::Result<(WavSpec, Vec<f32>)> {
    let reader = WavReader::new(bytes)?;
    let spec = reader.spec();
    let samples: hound::Result<_> = match (spec.sample_format, spec.bits_per_sample) {
        (SampleFormat::Float, 32) => reader.into_samples().collect(),
        (SampleFormat::Int, bits @ 8..=32) => {
            let full_scale = (1_u32 << (bits - 1)) as f32;
            reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
        _ => Err(hound::Error::Unsupported),
    };
    Ok((spec, samples?))
}

fn explain(error: hound::Error) -> AudioError {
    AudioError::BadWav(match error {
        // Reading from memory fails in no other way.
        hound::Error::IoError(_) => "the WAV file is cut short".into(),
        hound::Error::FormatError(fault) => format!("not a WAV file, or a damaged one ({fault})"),
        _ => "the WAV file's encoding is not supported; save it as 16-bit PCM or 32-bit float".into(),
    })
}

fn in_file(path: &Path, reason: impl ToString) -> AudioError {
    AudioError::File { path: path.to_owned(), reason: reason.to_string() }
}

pub(crate) fn to_i16(sample: f32) -> i16 {
    (sample * 32_768.0).round() as i16
}

/// Keeps what a [`Mixer`] makes, to be measured or saved. Change the stage, advance by a tick, and repeat.
#[derive(Debug)]
pub struct Recording {
    mixer: Mixer,
    samples: Vec<f32>,
    seconds: f64,
}

impl Recording {
    /// An empty one.
    pub fn new(mixer: Mixer) -> Self {
        Self { mixer, samples: Vec::new(), seconds: 0.0 }
    }

    /// Records this many more seconds. Parts of a frame carry over, so many short ticks don't drift.
    ///
    /// # Errors
    /// If `seconds` is NaN, negative or more than a WAV file has room for.
    pub fn advance(&mut self, seconds: f32) -> Result<(), AudioError> {
        let (rate, channels) = (f64::from(self.mixer.settings().sample_rate), self.mixer.settings().layout.channels());
        let room = (MOST_SAMPLES / channels) as f64 / rate - self.seconds;
        check("the time to record", seconds, 0.0..=room.floor() as f32)?;
        self.seconds += f64::from(seconds);
        let recorded = self.samples.len();
        self.samples.resize((self.seconds * rate).round() as usize * channels, 0.0);
        self.mixer.render(&mut self.samples[recorded..]);
        Ok(())
    }

    /// All that it holds, as [`Mixer::render`] gave it.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// Writes it as a 16-bit WAV file.
    ///
    /// # Errors
    /// If the file can't be written.
    pub fn save_wav(&self, path: impl AsRef<Path>) -> Result<(), AudioError> {
        let path = path.as_ref();
        let bytes = self.encode().map_err(|error| in_file(path, error))?;
        throng_store::write_atomic(path, &bytes).map_err(|error| in_file(path, error))
    }

    fn encode(&self) -> hound::Result<Vec<u8>> {
        let (layout, sample_rate) = (self.mixer.settings().layout, self.mixer.settings().sample_rate);
        let channels = layout.channels() as u16;
        let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut bytes = Vec::new();
        let mut writer = WavWriter::new(Cursor::new(&mut bytes), spec)?;
        self.samples.iter().try_for_each(|&sample| writer.write_sample(to_i16(sample)))?;
        writer.finalize()?;

        // hound names the first loudspeakers of the standard's list, and so has a subwoofer in quad.
        let mask: u32 = match layout {
            Layout::Stereo => return Ok(bytes),
            Layout::Quad => 0x33,
            Layout::Surround51 => 0x3f,
            Layout::Surround71 => 0x63f,
        };
        bytes[CHANNEL_MASK_AT..][..4].copy_from_slice(&mask.to_le_bytes());
        Ok(bytes)
    }
}

//! Test signals, and instruments to measure them with.

use std::f32::consts::TAU;

use throng_audio::{MixSettings, Mixer, Playback, Recording, Sound, Source, Stage};
use throng_math::{Point3, scalar};

pub(crate) const RATE: f32 = 48_000.0;
/// The amplitude of a [`tone`].
pub(crate) const AMPLITUDE: f32 = 0.5;

/// A tenth of a second, which loops if the pitch is a multiple of 10 Hz. Its rate is not the mixer's.
pub(crate) fn tone(pitch: f32) -> Sound {
    let sample = |index: u16| AMPLITUDE * scalar::sin(TAU * (pitch * f32::from(index) / 44_100.0).fract());
    Sound::from_samples((0..4410).map(sample).collect(), 44_100).unwrap()
}

pub(crate) fn click() -> Sound {
    Sound::from_samples(vec![AMPLITUDE], 48_000).unwrap()
}

pub(crate) fn looping() -> Playback {
    Playback::default().with_looping(true)
}

/// Straight to the default listener's right, so that all of it is in channel 1.
pub(crate) fn right(distance: f32) -> Source {
    Source::at(Point3::new(distance, 0.0, 0.0))
}

pub(crate) fn stereo() -> (Stage, Mixer) {
    Stage::new(MixSettings::default()).unwrap()
}

/// The next samples of each channel.
pub(crate) fn render(mixer: &mut Mixer, seconds: f32) -> Vec<Vec<f32>> {
    let channels = mixer.settings().layout.channels();
    let mut samples = vec![0.0; (seconds * mixer.settings().sample_rate as f32).round() as usize * channels];
    mixer.render(&mut samples);
    split(&samples, channels)
}

/// Each channel, as it is read back from a WAV file.
pub(crate) fn through_wav(recording: &Recording) -> Vec<Vec<f32>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    recording.save_wav(file.path()).unwrap();
    let reader = hound::WavReader::open(file.path()).unwrap();
    assert_eq!(reader.spec().sample_rate as f32, RATE);
    let channels = reader.spec().channels.into();
    split(
        &reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_768.0).collect::<Vec<_>>(),
        channels,
    )
}

pub(crate) fn record(mixer: Mixer, seconds: f32) -> Vec<Vec<f32>> {
    let mut recording = Recording::new(mixer);
    recording.advance(seconds).unwrap();
    through_wav(&recording)
}

fn split(samples: &[f32], channels: usize) -> Vec<Vec<f32>> {
    (0..channels).map(|channel| samples.iter().skip(channel).step_by(channels).copied().collect()).collect()
}

pub(crate) fn during(samples: &[f32], from: f32, to: f32) -> &[f32] {
    &samples[(from * RATE).round() as usize..(to * RATE).round() as usize]
}

pub(crate) fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>() as f32
}

pub(crate) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The amplitude of one pitch, by Fourier's sum.
pub(crate) fn amplitude_at(samples: &[f32], pitch: f32) -> f32 {
    let (mut x, mut y) = (0.0, 0.0);
    for (index, sample) in samples.iter().enumerate() {
        let (sin, cos) = scalar::sin_cos(TAU * (f64::from(pitch) * index as f64 / f64::from(RATE)).fract() as f32);
        (x, y) = (x + sample * cos, y + sample * sin);
    }
    2.0 * (x * x + y * y).sqrt() / samples.len() as f32
}

/// From the first and the last time that it rises through zero.
pub(crate) fn pitch(samples: &[f32]) -> f32 {
    let rises = samples.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
    let times: Vec<_> = rises.map(|(index, pair)| index as f32 + pair[0] / (pair[0] - pair[1])).collect();
    (times.len() - 1) as f32 * RATE / (times[times.len() - 1] - times[0])
}

/// The greatest step from a sample to the next. A click is a step far beyond the signal's own.
pub(crate) fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).fold(0.0, |steepest, pair| (pair[1] - pair[0]).abs().max(steepest))
}

/// The greatest step of a [`tone`].
pub(crate) fn slope(pitch: f32) -> f32 {
    AMPLITUDE * TAU * pitch / RATE
}

/// `tolerance` is a share of what is expected.
#[track_caller]
pub(crate) fn assert_near(measured: f32, expected: f32, tolerance: f32) {
    assert!((measured - expected).abs() <= tolerance * expected.abs(), "measured {measured}, expected {expected}");
}

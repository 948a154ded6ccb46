use std::fmt;
use std::sync::Arc;

use crate::AudioError;
use crate::error::check;

/// The samples over which loudness is measured.
const WINDOW: usize = 512;
/// Full scale is 1, but floating-point files may go over.
const LOUDEST_SAMPLE: f32 = 16.0;

/// One channel of samples. Clones share them.
#[derive(Clone, PartialEq)]
pub struct Sound(Arc<Samples>);

#[derive(PartialEq)]
struct Samples {
    values: Vec<f32>,
    rate: u32,
    /// For each window, the greatest root mean square of it and those after it.
    loudness: Vec<f32>,
}

impl Sound {
    /// Takes samples with a full scale of 1, at a rate in `1_000..=768_000` a second.
    ///
    /// # Errors
    /// If there are none, the rate is out of range, or one is NaN or beyond ±16.
    pub fn from_samples(samples: Vec<f32>, sample_rate: u32) -> Result<Self, AudioError> {
        check("the sound's sample rate", sample_rate as f32, 1_000.0..=768_000.0)?;
        samples.iter().try_for_each(|&sample| check("a sample", sample, -LOUDEST_SAMPLE..=LOUDEST_SAMPLE))?;
        if samples.is_empty() { Err(AudioError::NoSamples) } else { Ok(Self::from_checked(samples, sample_rate)) }
    }

    pub(crate) fn from_checked(values: Vec<f32>, rate: u32) -> Self {
        let level = |window: &[f32]| (window.iter().map(|x| x * x).sum::<f32>() / window.len() as f32).sqrt();
        let mut loudness: Vec<_> = values.chunks(WINDOW).map(level).collect();
        for index in (1..loudness.len()).rev() {
            loudness[index - 1] = loudness[index - 1].max(loudness[index]);
        }
        Self(Arc::new(Samples { values, rate, loudness }))
    }

    /// Its samples.
    pub fn samples(&self) -> &[f32] {
        &self.0.values
    }

    /// Samples a second.
    pub fn sample_rate(&self) -> u32 {
        self.0.rate
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.0.values.len() as f32 / self.0.rate as f32
    }

    /// How loud it will yet get, from this sample on.
    pub(crate) fn loudness_from(&self, sample: usize) -> f32 {
        self.0.loudness.get(sample / WINDOW).copied().unwrap_or(0.0)
    }

    /// Its value between samples, on a Catmull-Rom spline. Beyond its ends it repeats, or is silent.
    #[inline]
    pub(crate) fn at(&self, position: f64, looping: bool) -> f32 {
        // `floor` would be a call into the C library on x86-64.
        let whole = position as isize - isize::from(position < 0.0);
        let (values, first, t) = (self.samples(), whole - 1, (position - whole as f64) as f32);
        let [a, b, c, d] = match values.get(first as usize..).and_then(<[f32]>::first_chunk) {
            Some(&inside) => inside,
            None => [first, first + 1, first + 2, first + 3].map(|index| {
                let index = if looping { index.rem_euclid(values.len() as isize) } else { index };
                values.get(index as usize).copied().unwrap_or(0.0)
            }),
        };
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Sound({} samples at {} Hz)", self.0.values.len(), self.0.rate)
    }
}

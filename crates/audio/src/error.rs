use std::ops::RangeInclusive;
use std::path::PathBuf;

use throng_math::{OutOfRange, Vector3};

/// The greatest coordinate, distance or speed. Its square still fits an `f32`.
pub(crate) const FARTHEST: f32 = 1e9;

/// Why something could not be played, read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The listener's directions don't say which side is its right.
    #[error("the listener's forward and up directions are zero or parallel; give it another with `with_up`")]
    NoOrientation,
    /// A sound was given no samples.
    #[error("the sound has no samples")]
    NoSamples,
    /// A loop was started when all that the stage can keep track of were loops.
    #[error("{0} loops are playing already; stop one, or raise `MixSettings::max_sounds`")]
    TooManyLoops(usize),
    /// A WAV file could not be read or written.
    #[error("{}: {reason}", path.display())]
    #[non_exhaustive]
    File {
        /// Which one.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// Bytes in memory are not a WAV file that can be played.
    #[error("{0}")]
    BadWav(String),
    /// There is no sound device, or it failed.
    #[error("{0}")]
    Device(String),
}

pub(crate) fn check(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), AudioError> {
    Ok(OutOfRange::check(name, value, range)?)
}

pub(crate) fn check_vector(name: &'static str, vector: Vector3<f32>) -> Result<(), AudioError> {
    vector.iter().try_for_each(|&part| check(name, part, -FARTHEST..=FARTHEST))
}

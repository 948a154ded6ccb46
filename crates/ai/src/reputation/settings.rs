use throng_math::setters;

use crate::AiError;
use crate::error::check_range;

/// How far word carries, and how long it lasts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReputationSettings {
    /// The share of the speaker's certainty that a listener takes on, in `0..=1`.
    pub hearsay: f32,
    /// Talk that would leave the listener less certain than this is not believed. In `0..=1`.
    pub min_certainty: f32,
    /// The time in which a deed comes to count for half. Seconds, from 0.001 to infinity.
    pub half_life: f32,
}

impl Default for ReputationSettings {
    /// Hearsay counts for 0.6 and is believed down to 0.1, which makes four retellings. A deed halves in an hour.
    fn default() -> Self {
        Self { hearsay: 0.6, min_certainty: 0.1, half_life: 3600.0 }
    }
}

impl ReputationSettings {
    setters! {
        with_hearsay: hearsay: f32,
        with_min_certainty: min_certainty: f32,
        with_half_life: half_life: f32,
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_range("the weight of hearsay", self.hearsay, 0.0..=1.0)?;
        check_range("the least certainty", self.min_certainty, 0.0..=1.0)?;
        check_range("the half-life", self.half_life, 0.001..=f32::INFINITY)
    }
}

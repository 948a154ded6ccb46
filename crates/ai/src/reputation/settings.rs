use crate::AiError;
use crate::check::check_range;

/// How far word carries, and how long it lasts.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReputationSettings {
    /// The share of the speaker's certainty that a listener takes on, in `0..=1`.
    pub hearsay: f32,
    /// Talk that would leave the listener less certain than this is not believed. In `0..=1`.
    pub least_certainty: f32,
    /// The time in which a deed comes to count for half. Seconds, from 0.001 to infinity.
    pub half_life: f32,
}

impl Default for ReputationSettings {
    /// Hearsay counts for 0.6 and is believed down to 0.1, which makes four retellings. A deed halves in an hour.
    fn default() -> Self {
        Self { hearsay: 0.6, least_certainty: 0.1, half_life: 3600.0 }
    }
}

impl ReputationSettings {
    /// Sets [`hearsay`](Self::hearsay).
    #[must_use]
    pub fn with_hearsay(self, hearsay: f32) -> Self {
        Self { hearsay, ..self }
    }

    /// Sets [`least_certainty`](Self::least_certainty).
    #[must_use]
    pub fn with_least_certainty(self, least_certainty: f32) -> Self {
        Self { least_certainty, ..self }
    }

    /// Sets [`half_life`](Self::half_life).
    #[must_use]
    pub fn with_half_life(self, half_life: f32) -> Self {
        Self { half_life, ..self }
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_range("the weight of hearsay", self.hearsay, 0.0..=1.0)?;
        check_range("the least certainty", self.least_certainty, 0.0..=1.0)?;
        check_range("the half-life", self.half_life, 0.001..=f32::INFINITY)
    }
}

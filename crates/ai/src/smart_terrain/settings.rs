use throng_math::setters;

use crate::AiError;
use crate::error::check_range;

/// How agents weigh distance, and how long places and agents remember.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SmartTerrainSettings {
    /// An offer this far away appeals half as much, and one twice as far a third. Metres, in `0.001..=1e9`.
    pub halving_distance: f32,
    /// The time in which a place's memory fades by half. Seconds, from 0.001 to infinity.
    pub half_life: f32,
    /// Whether an agent that has finished with a false offer knows the truth from then on.
    pub learning: bool,
}

impl Default for SmartTerrainSettings {
    /// Appeal halves at 20 m, and memory in five minutes. Nobody is fooled twice.
    fn default() -> Self {
        Self { halving_distance: 20.0, half_life: 300.0, learning: true }
    }
}

impl SmartTerrainSettings {
    setters! {
        with_halving_distance: halving_distance: f32,
        with_half_life: half_life: f32,
        with_learning: learning: bool,
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_range("the halving distance", self.halving_distance, 0.001..=1e9)?;
        check_range("the half-life", self.half_life, 0.001..=f32::INFINITY)
    }
}

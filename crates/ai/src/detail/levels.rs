use throng_math::Point3;

use crate::AiError;
use crate::error::check_range;

/// An agent loses detail only this many times further out than it gains it, so that one on the line doesn't flicker.
const HYSTERESIS: f32 = 1.1;

/// How much care an agent gets, by its distance from the nearest observer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Detail {
    /// It gets all.
    #[default]
    Near,
    /// It thinks less often.
    Middle,
    /// It thinks seldom, and may take rough paths and skip fine avoidance.
    Far,
}

/// Where the levels of detail begin, and how often agents think at each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailSettings {
    /// The metres within which an agent is [`Near`](Detail::Near), from 0 to infinity.
    pub near: f32,
    /// The metres beyond which it is [`Far`](Detail::Far); no less than `near`.
    pub far: f32,
    /// The seconds between an agent's turns at each level, the nearest first, in `0..=3`.
    pub periods: [f32; 3],
}

impl Default for DetailSettings {
    fn default() -> Self {
        Self { near: 30.0, far: 70.0, periods: [0.1, 0.25, 0.6] }
    }
}

impl DetailSettings {
    /// Sets [`near`](Self::near) and [`far`](Self::far).
    #[must_use]
    pub fn with_distances(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// Sets [`periods`](Self::periods).
    #[must_use]
    pub fn with_periods(self, periods: [f32; 3]) -> Self {
        Self { periods, ..self }
    }

    /// Confirms that every number is in its range.
    pub fn check(&self) -> Result<(), AiError> {
        check_range("the near distance", self.near, 0.0..=f32::INFINITY)?;
        check_range("the far distance", self.far, self.near..=f32::INFINITY)?;
        self.periods.iter().try_for_each(|&period| check_range("the period of thinking", period, 0.0..=3.0))
    }

    /// The level of an agent that `was` at some level. With no observers, everyone is near.
    #[inline]
    pub fn level(&self, position: Point3<f32>, was: Detail, observers: &[Point3<f32>]) -> Detail {
        let squares = observers.iter().map(|observer| (observer - position).norm_squared());
        let distance = squares.reduce(f32::min).unwrap_or(0.0).sqrt();
        let is_within = |level, limit: f32| distance <= if was <= level { limit * HYSTERESIS } else { limit };
        if is_within(Detail::Near, self.near) {
            Detail::Near
        } else if is_within(Detail::Middle, self.far) {
            Detail::Middle
        } else {
            Detail::Far
        }
    }

    /// The seconds between an agent's turns.
    #[inline]
    pub fn period(&self, level: Detail) -> f32 {
        self.periods[level as usize]
    }
}

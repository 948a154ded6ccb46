//! Randomness without the runs and patterns that players take for rigging, and with the long-run odds kept.
//!
//! Keep a filter for each thing that a player could watch, such as one archer's hits or one chest's loot.
//!
//! ```
//! use throng_ai::random::Chance;
//! use throng_math::Rng;
//!
//! let (mut hit, mut rng) = (Chance::new(), Rng::new(1));
//! let rolls = (0..1000).map(|_| hit.roll(0.9, &mut rng)).collect::<Result<Vec<_>, _>>()?;
//! assert!(rolls.windows(3).all(|three| three.contains(&true)));
//! assert!(rolls.iter().filter(|&&hit| hit).count().abs_diff(900) < 10);
//! # Ok::<(), throng_ai::AiError>(())
//! ```

mod filter;
mod number;

use throng_math::Rng;
use throng_store::StateHasher;

use self::filter::{Filter, Tally};
pub use self::number::Number;
use crate::AiError;
use crate::error::{check_count, check_range};

/// A filter remembers a result in 16 bits.
const MOST_OPTIONS: usize = u16::MAX as usize;

/// Yes or no, at odds that may change from roll to roll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chance {
    filter: Filter,
    tallies: [Tally; 2],
}

impl Chance {
    /// One that has seen no roll, with a [strictness](Self::with_strictness) of 0.08.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how unlikely a run may get, in `0..=0.2`: it is cut short before the chance of its repeats falls below
    /// this. At 0.08 a coin falls the same way at most four times running, and at 0 no run is ruled out.
    pub fn with_strictness(self, strictness: f32) -> Result<Self, AiError> {
        Ok(Self { filter: Filter::new(strictness)?, ..self })
    }

    /// `true` with a probability in `0..=1`. At 0 it never is, and at 1 it always is.
    pub fn roll(&mut self, probability: f32, rng: &mut Rng) -> Result<bool, AiError> {
        check_range("the probability", probability, 0.0..=1.0)?;
        let odds = [1.0 - f64::from(probability), f64::from(probability)];
        Ok(self.filter.draw(&mut self.tallies, |option| odds[option], |_| 0, rng) == 1)
    }

    /// Feeds a hasher everything that later rolls depend on.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        self.filter.hash(&self.tallies, hasher);
    }
}

/// One of several options. It takes time in proportion to their number, and allocates only when that grows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    filter: Filter,
    tallies: Vec<Tally>,
}

impl Choice {
    /// One that has seen no pick, with a strictness of 0.08.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`Chance::with_strictness`]. At 0.08 a die shows the same face at most twice running.
    pub fn with_strictness(self, strictness: f32) -> Result<Self, AiError> {
        Ok(Self { filter: Filter::new(strictness)?, ..self })
    }

    /// A number below `count`, each as often as any other. The count is in `1..=65_535`.
    pub fn pick(&mut self, count: usize, rng: &mut Rng) -> Result<usize, AiError> {
        check_count("options", count, 1..=MOST_OPTIONS)?;
        Ok(self.draw(count, |_| 1.0 / count as f64, rng))
    }

    /// The place of one of up to 65,535 weights, each as often as its share of their sum. They are in `0..=1e30`, and
    /// may change from pick to pick. One of 0 is never picked, so not all may be.
    pub fn pick_weighted(&mut self, weights: &[f32], rng: &mut Rng) -> Result<usize, AiError> {
        check_count("options", weights.len(), 1..=MOST_OPTIONS)?;
        weights.iter().try_for_each(|&weight| check_range("a weight", weight, 0.0..=1e30))?;
        check_count("weights above 0", weights.iter().filter(|&&weight| weight > 0.0).count(), 1..=MOST_OPTIONS)?;
        let sum: f64 = weights.iter().copied().map(f64::from).sum();
        Ok(self.draw(weights.len(), |option| f64::from(weights[option]) / sum, rng))
    }

    fn draw(&mut self, count: usize, odds: impl Fn(usize) -> f64, rng: &mut Rng) -> usize {
        self.tallies.resize(self.tallies.len().max(count), Tally::default());
        self.filter.draw(&mut self.tallies[..count], odds, |_| 0, rng)
    }

    /// Feeds a hasher everything that later picks depend on.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        self.filter.hash(&self.tallies, hasher);
    }
}

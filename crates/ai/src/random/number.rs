//! Filtered numbers: a filtered choice among equally likely bands, and then a plain draw within the band.

use std::f32::consts::LN_2;
use std::ops::Range;

use throng_math::{Rng, scalar};
use throng_store::StateHasher;

use super::filter::{Filter, Tally};
use crate::AiError;
use crate::error::check_range;

const BANDS: usize = 8;
/// The places within a band, so few that an `f32` holds the middle of each exactly.
const PLACES: u32 = 1 << 20;
/// How many numbers in a row may be on one side of the middle, and how many should rise or fall.
const LONGEST_SIDE: i8 = 4;
const LONGEST_TREND: i8 = 4;
/// The greatest size of a bound, a mean or a deviation.
const LARGEST: f32 = 1e30;

/// Uniform or Gaussian numbers that don't cluster or drift.
///
/// At most four in a row are on one side of the middle, two in the same eighth of the distribution, and five each above
/// the one before, or each below it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Number {
    filter: Filter,
    tallies: [Tally; BANDS],
    /// The last share, or 0 before the first.
    last: f32,
    /// How many in a row have been above the middle, and how many have risen. Negative for below and fallen.
    side: i8,
    trend: i8,
}

impl Number {
    /// One that has seen no draw.
    pub fn new() -> Self {
        Self::default()
    }

    /// A number between the ends of a range, which are in `-1e30..=1e30` and in order. Rounding can give either end.
    pub fn uniform(&mut self, range: Range<f32>, rng: &mut Rng) -> Result<f32, AiError> {
        check_range("the start of the range", range.start, -LARGEST..=LARGEST)?;
        check_range("the end of the range", range.end, range.start..=LARGEST)?;
        Ok(range.start + (range.end - range.start) * self.share(rng))
    }

    /// A number from a normal distribution, within 5.3 deviations of the mean. The mean is in `-1e30..=1e30`, and the
    /// deviation in `0..=1e30`.
    pub fn gaussian(&mut self, mean: f32, deviation: f32, rng: &mut Rng) -> Result<f32, AiError> {
        check_range("the mean", mean, -LARGEST..=LARGEST)?;
        check_range("the deviation", deviation, 0.0..=LARGEST)?;
        Ok(mean + deviation * normal_quantile(self.share(rng)))
    }

    /// Strictly between 0 and 1.
    fn share(&mut self, rng: &mut Rng) -> f32 {
        let Self { last, side, trend, .. } = *self;
        let objection = |band: usize| {
            let stays = side.abs() >= LONGEST_SIDE && (band >= BANDS / 2) == (side > 0);
            let steps = band as i8 - (last * BANDS as f32) as i8;
            let may_drift = trend.abs() >= LONGEST_TREND - 1 && steps * trend.signum() >= 0;
            2 * u8::from(stays) + u8::from(may_drift)
        };
        let band = self.filter.draw(&mut self.tallies, |_| 1.0 / BANDS as f64, objection, rng);
        let share = ((band as u32 * PLACES + rng.below(PLACES)) as f32 + 0.5) / (BANDS as u32 * PLACES) as f32;

        let extend = |run: i8, is_up: bool| if is_up { run.max(0) + 1 } else { run.min(0) - 1 };
        self.side = extend(side, share > 0.5);
        self.trend = if last > 0.0 { extend(trend, share > last) } else { 0 };
        self.last = share;
        share
    }

    /// Feeds a hasher everything that later draws depend on.
    pub fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { filter, tallies, last, side, trend } = self;
        filter.hash(tallies, hasher);
        hasher.write(last);
        hasher.write(&[*side, *trend]);
    }
}

/// The number that a share of the standard normal distribution lies below, to within 0.0005: formula 26.2.23 of
/// Abramowitz and Stegun.
fn normal_quantile(share: f32) -> f32 {
    let t = (-2.0 * LN_2 * scalar::log2(share.min(1.0 - share))).sqrt();
    let above = 2.515_517 + t * (0.802_853 + t * 0.010_328);
    let below = 1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308));
    (t - above / below).copysign(share - 0.5)
}

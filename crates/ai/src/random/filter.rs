//! Draws an option that continues no unlikely pattern.
//!
//! The idea is Steve Rabin's, from "Filtered Randomness for AI Decisions and Game Logic": remember the last results,
//! and refuse one that would look rigged. Refusals alone shift the odds, most of all lopsided ones. So each option also
//! keeps count of how many turns it is owed, and leans on the draw until they are paid.

use throng_math::{Rng, scalar};
use throng_store::StateHasher;

use crate::AiError;
use crate::error::check_range;

/// The longest motif whose repeats are watched for.
const LONGEST_MOTIF: usize = 4;
/// The patterns are a repeat of each length of motif, counting up and counting down.
const PATTERNS: usize = LONGEST_MOTIF + 2;
/// Counting is noticed from this many steps on.
const NOTICED_STEPS: u8 = 3;
/// A plain run stands out most. Any other pattern may get this much less likely, and a drought this much.
const PATTERN_LENIENCE: f32 = 0.5;
const DROUGHT_LENIENCE: f32 = 0.25;
/// Each turn that an option is owed multiplies its weight by `e` to this power.
const LEANING: f32 = 0.3;
/// The most turns that count, so that weights stay finite.
const MOST_OWED: f32 = 100.0;
/// Stands for the results before the first.
const NOTHING: u16 = u16::MAX;

/// What is known of one option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tally {
    /// The sum of its odds so far, less the times that it came.
    owed: f64,
    /// The chance of its staying away for as long as it has.
    drought: f32,
}

impl Default for Tally {
    fn default() -> Self {
        Self { owed: 0.0, drought: 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Filter {
    strictness: f32,
    /// The latest first.
    results: [u16; LONGEST_MOTIF],
    /// The odds at which the latest came.
    last_odds: f32,
    /// For each pattern: how many results in a row have followed it, and the chance of that.
    lengths: [u8; PATTERNS],
    chances: [f32; PATTERNS],
}

impl Default for Filter {
    fn default() -> Self {
        let results = [NOTHING; LONGEST_MOTIF];
        Self { strictness: 0.08, results, last_odds: 0.0, lengths: [0; PATTERNS], chances: [1.0; PATTERNS] }
    }
}

impl Filter {
    pub(super) fn new(strictness: f32) -> Result<Self, AiError> {
        check_range("the strictness", strictness, 0.0..=0.2)?;
        Ok(Self { strictness, ..Self::default() })
    }

    /// Draws among the options that look least rigged. `odds` must add up to 1. A higher `objection` rules an option
    /// out before anything that the filter itself has against it.
    pub(super) fn draw(
        &mut self,
        tallies: &mut [Tally],
        odds: impl Fn(usize) -> f64,
        objection: impl Fn(usize) -> u8,
        rng: &mut Rng,
    ) -> usize {
        let possible = (0..tallies.len()).filter(|&option| odds(option) > 0.0);
        let faults = |option: usize| (objection(option), self.faults(option, odds(option) as f32, tallies[option]));
        let fewest = possible.clone().map(faults).min();
        let allowed = possible.filter(|&option| Some(faults(option)) == fewest);
        let weight = |option: usize| {
            odds(option) * f64::from(scalar::exp(LEANING * (tallies[option].owed as f32).clamp(-MOST_OWED, MOST_OWED)))
        };

        let mut left = f64::from(rng.next_u32()) / (1_u64 << 32) as f64 * allowed.clone().map(weight).sum::<f64>();
        let mut drawn = 0;
        for option in allowed {
            (drawn, left) = (option, left - weight(option));
            if left < 0.0 {
                break;
            }
        }
        self.note(drawn, tallies, odds);
        drawn
    }

    /// Whether an option would make a run too long, pass over one that is overdue, or make another pattern too long.
    fn faults(&self, option: usize, odds: f32, tally: Tally) -> [bool; 3] {
        // When odds change, a long shot is not to be ruled out just for coming after an easy one.
        let repeat_odds = if self.follows(0, option) { odds.max(self.last_odds) } else { odds };
        let overdoes = |pattern: usize, lenience: f32| {
            let noticed_from = if pattern < LONGEST_MOTIF { pattern as u8 + 1 } else { NOTICED_STEPS };
            self.follows(pattern, option)
                && self.lengths[pattern] >= noticed_from - 1
                && self.chances[pattern] * repeat_odds < self.strictness * lenience
        };
        // A single absence is no drought, however likely the option: that would leave no room for the rare ones.
        let is_overdue = tally.drought < 1.0 && tally.drought * (1.0 - odds) < self.strictness * DROUGHT_LENIENCE;
        [overdoes(0, 1.0), !is_overdue, (1..PATTERNS).any(|pattern| overdoes(pattern, PATTERN_LENIENCE))]
    }

    fn follows(&self, pattern: usize, option: usize) -> bool {
        let (earlier, step) = match pattern.checked_sub(LONGEST_MOTIF) {
            None => (self.results[pattern], 0),
            Some(way) => (self.results[0], [1, -1][way]),
        };
        earlier != NOTHING && option as i32 == i32::from(earlier) + step
    }

    fn note(&mut self, drawn: usize, tallies: &mut [Tally], odds: impl Fn(usize) -> f64) {
        for pattern in 0..PATTERNS {
            (self.lengths[pattern], self.chances[pattern]) = if self.follows(pattern, drawn) {
                (self.lengths[pattern].saturating_add(1), self.chances[pattern] * odds(drawn) as f32)
            } else {
                (0, 1.0)
            };
        }
        self.results.rotate_right(1);
        (self.results[0], self.last_odds) = (drawn as u16, odds(drawn) as f32);
        for (option, tally) in tallies.iter_mut().enumerate() {
            tally.owed += odds(option);
            tally.drought *= 1.0 - odds(option) as f32;
        }
        tallies[drawn] = Tally { owed: tallies[drawn].owed - 1.0, drought: 1.0 };
    }

    pub(super) fn hash(&self, tallies: &[Tally], hasher: &mut StateHasher) {
        let Self { strictness, results, last_odds, lengths, chances } = self;
        hasher.write(&[*strictness, *last_odds]);
        hasher.write(results);
        hasher.write(lengths);
        hasher.write(chances);
        hasher.write(&(tallies.len() as u64));
        tallies.iter().for_each(|&Tally { owed, drought }| hasher.write(&[owed, f64::from(drought)]));
    }
}

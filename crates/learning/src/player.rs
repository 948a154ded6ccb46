//! What the player is good and bad at.

use serde::{Deserialize, Serialize};
use throng_math::{Rng, setters};
use throng_store::Section;

use crate::error::{check_count, check_index, check_number, check_numbers};
use crate::fading::{self, MAX_TALLY};
use crate::{LearnError, draws, record};

const MAX_TRAITS: usize = 4096;

/// How soon a [`PlayerModel`] believes and forgets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerModelSettings {
    /// After how many observations of a trait one counts for half, from 1 up to infinity, which forgets nothing.
    /// Evidence never passes about 1.44 times this.
    pub half_life: f32,
    /// How many observations of a trait, after fading, make it known, in `0.01..=1e6`.
    pub min_evidence: f32,
}

impl Default for PlayerModelSettings {
    fn default() -> Self {
        Self { half_life: 20.0, min_evidence: 2.5 }
    }
}

impl PlayerModelSettings {
    setters! {
        with_half_life: half_life: f32,
        with_min_evidence: min_evidence: f32,
    }
}

/// What is believed of one trait: a beta distribution that began as the uniform one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The expected value, in `0..=1`.
    pub value: f32,
    /// The standard deviation of the belief. The truth is mostly within two of these of the value.
    pub deviation: f32,
    /// The share of the first, ignorant deviation that is gone, in `0..=1`.
    pub confidence: f32,
    /// How many observations it rests on, after fading.
    pub evidence: f32,
}

impl Estimate {
    fn of([good, bad]: [f32; 2]) -> Self {
        let weight = good + bad + 2.0;
        let value = (good + 1.0) / weight;
        let deviation = (value * (1.0 - value) / (weight + 1.0)).sqrt();
        Self { value, deviation, confidence: (1.0 - deviation * 12_f32.sqrt()).max(0.0), evidence: good + bad }
    }
}

/// What to do about the player's weak points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// Go for them, to make the game harder.
    Exploit,
    /// Keep off them, to make it easier.
    Spare,
}

/// Estimates a player's traits, such as parrying or watching their back, each from 0 (weak) to 1 (strong).
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerModel {
    settings: PlayerModelSettings,
    /// For each trait, the faded sums of what was observed, and of what it fell short of 1.
    tallies: Vec<[f32; 2]>,
}

impl PlayerModel {
    /// A model of traits numbered from 0, of which there are `1..=4096`.
    pub fn new(traits: usize, settings: PlayerModelSettings) -> Result<Self, LearnError> {
        check_count("the number of traits", traits, 1..=MAX_TRAITS)?;
        fading::check_half_life(settings.half_life)?;
        check_number("the least evidence", settings.min_evidence, 0.01..=1e6)?;
        Ok(Self { settings, tallies: vec![[0.0; 2]; traits] })
    }

    /// Learns how the player did at a trait, in `0..=1`: 1 for a parry, 0 for a blow taken, or anything between.
    pub fn observe(&mut self, index: usize, value: f32) -> Result<(), LearnError> {
        check_index("the trait", index, self.tallies.len())?;
        check_number("the observation", value, 0.0..=1.0)?;
        let ([good, bad], remaining) = (self.tallies[index], fading::remaining(1, self.settings.half_life));
        self.tallies[index] = [good * remaining + value, bad * remaining + (1.0 - value)];
        Ok(())
    }

    /// What is believed of a trait; `None` if it has been observed too seldom, or if there is no such trait.
    pub fn estimate(&self, index: usize) -> Option<Estimate> {
        let estimate = Estimate::of(*self.tallies.get(index)?);
        (estimate.evidence >= self.settings.min_evidence).then_some(estimate)
    }

    /// The known trait with the lowest estimate.
    pub fn weakest(&self) -> Option<usize> {
        let known = (0..self.tallies.len()).filter_map(|index| Some((index, self.estimate(index)?.value)));
        known.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Which trait to put to the test next: mostly the weakest or the strongest, but another as often as the doubt
    /// about it warrants (Thompson sampling), so that the model goes on learning.
    pub fn challenge(&self, intent: Intent, rng: &mut Rng) -> usize {
        let sign = if intent == Intent::Exploit { 1.0 } else { -1.0 };
        let estimates = self.tallies.iter().map(|&tallies| Estimate::of(tallies));
        let guesses = estimates.map(|estimate| sign * (estimate.value + estimate.deviation * draws::normal(rng)));
        guesses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

const SECTION: Section = Section::new(*b"LPLA", 1);

#[derive(Serialize, Deserialize)]
struct Record {
    half_life: f32,
    min_evidence: f32,
    tallies: Vec<[f32; 2]>,
}

impl PlayerModel {
    /// The model, with its settings, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let PlayerModelSettings { half_life, min_evidence } = self.settings;
        record::write(SECTION, &Record { half_life, min_evidence, tallies: self.tallies.clone() })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let Record { half_life, min_evidence, tallies } = record::read(SECTION, bytes)?;
        check_numbers("a stored tally", tallies.as_flattened(), 0.0..=MAX_TALLY)?;
        let empty = Self::new(tallies.len(), PlayerModelSettings { half_life, min_evidence })?;
        Ok(Self { tallies, ..empty })
    }
}

//! Predicting the next action from the last few.

use serde::{Deserialize, Serialize};
use throng_math::{Rng, setters};
use throng_store::Section;

use crate::error::{check_count, check_index, check_length, check_number, check_numbers, require};
use crate::fading::{self, MAX_TALLY};
use crate::{LearnError, record};

const MAX_ACTIONS: usize = 64;
const MAX_HISTORY: usize = 12;
const MAX_TALLIES: usize = 1 << 21;

/// How far an [`NGram`] looks back, and how soon it believes and forgets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NGramSettings {
    /// The most actions that a prediction rests on, in `0..=12`. The "N" of the name is one more.
    pub history: usize,
    /// After how many observations one counts for half, from 1 up to infinity, which forgets nothing.
    pub half_life: f32,
    /// How often a history must have been seen, after fading, to be believed, in `0.01..=1e6`.
    pub min_evidence: f32,
    /// How many observations the next shorter history's prediction counts for, in `0..=1000`. At 0, probabilities are
    /// the plain frequencies after the longest history that is believed.
    pub smoothing: f32,
}

impl Default for NGramSettings {
    fn default() -> Self {
        Self { history: 3, half_life: 30.0, min_evidence: 1.5, smoothing: 1.0 }
    }
}

impl NGramSettings {
    setters! {
        with_history: history: usize,
        with_half_life: half_life: f32,
        with_min_evidence: min_evidence: f32,
        with_smoothing: smoothing: f32,
    }

    /// How many histories there are, of every length, if the settings are sound.
    fn count_histories(&self, actions: usize) -> Result<usize, LearnError> {
        check_count("the number of actions", actions, 2..=MAX_ACTIONS)?;
        check_count("the length of the history", self.history, 0..=MAX_HISTORY)?;
        fading::check_half_life(self.half_life)?;
        check_number("the least evidence", self.min_evidence, 0.01..=1e6)?;
        check_number("the smoothing", self.smoothing, 0.0..=1e3)?;
        let histories = (0..self.history).fold(1_usize, |count, _| count.saturating_mul(actions).saturating_add(1));
        let tallies = histories.saturating_mul(actions);
        check_count("the number of tallies (about actions^(history + 1))", tallies, 0..=MAX_TALLIES)?;
        Ok(histories)
    }
}

/// What an [`NGram`] expects next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The likeliest action; of equals, the first.
    pub action: usize,
    /// How many of the last actions it rests on. Less than the settings allow means that it backed off.
    pub history: usize,
    /// How often that history has been seen, after fading.
    pub evidence: f32,
    probabilities: [f32; MAX_ACTIONS],
    actions: usize,
}

impl Prediction {
    /// The probability of each action. They sum to 1.
    pub fn probabilities(&self) -> &[f32] {
        &self.probabilities[..self.actions]
    }

    /// An action drawn by those probabilities: for imitating the player, or for being less easy to bait.
    pub fn sample(&self, rng: &mut Rng) -> usize {
        let mut left = rng.unit();
        let drawn = self.probabilities().iter().position(|probability| {
            left -= probability;
            left < 0.0
        });
        drawn.unwrap_or(self.action)
    }
}

/// Predicts the next action from what followed the same few before. It allocates only when it is made.
#[derive(Clone, Debug, PartialEq)]
pub struct NGram {
    settings: NGramSettings,
    actions: usize,
    /// For each history, how often each action has followed it. The empty history is row 0, and row `r` extended into
    /// the past by action `a` is row `r * actions + a + 1`.
    tallies: Vec<f32>,
    /// When each row was last written. Its fading since then is applied when it is next used.
    written_at: Vec<u64>,
    observations: u64,
    /// The newest first.
    recent: [u8; MAX_HISTORY],
    recent_len: usize,
}

impl NGram {
    /// A predictor of actions numbered from 0, of which there are `2..=64`. It keeps a tally for every action after
    /// every history, and refuses to keep more than 2²¹ (8 MB).
    pub fn new(actions: usize, settings: NGramSettings) -> Result<Self, LearnError> {
        let histories = settings.count_histories(actions)?;
        let (tallies, written_at) = (vec![0.0; histories * actions], vec![0; histories]);
        Ok(Self { settings, actions, tallies, written_at, observations: 0, recent: [0; _], recent_len: 0 })
    }

    /// Learns that this action came next.
    pub fn observe(&mut self, action: usize) -> Result<(), LearnError> {
        check_index("the action", action, self.actions)?;
        self.observations = self.observations.saturating_add(1);
        for row in self.rows() {
            let remaining = self.remaining(row);
            let tallies = &mut self.tallies[row * self.actions..][..self.actions];
            tallies.iter_mut().for_each(|tally| *tally *= remaining);
            tallies[action] += 1.0;
            self.written_at[row] = self.observations;
        }
        self.recent.rotate_right(1);
        self.recent[0] = action as u8;
        self.recent_len = self.settings.history.min(self.recent_len + 1);
        self.recent[self.recent_len..].fill(0);
        Ok(())
    }

    /// Starts a new sequence, as at the start of a fight: the next action follows nothing. What was learned stays.
    pub fn break_sequence(&mut self) {
        (self.recent, self.recent_len) = ([0; _], 0);
    }

    /// What comes next, by the longest history that has been seen often enough; `None` if not even the empty one has.
    pub fn predict(&self) -> Option<Prediction> {
        let NGramSettings { min_evidence, smoothing, .. } = self.settings;
        let mut probabilities = [1.0 / self.actions as f32; MAX_ACTIONS];
        let mut longest = None;
        for (history, row) in self.rows().enumerate() {
            let (tallies, remaining) = (&self.tallies[row * self.actions..][..self.actions], self.remaining(row));
            let evidence = tallies.iter().sum::<f32>() * remaining;
            if evidence < min_evidence {
                break;
            }
            for (probability, tally) in probabilities.iter_mut().zip(tallies) {
                *probability = (tally * remaining + smoothing * *probability) / (evidence + smoothing);
            }
            longest = Some((history, evidence));
        }
        let (history, evidence) = longest?;
        let action = (0..self.actions).min_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]))?;
        Some(Prediction { action, history, evidence, probabilities, actions: self.actions })
    }

    /// The rows of the present history, from the empty one to the longest.
    fn rows(&self) -> impl Iterator<Item = usize> + use<> {
        let actions = self.actions;
        let longer = self.recent.into_iter().take(self.recent_len).scan(0, move |row, action| {
            *row = *row * actions + usize::from(action) + 1;
            Some(*row)
        });
        std::iter::once(0).chain(longer)
    }

    fn remaining(&self, row: usize) -> f32 {
        fading::remaining(self.observations - self.written_at[row], self.settings.half_life)
    }
}

const SECTION: Section = Section::new(*b"LNGR", 1);

#[derive(Serialize, Deserialize)]
struct Record {
    actions: usize,
    history: usize,
    half_life: f32,
    min_evidence: f32,
    smoothing: f32,
    observations: u64,
    recent: Vec<u8>,
    written_at: Vec<u64>,
    tallies: Vec<f32>,
}

impl NGram {
    /// The predictor, with its settings and the last few actions, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let NGramSettings { history, half_life, min_evidence, smoothing } = self.settings;
        let Self { actions, observations, written_at, tallies, .. } = self.clone();
        let recent = self.recent[..self.recent_len].to_vec();
        let stored =
            Record { actions, history, half_life, min_evidence, smoothing, observations, recent, written_at, tallies };
        record::write(SECTION, &stored)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let Record { actions, history, half_life, min_evidence, smoothing, observations, recent, written_at, tallies } =
            record::read(SECTION, bytes)?;
        let settings = NGramSettings { history, half_life, min_evidence, smoothing };
        let histories = settings.count_histories(actions)?;
        check_length("stored histories", written_at.len(), histories)?;
        check_length("stored tallies", tallies.len(), histories * actions)?;
        check_numbers("a stored tally", &tallies, 0.0..=MAX_TALLY)?;
        require(written_at.iter().all(|&time| time <= observations), "a stored tally lies in the future")?;
        check_count("the number of recent actions", recent.len(), 0..=history)?;
        recent.iter().try_for_each(|&action| check_index("a recent action", action.into(), actions))?;
        let (recent_len, recent) = (recent.len(), std::array::from_fn(|age| recent.get(age).copied().unwrap_or(0)));
        Ok(Self { settings, actions, tallies, written_at, observations, recent, recent_len })
    }
}

//! Weakness modification: not failing in the same way twice.

use serde::{Deserialize, Serialize};
use throng_math::{Rng, setters};
use throng_store::Section;

use crate::error::{check_count, check_number, require};
use crate::fading::{self, MAX_TALLY};
use crate::{LearnError, draws, record};

const MAX_CAPACITY: usize = 1 << 16;
/// A failure adds 1 to a choice's blame, and the choice is shunned while that is above this.
const FORGIVEN: f32 = 0.5;

/// How much [`Weaknesses`] remembers, and for how long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaknessSettings {
    /// The most pairs of a situation and a choice that are kept, in `1..=65_536`, at 24 bytes each. When it is full,
    /// the least blamed goes.
    pub capacity: usize,
    /// After how many recorded outcomes one failure is forgiven, from 1 up to infinity, which forgives nothing. Twice
    /// as many failures take one half-life more.
    pub half_life: f32,
}

impl Default for WeaknessSettings {
    fn default() -> Self {
        Self { capacity: 256, half_life: 200.0 }
    }
}

impl WeaknessSettings {
    setters! {
        with_capacity: capacity: usize,
        with_half_life: half_life: f32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Lesson {
    situation: u64,
    choice: u32,
    blame: f32,
    written_at: u64,
}

/// Remembers which choice failed in which situation, and steers away from it.
///
/// A situation is any number that you make from what matters, such as the room and the player's weapon.
#[derive(Clone, Debug, PartialEq)]
pub struct Weaknesses {
    settings: WeaknessSettings,
    /// Sorted by situation, then choice.
    lessons: Vec<Lesson>,
    outcomes: u64,
}

impl Weaknesses {
    /// A memory with nothing in it.
    pub fn new(settings: WeaknessSettings) -> Result<Self, LearnError> {
        check_count("the capacity", settings.capacity, 1..=MAX_CAPACITY)?;
        fading::check_half_life(settings.half_life)?;
        Ok(Self { settings, lessons: Vec::with_capacity(settings.capacity), outcomes: 0 })
    }

    /// Learns that a choice failed.
    pub fn record_failure(&mut self, situation: u64, choice: u32) {
        self.record(situation, choice, |blame| blame + 1.0);
    }

    /// Learns that a choice worked, which halves its blame: one success makes up for one failure, and two for two.
    pub fn record_success(&mut self, situation: u64, choice: u32) {
        self.record(situation, choice, |blame| blame * 0.5);
    }

    /// Whether a choice is shunned in a situation; `None` if no outcome of it is remembered.
    pub fn is_shunned(&self, situation: u64, choice: u32) -> Option<bool> {
        self.blame(situation, choice).map(|blame| blame > FORGIVEN)
    }

    /// One of the choices that aren't shunned, at random. If all are, the least blamed: the one that failed least often
    /// and longest ago. `None` if there are no choices.
    pub fn choose(&self, situation: u64, choices: &[u32], rng: &mut Rng) -> Option<u32> {
        let blame = |choice: u32| self.blame(situation, choice).unwrap_or(0.0);
        draws::one_of(rng, choices.iter().copied().filter(|&choice| blame(choice) <= FORGIVEN))
            .or_else(|| choices.iter().copied().min_by(|&a, &b| blame(a).total_cmp(&blame(b))))
    }

    fn record(&mut self, situation: u64, choice: u32, revise: fn(f32) -> f32) {
        self.outcomes = self.outcomes.saturating_add(1);
        let blame = revise(self.blame(situation, choice).unwrap_or(0.0));
        if self.lessons.len() == self.settings.capacity && self.find(situation, choice).is_err() {
            let ranks = self.lessons.iter().map(|lesson| (self.faded(lesson), lesson.written_at)).enumerate();
            match ranks.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))) {
                // A success is not worth forgetting a failure for.
                Some((index, (least, _))) if least <= FORGIVEN || blame > FORGIVEN => self.lessons.remove(index),
                _ => return,
            };
        }
        let lesson = Lesson { situation, choice, blame, written_at: self.outcomes };
        match self.find(situation, choice) {
            Ok(index) => self.lessons[index] = lesson,
            Err(index) => self.lessons.insert(index, lesson),
        }
    }

    fn find(&self, situation: u64, choice: u32) -> Result<usize, usize> {
        self.lessons.binary_search_by_key(&(situation, choice), |lesson| (lesson.situation, lesson.choice))
    }

    fn blame(&self, situation: u64, choice: u32) -> Option<f32> {
        self.find(situation, choice).ok().map(|index| self.faded(&self.lessons[index]))
    }

    fn faded(&self, lesson: &Lesson) -> f32 {
        lesson.blame * fading::remaining(self.outcomes - lesson.written_at, self.settings.half_life)
    }
}

const SECTION: Section = Section::new(*b"LWEA", 1);

#[derive(Serialize, Deserialize)]
struct Record {
    capacity: usize,
    half_life: f32,
    outcomes: u64,
    /// The situation and the choice, the blame, and when it was written.
    lessons: Vec<((u64, u32), f32, u64)>,
}

impl Weaknesses {
    /// The memory, with its settings, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let WeaknessSettings { capacity, half_life } = self.settings;
        let lessons = self.lessons.iter().map(|it| ((it.situation, it.choice), it.blame, it.written_at)).collect();
        record::write(SECTION, &Record { capacity, half_life, outcomes: self.outcomes, lessons })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let Record { capacity, half_life, outcomes, lessons } = record::read(SECTION, bytes)?;
        check_count("the number of stored lessons", lessons.len(), 0..=capacity)?;
        require(lessons.is_sorted_by(|a, b| a.0 < b.0), "the stored lessons are out of order")?;
        let mut loaded = Self { outcomes, ..Self::new(WeaknessSettings { capacity, half_life })? };
        for ((situation, choice), blame, written_at) in lessons {
            check_number("a stored blame", blame, 0.0..=MAX_TALLY)?;
            require(written_at <= outcomes, "a stored lesson lies in the future")?;
            loaded.lessons.push(Lesson { situation, choice, blame, written_at });
        }
        Ok(loaded)
    }
}

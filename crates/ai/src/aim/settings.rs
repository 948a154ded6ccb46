use throng_math::setters;

use crate::AiError;
use crate::error::check_range;

/// What is left to a master of a novice's error in guessing, and of its tremor.
const MASTERS_GUESS: f32 = 0.3;
const MASTERS_TREMOR: f32 = 0.1;
/// The share of a miss that a novice corrects, and a master.
const BOLDNESS: [f32; 2] = [0.25, 0.95];
/// The most by which a novice misjudges a miss, as a share of it. A master sees it as it is.
const MISJUDGMENT: f32 = 0.6;

/// How well someone shoots, and their rules of thumb. Those need only be roughly right.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimSettings {
    /// From 0, a novice, to 1, a master, who guesses better, shakes less, judges a miss truly and corrects 95% of it.
    /// A novice corrects a quarter.
    pub skill: f32,
    /// How fast the shooter takes its arrow to be, for leading a target. Metres a second, from 0.1 to infinity, at
    /// which it doesn't lead.
    pub speed: f32,
    /// How much it raises its aim for each metre of range. Radians, in `0..=1`. It is 0 for what flies straight.
    pub holdover: f32,
    /// How far off a novice's guess is at most; it is at least half that. Radians, in `0..=0.5`. A master's is 30% of
    /// it.
    pub worst_guess: f32,
    /// How far a novice's shot strays at most from where it was meant. Radians, in `0..=0.5`. A master's is 10% of it.
    pub worst_tremor: f32,
}

impl Default for AimSettings {
    /// An archer of skill 0.5, who reckons on 40 m/s and 0.003 radians a metre. A novice's guess is up to 0.15 radians
    /// off, and its tremor 0.015.
    fn default() -> Self {
        Self { skill: 0.5, speed: 40.0, holdover: 0.003, worst_guess: 0.15, worst_tremor: 0.015 }
    }
}

impl AimSettings {
    setters! {
        with_skill: skill: f32,
        with_speed: speed: f32,
        with_holdover: holdover: f32,
        with_worst_guess: worst_guess: f32,
        with_worst_tremor: worst_tremor: f32,
    }

    pub(super) fn check(&self) -> Result<(), AiError> {
        check_range("the skill", self.skill, 0.0..=1.0)?;
        check_range("the arrow's speed", self.speed, 0.1..=f32::INFINITY)?;
        check_range("the holdover", self.holdover, 0.0..=1.0)?;
        check_range("the worst guess", self.worst_guess, 0.0..=0.5)?;
        check_range("the worst tremor", self.worst_tremor, 0.0..=0.5)
    }

    fn by_skill(&self, [novice, master]: [f32; 2]) -> f32 {
        novice + (master - novice) * self.skill
    }

    pub(super) fn guess_error(&self) -> f32 {
        self.worst_guess * self.by_skill([1.0, MASTERS_GUESS])
    }

    pub(super) fn tremor(&self) -> f32 {
        self.worst_tremor * self.by_skill([1.0, MASTERS_TREMOR])
    }

    pub(super) fn boldness(&self) -> f32 {
        self.by_skill(BOLDNESS)
    }

    pub(super) fn misjudgment(&self) -> f32 {
        self.by_skill([MISJUDGMENT, 0.0])
    }
}

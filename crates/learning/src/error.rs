use std::ops::RangeInclusive;

use throng_math::OutOfRange;
use throng_store::StoreError;

/// Why a learner refused something. Unless a method says otherwise, the learner is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A count or an index is out of its range.
    #[error("{name} is {value}, but must be from {} to {}", range.start(), range.end())]
    #[non_exhaustive]
    Count {
        /// What is counted.
        name: &'static str,
        /// What it is.
        value: usize,
        /// What it may be.
        range: RangeInclusive<usize>,
    },
    /// A list has the wrong length.
    #[error("there are {found} {name}, but there must be {expected}")]
    #[non_exhaustive]
    Length {
        /// What is listed.
        name: &'static str,
        /// How many there are.
        found: usize,
        /// How many there must be.
        expected: usize,
    },
    /// There is nothing to learn from, or to choose among.
    #[error("there are no {0}; give at least one")]
    Empty(&'static str),
    /// The variable of this name, in a Bayesian network, is among its own ancestors.
    #[error("`{0}` is among its own ancestors; remove a link of the cycle")]
    Cycle(String),
    /// A Bayesian network gives the evidence a probability of zero.
    #[error("the evidence has probability zero; leave some of it out, or allow for it in the tables")]
    ImpossibleEvidence,
    /// A neural network has been neither trained nor given weights.
    #[error("the network knows nothing yet; train it, or set its weights")]
    Untrained,
    /// A neural network's sums have grown past what `f32` can hold.
    #[error("the network's sums overflow; scale its inputs to about -1..=1, or lower its learning rate")]
    Overflow,
    /// The parts of a description, or of a stored learner, don't fit together.
    #[error("{0}")]
    Inconsistent(String),
    /// Stored bytes are damaged, or are those of something else.
    #[error(transparent)]
    Store(#[from] StoreError),
}

pub(crate) fn check_number(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), LearnError> {
    Ok(OutOfRange::check(name, value, range)?)
}

pub(crate) fn check_numbers(name: &'static str, values: &[f32], range: RangeInclusive<f32>) -> Result<(), LearnError> {
    values.iter().try_for_each(|&value| check_number(name, value, range.clone()))
}

pub(crate) fn check_finite(name: &'static str, value: f32) -> Result<(), LearnError> {
    check_number(name, value, f32::MIN..=f32::MAX)
}

pub(crate) fn check_count(name: &'static str, value: usize, range: RangeInclusive<usize>) -> Result<(), LearnError> {
    if range.contains(&value) { Ok(()) } else { Err(LearnError::Count { name, value, range }) }
}

/// `count` must not be 0.
pub(crate) fn check_index(name: &'static str, index: usize, count: usize) -> Result<(), LearnError> {
    check_count(name, index, 0..=count - 1)
}

pub(crate) fn check_length(name: &'static str, found: usize, expected: usize) -> Result<(), LearnError> {
    if found == expected { Ok(()) } else { Err(LearnError::Length { name, found, expected }) }
}

pub(crate) fn require(holds: bool, problem: &str) -> Result<(), LearnError> {
    if holds { Ok(()) } else { Err(LearnError::Inconsistent(problem.to_owned())) }
}

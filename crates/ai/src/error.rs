//! The crate's error, and the checks that keep bad numbers out.

use std::ops::RangeInclusive;

use throng_math::{OutOfRange, Point3};

/// Why a call was refused. Nothing has then changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AiError {
    /// A triangle of the scenery was refused.
    #[error("the scenery is not sound: {0}")]
    Scenery(#[from] throng_spatial::BvhError),
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A point or a vector has a coordinate that is infinite or NaN.
    #[error("{name} is ({}, {}, {}), but must be finite", .point.x, .point.y, .point.z)]
    NotFinite {
        /// What it is, in words.
        name: &'static str,
        /// What it was.
        point: Point3<f32>,
    },
    /// An influence map would take too much memory.
    #[error("an influence map has at most {limit} cells, but this one needs {cells}; make its cells wider")]
    TooManyCells {
        /// How many it needs.
        cells: u64,
        /// How many it may have.
        limit: u64,
    },
    /// The influence map has no layer of this number. One of another map is noticed only in that case.
    #[error("the influence map has no such layer")]
    NoSuchLayer,
    /// A layer was given what only another kind of layer takes.
    #[error("the layer takes no {0}; sources are for `add_layer`, and marks for `add_lasting_layer`")]
    WrongLayer(&'static str),
    /// There are too few of something, or too many.
    #[error("the number of {name} is {value}, but must be from {} to {}", range.start(), range.end())]
    Count {
        /// What was counted, in words.
        name: &'static str,
        /// How many there were.
        value: usize,
        /// How many there may be.
        range: RangeInclusive<usize>,
    },
    /// An agent's number would take too large a table.
    #[error("the low 32 bits of an agent's number are {slot}, but must be below {limit}; number agents densely")]
    AgentSlot {
        /// What they were.
        slot: u32,
        /// What they must be below.
        limit: u32,
    },
    /// A later agent has taken this one's slot.
    #[error("agent {0:#x} is gone, and a later one has its slot")]
    NoSuchAgent(u64),
    /// A smart object has been removed, or lacks the offer.
    #[error("the object has been removed, or makes no such offer")]
    NoSuchOffer,
    /// Others have reserved every spot of a smart object.
    #[error("every spot of the object is taken; pick again")]
    Taken,
}

pub(crate) fn check_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), AiError> {
    Ok(OutOfRange::check(name, value, range)?)
}

pub(crate) fn check_finite(name: &'static str, point: Point3<f32>) -> Result<(), AiError> {
    if point.iter().all(|coordinate| coordinate.is_finite()) { Ok(()) } else { Err(AiError::NotFinite { name, point }) }
}

pub(crate) fn check_count(name: &'static str, count: usize, range: RangeInclusive<usize>) -> Result<(), AiError> {
    if range.contains(&count) { Ok(()) } else { Err(AiError::Count { name, value: count, range }) }
}

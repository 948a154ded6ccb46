use std::ops::RangeInclusive;

/// Why a step of avoidance was refused. The bodies are left as they were.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AvoidanceError {
    /// A setting or the time step is NaN or outside its range.
    #[error("the {name} is {value}, but must be from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// What the number is for.
        name: &'static str,
        /// The number.
        value: f32,
        /// What it may be.
        range: RangeInclusive<f32>,
    },
    /// The body with this index has a field that is NaN or outside the range that [`Body`](crate::Body) gives it.
    #[error("body {0} has a position, velocity, radius or other field that is NaN or out of range")]
    BadBody(usize),
}

pub(crate) fn check_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), AvoidanceError> {
    if range.contains(&value) { Ok(()) } else { Err(AvoidanceError::OutOfRange { name, value, range }) }
}

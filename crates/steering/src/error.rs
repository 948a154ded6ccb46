use std::ops::RangeInclusive;

use throng_math::OutOfRange;

/// Why a movement, a behaviour or a step of avoidance was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SteeringError {
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The thing with this name holds NaN or an infinity.
    #[error("the {0} holds a number that is NaN or infinite")]
    NotFinite(&'static str),
    /// The member of a flock with this index has a position, velocity or heading that is NaN or infinite.
    #[error("member {0} of the flock has a position, velocity or heading that is NaN or infinite")]
    BadMember(usize),
    /// The body with this index has a field that is NaN or outside the range that [`Body`](crate::Body) gives it.
    #[error("body {0} has a position, velocity, radius or other field that is NaN or out of range")]
    BadBody(usize),
    /// A route was given no points.
    #[error("a route needs at least one point")]
    EmptyRoute,
}

pub(crate) fn check_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), SteeringError> {
    Ok(OutOfRange::check(name, value, range)?)
}

pub(crate) fn check_time_step(dt: f32) -> Result<(), SteeringError> {
    check_range("the time step", dt, 0.0..=60.0)
}

pub(crate) fn check_finite<'a>(
    name: &'static str,
    numbers: impl IntoIterator<Item = &'a f32>,
) -> Result<(), SteeringError> {
    if numbers.into_iter().all(|number| number.is_finite()) { Ok(()) } else { Err(SteeringError::NotFinite(name)) }
}

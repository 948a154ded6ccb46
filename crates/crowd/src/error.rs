use std::ops::RangeInclusive;

use throng_math::{OutOfRange, Point3};
use throng_steering::SteeringError;

use crate::AgentId;

/// Why a call on a crowd was refused. The crowd is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The handle is of an agent that is not in this crowd.
    #[error("{0:?} has been removed, or belongs to another crowd")]
    NoSuchAgent(AgentId),
    /// A number is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// A point has a coordinate that is NaN or infinite.
    #[error("the point {},{},{} has a coordinate that is NaN or infinite", .0.x, .0.y, .0.z)]
    NotFinite(Point3<f32>),
    /// No walkable ground is near a point.
    #[error("there is nowhere to stand near {},{},{}; choose a point on walkable ground", .0.x, .0.y, .0.z)]
    OffMesh(Point3<f32>),
    /// The crowd's settings have no [path rules](crate::CrowdSettings::path_rules) of this number.
    #[error("the crowd has no path rules number {0}; add them to its settings")]
    NoSuchRules(u32),
    /// More agents were asked for than there is room for.
    #[error("{wanted} agents don't fit: there is room for {fit}; ask for fewer, or make them smaller")]
    NoRoom {
        /// How many were asked for.
        wanted: usize,
        /// The most that the same call would place.
        fit: usize,
    },
    /// The avoidance settings are wrong.
    #[error(transparent)]
    Avoidance(#[from] SteeringError),
}

pub(crate) fn check_range(name: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), CrowdError> {
    Ok(OutOfRange::check(name, value, range)?)
}

pub(crate) fn check_finite(point: Point3<f32>) -> Result<(), CrowdError> {
    if point.iter().all(|coordinate| coordinate.is_finite()) { Ok(()) } else { Err(CrowdError::NotFinite(point)) }
}

use std::ops::RangeInclusive;

use thiserror::Error;

/// The significant digits that a message gives of a setting, and of something that was measured.
const SETTING_DIGITS: usize = 6;
const MEASURE_DIGITS: usize = 3;

/// A number without the tail that arithmetic leaves on it.
fn rounded(value: f32, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value.into())
}

/// Why a level could not be baked.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is out of its range, or not a number.
    #[error(
        "{name} is {}, but must be from {} to {} {unit}",
        rounded(*value, SETTING_DIGITS),
        rounded(*range.start(), SETTING_DIGITS),
        rounded(*range.end(), SETTING_DIGITS)
    )]
    Setting {
        /// The setting, in words.
        name: &'static str,
        /// What it was.
        value: f32,
        /// What it may be.
        range: RangeInclusive<f32>,
        /// The unit of the value and the range.
        unit: &'static str,
    },
    /// A coordinate is infinite or not a number.
    #[error("triangle {triangle} has a coordinate that is not a finite number; repair or remove it")]
    NotFinite {
        /// The triangle's index.
        triangle: usize,
    },
    /// A corner lies so far out that an `f32` can't tell one cell from the next.
    #[error(
        "triangle {triangle} reaches {distance} m from the origin, and cells of this size allow {limit:.0} m; look for \
         a stray vertex, check that the level is in metres, or move it nearer the origin"
    )]
    TooFar {
        /// The triangle's index.
        triangle: usize,
        /// Its largest coordinate, in metres.
        distance: f32,
        /// The largest that is allowed, in metres.
        limit: f32,
    },
    /// There is more ground than can be baked in reasonable time and memory.
    #[error(
        "the level has too much ground for cells of {} m ({} square metres, {} m across); check that it is in \
         metres, or use larger cells",
        rounded(*cell_size, MEASURE_DIGITS),
        rounded(*area, MEASURE_DIGITS),
        rounded(*width, MEASURE_DIGITS)
    )]
    TooLarge {
        /// The area of the level's floors, in square metres.
        area: f32,
        /// The longer side of the box around them, in metres.
        width: f32,
        /// The cell size, in metres.
        cell_size: f32,
    },
    /// No triangle faces up.
    #[error(
        "there is nowhere to stand: none of the {triangles} triangles faces up within the steepest slope; check that \
         Y is up and that floors are counter-clockwise seen from above"
    )]
    NoFloor {
        /// How many triangles there were.
        triangles: usize,
    },
    /// There are floors, but the agent fits on none.
    #[error(
        "there is nowhere to stand: no floor has room for an agent {radius} m in radius and {height} m tall, in a \
         level {} m across; check that the level is in metres with Y up, or use a smaller agent or smaller cells",
        rounded(*width, MEASURE_DIGITS)
    )]
    NoRoom {
        /// The agent's radius, in metres.
        radius: f32,
        /// The agent's height, in metres.
        height: f32,
        /// The longer side of the box around the floors, in metres.
        width: f32,
    },
    /// The bake was asked to stop.
    #[error("the bake was cancelled")]
    Cancelled,
}

/// Why bytes could not be loaded as a navmesh.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes are damaged, hold no navmesh, or hold one of a newer format.
    #[error(transparent)]
    Store(#[from] throng_store::StoreError),
    /// The bytes are whole, but what they describe is no navmesh.
    #[error("the stored navmesh is invalid ({0}); bake it again")]
    Invalid(&'static str),
}

/// Why there is no path, not even a partial one.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathError {
    /// No walkable surface is near the start.
    #[error("the start is on no walkable surface")]
    StartOffMesh,
    /// The start or the goal has a coordinate that is infinite or not a number.
    #[error("the start or the goal is not a finite point")]
    NotFinite,
    /// A location belongs to another navmesh.
    #[error("the start or the goal is a location on another navmesh; find it again with `nearest`")]
    StaleLocation,
}

use thiserror::Error;
use throng_math::OutOfRange;

/// The significant digits that a message gives of something that was measured.
const MEASURE_DIGITS: usize = 3;
/// Multiplies a least value that is advised, so that it is still enough when rounded.
const ROUNDING_ROOM: f32 = 1.01;

/// A number without the tail that arithmetic leaves on it.
fn rounded(value: f32, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value.into())
}

/// Why a level could not be baked.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum BakeError {
    /// A setting is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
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
        "the level has too much ground for cells of {} m ({} square metres, {} m across): the limit is {limit} \
         cells of floor; check that it is in metres and scale it if not, or use a cell size of {} m or more",
        rounded(*cell_size, MEASURE_DIGITS),
        rounded(*area, MEASURE_DIGITS),
        rounded(*width, MEASURE_DIGITS),
        rounded(ROUNDING_ROOM * (*area / *limit as f32).sqrt(), MEASURE_DIGITS)
    )]
    TooLarge {
        /// The area of the level's floors, in square metres.
        area: f32,
        /// The longer side of the box around them, in metres.
        width: f32,
        /// The cell size, in metres.
        cell_size: f32,
        /// The most cells of floor that are allowed.
        limit: u64,
    },
    /// The floors are few enough, but the triangles are so long or so piled up that a bake would take too long.
    #[error(
        "the bake would pass the limit of {limit} {what}; look for stray vertices and repeated faces, check that the \
         level is in metres, or use a larger cell size"
    )]
    TooMuchWork {
        /// What there is too much of, in words.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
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
    /// Agents that are to share voxels differ in something that the voxels depend on.
    #[error("agents that are baked together must have the same {0}; set it alike for all, or bake them apart")]
    Unshared(&'static str),
    /// A navmesh that was made from polygons has no tiles.
    #[error("a navmesh that was made from polygons can't be rebaked; make it again")]
    NotBaked,
    /// The box of a rebake has a coordinate that is not a number.
    #[error("the box to rebake has a coordinate that is not a number")]
    NotABox,
    /// The bake was asked to stop.
    #[error("the bake was cancelled")]
    Cancelled,
}

/// Why some polygons make no navmesh.
#[derive(Clone, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum PolygonError {
    /// A setting is out of its range.
    #[error(transparent)]
    Setting(#[from] BakeError),
    /// There are none.
    #[error("there are no polygons")]
    Empty,
    /// An index is too large.
    #[error("polygon {polygon} uses vertex {index}, but there are {vertices}")]
    NoSuchVertex {
        /// The polygon's index.
        polygon: usize,
        /// The vertex that it names.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A coordinate is too large, or not a number.
    #[error("polygon {polygon} has a corner that is not a finite point within {limit:.0} m of the origin")]
    TooFar {
        /// The polygon's index.
        polygon: usize,
        /// The largest coordinate that is allowed, in metres.
        limit: f32,
    },
    /// A polygon has too many corners.
    #[error("polygon {polygon} has more than {limit} corners; split it")]
    TooManyCorners {
        /// The polygon's index.
        polygon: usize,
        /// The most that are allowed.
        limit: usize,
    },
    /// A polygon is a point, a line or a wall.
    #[error("polygon {polygon} has no area seen from above; check that Y is up, or remove it")]
    NoArea {
        /// The polygon's index.
        polygon: usize,
    },
    /// A polygon has a dent, or crosses itself.
    #[error("polygon {polygon} is not convex seen from above; split it")]
    NotConvex {
        /// The polygon's index.
        polygon: usize,
    },
    /// Two polygons lie on the same side of an edge that they share.
    #[error("polygons {} and {} share an edge and overlap; remove one", polygons[0], polygons[1])]
    Overlap {
        /// Their indices.
        polygons: [usize; 2],
    },
}

/// Why a navmesh was left as it was.
#[derive(Clone, Copy, Debug, Error, PartialEq)]
#[non_exhaustive]
pub enum EditError {
    /// A volume has no points.
    #[error("a volume needs at least one point")]
    NoPoints,
    /// A coordinate is too large, or not a number.
    #[error("a point is not finite, or is more than {limit:.0} m from the origin")]
    TooFar {
        /// The largest coordinate that is allowed, in metres.
        limit: f32,
    },
    /// A link's cost or rise is negative, infinite or NaN.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    /// The volume was removed, or is another navmesh's.
    #[error("the navmesh has no such volume")]
    NoSuchVolume,
    /// No volume belongs to the door.
    #[error("the navmesh has no door {0}")]
    NoSuchDoor(u32),
    /// All 2^32 handles have been given out.
    #[error("the navmesh has given out all its handles; move volumes in place of adding new ones")]
    OutOfHandles,
    /// Tiles were baked for a navmesh with other settings, or one that lies elsewhere.
    #[error("the tiles were baked for another navmesh")]
    ForeignTiles,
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
    /// A location's polygon has changed, or is another navmesh's.
    #[error("the start or the goal is a stale location; find it again with `refresh`")]
    StaleLocation,
    /// A cost in the rules is not a number above zero.
    #[error("a cost in the path's rules is not a number above zero")]
    BadCost,
    /// There is no sliced search to resume.
    #[error("no search is under way; call `begin` first")]
    NotBegun,
}

pub(crate) fn not_negative(name: &'static str, value: f32) -> Result<f32, OutOfRange> {
    OutOfRange::check(name, value, 0.0..=f32::INFINITY).map(|()| value)
}

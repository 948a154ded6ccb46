/// Why cells and portals could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VisibilityError {
    /// A part of the input has a coordinate that is NaN, infinite or beyond 100 km.
    #[error("{part} {index} has a coordinate that is NaN, infinite or beyond 100 km; repair or remove it")]
    TooFar {
        /// What kind of part: a brush, a triangle, a door and so on.
        part: &'static str,
        /// Its place among those of its kind, or a door's number.
        index: usize,
    },
    /// The room with this number has no volume.
    #[error("room {0} has no volume; give it planes that enclose some space")]
    EmptyRoom(u32),
    /// The portal with this index has no area, or doesn't join two rooms that exist.
    #[error("portal {0} needs some area, and two different rooms that have been added")]
    BadPortal(usize),
    /// The bake was asked to stop.
    #[error("the bake was cancelled")]
    Cancelled,
}

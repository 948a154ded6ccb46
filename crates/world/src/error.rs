use throng_crowd::CrowdError;
use throng_nav::{BakeError, EditError};

/// Why a world could not be made, or a command was rejected.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The tick rate is out of range.
    #[error("the tick rate must be from 1 to 1000 a second, not {0}")]
    TickRate(u32),
    /// A command was handed to a tick other than its own.
    #[error("a command for tick {stamped} was given to tick {now}")]
    WrongTick {
        /// The command's tick.
        stamped: u64,
        /// The tick that it was given to.
        now: u64,
    },
    /// The content has no character of this kind.
    #[error("there is no character of kind {0}")]
    NoSuchKind(u32),
    /// The crowd refused: a stale handle, a bad number, a place off the navmesh, or no room.
    #[error(transparent)]
    Crowd(#[from] CrowdError),
    /// The navmesh refused: a bad point, or no such obstacle or door.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// New ground could not be baked.
    #[error(transparent)]
    Bake(#[from] BakeError),
}

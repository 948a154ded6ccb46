use throng_ai::AiError;
use throng_crowd::{AgentId, CrowdError};
use throng_math::{OutOfRange, Point3};
use throng_nav::{BakeError, EditError};

/// Why a world could not be made, or a command was rejected.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A setting is NaN or outside its range.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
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
    /// The content has no role of this number.
    #[error("there is no role {0}")]
    NoSuchRole(u32),
    /// The command is for an agent that plays a role.
    #[error("agent {0:?} plays no role")]
    NoRole(AgentId),
    /// A note that agents don't have, or a value that is not finite.
    #[error("note {0} can't be {1}: there are {notes} notes, and each is finite", notes = crate::mind::NOTES)]
    BadNote(usize, f32),
    /// A leaf sent its agent to a point that is not finite, or at such a pace or a negative one.
    #[error("an agent can't go to {0} at a pace of {1}")]
    BadErrand(Point3<f32>, f32),
    /// A leaf gave a heading that is not finite.
    #[error("an agent can't face the heading {0}")]
    BadHeading(f32),
    /// A number of the senses, of a signal or of the levels of detail is out of range.
    #[error(transparent)]
    Ai(#[from] AiError),
    /// The crowd refused: a stale handle, a bad number, a place off the navmesh, or no room.
    #[error(transparent)]
    Crowd(#[from] CrowdError),
    /// The navmesh refused: a bad point, or no such obstacle or door.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// New ground could not be baked.
    #[error(transparent)]
    Bake(#[from] BakeError),
    /// Physics refused: a bad number, or no such prop.
    #[cfg(feature = "physics")]
    #[error(transparent)]
    Physics(#[from] throng_physics::PhysicsError),
    /// An input is for a player that the game doesn't have.
    #[cfg(feature = "game")]
    #[error("there is no player {0}")]
    NoSuchPlayer(u32),
    /// A player's move has a direction that is not finite.
    #[cfg(feature = "game")]
    #[error("player {0} was given a direction that is not finite")]
    BadMove(u32),
    /// A game was asked for more than it can have.
    #[cfg(feature = "game")]
    #[error("a game has at most {limit} {what}, not {count}")]
    TooMany {
        /// Of what, in words.
        what: &'static str,
        /// How many were asked for.
        count: u32,
        /// How many it can have.
        limit: u32,
    },
    /// The command needs physics, and the content has no solid ground.
    #[cfg(feature = "physics")]
    #[error("the world has no physics; give its content solid ground")]
    NoPhysics,
    /// An agent of this kind was struck, but its character was added without a ragdoll.
    #[cfg(feature = "physics")]
    #[error("characters of kind {0} have no ragdoll")]
    NoRagdoll(u32),
    /// The command is for an agent that has a character controller.
    #[cfg(feature = "physics")]
    #[error("agent {0:?} is not embodied")]
    NotEmbodied(AgentId),
}

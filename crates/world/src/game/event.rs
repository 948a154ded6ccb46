use std::sync::Arc;

use throng_math::Point3;

use crate::{Event, WorldError};
use throng_crowd::AgentId;

/// Something that happened in a tick of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GameEvent {
    /// It happened in the world.
    World(Event),
    /// Something made a sound.
    Sound(Noise, Point3<f32>),
    /// The scene has something to tell a player.
    Message(u32, Arc<str>),
    /// One agent knocked another down, by hand or with an arrow.
    #[non_exhaustive]
    Struck {
        /// Who fell.
        victim: AgentId,
        /// Who did it.
        by: AgentId,
    },
    /// The game has been won or lost. The world goes on.
    Ended(Outcome),
    /// The game began again, in a new world.
    Restarted,
    /// An input changed nothing.
    #[non_exhaustive]
    Refused {
        /// Its index among those given to the tick.
        input: usize,
        /// Why.
        error: WorldError,
    },
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The players won.
    Won,
    /// They lost.
    Lost,
}

/// A sort of sound. Footsteps follow from the agents' gaits, and have no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Noise {
    /// A blow landed.
    Blow,
    /// An arrow was loosed.
    Bowstring,
    /// An arrow struck the level.
    Arrow,
    /// A stone landed.
    Stone,
    /// A door began to move.
    Door,
    /// Someone shouted.
    Shout,
    /// The alarm was rung.
    Bell,
}

use std::sync::Arc;

use throng_ai::senses::{Alert, Signal};
use throng_crowd::{AgentId, LinkMove, Status};
use throng_nav::VolumeId;

use crate::WorldError;

/// Something that happened in a tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An agent was added.
    #[non_exhaustive]
    Spawned {
        /// Its handle.
        agent: AgentId,
        /// The index of the command that added it, among those given to the tick.
        command: usize,
    },
    /// A command changed nothing.
    #[non_exhaustive]
    Rejected {
        /// Its index among those given to the tick.
        command: usize,
        /// Why.
        error: WorldError,
    },
    /// An agent arrived, found its goal unreachable, or got stuck.
    Became(AgentId, Status),
    /// An agent set off over a link.
    LinkBegun(AgentId, LinkMove),
    /// An agent landed at the end of a link.
    LinkEnded(AgentId, LinkMove),
    /// An obstacle was added.
    #[non_exhaustive]
    ObstacleAdded {
        /// Its handle.
        obstacle: VolumeId,
        /// The index of the command that added it, among those given to the tick.
        command: usize,
    },
    /// The time has come for the ground of an [`Action::Rebake`](crate::Action::Rebake).
    #[non_exhaustive]
    Rebaked {
        /// The tick of the command.
        tick: u64,
        /// Its index among those given to that tick.
        command: usize,
        /// Whether the ground is now in the navmesh, or why that is as it was.
        result: Result<(), WorldError>,
    },
    /// An agent's suspicion of something crossed a threshold.
    Alerted(AgentId, Alert),
    /// An agent made a noise, shouted, gestured or put up a notice.
    Sent(AgentId, Signal),
    /// An agent opened a door that was in its way.
    Opened(AgentId, u32),
    /// An agent's behaviour [emitted](crate::mind::Mind::emit) a name.
    Emitted(AgentId, Arc<str>),
    /// A leaf of an agent's behaviour raised an error or panicked. The agent starts afresh in a second.
    Faulted(AgentId, String),
    /// An agent left or was removed. Its handle now names nothing.
    Removed(AgentId),
    /// A prop or a ragdoll did something.
    #[cfg(feature = "physics")]
    Physics(crate::physical::PhysicsEvent),
}

impl Event {
    pub(crate) fn of_crowd(event: throng_crowd::Event) -> Option<Self> {
        match event {
            throng_crowd::Event::Became(agent, status) => Some(Self::Became(agent, status)),
            throng_crowd::Event::LinkBegun(agent, link_move) => Some(Self::LinkBegun(agent, link_move)),
            throng_crowd::Event::LinkEnded(agent, link_move) => Some(Self::LinkEnded(agent, link_move)),
            _ => None,
        }
    }
}

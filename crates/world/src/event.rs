use throng_crowd::{AgentId, Status};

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
    /// An agent left or was removed. Its handle now names nothing.
    Removed(AgentId),
}

impl Event {
    pub(crate) fn of_crowd(event: throng_crowd::Event) -> Option<Self> {
        match event {
            throng_crowd::Event::Became(agent, status) => Some(Self::Became(agent, status)),
            _ => None,
        }
    }
}

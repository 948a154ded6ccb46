use crate::{AgentId, LinkMove};

/// How an agent is getting on with its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has no goal. It stands, and makes way for others.
    Idle,
    /// It is on its way, or waiting for its path.
    Walking,
    /// It has come within its arrival radius of the goal, or has [gathered](crate::AgentSettings::gathers) round
    /// it, and stands as an idle agent does.
    Arrived,
    /// No path leads to the goal. It walks to the nearest place that it can reach, and stands there until a change to
    /// the navmesh opens a way.
    Unreachable,
    /// It has got nowhere for [`stuck_after`](crate::CrowdSettings::stuck_after) seconds. It keeps trying, and is
    /// `Walking` again if it gets through.
    Stuck,
}

/// Something that happened to an agent in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It became [`Arrived`](Status::Arrived), [`Unreachable`](Status::Unreachable) or [`Stuck`](Status::Stuck).
    Became(AgentId, Status),
    /// It set off over a link.
    LinkBegun(AgentId, LinkMove),
    /// It landed.
    LinkEnded(AgentId, LinkMove),
}

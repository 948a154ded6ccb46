use std::sync::Arc;

use throng_ai::senses::Signal;
use throng_crowd::{AgentId, AgentSettings, Steering};
use throng_math::{Aabb, Point3, setters};
use throng_nav::VolumeId;

use crate::mind::Appearance;

/// A change from outside. It is carried out whole at the start of its tick, or [rejected](crate::Event::Rejected).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The tick that it belongs to, counted from 0.
    pub tick: u64,
    /// Who gave it. A tick takes its commands player by player, so it doesn't matter whose arrived first.
    pub player: u32,
    /// What to do.
    pub action: Action,
}

impl Command {
    /// A command from player 0.
    pub fn new(tick: u64, action: Action) -> Self {
        Self { tick, player: 0, action }
    }

    /// Sets [`player`](Self::player).
    #[must_use]
    pub fn with_player(self, player: u32) -> Self {
        Self { player, ..self }
    }
}

/// What a [`Command`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// Adds one agent, on the walkable ground nearest to a point.
    Spawn(Point3<f32>, Person),
    /// Adds a number of agents at random places, clear of each other, in the level's largest connected area.
    Populate(usize, Person),
    /// Gives an agent another task.
    Order(AgentId, Task),
    /// Removes an agent.
    Remove(AgentId),
    /// Puts an agent on the walkable ground nearest to a point. If it was on its way, it goes on from there.
    Teleport(AgentId, Point3<f32>),
    /// Mixes a steering behaviour into an agent's path following, until another is given.
    Steer(AgentId, Steering),
    /// Says where an agent really is and its heading, and keeps the crowd from moving it until it is released. Give one
    /// on each tick. Others avoid it, and it is [offered](throng_crowd::Crowd::offered_velocity) a velocity.
    Drive(AgentId, Point3<f32>, f32),
    /// Hands a driven or embodied agent back to the crowd.
    Release(AgentId),
    /// Changes what others take an agent for.
    Appear(AgentId, Appearance),
    /// Sets whether an agent is an observer, as a player is. Once there are any, those far from all get less
    /// [detail](crate::WorldSettings::detail).
    Observe(AgentId, bool),
    /// Makes a noise, or tells agents something.
    Signal(Signal),
    /// Sets one of an agent's [notes](crate::mind::Mind::note), such as its health. It thinks on that at once.
    Note(AgentId, usize, f32),
    /// Blocks the ground with the convex hull of some points. Agents that are under it step out.
    AddObstacle(Vec<Point3<f32>>),
    /// Gives an obstacle other points.
    MoveObstacle(VolumeId, Vec<Point3<f32>>),
    /// Takes an obstacle away.
    RemoveObstacle(VolumeId),
    /// Opens one of the navmesh's doors.
    OpenDoor(u32),
    /// Shuts one. Agents that are in it step out.
    ShutDoor(u32),
    /// Bakes the ground in a box again from the level's triangles as they now are, for a lowered bridge or a fallen
    /// wall. That is a background job, whose result is swapped in after
    /// [`rebake_time`](crate::WorldSettings::rebake_time).
    Rebake(Aabb, Arc<[[Point3<f32>; 3]]>),
    /// Acts on props, strikes an agent, or moves a player.
    #[cfg(feature = "physics")]
    Physics(crate::physical::PhysicsAction),
}

impl Action {
    /// Adds ordinary people who [wander](Task::Wander).
    pub fn populate(count: usize) -> Self {
        Self::Populate(count, Person::default().with_task(Task::Wander))
    }
}

/// What an agent is busy with. A point with no walkable ground near it gets its command rejected.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Task {
    /// Stands, and makes way for others.
    #[default]
    Stand,
    /// Walks to the ground nearest to a point, and stays there, or as near as those who came first leave room.
    GoTo(Point3<f32>),
    /// Walks to the ground nearest to a point, and is removed on arrival.
    LeaveAt(Point3<f32>),
    /// Goes to one random reachable place after another, and rests at each. Its pace varies a little from trip to trip,
    /// and it runs one in eight.
    Wander,
    /// Senses, and does what the behaviour of one of the content's [roles](crate::Content::with_role) decides.
    Play(u32),
}

/// An agent that is to be added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// Its kind of character in the [`Content`](crate::Content). With `None`, the kinds get equal shares of the agents.
    pub kind: Option<u32>,
    /// Its size and walking speed.
    pub body: AgentSettings,
    /// What it does first.
    pub task: Task,
    /// What others take it for.
    pub appearance: Appearance,
}

impl Person {
    /// Sets [`kind`](Self::kind).
    #[must_use]
    pub fn with_kind(self, kind: u32) -> Self {
        Self { kind: Some(kind), ..self }
    }

    setters! {
        with_body: body: AgentSettings,
        with_task: task: Task,
        with_appearance: appearance: Appearance,
    }
}

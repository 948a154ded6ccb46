//! What goes into the physical side, and what comes out.

use throng_crowd::AgentId;
use throng_math::{Point3, Vector3, setters};
use throng_physics::{Body, BodyId, ContactEvent, ControllerSettings, Placement};

use crate::{Action, Event};

/// An [`Action`] on a world that has [solid ground](crate::Content::with_solid_ground). Impulses are in newton seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsAction {
    /// Adds a prop. While it is at rest, agents walk round it.
    AddProp(Box<Prop>),
    /// Takes a prop away.
    RemoveProp(BodyId),
    /// Has a kinematic prop reach a placement by the end of the tick.
    MoveProp(BodyId, Placement),
    /// Gives a dynamic prop an impulse at a point, which may break it.
    Push(BodyId, Vector3<f32>, Point3<f32>),
    /// Gives an agent an impulse at a point. It staggers, or under a hard blow falls, lies, gets up and goes on.
    Strike(AgentId, Vector3<f32>, Point3<f32>),
    /// The same, but it falls however light the blow, and stays down for at least some seconds, from 0 to infinity.
    KnockDown(AgentId, Vector3<f32>, Point3<f32>, f32),
    /// Hands an agent to a character controller, which can leave the navmesh, until [`Action::Release`].
    Embody(AgentId, ControllerSettings),
    /// Sets the velocity that an embodied agent wants, until another is given.
    Walk(AgentId, Vector3<f32>),
    /// Has an embodied agent jump, if it stands on something.
    Jump(AgentId),
    /// Has an embodied agent make itself as low as it can, or stand up as soon as there is room.
    Crouch(AgentId, bool),
}

impl From<PhysicsAction> for Action {
    fn from(action: PhysicsAction) -> Self {
        Self::Physics(action)
    }
}

/// A crate, a barrel or a platform that is to be added.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Its body.
    pub body: Body,
    /// A blow that would change its speed by this many metres a second, from 1 up, breaks it. The default is infinite.
    pub breaks_at: f32,
    /// How many pieces it breaks into, in `1..=256`. They don't break again. The default is 8.
    pub pieces: u16,
    /// Whether agents walk round it while it rests, as they do by default. A door or a bridge is the navmesh's affair.
    pub is_obstacle: bool,
}

impl Prop {
    /// A prop that doesn't break.
    pub fn new(body: Body) -> Self {
        Self { body, breaks_at: f32::INFINITY, pieces: 8, is_obstacle: true }
    }

    setters! {
        with_breaks_at: breaks_at: f32,
        with_pieces: pieces: u16,
        with_obstacle: is_obstacle: bool,
    }
}

impl From<Prop> for Action {
    fn from(prop: Prop) -> Self {
        PhysicsAction::AddProp(Box::new(prop)).into()
    }
}

/// An [`Event`] on the physical side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PhysicsEvent {
    /// A prop was added.
    #[non_exhaustive]
    PropAdded {
        /// Its handle.
        prop: BodyId,
        /// The index of the command that added it, among those given to the tick.
        command: usize,
    },
    /// A prop is gone, and these pieces are props in its place.
    Broke(BodyId, Vec<BodyId>),
    /// A prop or an embodied agent met or left something.
    Contact(ContactEvent),
    /// An agent was knocked down.
    Fell(AgentId),
    /// It is on its feet and on the navmesh again, and goes on with its task.
    GotUp(AgentId),
}

impl From<PhysicsEvent> for Event {
    fn from(event: PhysicsEvent) -> Self {
        Self::Physics(event)
    }
}

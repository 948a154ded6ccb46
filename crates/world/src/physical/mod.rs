//! The physical side of a world: props, agents who are knocked over, and players who walk where they like.
//!
//! It is there when the [`Content`] has [solid ground](Content::with_solid_ground). An agent has no rigid body until
//! something hits it, or it is [embodied](PhysicsAction::Embody).

mod action;
mod build;
mod falls;
mod players;
mod props;

use throng_crowd::{AgentId, Crowd, Status};
use throng_math::Affine;
use throng_physics::ragdoll::Ragdolls;
use throng_physics::{Body, BodyId, Controller, Physics, PhysicsError, PhysicsSettings};
use throng_store::StateHasher;

pub use self::action::{PhysicsAction, PhysicsEvent, Prop};
pub(crate) use self::build::{Build, Poses};
use self::falls::Struck;
use self::players::Player;
use self::props::Props;
use crate::state::State;
use crate::{Content, Event, World, WorldError, WorldSettings};

/// A slower tick takes several steps of physics.
const STEPS_A_SECOND: u32 = 60;

#[derive(Clone, Debug)]
pub(crate) struct Physical {
    physics: Physics,
    ragdolls: Ragdolls,
    props: Props,
    /// Those who have a ragdoll, in the order that they got it.
    struck: Vec<Struck>,
    players: Vec<Player>,
}

impl Physical {
    pub(crate) fn new(content: &Content, settings: &WorldSettings) -> Result<Option<Self>, PhysicsError> {
        let Some(ground) = &content.solid_ground else { return Ok(None) };
        let step = 1.0 / (settings.tick_rate * steps_a_tick(settings)) as f32;
        let mut physics = Physics::new(PhysicsSettings::default().with_step(step))?;
        physics.add(&Body::fixed(ground.clone()))?;
        let ragdolls = Ragdolls::new(settings.ragdolls);
        Ok(Some(Self { physics, ragdolls, props: Props::default(), struck: Vec::new(), players: Vec::new() }))
    }

    /// Takes away whatever bodies an agent has.
    pub(crate) fn forget(&mut self, agent: AgentId) {
        self.disembody(agent);
        if let Some(index) = self.struck.iter().position(|struck| struck.agent == agent) {
            self.struck.remove(index);
            self.ragdolls.remove(&mut self.physics, doll_of(agent));
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self { physics, ragdolls, props, struck, players } = self;
        hasher.write(&[physics.state_hash(), ragdolls.state_hash()]);
        props.hash_into(hasher);
        struck.iter().for_each(|struck| {
            hasher.write(&[
                struck.agent.to_bits(),
                struck.seconds.to_bits().into(),
                struck.stunned_for.to_bits().into(),
            ]);
        });
        players.iter().for_each(|player| player.hash_into(hasher));
    }
}

fn steps_a_tick(settings: &WorldSettings) -> u32 {
    STEPS_A_SECOND.div_ceil(settings.tick_rate)
}

/// The number of an agent's ragdoll: the part of its handle that no other living agent shares.
fn doll_of(agent: AgentId) -> u32 {
    agent.to_bits() as u32
}

/// Takes away the path of the agent at an index, or the crowd would carry it over that path's links.
fn halt(crowd: &mut Crowd, index: usize) {
    if crowd.statuses()[index] != Status::Idle {
        crowd.stop(crowd.ids()[index]).expect("the agent is in the crowd");
    }
}

impl State {
    /// Hands an agent back to the crowd. If its goal has gone under an obstacle meanwhile, it stands.
    fn resume_task(&mut self, agent: AgentId) {
        if let Some(index) = self.crowd.index_of(agent) {
            _ = self.crowd.release(agent).and(self.assign(agent, self.assignments[index].task));
        }
    }

    /// Runs `work` with the physical side lent out of the state, so that it can change both.
    pub(crate) fn with_physical<T>(&mut self, work: impl FnOnce(&mut Physical, &mut Self) -> T) -> Option<T> {
        let mut physical = self.physical.take()?;
        let outcome = work(&mut physical, self);
        self.physical = Some(physical);
        Some(outcome)
    }

    pub(crate) fn apply_physics(
        &mut self,
        action: &PhysicsAction,
        command: usize,
        events: &mut Vec<Event>,
    ) -> Result<(), WorldError> {
        let apply = |physical: &mut Physical, state: &mut Self| match *action {
            PhysicsAction::AddProp(ref prop) => {
                let prop = physical.props.add(&mut physical.physics, prop)?;
                events.push(PhysicsEvent::PropAdded { prop, command }.into());
                Ok(())
            }
            PhysicsAction::RemoveProp(prop) => physical.remove_prop(state, prop),
            PhysicsAction::MoveProp(prop, placement) => Ok(physical.props.steer(&physical.physics, prop, placement)?),
            PhysicsAction::Push(prop, impulse, at) => physical.push_prop(state, prop, impulse, at, events),
            PhysicsAction::Strike(agent, impulse, at) => {
                physical.strike(state, agent, (impulse, at), None, &mut Poses::default())
            }
            PhysicsAction::KnockDown(agent, impulse, at, seconds) => {
                physical.strike(state, agent, (impulse, at), Some(seconds), &mut Poses::default())
            }
            PhysicsAction::Crouch(agent, crouches) => physical.player(agent).map(|player| player.crouches = crouches),
            PhysicsAction::Embody(agent, settings) => physical.embody(state, agent, settings),
            PhysicsAction::Walk(agent, velocity) => physical.player(agent)?.want(velocity),
            PhysicsAction::Jump(agent) => physical.player(agent).map(Player::jump),
        };
        self.with_physical(apply).ok_or(WorldError::NoPhysics)?
    }

    /// The physics stage of a tick.
    pub(crate) fn collide(&mut self, poses: &mut Poses, events: &mut Vec<Event>) {
        self.with_physical(|physical, state| {
            let steps = steps_a_tick(&state.settings);
            for step in 1..=steps {
                physical.props.move_kinematic(&mut physical.physics, steps + 1 - step);
                physical.walk_players();
                physical.meet_props(state, poses);
                physical.follow_animations(state, step as f32, poses);
                physical.physics.step();
                physical.ragdolls.step(&mut physical.physics);
                physical.take_contacts(state, events);
            }
            physical.settle_props(state);
            physical.place_players(state);
            physical.place_struck(state, events);
        });
    }
}

impl World {
    /// The rigid bodies, to draw and to cast rays at; `None` if the content has no solid ground.
    pub fn physics(&self) -> Option<&Physics> {
        self.state().physical.as_ref().map(|physical| &physical.physics)
    }

    /// The body of an embodied agent's controller, for casts to pass through. `None` while it is a ragdoll.
    pub fn body_of(&self, agent: AgentId) -> Option<BodyId> {
        Some(self.controller(agent)?.body())
    }

    /// Whether an embodied agent stands on something.
    pub fn is_on_the_ground(&self, agent: AgentId) -> bool {
        self.controller(agent).is_some_and(|controller| controller.ground().is_some())
    }

    /// Whether an agent has been knocked down, and is not yet on its feet again.
    pub fn is_down(&self, agent: AgentId) -> bool {
        self.crowd().index_of(agent).is_some_and(|index| self.state().minds.is_down(index))
    }

    /// If an agent is down, the seconds for which it is still [stunned](PhysicsAction::KnockDown).
    #[cfg(feature = "game")]
    pub(crate) fn stunned_for(&self, agent: AgentId) -> Option<f32> {
        let struck = self.state().physical.as_ref()?.struck.iter().find(|struck| struck.agent == agent)?;
        self.is_down(agent).then(|| (struck.stunned_for - struck.seconds).max(0.0))
    }

    fn controller(&self, agent: AgentId) -> Option<&Controller> {
        self.state().physical.as_ref()?.players.iter().find(|player| player.agent == agent)?.controller.as_ref()
    }

    /// If an agent is a ragdoll, writes its joints in model space and returns the placement to draw them with, in
    /// place of the pose of its gait. `progress`, in `0..=1`, is the share of the last step of physics.
    ///
    /// # Panics
    /// Unless `joints` has exactly one place for each joint of its skeleton.
    pub fn ragdoll_pose(&self, agent: AgentId, progress: f32, joints: &mut [Affine]) -> Option<Affine> {
        self.crowd().index_of(agent)?;
        self.state().physical.as_ref()?.ragdolls.pose(doll_of(agent), progress, joints)
    }
}

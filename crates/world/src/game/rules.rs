//! What the game does before and after each tick of its world. Each part of the rules adds its methods to [`Rules`].

use std::mem;

use throng_ai::senses::{Belief, Beliefs, Signal};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Point3, Vector3};
use throng_physics::{BodyId, Physics};
use throng_steering::flock::Flock;

use super::gang::Ranks;
use super::play::Play;
use super::settings::Odds;
use super::setup::Plan;
use super::{Briefing, GameEvent, Noise, Request};
use crate::physical::{PhysicsEvent, Prop};
use crate::{Action, Event, World, WorldError};
use throng_crowd::AgentId;

/// The height of a person's chest, as a share of their own.
const CHEST: f32 = 0.7;

/// Agents are known by their index in the crowd, which only ever loses its last.
pub(super) struct Rules<'a> {
    pub(super) plan: &'a Plan,
    pub(super) world: &'a mut World,
    pub(super) play: &'a mut Play,
    pub(super) events: &'a mut Vec<GameEvent>,
    pub(super) scratch: &'a mut RulesScratch,
    pub(super) jobs: &'a Jobs,
}

/// No result depends on what it holds.
#[derive(Debug, Default)]
pub(super) struct RulesScratch {
    /// Those of the last action.
    events: Vec<Event>,
    /// For those who march, and for the herds.
    pub(super) flock: Flock,
    pub(super) flocks: Scratch<Flock>,
    /// Whether each agent is in the middle of an act.
    pub(super) busy: Vec<bool>,
    pub(super) ranks: Ranks,
}

impl Rules<'_> {
    pub(super) fn begin(&mut self) -> Result<(), WorldError> {
        self.hang_doors()?;
        self.place_props()?;
        self.add_players()?;
        self.add_groups()?;
        self.add_herds();
        Ok(())
    }

    pub(super) fn before_tick(&mut self) {
        let _span = tracing::info_span!("rules").entered();
        self.move_doors();
        self.move_players();
        self.march();
        self.carry_on_acts();
    }

    pub(super) fn after_tick(&mut self) {
        let _span = tracing::info_span!("rules").entered();
        for index in 0..self.events.len() {
            match self.events[index] {
                GameEvent::World(Event::Opened(agent, door)) => {
                    self.work_door(door as usize, true, self.position(self.index_of(agent)));
                }
                GameEvent::World(Event::Sent(_, signal)) if signal.carries().is_some() => {
                    self.sound(Noise::Shout, signal.origin());
                }
                GameEvent::World(Event::Physics(PhysicsEvent::Fell(agent))) => self.note_fall(self.index_of(agent)),
                GameEvent::World(Event::Physics(PhysicsEvent::GotUp(agent))) => self.note_rising(self.index_of(agent)),
                _ => {}
            }
        }
        let mut requests = mem::take(&mut self.world.state.minds.requests);
        for (agent, request) in requests.drain(..) {
            self.world.crowd().index_of(agent).into_iter().for_each(|index| self.grant(index, request));
        }
        self.world.state.minds.requests = requests;

        self.fly_missiles();
        self.move_herds();
        self.forgive();
        self.gather_lore();
        self.command();
        self.judge();
    }

    fn grant(&mut self, index: usize, request: Request) {
        match request {
            Request::Begin(act, kind) => self.begin_attack(index, act, kind),
            Request::Book => self.book(index),
            Request::Settle => self.settle(index),
            Request::Leave { has_finished } => self.leave_object(index, has_finished),
            Request::Gossip => self.gossip(index),
            Request::Door(door, opens) => self.work_door_from_nearby(door, opens, index),
            Request::Ring(signal) => self.make_heard(Noise::Bell, signal),
        }
    }

    /// Carries out an action at once.
    pub(super) fn try_to(&mut self, action: impl Into<Action>) -> Result<(), WorldError> {
        self.scratch.events.clear();
        self.world.state.apply(0, &action.into(), self.jobs, &mut self.scratch.events)
    }

    /// The same, where a refusal means only that the moment for it has passed.
    pub(super) fn act(&mut self, action: impl Into<Action>) {
        _ = self.try_to(action);
    }

    pub(super) fn add_prop(&mut self, prop: Prop) -> Result<BodyId, WorldError> {
        self.try_to(prop)?;
        match self.scratch.events[..] {
            [Event::Physics(PhysicsEvent::PropAdded { prop, .. })] => Ok(prop),
            _ => unreachable!("a prop that is added is reported"),
        }
    }

    pub(super) fn sound(&mut self, noise: Noise, place: Point3<f32>) {
        self.events.push(GameEvent::Sound(noise, place));
    }

    /// A sound that agents hear too.
    pub(super) fn make_heard(&mut self, noise: Noise, signal: Signal) {
        self.sound(noise, signal.origin());
        self.act(Action::Signal(signal));
    }

    pub(super) fn dt(&self) -> f32 {
        self.world.state.dt()
    }

    /// The seconds since the game began or was restarted.
    pub(super) fn now(&self) -> f64 {
        self.world.settings().seconds_in(self.world.next_tick())
    }

    /// Whether this is the one tick in each span of some seconds.
    pub(super) fn is_time_for(&self, seconds: f32) -> bool {
        self.world.next_tick().is_multiple_of(self.world.settings().ticks_in(seconds))
    }

    pub(super) fn odds(&self) -> Odds {
        self.plan.odds[self.play.settings.difficulty as usize]
    }

    pub(super) fn physics(&self) -> &Physics {
        self.world.physics().expect("a game's world has solid ground")
    }

    pub(super) fn id(&self, index: usize) -> AgentId {
        self.world.crowd().ids()[index]
    }

    fn index_of(&self, agent: AgentId) -> usize {
        self.world.crowd().index_of(agent).expect("nobody leaves in the middle of a tick")
    }

    pub(super) fn position(&self, index: usize) -> Point3<f32> {
        self.world.crowd().positions()[index]
    }

    pub(super) fn heading(&self, index: usize) -> f32 {
        self.world.crowd().headings()[index]
    }

    pub(super) fn chest(&self, index: usize) -> Point3<f32> {
        self.position(index) + Vector3::y() * self.plan.height * CHEST
    }

    pub(super) fn is_down(&self, index: usize) -> bool {
        self.world.state.minds.is_down(index)
    }

    pub(super) fn is_clear(&self, from: Point3<f32>, to: Point3<f32>) -> bool {
        self.world.content().scenery().is_clear(from, to, |door| self.world.navmesh().is_door_open(door) == Some(false))
    }

    pub(super) fn beliefs(&self, index: usize) -> Option<&Beliefs> {
        Some(&self.world.state.minds.thinkers[index].as_ref()?.thoughts.beliefs)
    }

    /// What an agent on its feet believes about another that it has in sight.
    pub(super) fn sighting(&self, watcher: usize, other: usize) -> Option<&Belief> {
        let is_sighting = |belief: &&Belief| belief.is_in_sight && belief.subject.id == Some(self.id(other).to_bits());
        self.beliefs(watcher).filter(|_| !self.is_down(watcher))?.all().iter().find(is_sighting)
    }

    pub(super) fn briefing(&mut self, index: usize) -> Option<&mut Briefing> {
        Some(&mut self.world.state.minds.thinkers[index].as_mut()?.thoughts.briefing)
    }
}

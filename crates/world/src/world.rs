use throng_animation::Gait;
use throng_crowd::Crowd;
use throng_jobs::Jobs;
use throng_nav::NavMesh;

use crate::state::State;
use crate::tick::{Danger, TickScratch};
use crate::{Command, Content, Event, Stage, WorldError, WorldSettings};

/// Agents in a level, advanced at a fixed rate.
///
/// Per-agent slices share their indices with those of the [`crowd`](Self::crowd). An index holds until the next tick;
/// an [`AgentId`](throng_crowd::AgentId) holds for the agent's life.
#[derive(Debug)]
pub struct World {
    pub(crate) state: State,
    events: Vec<Event>,
    scratch: TickScratch,
}

/// An exact copy of a world between two ticks, in memory. It shares the world's content.
#[derive(Clone, Debug)]
pub struct Snapshot(State);

impl World {
    /// A world with nobody in it, before tick 0.
    pub fn new(content: Content, settings: WorldSettings) -> Result<Self, WorldError> {
        settings.check()?;
        content.check()?;
        Ok(Self { state: State::new(content, settings)?, events: Vec::new(), scratch: TickScratch::default() })
    }

    /// Carries out the commands, which are stamped with [`next_tick`](Self::next_tick), and advances by one tick.
    /// Returns what happened, in an order that is the same on every run.
    pub fn tick(&mut self, commands: &[Command], jobs: &Jobs) -> &[Event] {
        self.tick_observed(commands, jobs, |_| {})
    }

    /// Like [`tick`](Self::tick), and calls `finished` as each stage ends, so that the caller can time them. At low
    /// tick rates, `Steer` and `Move` come several times.
    pub fn tick_observed(&mut self, commands: &[Command], jobs: &Jobs, finished: impl FnMut(Stage)) -> &[Event] {
        self.tick_in_danger(commands, None, jobs, finished)
    }

    pub(crate) fn tick_in_danger(
        &mut self,
        commands: &[Command],
        danger: Option<Danger<'_>>,
        jobs: &Jobs,
        finished: impl FnMut(Stage),
    ) -> &[Event] {
        self.state.tick(commands, danger, jobs, &mut self.scratch, &mut self.events, finished);
        &self.events
    }

    /// The stamp of the next tick, which is the number of ticks so far.
    pub fn next_tick(&self) -> u64 {
        self.state.ticks
    }

    /// What it was made of.
    pub fn content(&self) -> &Content {
        &self.state.content
    }

    /// Where agents can walk now, with every obstacle, door and new piece of ground.
    pub fn navmesh(&self) -> &NavMesh {
        self.state.ground.navmesh()
    }

    /// What it was made with.
    pub fn settings(&self) -> &WorldSettings {
        &self.state.settings
    }

    /// The agents: where they are, which way they face, how they are getting on and their moves over links.
    pub fn crowd(&self) -> &Crowd {
        &self.state.crowd
    }

    /// Each agent's kind of character.
    pub fn kinds(&self) -> &[u32] {
        &self.state.kinds
    }

    /// Where each agent is in its stride, from which [its character](Content::character) makes a pose.
    pub fn gaits(&self) -> &[Gait] {
        &self.state.gaits
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// A hash of everything that later ticks depend on, apart from the content.
    pub fn state_hash(&self) -> u64 {
        self.state.hash()
    }

    /// A copy to come back to.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Becomes what the snapshot's world was, whichever world that is.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.0.clone();
    }
}

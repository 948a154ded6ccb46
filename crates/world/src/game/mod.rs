//! A whole game, made from a [scene](crate::scene): players, guards, townspeople, doors, props, flocks, a win and a
//! loss.
//!
//! Like a [`World`], it is a pure step: inputs in, events out. So a list of inputs is a [`Replay`].
//!
//! ```no_run
//! use throng_jobs::Jobs;
//! use throng_math::Vector2;
//! use throng_world::game::{Game, GameSettings, Input, Loading, Move, Pace, Setup};
//! use throng_world::scene::Scene;
//!
//! let jobs = Jobs::all_cores()?;
//! let setup = Setup::load(&Scene::castle(), Loading::default(), &jobs)?;
//! let mut game = Game::new(&setup, GameSettings::default().with_crowd(500))?;
//! for event in game.tick(&[Input::Player(0, Move::Go(Vector2::new(0.0, -1.0), Pace::Run))], &jobs) {
//!     println!("{event:?}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Making one | [`Setup`], [`Loading`], [`Game`], [`GameSettings`] |
//! | Playing it | [`Input`], [`Move`], [`Script`] |
//! | Watching it | [`GameEvent`], [`Game::world`], [`Player`], [`Act`], [`Thing`], [`Door`] |
//! | Keeping it | [`Game::snapshot`], [`Game::save`], [`Replay`] |

mod actor;
mod briefing;
mod captain;
mod combat;
mod door_plan;
mod doors;
mod event;
mod flocks;
mod gang;
mod goals;
mod groups;
mod input;
mod lore;
mod missiles;
mod pilot;
mod play;
mod player;
mod props;
mod replay;
mod rules;
mod save;
mod script;
mod settings;
mod setup;
mod town;
mod vault;
mod watch;
mod words;

use throng_jobs::Jobs;
use throng_store::StateHasher;

pub use self::actor::Act;
pub(crate) use self::briefing::{Briefing, Request};
pub use self::doors::Door;
pub use self::event::{GameEvent, Noise, Outcome};
pub use self::groups::Group;
pub use self::input::{Input, Move, Pace};
pub use self::lore::Influence;
use self::play::Play;
pub use self::player::{Player, Prompt};
pub use self::replay::{Divergence, Provenance, Replay, SIMULATION_REVISION};
use self::rules::{Rules, RulesScratch};
pub use self::save::{LoadError, Save};
pub use self::script::Script;
pub use self::settings::{Difficulty, GameSettings};
pub use self::setup::{Loading, Member, Model, Setup};
pub use self::watch::Thing;
use crate::{Snapshot, Stage, World, WorldError};

/// A game in progress.
#[derive(Debug)]
pub struct Game {
    setup: Setup,
    world: World,
    play: Play,
    events: Vec<GameEvent>,
    scratch: RulesScratch,
}

/// An exact copy of a game between two ticks, in memory.
#[derive(Clone, Debug)]
pub struct GameSnapshot(Setup, Snapshot, Play);

impl Game {
    /// A game at its start, with everyone in place.
    pub fn new(setup: &Setup, settings: GameSettings) -> Result<Self, WorldError> {
        let _span = tracing::info_span!("start game").entered();
        let (world, play) = (setup.plan().world(&settings)?, Play::new(setup.plan(), settings)?);
        let mut game = Self { setup: setup.clone(), world, play, events: Vec::new(), scratch: RulesScratch::default() };
        game.rules(&Jobs::serial()).begin()?;
        Ok(game)
    }

    /// Takes some inputs in order, and advances by one tick. Returns what happened, in an order that is the same on
    /// every run.
    pub fn tick(&mut self, inputs: &[Input], jobs: &Jobs) -> &[GameEvent] {
        self.tick_observed(inputs, jobs, |_| {})
    }

    /// Like [`tick`](Self::tick), and calls `finished` as each stage ends. `Rules` comes first and last.
    pub fn tick_observed(&mut self, inputs: &[Input], jobs: &Jobs, mut finished: impl FnMut(Stage)) -> &[GameEvent] {
        self.events.clear();
        for (index, &input) in inputs.iter().enumerate() {
            if let Err(error) = self.take(input, jobs) {
                self.events.push(GameEvent::Refused { input: index, error });
            }
        }
        self.rules(jobs).before_tick();
        finished(Stage::Rules);

        self.tick_world(jobs, &mut finished);
        self.rules(jobs).after_tick();
        self.play.ticks += 1;
        finished(Stage::Rules);
        &self.events
    }

    fn tick_world(&mut self, jobs: &Jobs, finished: impl FnMut(Stage)) {
        let danger = self.play.lore.danger();
        let events = self.world.tick_in_danger(&[], danger.as_ref().map(|danger| danger as _), jobs, finished);
        self.events.extend(events.iter().cloned().map(GameEvent::World));
    }

    fn take(&mut self, input: Input, jobs: &Jobs) -> Result<(), WorldError> {
        match input {
            Input::Player(player, action) => self.rules(jobs).obey(player, action),
            Input::Crowd(count) => self.rules(jobs).resize_crowd(count),
            Input::Restart(difficulty) => self.restart(difficulty, jobs),
        }
    }

    /// The guards keep what they have learnt of the player's routes.
    fn restart(&mut self, difficulty: Difficulty, jobs: &Jobs) -> Result<(), WorldError> {
        let mut fresh = Self::new(&self.setup, self.play.settings.with_difficulty(difficulty))?;
        fresh.rules(jobs).recall(self.play.lore.sightings());
        fresh.play.ticks = self.play.ticks;
        (self.world, self.play) = (fresh.world, fresh.play);
        self.events.push(GameEvent::Restarted);
        Ok(())
    }

    fn rules<'a>(&'a mut self, jobs: &'a Jobs) -> Rules<'a> {
        let Self { setup, world, play, events, scratch } = self;
        Rules { plan: setup.plan(), world, play, events, scratch, jobs }
    }

    /// What it was made of.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What it was made with, and the difficulty and the size of crowd that it has now.
    pub fn settings(&self) -> &GameSettings {
        &self.play.settings
    }

    /// Its people and its physics. The players come first in the crowd, then each group of the scene, and the scene's
    /// crowd last. A restart makes a new world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The number of ticks so far, through every restart.
    pub fn ticks(&self) -> u64 {
        self.play.ticks
    }

    /// A hash of everything that later ticks depend on, apart from the setup.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.write(&self.world.state_hash());
        self.play.hash_into(&mut hasher);
        hasher.finish()
    }

    /// A copy to come back to.
    pub fn snapshot(&self) -> GameSnapshot {
        GameSnapshot(self.setup.clone(), self.world.snapshot(), self.play.clone())
    }

    /// Becomes what the snapshot's game was, whichever game that is.
    pub fn restore(&mut self, GameSnapshot(setup, world, play): &GameSnapshot) {
        self.world.restore(world);
        (self.setup, self.play) = (setup.clone(), play.clone());
    }
}

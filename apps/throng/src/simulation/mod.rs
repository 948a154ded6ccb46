//! A world or a game that is set up from the command line, and timed as it runs. `play` draws it and `simulate`
//! doesn't.

mod options;
mod plain;
mod scene;
mod stored;
mod tape;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use throng_crowd::AgentId;
use throng_jobs::Jobs;
use throng_model::Level;
use throng_world::game::{Game, GameEvent, Input, Member, Script, Setup};
use throng_world::{Stage, World};

pub(crate) use self::options::Options;
use self::plain::Plain;
pub(crate) use self::scene::load_setup;
pub(crate) use self::tape::Tape;
use crate::cli::Global;
use crate::files;
use crate::level::{self, Purpose};

pub(crate) struct Simulation {
    run: Run,
    /// The level's flags, with what its files add to them.
    pub(crate) level_options: level::Options,
    pub(crate) jobs: Jobs,
    pub(crate) tape: Tape,
    /// Until its last step, it has the first player.
    script: Option<Script>,
    /// For the next tick.
    inputs: Vec<Input>,
    /// Of the last tick.
    pub(crate) events: Vec<GameEvent>,
    /// Since the command began, through restarts and loads.
    pub(crate) ticks: u64,
    /// How long each of [`Stage::ALL`] took in the last tick.
    pub(crate) stage_times: [Duration; Stage::ALL.len()],
}

enum Run {
    Plain(Box<Plain>),
    Scene(Box<Game>),
}

impl Run {
    fn state_hash(&self) -> u64 {
        match self {
            Self::Plain(plain) => plain.world.state_hash(),
            Self::Scene(game) => game.state_hash(),
        }
    }
}

impl Simulation {
    /// Loads the level and the characters, and runs the first tick, by the end of which the crowd is there.
    pub(crate) fn start(options: &Options, global: &Global, purpose: Purpose) -> Result<Self> {
        let (jobs, level_options) = (global.jobs()?, options.level.opened()?);
        for path in [&options.save, &options.record].into_iter().flatten() {
            options.check_output(path)?;
            // Better to fail now than after a long run.
            files::Output::create(path)?;
        }
        let mut tape = Tape::open(options.replay.as_deref(), options.record.as_deref())?;
        let settings = tape.settings().unwrap_or_else(|| options.settings(global.seed));
        let (run, script) = if let Some(scene) = options.scene(&level_options) {
            let setup = load_setup(&scene, options, &level_options, purpose, &jobs)?;
            let game = scene::begin(&setup, settings, options.load.as_deref())?;
            tape.begin(setup.provenance(), *game.settings());
            let script = options.script.as_deref().map(|path| scene::read_script(&setup, path)).transpose()?;
            (Run::Scene(Box::new(game)), script)
        } else {
            let plain = Plain::start(options, &level_options, settings, purpose, &jobs)?;
            if tape.is_in_use() {
                tape.begin(&plain.provenance(options, &level_options), plain.settings);
            }
            tape.after_tick(0, &[], || plain.world.state_hash());
            (Run::Plain(Box::new(plain)), None)
        };

        let (ticks, (inputs, events, stage_times)) = (u64::from(matches!(run, Run::Plain(_))), Default::default());
        let mut simulation = Self { run, level_options, jobs, tape, script, inputs, events, ticks, stage_times };
        if simulation.ticks == 0 {
            simulation.step();
        }
        Ok(simulation)
    }

    /// `None` for a level with no scene.
    pub(crate) fn game(&self) -> Option<&Game> {
        if let Run::Scene(game) = &self.run { Some(game) } else { None }
    }

    pub(crate) fn world(&self) -> &World {
        match &self.run {
            Run::Plain(plain) => &plain.world,
            Run::Scene(game) => game.world(),
        }
    }

    pub(crate) fn level(&self) -> &Level {
        match &self.run {
            Run::Plain(plain) => &plain.level,
            Run::Scene(game) => game.setup().level(),
        }
    }

    /// The kinds of character, as [`World::kinds`] numbers them.
    pub(crate) fn cast(&self) -> &[Member] {
        match &self.run {
            Run::Plain(plain) => &plain.cast,
            Run::Scene(game) => game.setup().cast(),
        }
    }

    /// A scene's crowd; or everyone who was added to a plain level, in the order of `--trips`, though some may have
    /// left.
    pub(crate) fn roster(&self) -> &[AgentId] {
        match &self.run {
            Run::Plain(plain) => &plain.roster,
            Run::Scene(game) => &game.world().crowd().ids()[game.world().crowd().len() - game.crowd_size()..],
        }
    }

    /// In metres.
    pub(crate) fn agent_height(&self) -> f32 {
        self.world().navmesh().settings().agent_height
    }

    pub(crate) fn state_hash(&self) -> u64 {
        self.run.state_hash()
    }

    /// How long a tick lasts in the world.
    pub(crate) fn tick_length(&self) -> Duration {
        Duration::from_secs(1) / self.world().settings().tick_rate
    }

    /// Whether a script or a replay has the player.
    pub(crate) fn plays_itself(&self) -> bool {
        self.script.is_some() || self.tape.inputs(self.ticks).is_some()
    }

    /// Keeps an input for the next tick. A replay takes none, and a script leaves none of the player's.
    pub(crate) fn give(&mut self, input: Input) {
        if !(matches!(input, Input::Player(..)) && self.plays_itself()) {
            self.inputs.push(input);
        }
    }

    /// Runs a tick, and notes its [`events`](Self::events) and [`stage_times`](Self::stage_times).
    #[expect(clippy::disallowed_methods, reason = "the times are only reported")]
    pub(crate) fn step(&mut self) {
        let Self { run, jobs, tape, script, inputs, events, ticks, stage_times, .. } = self;
        if let Some(replayed) = tape.inputs(*ticks) {
            replayed.clone_into(inputs);
        } else if let (Some(script), Run::Scene(game)) = (script.as_mut(), &*run) {
            script.play(game, inputs);
        }
        if script.take_if(|script| script.has_ended()).is_some_and(|script| script.has_failed()) {
            crate::console::warn_of(["a step of the script failed, so the player stops there".to_owned()]);
        }

        stage_times.fill(Duration::ZERO);
        let mut last = Instant::now();
        let finished = |stage: Stage| {
            let start = std::mem::replace(&mut last, Instant::now());
            stage_times[stage as usize] += last - start;
        };
        match run {
            Run::Plain(plain) => _ = plain.world.tick_observed(&[], jobs, finished),
            Run::Scene(game) => game.tick_observed(inputs, jobs, finished).clone_into(events),
        }
        tape.after_tick(*ticks, inputs, || run.state_hash());
        inputs.clear();
        *ticks += 1;
    }

    /// Writes the recording, if there is one, and returns its file. Nothing more is recorded.
    pub(crate) fn end_recording(&mut self) -> Result<Option<PathBuf>> {
        self.tape.end_recording(|| self.run.state_hash())
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        files::write(path, &self.game().context("only a scene can be saved")?.save().to_bytes())
    }

    /// The game in a file, with the scene as it is now.
    pub(crate) fn read_save(&self, path: &Path) -> Result<Game> {
        scene::resume(self.game().context("only a scene can be loaded")?.setup(), path)
    }

    /// This game, carried over to a setup that has been edited.
    pub(crate) fn carried_over(&self, setup: &Setup) -> Result<Game> {
        let save = self.game().context("only a scene can be reloaded")?.save();
        Game::load(setup, &save).with_context(|| setup.scene().path().display().to_string())
    }

    /// Goes on with another game, which no replay can follow, and returns the last. End the recording first.
    pub(crate) fn replace(&mut self, game: Game) -> Option<Game> {
        (self.tape, self.inputs, self.events) = Default::default();
        match std::mem::replace(&mut self.run, Run::Scene(Box::new(game))) {
            Run::Plain(_) => None,
            Run::Scene(game) => Some(*game),
        }
    }
}

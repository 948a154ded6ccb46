//! A world that is set up from the command line, and timed as it runs. `play` draws it and `simulate` doesn't.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use throng_jobs::Jobs;
use throng_model::Level;
use throng_world::{
    Action, AgentId, AgentSettings, Command, Content, Event, Person, Stage, Task, World, WorldSettings,
};

use crate::cast::{self, Member};
use crate::cli::Global;
use crate::level::{self, Purpose};
use crate::numbers::within;
use crate::trips;

/// How near its goal an agent may leave, in metres.
const LEAVING_DISTANCE: f32 = 0.5;
/// How near its goal a wanderer may rest, in its own radii. Another may be standing on the goal itself.
const RESTING_RADII: f32 = 2.0;
/// Metres. A navmesh can be baked for a point, but agents need some size to avoid each other.
const LEAST_RADIUS: f32 = 0.01;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Crowd")]
#[group(id = "simulation-options")]
pub(crate) struct Options {
    /// How many agents wander through the level's largest connected area
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    agents: u32,

    /// One agent a line, `sx sy sz gx gy gz`: it starts there, walks to that goal and stays
    #[arg(long, value_name = "FILE", conflicts_with = "agents")]
    trips: Option<PathBuf>,

    /// Remove each agent of --trips when it is within 0.5 m of its goal
    #[arg(long, requires = "trips", conflicts_with = "agents")]
    leave: bool,

    /// The preferred walking speed, in metres a second
    #[arg(long, value_name = "V", default_value_t = 1.4, value_parser = within(0.0..=100.0))]
    speed: f32,

    /// Ticks in a simulated second
    #[arg(long, value_name = "HZ", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1000))]
    tick_rate: u32,

    #[command(flatten)]
    cast: cast::Options,

    #[command(flatten)]
    pub(crate) level: level::Options,
}

pub(crate) struct Simulation {
    pub(crate) level: Level,
    /// The kinds of character, as [`World::kinds`] numbers them.
    pub(crate) cast: Vec<Member>,
    pub(crate) world: World,
    pub(crate) jobs: Jobs,
    /// Everyone who was added, in the order of `--trips`. Some may have left.
    pub(crate) roster: Vec<AgentId>,
    /// How long each of [`Stage::ALL`] took in the last tick.
    pub(crate) stage_times: [Duration; Stage::ALL.len()],
}

impl Simulation {
    /// Loads the level and the characters, and runs tick 0, in which the crowd appears.
    pub(crate) fn start(options: &Options, global: &Global, purpose: Purpose) -> Result<Self> {
        let jobs = global.jobs()?;
        let (commands, origins): (Vec<_>, Vec<_>) = options.opening_commands()?.into_iter().unzip();
        let (level, cast) = jobs.join(
            || options.level.load(purpose, &jobs),
            || options.cast.load(options.level.agent_height, purpose, &jobs),
        );
        let ((level, navmesh), cast) = (level?, cast?);

        let locomotions = cast.iter().map(|member| member.fit.locomotion.clone());
        let content = locomotions.fold(Content::new(navmesh), Content::with_character);
        let mut world = World::new(content, options.world_settings(global.seed))?;

        let mut roster = Vec::new();
        for event in world.tick(&commands, &jobs) {
            match event {
                Event::Spawned { agent, .. } => roster.push(*agent),
                Event::Rejected { command, error, .. } => return Err(error.clone()).context(origins[*command].clone()),
                _ => {}
            }
        }
        Ok(Self { level, cast, world, jobs, roster, stage_times: Default::default() })
    }

    /// How long a tick lasts in the world.
    pub(crate) fn tick_length(&self) -> Duration {
        Duration::from_secs(1) / self.world.settings().tick_rate
    }

    /// Runs a tick, and notes its [`stage_times`](Self::stage_times).
    #[expect(clippy::disallowed_methods, reason = "the times are only reported")]
    pub(crate) fn step(&mut self) {
        self.stage_times.fill(Duration::ZERO);
        let mut last = Instant::now();
        self.world.tick_observed(&[], &self.jobs, |stage| {
            let start = std::mem::replace(&mut last, Instant::now());
            self.stage_times[stage as usize] += last - start;
        });
    }
}

impl Options {
    fn radius(&self) -> f32 {
        self.level.agent_radius.max(LEAST_RADIUS)
    }

    fn world_settings(&self, seed: u64) -> WorldSettings {
        let settings = WorldSettings::default().with_seed(seed).with_tick_rate(self.tick_rate);
        settings.for_people_of(self.radius(), self.level.agent_height)
    }

    /// The commands that add the crowd, each with what to blame if it is rejected.
    fn opening_commands(&self) -> Result<Vec<(Command, String)>> {
        let body = AgentSettings::default().with_radius(self.radius()).with_speed(self.speed);
        let exact = Person::default().with_body(body);
        let within = |metres: f32| Person::default().with_body(body.with_arrival_radius(metres));
        let Some(path) = &self.trips else {
            let populate =
                Action::Populate(self.agents as usize, within(self.radius() * RESTING_RADII).with_task(Task::Wander));
            return Ok(vec![(Command::new(0, populate), self.level.name())]);
        };
        let spawn = |trip: trips::Trip| {
            let person = if self.leave {
                within(LEAVING_DISTANCE).with_task(Task::LeaveAt(trip.goal))
            } else {
                exact.with_task(Task::GoTo(trip.goal))
            };
            (Command::new(0, Action::Spawn(trip.start, person)), format!("{}:{}", path.display(), trip.line))
        };
        Ok(trips::read(path)?.into_iter().map(spawn).collect())
    }
}

//! A level with no scene: agents who wander, or who each make one trip.

use anyhow::{Context, Result, bail};
use throng_crowd::{AgentId, AgentSettings};
use throng_jobs::Jobs;
use throng_model::Level;
use throng_store::StateHasher;
use throng_world::game::{GameSettings, Member, Provenance};
use throng_world::{Action, Command, Content, Event, Person, Task, World, WorldSettings};

use super::Options;
use super::options::MOST_AGENTS;
use crate::level::{self, Purpose};
use crate::trips::{self, Trip};

const USUAL_CROWD: u32 = 1000;
/// How near its goal an agent may leave, in metres.
const LEAVING_DISTANCE: f32 = 0.5;
/// How near its goal a wanderer may rest, in its own radii. Another may be standing on the goal itself.
const RESTING_RADII: f32 = 2.0;
/// Metres. A navmesh can be baked for a point, but agents need some size to avoid each other.
const LEAST_RADIUS: f32 = 0.01;

pub(super) struct Plain {
    pub(super) level: Level,
    pub(super) cast: Vec<Member>,
    pub(super) world: World,
    pub(super) roster: Vec<AgentId>,
    pub(super) settings: GameSettings,
    trips: Option<Vec<Trip>>,
}

impl Plain {
    /// Loads the level and the characters, and runs tick 0, in which the crowd appears.
    pub(super) fn start(
        options: &Options,
        level_options: &level::Options,
        settings: GameSettings,
        purpose: Purpose,
        jobs: &Jobs,
    ) -> Result<Self> {
        let name = level_options.name();
        if let Some(flag) = options.flag_for_scenes() {
            bail!("{name}: {flag} is for a scene's game, and this run has none; `throng new DIR` writes a scene");
        }
        let trips = options.trips.as_deref().map(trips::read).transpose()?;
        if let Some((path, extra)) = options.trips.as_ref().zip(trips.iter().flatten().nth(MOST_AGENTS as usize)) {
            bail!("{}:{}: there are more trips than the limit of {MOST_AGENTS} agents", path.display(), extra.line);
        }
        let (radius, height) = (level_options.agent_radius.max(LEAST_RADIUS), level_options.agent_height);
        let (level, cast) =
            jobs.join(|| level_options.load(purpose, jobs), || options.cast.load(height, purpose, jobs));
        let ((level, navmesh), cast) = (level?, cast?);

        let locomotions = cast.iter().map(|member| member.fit.locomotion.clone());
        let content = locomotions.fold(Content::new(navmesh), Content::with_character);
        let world_settings = WorldSettings::default().with_seed(settings.seed).with_tick_rate(settings.tick_rate);
        let mut world = World::new(content, world_settings.for_people_of(radius, height))?;

        let (body, count) = (AgentSettings::default().with_radius(radius), settings.crowd.unwrap_or(USUAL_CROWD));
        let mut roster = Vec::new();
        for event in world.tick(&opening(body.with_speed(options.speed), count, trips.as_deref(), options.leave), jobs)
        {
            match event {
                Event::Spawned { agent, .. } => roster.push(*agent),
                Event::Rejected { command, error, .. } => {
                    let trip = options.trips.as_ref().zip(trips.as_ref());
                    let origin =
                        trip.map_or(name, |(path, trips)| format!("{}:{}", path.display(), trips[*command].line));
                    return Err(error.clone()).context(origin);
                }
                _ => {}
            }
        }
        Ok(Self { level, cast, world, roster, settings: settings.with_crowd(count), trips })
    }

    /// All that its run depends on, besides its settings.
    pub(super) fn provenance(&self, options: &Options, level_options: &level::Options) -> Provenance {
        let mut hasher = StateHasher::new();
        hasher.write_slice(&self.world.content().navmesh().to_bytes());
        hasher.write(&[options.speed, options.leave.into()]);
        for Member { fit, .. } in &self.cast {
            hasher.write(&[fit.scale, fit.locomotion.walk_speed(), fit.locomotion.run_speed()]);
        }
        self.trips.iter().flatten().for_each(|trip| hasher.write(&[trip.start, trip.goal]));
        Provenance::new(level_options.name(), hasher.finish())
    }
}

/// The commands that add the crowd: one for each trip, or else one for so many wanderers.
fn opening(body: AgentSettings, wanderers: u32, trips: Option<&[Trip]>, leave: bool) -> Vec<Command> {
    let within = |metres: f32| Person::default().with_body(body.with_arrival_radius(metres));
    let Some(trips) = trips else {
        let wanderer = within(body.radius * RESTING_RADII).with_task(Task::Wander);
        return vec![Command::new(0, Action::Populate(wanderers as usize, wanderer))];
    };
    let spawn = |trip: &Trip| {
        let person = if leave {
            within(LEAVING_DISTANCE).with_task(Task::LeaveAt(trip.goal))
        } else {
            Person::default().with_body(body).with_task(Task::GoTo(trip.goal))
        };
        Command::new(0, Action::Spawn(trip.start, person))
    };
    trips.iter().map(spawn).collect()
}

//! `throng play`: the world, drawn.

mod culling;
mod figures;
mod framing;
mod motion;
mod rooms;
mod sight;
mod tints;

use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result};
use throng_math::{Point3, Rng};
use throng_model::Level;
use throng_render::{Camera, Environment, Frame, Renderer, View};
use throng_world::Stage;

use self::culling::{Culler, Culling};
use self::figures::Figures;
use self::motion::Motion;
use self::sight::Occluders;
use crate::cli::Global;
use crate::level::Purpose;
use crate::simulation::{self, Simulation};
use crate::window::{self, Show, Stopwatch, row, time_row};

/// How dark the metre grid is on a level that has no colours of its own.
const GRID_ON_BARE_LEVELS: f32 = 0.3;

/// The lightest that such a level is drawn, since the sun on pure white leaves no shading.
const LIGHTEST_BARE_LEVEL: f32 = 0.55;

/// How many places stand in for the crowd when there is nobody to frame.
const STAND_INS: usize = 200;

/// A smaller crowd than this may have nobody in a level's authored view, so the camera goes to find them.
const FILLS_A_VIEW: usize = 300;

/// For so many seconds before a screenshot, characters are posed as a window would pose them, so that their feet are
/// locked where they landed.
const REHEARSAL: f32 = 1.0;

/// Watch a crowd in a level
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  throng play keep.glb --character knight.glb --agents 1000\n  \
                        throng play --camera -8,5,12:0,1,0 --frames 120 --screenshot crowd.png")]
pub(crate) struct Args {
    #[command(flatten)]
    pub(crate) simulation: simulation::Options,

    #[command(flatten)]
    pub(crate) window: window::Options,

    /// What is skipped because it can't be seen; it changes the work, never the picture
    #[arg(long, value_enum, default_value_t = Culling::All, help_heading = "Picture")]
    culling: Culling,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let simulation = Simulation::start(&args.simulation, global, Purpose::Drawing)?;
    let title = format!("Throng: {}", args.simulation.level.name());
    window::present(&title, &args.window, global.json, |renderer| Game::new(simulation, args, renderer))
}

struct Game {
    simulation: Simulation,
    motion: Motion,
    figures: Figures,
    /// When the figures were last posed, in ticks.
    posed_at: f64,
    /// For a screenshot from a given camera: its eye, and the tick after which it is taken.
    shot: Option<(Point3<f32>, u64)>,
    environment: Environment,
    culls: bool,
    culler: Culler,
    agent_height: f32,
    authored_view: Option<[Point3<f32>; 2]>,
    /// Built when the camera is first placed, which `--camera` spares.
    occluders: OnceCell<Occluders>,
    tick_time: Stopwatch,
    stage_times: Vec<Stopwatch>,
    cull_time: Stopwatch,
    pose_time: Stopwatch,
}

impl Game {
    fn new(mut simulation: Simulation, args: &Args, renderer: &mut Renderer) -> Result<Self> {
        let agent_height = args.simulation.level.agent_height;
        let environment = stage(&mut simulation.level);
        let culler = show_level(&mut simulation, args, renderer)?;
        let window::Options { screenshot, camera, frames, .. } = &args.window;
        Ok(Self {
            figures: Figures::new(&simulation, agent_height, renderer)?,
            posed_at: 0.0,
            shot: screenshot
                .as_ref()
                .and(*camera)
                .map(|camera| (camera.eye, simulation.world.next_tick() + u64::from(*frames))),
            simulation,
            motion: Motion::default(),
            environment,
            culls: args.culling != Culling::None,
            culler,
            agent_height,
            authored_view: args.simulation.level.authored_view(),
            occluders: OnceCell::new(),
            tick_time: Stopwatch::default(),
            stage_times: vec![Stopwatch::default(); Stage::ALL.len()],
            cull_time: Stopwatch::default(),
            pose_time: Stopwatch::default(),
        })
    }

    /// Poses those in a view, or with none everyone, a share `progress` of the way through the last tick.
    fn pose(&mut self, eye: Point3<f32>, view: Option<&View>, progress: f32) {
        let Simulation { world, jobs, .. } = &self.simulation;
        let now = world.next_tick() as f64 + f64::from(progress);
        let ticks = now - std::mem::replace(&mut self.posed_at, now);
        let dt = (ticks * self.simulation.tick_length().as_secs_f64()) as f32;
        self.cull_time.time(|| {
            view.into_iter().for_each(|view| self.culler.look(view));
            self.figures.choose(self.motion.between(world, progress), eye, view.map(|_| &self.culler));
        });
        self.pose_time.time(|| self.figures.pose(dt, jobs));
    }

    /// Where the agents are, or with none, where they could be.
    fn feet(&self) -> Vec<Point3<f32>> {
        let world = &self.simulation.world;
        if !world.crowd().is_empty() {
            return world.crowd().positions().to_vec();
        }
        let (navmesh, mut rng) = (world.content().navmesh(), Rng::new(0));
        let places = (0..STAND_INS).filter_map(|_| navmesh.random_point(navmesh.largest_region(), &mut rng));
        places.map(|place| place.position()).collect()
    }
}

impl Show for Game {
    fn tick_length(&self) -> Duration {
        self.simulation.tick_length()
    }

    fn tick(&mut self) -> Result<()> {
        self.motion.remember(&self.simulation.world);
        self.tick_time.time(|| self.simulation.step());
        for (stopwatch, &time) in self.stage_times.iter_mut().zip(&self.simulation.stage_times) {
            stopwatch.record(time);
        }
        if let Some((eye, last_tick)) = self.shot {
            let time_left =
                self.tick_length().as_secs_f32() * last_tick.saturating_sub(self.simulation.world.next_tick()) as f32;
            if time_left > 0.0 && time_left < REHEARSAL {
                // With no culling, since the picture must not depend on it.
                self.pose(eye, None, 1.0);
            }
        }
        Ok(())
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        let Simulation { level, jobs, world, .. } = &self.simulation;
        if let Some([eye, target]) = self.authored_view.filter(|_| world.crowd().len() >= FILLS_A_VIEW) {
            return Camera::looking_at(eye, target);
        }
        let occluders = self.occluders.get_or_init(|| Occluders::of(level));
        framing::Scene { occluders, feet: &self.feet(), agent_height: self.agent_height }.best_camera(size, jobs)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.pose(view.eye(), self.culls.then_some(&view), progress);
        let frame = Frame::new(view).with_environment(self.environment).with_cull_level(self.culls);
        let frame = frame.with_hidden_chunks(self.culler.hidden_chunks()).with_shadows(self.figures.shadows());
        draw(&frame.with_batches(&self.figures.batches()))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        let world = &self.simulation.world;
        row(ui, "Agents", world.crowd().len());
        row(ui, "Ticks", world.next_tick());
        time_row(ui, "Tick", self.tick_time);
        for (stage, &time) in Stage::ALL.iter().zip(&self.stage_times) {
            time_row(ui, &format!("    {}", stage.name()), time);
        }
        time_row(ui, "Cull", self.cull_time);
        time_row(ui, "Pose", self.pose_time);
        if let Some(share) = self.culler.baking() {
            row(ui, "Baking visibility", format!("{:.0}%", share * 100.0));
        }
    }

    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        [("agents".to_owned(), self.simulation.world.crowd().len().into())].into_iter().collect()
    }
}

/// Hands the renderer the level without its open doors, and prepares to cull it.
fn show_level(Simulation { level, jobs, .. }: &mut Simulation, args: &Args, renderer: &mut Renderer) -> Result<Culler> {
    let (options, whole) = (&args.simulation.level, (args.culling == Culling::All).then(|| level.clone()));
    culling::open_door_meshes(level).into_iter().for_each(|mesh| level.meshes[mesh].triangles.clear());
    let chunks = renderer.set_level_in_chunks(level).with_context(|| options.name())?;
    let waits = args.window.screenshot.is_some();
    Ok(whole.map_or_else(Culler::default, |whole| Culler::occluding(options, &whole, chunks, waits, jobs)))
}

/// The light for a level. A bare one is toned down and given a grid, so that its shape and size can be read.
fn stage(level: &mut Level) -> Environment {
    if !is_bare(level) {
        return Environment::default();
    }
    for [red, green, blue, _] in level.materials.iter_mut().map(|material| &mut material.base_color) {
        let excess = (red.max(*green).max(*blue) / LIGHTEST_BARE_LEVEL).max(1.0);
        [red, green, blue].into_iter().for_each(|channel| *channel /= excess);
    }
    Environment::default().with_grid(GRID_ON_BARE_LEVELS)
}

/// Whether a level is one colour all over, so that nothing on it shows its scale.
fn is_bare(level: &Level) -> bool {
    let mut materials = level.meshes.iter().map(|mesh| &level.materials[mesh.material]);
    let first = materials.clone().next().map(|material| material.base_color);
    materials.all(|material| material.texture.is_none() && Some(material.base_color) == first)
        && level.meshes.iter().all(|mesh| mesh.colors.is_empty())
}

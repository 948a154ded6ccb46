//! `throng play`: the world, drawn.

mod culling;
mod figures;
mod framing;
mod lights;
mod looks;
mod motion;
mod rooms;
mod sight;

use std::cell::OnceCell;
use std::time::Duration;

use anyhow::{Context, Result};
use throng_math::{Point3, Rng};
use throng_render::{Camera, Frame, Renderer, View, ViewPlanner};
use throng_world::Stage;

use self::culling::{Culler, Culling};
use self::figures::Figures;
use self::lights::Lights;
use self::motion::Motion;
use self::sight::Occluders;
use crate::cli::Global;
use crate::level::Purpose;
use crate::simulation::{self, Simulation};
use crate::window::{self, Show, Stopwatch, row, time_row};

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
    /// For a screenshot from a given camera: its view, and the tick after which it is taken.
    shot: Option<(View, u64)>,
    lights: Lights,
    planner: ViewPlanner,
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
        let lights = Lights::stage(&mut simulation.level, simulation.world.content().navmesh());
        let culler = show_level(&mut simulation, args, renderer)?;
        let window::Options { screenshot, camera, frames, size, .. } = &args.window;
        let shot = screenshot.as_ref().and(*camera).map(|camera| View::new(&args.window.fitted(camera), *size));
        Ok(Self {
            figures: Figures::new(&mut simulation, agent_height, renderer)?,
            posed_at: 0.0,
            shot: shot.transpose()?.map(|view| (view, simulation.world.next_tick() + u64::from(*frames))),
            simulation,
            motion: Motion::default(),
            lights,
            planner: renderer.view_planner(),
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

    /// Poses those who show in a view, or unless it `culls` everyone, a share `progress` of the way through the last tick.
    fn pose(&mut self, view: View, culls: bool, progress: f32) {
        let Simulation { world, jobs, .. } = &self.simulation;
        let now = world.next_tick() as f64 + f64::from(progress);
        let ticks = now - std::mem::replace(&mut self.posed_at, now);
        let dt = (ticks * self.simulation.tick_length().as_secs_f64()) as f32;
        self.cull_time.time(|| {
            if culls {
                self.culler.look(&view);
            }
            let views = self.planner.views(&self.lights.frame(view).with_hidden_chunks(self.culler.hidden_chunks()));
            self.figures.choose(
                self.motion.between(world, progress),
                view.eye(),
                &views,
                culls.then_some(&self.culler),
            );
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
        if let Some((view, last_tick)) = self.shot {
            let time_left =
                self.tick_length().as_secs_f32() * last_tick.saturating_sub(self.simulation.world.next_tick()) as f32;
            if time_left > 0.0 && time_left < REHEARSAL {
                // With no culling, since the picture must not depend on it.
                self.pose(view, false, 1.0);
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
        self.pose(view, self.culls, progress);
        let frame = self.lights.frame(view).with_cull_level(self.culls);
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

//! All that is drawn of a simulation: its level, its lights, its people, its doors and its things.

use anyhow::{Context, Result};
use throng_math::Point3;
use throng_model::Level;
use throng_render::{Frame, Renderer, View, ViewPlanner};
use throng_world::game::GameEvent;

use super::culling::{self, Culler, Culling, Sieve};
use super::doors::Doors;
use super::figures::Figures;
use super::lights::Lights;
use super::motion::Motion;
use super::things::Things;
use crate::cast::{Manners, Stance};
use crate::simulation::Simulation;
use crate::window::{Stopwatch, row, time_row};

pub(super) struct Picture {
    motion: Motion,
    manners: Manners,
    pub(super) figures: Figures,
    /// With no game there are no things, and the doors are part of the level.
    things: Things,
    pub(super) doors: Doors,
    /// When the figures were last posed, in ticks.
    posed_at: f64,
    lights: Lights,
    planner: ViewPlanner,
    culls: bool,
    pub(super) culler: Culler,
    cull_time: Stopwatch,
    pose_time: Stopwatch,
}

impl Picture {
    /// Unless it `waits`, the level's visibility is baked in the background. After an error, the renderer has the level
    /// that it had.
    pub(super) fn new(simulation: &Simulation, culling: Culling, waits: bool, renderer: &mut Renderer) -> Result<Self> {
        let _span = tracing::info_span!("prepare picture").entered();
        let (game, mut level) = (simulation.game(), simulation.level().clone());
        let daylight = game.map_or(1.0, |game| game.setup().daylight());
        let lights = Lights::stage(&mut level, simulation.world().content().navmesh()).with_daylight(daylight);
        let figures = Figures::new(simulation, renderer)?;
        let things = game.map(|game| Things::new(game.setup().models(), renderer)).transpose()?.unwrap_or_default();
        let doors = game.map(|_| Doors::new(&level, renderer)).transpose()?.unwrap_or_default();
        let culler = show_level(level, simulation, culling, waits, renderer)?;
        Ok(Self {
            motion: Motion::default(),
            manners: Manners::default(),
            figures,
            things,
            doors,
            posed_at: simulation.ticks as f64,
            lights,
            planner: renderer.view_planner(),
            culls: culling != Culling::None,
            culler,
            cull_time: Stopwatch::default(),
            pose_time: Stopwatch::default(),
        })
    }

    /// Becomes the picture of a scene that has been edited, or stays as it is.
    pub(super) fn redo(&mut self, simulation: &Simulation, culling: Culling, renderer: &mut Renderer) -> Result<()> {
        let old = std::mem::replace(self, Self::new(simulation, culling, false, renderer)?);
        let characters = old.figures.characters().chain(old.things.characters()).chain(old.doors.characters());
        characters.for_each(|character| renderer.remove_character(character));
        Ok(())
    }

    pub(super) fn before_tick(&mut self, simulation: &Simulation) {
        self.motion.remember(simulation.world());
    }

    pub(super) fn after_tick(&mut self, simulation: &Simulation) {
        if simulation.events.contains(&GameEvent::Restarted) {
            self.forget_the_past(simulation);
        } else if let Some(game) = simulation.game() {
            self.manners.follow(game);
            self.things.follow(game);
            self.doors.follow(game);
        }
    }

    /// For when another game has taken the last one's place, so that nothing glides from the one to the other.
    pub(super) fn forget_the_past(&mut self, simulation: &Simulation) {
        (self.motion, self.manners) = Default::default();
        let Some(game) = simulation.game() else { return };
        self.manners.follow(game);
        self.things.begin_again(game);
        self.doors.begin_again(game);
    }

    /// Where the first player's feet are, a share `progress` of the way through the last tick, and how far it crouches.
    pub(super) fn player(&self, simulation: &Simulation, progress: f32) -> Option<(Point3<f32>, f32)> {
        Some((self.motion.between(simulation.world(), progress).next()?.feet, self.manners.of(0, 0.0).crouch))
    }

    /// Poses everyone for a frame that won't be drawn, with no culling, since the picture must not depend on that.
    pub(super) fn rehearse(&mut self, simulation: &Simulation, view: View) {
        self.arrange(simulation, view, false, 1.0);
    }

    /// Poses all that shows in a view, a share `progress` of the way through the last tick.
    pub(super) fn pose(&mut self, simulation: &Simulation, view: View, progress: f32) {
        self.arrange(simulation, view, self.culls, progress);
    }

    fn arrange(&mut self, simulation: &Simulation, view: View, culls: bool, progress: f32) {
        let (now, tick) = (simulation.ticks as f64 + f64::from(progress), simulation.tick_length().as_secs_f32());
        let dt = (now - std::mem::replace(&mut self.posed_at, now)) as f32 * tick;
        self.cull_time.time(|| {
            let _span = tracing::info_span!("cull").entered();
            if simulation.game().is_some() {
                self.culler.set_shut_doors(self.doors.shut());
            }
            if culls {
                self.culler.look(&view);
            }
            let views = &self.planner.views(&self.lights.frame(view).with_hidden_chunks(self.culler.hidden_chunks()));
            let sieve = Sieve { eye: view.eye(), views, culler: culls.then_some(&self.culler) };
            let stances = self.motion.between(simulation.world(), progress).enumerate();
            let with_manner =
                |(index, stance)| Stance { manner: self.manners.of(index, (1.0 - progress) * tick), ..stance };
            self.figures.choose(simulation, stances.map(with_manner), progress, &sieve);
            self.things.choose(progress, &sieve);
            self.doors.choose(progress, &sieve);
        });
        let _span = tracing::info_span!("pose").entered();
        self.pose_time.time(|| self.figures.pose(dt, &simulation.jobs));
    }

    /// Hands over the frame that was last posed.
    pub(super) fn compose<T>(&self, view: View, draw: impl FnOnce(Frame<'_>) -> T) -> T {
        let batches: Vec<_> = self.figures.batches().chain(self.things.batches()).chain(self.doors.batches()).collect();
        let frame = self.lights.frame(view).with_cull_level(self.culls);
        let frame = frame.with_hidden_chunks(self.culler.hidden_chunks()).with_contact_shadows(self.figures.shadows());
        draw(frame.with_batches(&batches))
    }

    pub(super) fn panel(&self, ui: &mut egui::Ui) {
        time_row(ui, "Cull", self.cull_time);
        time_row(ui, "Pose", self.pose_time);
        if let Some(share) = self.culler.baking() {
            row(ui, "Baking visibility", format!("{:.0}%", share * 100.0));
        }
    }
}

/// Hands the renderer what stands still of the level, and prepares to cull it.
fn show_level(
    mut level: Level,
    simulation: &Simulation,
    culling: Culling,
    waits: bool,
    renderer: &mut Renderer,
) -> Result<Culler> {
    let (options, whole) = (&simulation.level_options, (culling == Culling::All).then(|| level.clone()));
    let left_out = culling::unfixed_meshes(&level, simulation.game().is_some());
    for &mesh in &left_out {
        level.meshes[mesh].triangles.clear();
        level.meshes[mesh].detail_levels.clear();
    }
    let chunks = renderer.set_level(&level).with_context(|| options.name())?;
    let occluding = |whole| Culler::occluding(options, &whole, &left_out, chunks, waits, &simulation.jobs);
    Ok(whole.map_or_else(Culler::default, occluding))
}

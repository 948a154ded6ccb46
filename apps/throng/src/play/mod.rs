//! `throng play`: the world, drawn, and a scene's game, played.

mod culling;
mod doors;
mod figures;
mod follow;
mod framing;
mod hud;
mod inspector;
mod keeper;
mod keys;
mod lights;
mod looks;
mod motion;
mod overlays;
mod picture;
mod reload;
mod rooms;
mod seat;
mod sight;
mod sound;
mod things;
mod tools;

use std::panic::resume_unwind;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use throng_render::{Camera, Frame, Renderer, View};
use throng_world::game::GameEvent;

use self::culling::Culling;
use self::hud::Hud;
use self::keeper::Keeper;
use self::picture::Picture;
use self::seat::Seat;
use self::sound::Sound;
use self::tools::Tools;
use crate::cli::Global;
use crate::level::Purpose;
use crate::simulation::{self, Simulation};
use crate::window::{self, Hands, Show};

/// For so many seconds before a screenshot, characters are posed as a window would pose them, so that their feet are
/// locked where they landed.
const REHEARSAL: f32 = 1.0;

/// Bytes: as much as the main thread has on Linux, so that whatever `simulate` loads, `play` does too.
const MAIN_STACK: usize = 8 << 20;

/// Play a scene's game, or watch a crowd in a level
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  throng play --difficulty hard --record heist.replay\n  \
                        throng play my-game/scene.toml\n  \
                        throng play keep.glb --character knight.glb --agents 1000\n  \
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

/// The level loads while the window and the graphics device open. If both fail, its error is the one to tell.
pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    thread::scope(|scope| {
        let loader = thread::Builder::new().name("loader".to_owned()).stack_size(MAIN_STACK);
        let start = || Simulation::start(&args.simulation, global, Purpose::Drawing);
        let mut loading = Some(loader.spawn_scoped(scope, start).context("can't start a thread")?);
        let mut loaded = || loading.take().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
        let title = format!("Throng: {}", args.simulation.level.name());
        let shown = window::present(&title, &args.window, global.json, |renderer| {
            Play::new(loaded().expect("a show is loaded once")?, args, renderer)
        });
        loaded().transpose().and(shown)
    })
}

struct Play<'a> {
    args: &'a Args,
    simulation: Simulation,
    picture: Picture,
    seat: Seat,
    hud: Hud,
    tools: Tools,
    keeper: Keeper,
    /// Only a game in a window has any, and only while there is a device.
    sound: Option<Sound>,
    /// What the last frame was drawn from.
    view: Option<View>,
    /// The number of ticks after which a screenshot is taken.
    shot_at: Option<u64>,
}

impl<'a> Play<'a> {
    fn new(simulation: Simulation, args: &'a Args, renderer: &mut Renderer) -> Result<Self> {
        let is_live = args.window.screenshot.is_none();
        let mut play = Self {
            args,
            picture: Picture::new(&simulation, args.culling, !is_live, renderer)?,
            seat: Seat::new(simulation.game(), args.window.camera.is_some()),
            hud: Hud::default(),
            tools: Tools::default(),
            keeper: Keeper::new(&args.simulation, &simulation, is_live),
            sound: simulation.game().filter(|_| is_live).and_then(|_| Sound::open()),
            view: None,
            shot_at: (!is_live).then_some(simulation.ticks + u64::from(args.window.frames)),
            simulation,
        };
        play.take_in_tick();
        Ok(play)
    }

    /// Lets all that presents the game see what the last tick did.
    fn take_in_tick(&mut self) {
        let Self { simulation, picture, seat, hud, keeper, sound, .. } = self;
        picture.after_tick(simulation);
        keeper.watch_replay(simulation, hud);
        let Some(game) = simulation.game() else { return };
        if simulation.events.contains(&GameEvent::Restarted) {
            seat.begin_again(game);
        }
        if simulation.plays_itself() {
            seat.trail(game);
        }
        hud.take_in(game, &simulation.events);
        sound.take_if(|sound| !sound.after_tick(game, &simulation.events));
    }

    fn rehearse(&mut self) -> Result<()> {
        let ticks_left = self.shot_at.map_or(0, |last| last.saturating_sub(self.simulation.ticks));
        if ticks_left > 0 && ticks_left as f32 * self.tick_length().as_secs_f32() < REHEARSAL {
            let options = &self.args.window;
            if let Some(camera) = self.own_camera(1.0).or(options.camera) {
                self.picture.rehearse(&self.simulation, View::new(&options.fitted(camera), options.size)?);
            }
        }
        Ok(())
    }
}

impl Show for Play<'_> {
    fn tick_length(&self) -> Duration {
        self.simulation.tick_length()
    }

    fn tick(&mut self) -> Result<()> {
        self.picture.before_tick(&self.simulation);
        self.seat.before_tick(&mut self.simulation);
        if let Some((sound, game)) = self.sound.as_mut().zip(self.simulation.game()) {
            sound.before_tick(game);
        }
        self.simulation.step();
        self.tools.time(&self.simulation);
        self.take_in_tick();
        self.rehearse()
    }

    fn framing(&self, size: [u32; 2]) -> Camera {
        // The seat's own camera is about to take over, so a search would be wasted.
        if self.seat.follows() { Camera::default() } else { framing::of_crowd(&self.simulation, size) }
    }

    fn title(&self) -> Option<&str> {
        Some(self.simulation.game()?.setup().scene().title()).filter(|title| !title.is_empty())
    }

    fn takes_keys(&self) -> bool {
        self.seat.takes_keys()
    }

    fn respond(&mut self, hands: &Hands<'_>, renderer: &mut Renderer) {
        let Self { args, simulation, picture, seat, hud, tools, keeper, .. } = self;
        if let Some(change) = keeper.poll(hands, simulation, hud) {
            let redraw = |simulation: &Simulation| picture.redo(simulation, args.culling, renderer);
            if keeper.take_up(change, simulation, hud, redraw) {
                picture.forget_the_past(simulation);
                seat.find_player(simulation.game());
            }
        }
        seat.respond(hands, simulation);
        hud.respond(hands);
        if let Some((place, view)) = hands.click.zip(self.view) {
            tools.select(simulation.world(), &view, place);
        }
        if let Some(sound) = &mut self.sound {
            sound.respond(hands, simulation.game().filter(|_| seat.follows()));
        }
    }

    fn own_camera(&mut self, progress: f32) -> Option<Camera> {
        self.seat.camera(&self.simulation, &self.picture, progress)
    }

    fn compose<T>(&mut self, view: View, progress: f32, draw: impl FnOnce(&Frame<'_>) -> T) -> T {
        self.view = Some(view);
        self.picture.pose(&self.simulation, view, progress);
        let sketch = self.tools.sketch(&self.simulation, &self.picture, &view);
        self.picture.compose(view, |frame| draw(&sketch.map_or(frame, |sketch| frame.with_sketch(sketch))))
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        self.tools.panel(ui, &mut self.simulation);
        self.picture.panel(ui);
    }

    fn hud(&mut self, ui: &mut egui::Ui, free: egui::Rect) {
        let Some(view) = &self.view else { return };
        self.hud.draw(ui, free, view, self.simulation.game(), &self.seat);
        self.tools.inspect(ui, &self.simulation);
    }

    fn finish(&mut self) -> Result<()> {
        self.simulation.end_recording()?;
        let save = self.args.simulation.save.as_deref().filter(|_| self.shot_at.is_some());
        save.map_or(Ok(()), |path| self.simulation.save(path))
    }

    fn report(&self) -> serde_json::Map<String, serde_json::Value> {
        let crowd = self.simulation.game().map_or(self.simulation.world().crowd().len(), |game| game.crowd_size());
        [("agents".to_owned(), crowd.into())].into_iter().collect()
    }
}

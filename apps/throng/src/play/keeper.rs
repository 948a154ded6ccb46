//! Saving, loading and reloading while the window is open. A failure is shown, and the game goes on as it was.

use std::path::PathBuf;

use anyhow::Result;
use throng_world::game::Game;

use super::hud::Hud;
use super::keys;
use super::reload::Reloader;
use crate::simulation::{self, Simulation};
use crate::window::Hands;
use crate::{console, level};

const USUAL_SAVE: &str = "throng.save";

pub(super) struct Keeper {
    reloader: Option<Reloader>,
    save_to: PathBuf,
    /// What the game was last saved to or loaded from.
    load_from: PathBuf,
    has_told_of_divergence: bool,
}

/// A game that is to take the place of the one that is running.
pub(super) struct Change {
    game: Game,
    /// If its scene has been edited, the level's flags that go with that.
    level_options: Option<level::Options>,
    news: String,
}

impl Keeper {
    /// Files are watched only if it `is_live`, in a window.
    pub(super) fn new(options: &simulation::Options, simulation: &Simulation, is_live: bool) -> Self {
        let threads = simulation.jobs.threads().div_ceil(2);
        let save_to = options.save.clone().unwrap_or_else(|| USUAL_SAVE.into());
        Self {
            reloader: simulation
                .game()
                .filter(|_| is_live)
                .and_then(|it| Reloader::start(options, it.setup(), threads)),
            load_from: options.load.clone().unwrap_or_else(|| save_to.clone()),
            save_to,
            has_told_of_divergence: false,
        }
    }

    pub(super) fn watch_replay(&mut self, simulation: &Simulation, hud: &mut Hud) {
        if let (false, Err(error)) = (self.has_told_of_divergence, simulation.tape.check()) {
            self.has_told_of_divergence = true;
            tell(hud, "warning", format!("{error:#}"));
        }
    }

    /// Saves if that is asked for, and returns any game that has been loaded or carried over to an edited scene.
    pub(super) fn poll(&mut self, hands: &Hands<'_>, simulation: &Simulation, hud: &mut Hud) -> Option<Change> {
        simulation.game()?;
        if hands.has_tapped(keys::SAVE) {
            match simulation.save(&self.save_to) {
                Ok(()) => {
                    self.load_from.clone_from(&self.save_to);
                    tell(hud, "note", format!("saved {}", self.save_to.display()));
                }
                Err(error) => tell(hud, "error", format!("{error:#}")),
            }
        }
        if hands.has_tapped(keys::LOAD) {
            let game =
                simulation.read_save(&self.load_from).inspect_err(|error| tell(hud, "error", format!("{error:#}")));
            return Some(Change {
                game: game.ok()?,
                level_options: None,
                news: format!("loaded {}", self.load_from.display()),
            });
        }
        let change = self.reloader.as_ref()?.poll()?.and_then(|(setup, level_options)| {
            let news = format!("reloaded {}", setup.scene().path().display());
            Ok(Change { game: simulation.carried_over(&setup)?, level_options: Some(level_options), news })
        });
        change.inspect_err(|error| show_mistake(hud, error)).ok()
    }

    /// Goes on with another game, unless its scene has been edited and `redraw` fails. Returns whether it does.
    pub(super) fn take_up(
        &self,
        Change { game, level_options, news }: Change,
        simulation: &mut Simulation,
        hud: &mut Hud,
        redraw: impl FnOnce(&Simulation) -> Result<()>,
    ) -> bool {
        match simulation.end_recording() {
            Ok(None) => {}
            Ok(Some(path)) => tell(hud, "note", format!("the recording ends here, and is in {}", path.display())),
            Err(error) => tell(hud, "error", format!("{error:#}")),
        }
        let old_game = simulation.replace(game);
        if let Some(level_options) = level_options {
            let old_options = std::mem::replace(&mut simulation.level_options, level_options);
            if let Err(error) = redraw(simulation) {
                old_game.into_iter().for_each(|game| _ = simulation.replace(game));
                simulation.level_options = old_options;
                show_mistake(hud, &error);
                return false;
            }
            hud.mistake = None;
        }
        tell(hud, "note", news);
        true
    }
}

/// On the screen and on stderr.
fn tell(hud: &mut Hud, label: &str, news: String) {
    console::tell(label, &news);
    hud.notify(news);
}

/// It stays on the screen until it is mended.
fn show_mistake(hud: &mut Hud, error: &anyhow::Error) {
    console::tell("error", format_args!("{error:#}"));
    hud.mistake = Some(format!("{error:#}"));
}

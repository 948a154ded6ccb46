//! The flags that `play` and `simulate` share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use throng_world::game::{Difficulty, GameSettings};
use throng_world::scene::Scene;

use crate::numbers::within;
use crate::{cast, files, level};

pub(super) const MOST_AGENTS: u32 = 1_000_000;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Crowd")]
#[group(id = "simulation-options")]
pub(crate) struct Options {
    /// The size of the crowd; a scene's player, guards and animals come on top [default: the scene's own, or 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_AGENTS)))]
    agents: Option<u32>,

    /// One agent a line, `sx sy sz gx gy gz`: it starts there, walks to that goal and stays. There is no game
    #[arg(long, value_name = "FILE", conflicts_with = "agents")]
    pub(super) trips: Option<PathBuf>,

    /// Remove each agent of --trips when it is within 0.5 m of its goal
    #[arg(long, requires = "trips", conflicts_with = "agents")]
    pub(super) leave: bool,

    /// The preferred walking speed, in metres a second
    #[arg(long, value_name = "V", default_value_t = 1.4, value_parser = within(0.0..=100.0))]
    pub(super) speed: f32,

    /// Ticks in a simulated second
    #[arg(long, value_name = "HZ", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1000))]
    tick_rate: u32,

    /// How hard the game is [default: normal]
    #[arg(long, help_heading = "Game", ignore_case = true, value_parser = difficulty())]
    difficulty: Option<Difficulty>,

    /// Have the player follow written steps
    #[arg(long, value_name = "FILE", help_heading = "Game", conflicts_with = "replay")]
    pub(super) script: Option<PathBuf>,

    /// Write the run's inputs when it ends, so that it can be replayed exactly
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub(super) record: Option<PathBuf>,

    /// Play a recording again; it sets the seed, the tick rate, the crowd and the difficulty
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub(super) replay: Option<PathBuf>,

    /// Go on with a saved game, which has its own seed, tick rate, crowd and difficulty
    #[arg(long, value_name = "FILE", help_heading = "Game", conflicts_with_all = ["record", "replay"])]
    pub(crate) load: Option<PathBuf>,

    /// Save the game when the run ends or, in a window, at F5 [default for F5: throng.save]
    #[arg(long, value_name = "FILE", help_heading = "Game")]
    pub(crate) save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) cast: cast::Options,

    #[command(flatten)]
    pub(crate) level: level::Options,
}

fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    let named = |name: String| Difficulty::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Difficulty::ALL.iter().map(|it| it.name()))
        .map(move |name| named(name).unwrap_or_default())
}

impl Options {
    pub(super) fn settings(&self, seed: u64) -> GameSettings {
        let mut settings = GameSettings::default().with_seed(seed).with_tick_rate(self.tick_rate);
        (settings.crowd, settings.difficulty) = (self.agents, self.difficulty.unwrap_or_default());
        settings
    }

    /// The scene to run, unless it is to be a plain level. `level` has been opened.
    pub(crate) fn scene(&self, level: &level::Options) -> Option<Scene> {
        let scene = || level.scene().cloned().or_else(|| level.level.is_none().then(Scene::castle));
        self.trips.is_none().then(scene).flatten()
    }

    /// Refuses to write over the level, the trips or the script.
    pub(crate) fn check_output(&self, path: &Path) -> Result<()> {
        let mut inputs = [&self.level.level, &self.trips, &self.script].into_iter().flatten();
        let is_input = path.is_file() && inputs.any(|input| files::are_same(path, input));
        ensure!(!is_input, "{} is also read by this run; choose another name to write to", path.display());
        Ok(())
    }

    /// One of the flags that were given and mean nothing without a scene.
    pub(super) fn flag_for_scenes(&self) -> Option<&'static str> {
        let flags = [
            ("--difficulty", self.difficulty.is_some()),
            ("--script", self.script.is_some()),
            ("--load", self.load.is_some()),
            ("--save", self.save.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

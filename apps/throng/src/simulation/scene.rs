//! From a scene and the flags to a game.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use throng_jobs::Jobs;
use throng_world::game::{Game, GameSettings, Save, Script, Setup};
use throng_world::scene::Scene;

use super::{Options, stored};
use crate::level::{self, Purpose};
use crate::{console, files};

/// Loads all that a scene names. Flags for the level or the characters overrule what it says of those.
pub(crate) fn load_setup(
    scene: &Scene,
    options: &Options,
    level_options: &level::Options,
    purpose: Purpose,
    jobs: &Jobs,
) -> Result<Setup> {
    let mut loading = level_options.loading(purpose, jobs)?.with_walking_speed(options.speed);
    if options.cast.is_given() {
        loading = loading.with_cast(options.cast.load(level_options.agent_height, purpose, jobs)?);
    }
    let setup = Setup::load(scene, loading, jobs)?;
    console::warn_of(setup.warnings());
    Ok(setup)
}

/// A new game, or the one that is saved in a file.
pub(super) fn begin(setup: &Setup, settings: GameSettings, save: Option<&Path>) -> Result<Game> {
    let new = || Game::new(setup, settings).with_context(|| setup.scene().path().display().to_string());
    save.map_or_else(new, |path| resume(setup, path))
}

pub(super) fn resume(setup: &Setup, path: &Path) -> Result<Game> {
    let save = stored::read(path, "a saved game", Save::from_bytes)?;
    stored::warn_of_other_content(path, &save.provenance(), setup.provenance(), "what no longer fits starts afresh");
    Game::load(setup, &save).with_context(|| path.display().to_string())
}

pub(super) fn read_script(setup: &Setup, path: &Path) -> Result<Script> {
    let bytes = files::read(path)?;
    ensure!(!bytes.is_empty(), "{}: there is nothing in it; a script begins with `behavior script`", path.display());
    Ok(Script::parse(setup, 0, path, &throng_import::decode_text(&bytes))?)
}

//! What a scene makes of its level.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use throng_jobs::Jobs;
use throng_world::game::{Game, GameSettings, Group, Loading, Setup};
use throng_world::scene::Scene;

use crate::level;

#[derive(Serialize)]
pub(super) struct SceneReport {
    title: String,
    has_player: bool,
    has_goal: bool,
    characters: Vec<String>,
    groups: Vec<GroupReport>,
    /// Props, pickups and animals.
    things: usize,
}

#[derive(Serialize)]
struct GroupReport {
    name: String,
    count: usize,
    is_crowd: bool,
}

/// Goes as far as putting everyone in place, since a crowd may be too large for its level.
pub(super) fn start(path: &Path, jobs: &Jobs) -> Result<Game> {
    let loading = Loading::default().with_cache(level::usual_cache()).with_textures(true);
    let setup = Setup::load(&Scene::open(path)?, loading, jobs)?;
    Game::new(&setup, GameSettings::default()).with_context(|| path.display().to_string())
}

impl SceneReport {
    pub(super) fn of(game: &Game) -> Self {
        let (setup, has_player) = (game.setup(), !game.players().is_empty());
        let group = |group: &Group| {
            let is_member = |&index: &usize| game.group_of(index).is_some_and(|own| own.name == group.name);
            let count = (0..game.world().crowd().len()).filter(is_member).count();
            GroupReport { name: group.name.clone(), count, is_crowd: group.is_crowd }
        };
        Self {
            title: setup.scene().title().to_owned(),
            has_player,
            has_goal: has_player && game.objective().is_some(),
            characters: setup.cast().iter().map(|member| member.name.clone()).collect(),
            groups: setup.groups().iter().map(group).collect(),
            things: game.things().count(),
        }
    }
}

impl fmt::Display for SceneReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = match (self.has_player, self.has_goal) {
            (false, _) => "none",
            (true, false) => "one, with no goal",
            (true, true) => "one, with a goal",
        };
        writeln!(out, "title      {}\nplayer     {player}", self.title.escape_debug())?;
        self.characters.iter().try_for_each(|name| writeln!(out, "character  {}", name.escape_debug()))?;
        for GroupReport { name, count, is_crowd } in &self.groups {
            writeln!(out, "group      {name:?}, of {count}{}", if *is_crowd { ", the crowd" } else { "" })?;
        }
        writeln!(out, "things     {}", self.things)
    }
}

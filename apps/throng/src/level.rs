//! The level that a command works on: its flags, and its way from a file to a navmesh.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use throng_bake::{Agent, Cache};
use throng_import::{LevelSettings, Source, UpAxis};
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_model::{Level, MarkKind};
use throng_nav::links::Abilities;
use throng_nav::{BakeSettings, NavMesh};

use crate::console;
use crate::numbers::within;

const BUILT_IN: &str = "the built-in castle";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Level")]
#[group(id = "level-options")]
pub(crate) struct Options {
    /// A .gltf, .glb or .obj file, or for `path` a Moving AI .map grid [default: the built-in castle]
    #[arg(value_name = "LEVEL")]
    pub(crate) level: Option<PathBuf>,

    /// Multiplies all coordinates, to make them metres
    #[arg(long, value_name = "K", default_value_t = 1.0, value_parser = within(1e-6..=1e6))]
    pub(crate) scale: f32,

    /// The axis that points up in the file
    #[arg(long, value_enum, default_value_t = Up::Y, ignore_case = true)]
    up: Up,

    /// How far agents keep from walls, and half of how far from each other, in metres
    #[arg(long, value_name = "M", default_value_t = 0.3, value_parser = within(0.0..=50.0))]
    pub(crate) agent_radius: f32,

    /// The headroom that agents need, and the height that characters are scaled to, in metres
    #[arg(long, value_name = "M", default_value_t = 1.8, value_parser = within(0.02..=100.0))]
    pub(crate) agent_height: f32,

    /// The highest step that agents walk up, in metres [default: 0.5, or half of a small agent's height]
    #[arg(long, value_name = "M", value_parser = within(0.0..=100.0))]
    agent_climb: Option<f32>,

    /// The steepest ground that agents walk on
    #[arg(long, value_name = "DEGREES", default_value_t = 45.0, value_parser = within(0.0..=89.0))]
    max_slope: f32,

    /// The width of the bake's voxels, in metres [default: from the agent]
    #[arg(long, value_name = "M", value_parser = within(0.001..=100.0))]
    cell_size: Option<f32>,

    /// How far ground may stray from a plane and still be stored as one, in metres [default: from the agent]
    #[arg(long, value_name = "M", value_parser = within(0.001..=100.0))]
    cell_height: Option<f32>,

    /// The widest gap that agents jump, in metres
    #[arg(long, value_name = "M", default_value_t = 2.0, value_parser = within(0.0..=100.0))]
    agent_jump: f32,

    /// The deepest drop that agents take, in metres
    #[arg(long, value_name = "M", default_value_t = 3.0, value_parser = within(0.0..=1000.0))]
    agent_drop: f32,

    /// The highest ledge or fence that agents vault, in metres
    #[arg(long, value_name = "M", default_value_t = 1.5, value_parser = within(0.0..=100.0))]
    agent_vault: f32,

    /// Walk only: no jumps, drops, vaults or ladders
    #[arg(long)]
    no_links: bool,

    /// Holds every door in this state [default: as authored]
    #[arg(long, value_enum, ignore_case = true)]
    doors: Option<Doors>,

    /// Bake anew, and leave the cache alone. THRONG_CACHE names the cache's folder
    #[arg(long)]
    no_cache: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Up {
    Y,
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Doors {
    Open,
    Shut,
}

/// Whether what is loaded will be drawn. If not, textures are skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Drawing,
    Headless,
}

impl Options {
    /// The level's name in messages.
    pub(crate) fn name(&self) -> String {
        self.level.as_deref().unwrap_or(Path::new(BUILT_IN)).display().to_string()
    }

    /// The eye and the target of a view that the level's author chose.
    pub(crate) fn authored_view(&self) -> Option<[Point3<f32>; 2]> {
        let is_the_castle = self.level.is_none() && matches!(self.up, Up::Y);
        is_the_castle.then(|| throng_assets::CASTLE_VIEW.map(|point| Point3::from(point) * self.scale))
    }

    /// Reads the level, and bakes its navmesh or finds it in the cache.
    pub(crate) fn load(&self, purpose: Purpose, jobs: &Jobs) -> Result<(Level, NavMesh)> {
        let source = self.level.as_ref().map_or(Source::bytes(BUILT_IN, throng_assets::CASTLE), Source::file);
        let level = throng_import::level(&source, &self.import_settings(purpose), jobs)?;
        console::warn_of(&level.warnings);
        let mut level = level.value;
        self.hold_doors(&mut level);

        let (cache, agent) = (self.cache(), Agent::new(self.bake_settings(), self.abilities()));
        let baked = console::with_progress("Baking", |progress| cache.navmesh(&level, &agent, jobs, progress));
        let baked = baked.with_context(|| self.name())?;
        console::warn_of(&baked.warnings);
        self.warn_of_ladders(&level, &baked.value);
        hide_open_doors(&mut level);
        Ok((level, baked.value))
    }

    fn hold_doors(&self, level: &mut Level) {
        for mark in &mut level.marks {
            if let (MarkKind::Door { is_open }, Some(doors)) = (&mut mark.kind, self.doors) {
                *is_open = doors == Doors::Open;
            }
        }
    }

    fn warn_of_ladders(&self, level: &Level, navmesh: &NavMesh) {
        let ladders = throng_bake::unusable_ladders(level, navmesh).into_iter().filter(|_| !self.no_links);
        let cause = "has no floor at one end, or no room to climb";
        let warnings: Vec<_> =
            ladders.map(|mark| format!("{}: the ladder {:?} {cause}", self.name(), mark.name)).collect();
        console::warn_of(&warnings);
    }

    fn abilities(&self) -> Option<Abilities> {
        let abilities = Abilities::default().with_jump(self.agent_jump).with_drop(self.agent_drop);
        (!self.no_links).then(|| abilities.with_vault(self.agent_vault))
    }

    fn import_settings(&self, purpose: Purpose) -> LevelSettings {
        let up = match self.up {
            Up::Y => UpAxis::Y,
            Up::Z => UpAxis::Z,
        };
        LevelSettings::default().with_scale(self.scale).with_up(up).with_textures(purpose == Purpose::Drawing)
    }

    fn bake_settings(&self) -> BakeSettings {
        let usual_climb = BakeSettings::default().agent_climb.min(self.agent_height * 0.5);
        let mut settings = BakeSettings::default()
            .with_agent_radius(self.agent_radius)
            .with_agent_height(self.agent_height)
            .with_agent_climb(self.agent_climb.unwrap_or(usual_climb))
            .with_max_slope(self.max_slope.to_radians());
        (settings.cell_size, settings.cell_height) = (self.cell_size, self.cell_height);
        settings
    }

    fn cache(&self) -> Cache {
        let named = std::env::var_os("THRONG_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = named.or_else(|| Some(dirs::cache_dir()?.join("throng")));
        folder.filter(|_| !self.no_cache).map_or_else(Cache::none, Cache::in_folder)
    }
}

/// A door is modelled shut, so an open one is not drawn.
fn hide_open_doors(level: &mut Level) {
    for door in level.marks.iter().filter(|mark| mark.kind == MarkKind::Door { is_open: true }) {
        door.meshes.iter().for_each(|&mesh| level.meshes[mesh].triangles.clear());
    }
}

//! The level that a command works on, and its way from a file to the parts that the command needs.

mod options;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use throng_bake::{BakeError, Baked, Cache, LevelFile, Origin};
use throng_import::Source;
use throng_jobs::{Jobs, Progress};
use throng_math::{Affine, Point3};
use throng_model::{Level, MarkKind};
use throng_nav::NavMesh;
use throng_visibility::Visibility;
use throng_world::game::Loading;
use throng_world::scene::Scene;

pub(crate) use self::options::Options;
use self::options::{Doors, Up};
use crate::{console, files};

/// In bytes.
const LARGEST_BAKED_FILE: u64 = 4_000_000_000;

const BUILT_IN: &str = "the built-in castle";
/// Enough of a file to tell whether it is a baked one.
const SIGNATURE_BYTES: u64 = 16;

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

    /// These flags with what the level's file adds to them, if that is a scene or is baked.
    pub(crate) fn opened(&self) -> Result<Self> {
        let (mut opened, Some(path)) = (self.clone(), &self.level) else { return Ok(self.clone()) };
        opened.scene = is_scene(path).then(|| Scene::open(path).map(Arc::new)).transpose()?;
        let baked = read_if_baked(opened.source().name())?;
        if let Some(file) = baked {
            opened.adopt(file);
        } else if let Some(settings) = opened.scene().map(Scene::level_settings) {
            opened.adopt_axes(settings);
        }
        Ok(opened)
    }

    /// The scene that LEVEL names.
    pub(crate) fn scene(&self) -> Option<&Scene> {
        self.scene.as_deref()
    }

    /// The level's own file: for a scene, the one that it names.
    pub(crate) fn source(&self) -> Source<'_> {
        let named = || self.level.as_ref().map_or(Source::bytes(BUILT_IN, throng_assets::CASTLE), Source::file);
        self.scene().map_or_else(named, Scene::level_source)
    }

    /// How a scene is to be loaded: with the level as the flags would have it, if they say anything.
    pub(crate) fn loading(&self, purpose: Purpose, jobs: &Jobs) -> Result<Loading> {
        let loading = Loading::default().with_cache(self.cache()).with_textures(purpose == Purpose::Drawing);
        if !self.is_tuned() {
            return Ok(loading);
        }
        let (level, navmesh) = self.load(purpose, jobs)?;
        Ok(loading.with_level(level, navmesh))
    }

    /// Whether the level is a baked file.
    pub(crate) fn is_baked(&self) -> bool {
        self.baked.is_some()
    }

    /// The level and its navmesh.
    pub(crate) fn load(&self, purpose: Purpose, jobs: &Jobs) -> Result<(Level, NavMesh)> {
        let level = self.read(purpose, jobs)?;
        let navmesh = self.navmesh(&level, jobs)?.value;
        Ok((level, navmesh))
    }

    /// The level, with nothing baked.
    pub(crate) fn read(&self, purpose: Purpose, jobs: &Jobs) -> Result<Level> {
        let mut level = match &self.baked {
            Some(file) => self.scaled(file.level.clone())?,
            None => {
                let level = throng_import::level(&self.source(), &self.import_settings(purpose), jobs)?;
                console::warn_of(&level.warnings);
                level.value
            }
        };
        for mark in &mut level.marks {
            if let (MarkKind::Door { is_open }, Some(doors)) = (&mut mark.kind, self.doors) {
                *is_open = doors == Doors::Open;
            }
        }
        Ok(level)
    }

    fn scaled(&self, mut level: Level) -> Result<Level> {
        if self.scale != 1.0 {
            level.transform(&Affine::standing(Point3::origin(), 0.0, self.scale));
            level.check().with_context(|| self.name())?;
        }
        Ok(level)
    }

    pub(crate) fn navmesh(&self, level: &Level, jobs: &Jobs) -> Result<Baked<NavMesh>> {
        let agent = self.agent();
        let navmesh = self.bake("navmesh", |cache, progress| cache.navmesh(level, &agent, jobs, progress))?;
        let ladders = throng_bake::unusable_ladders(level, &navmesh.value);
        let ladders = ladders.into_iter().filter(|_| agent.abilities.is_some());
        let cause = "has no floor at one end, or no room to climb";
        console::warn_of(ladders.map(|mark| format!("{}: the ladder {:?} {cause}", self.name(), mark.name)));
        Ok(navmesh)
    }

    pub(crate) fn visibility(&self, level: &Level, jobs: &Jobs) -> Result<Baked<Visibility>> {
        self.bake("visibility", |cache, progress| cache.visibility(level, jobs, progress))
    }

    fn bake<T>(
        &self,
        part: &str,
        bake: impl FnOnce(&Cache, &Progress) -> Result<Baked<T>, BakeError>,
    ) -> Result<Baked<T>> {
        let baked = console::with_progress(&format!("Baking the {part}"), |progress| bake(&self.cache(), progress));
        let baked = baked.with_context(|| self.name())?;
        console::warn_of(&baked.warnings);
        if self.is_baked() && baked.origin == Origin::Baked {
            let cause = "was made with other flags or by another release, so it was baked again";
            console::tell("note", format_args!("{}: its {part} {cause}", self.name()));
        }
        Ok(baked)
    }

    pub(crate) fn cache(&self) -> Cache {
        let cache = if self.no_cache { Cache::none() } else { usual_cache() };
        cache.with_parts(self.baked.as_ref().map(|file| file.parts.clone()).unwrap_or_default())
    }
}

/// The folder `THRONG_CACHE`, or else one in the user's cache folder.
pub(crate) fn usual_cache() -> Cache {
    let named = std::env::var_os("THRONG_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(dirs::cache_dir()?.join("throng"))).map_or_else(Cache::none, Cache::in_folder)
}

pub(crate) fn is_scene(path: &Path) -> bool {
    has_extension(path, "toml")
}

/// Reads a file that is a baked level by its first bytes or by its name. Any other is left to the importers.
pub(crate) fn read_if_baked(path: &Path) -> Result<Option<LevelFile>> {
    let mut start = Vec::new();
    // A pipe can be read only once.
    let has_start =
        path.is_file() && File::open(path).and_then(|it| it.take(SIGNATURE_BYTES).read_to_end(&mut start)).is_ok();
    if !(has_extension(path, LevelFile::EXTENSION) || has_start && LevelFile::is_begun_by(&start)) {
        return Ok(None);
    }
    let bytes = files::read_up_to(path, LARGEST_BAKED_FILE)?;
    LevelFile::from_bytes(&bytes).map(Some).with_context(|| path.display().to_string())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    !path.is_dir() && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

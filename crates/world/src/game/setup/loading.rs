//! How a scene's files are read, and the reading of its level.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use throng_bake::{Agent, Cache, LevelFile};
use throng_import::Imported;
use throng_jobs::{Jobs, Progress};
use throng_model::Level;
use throng_nav::NavMesh;
use throng_visibility::Visibility;

use super::Member;
use crate::mind::{Glossary, Words};
use crate::scene::{Asset, Scene, SceneError, limits};

type MoreWords = Arc<dyn for<'a> Fn(Words<'a>, &'a Glossary) -> Words<'a> + Send + Sync>;

/// How a scene is loaded. By default nothing is cached, and textures are skipped.
#[derive(Clone)]
pub struct Loading {
    cache: Cache,
    pub(super) textures: bool,
    level: Option<(Level, NavMesh)>,
    pub(super) cast: Option<Vec<Member>>,
    pub(super) words: MoreWords,
    pub(super) walking_speed: f32,
}

/// What loading has to report.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub(super) warnings: Vec<String>,
    pub(super) files: Vec<PathBuf>,
}

impl Default for Loading {
    fn default() -> Self {
        Self {
            cache: Cache::none(),
            textures: false,
            level: None,
            cast: None,
            words: Arc::new(|words, _| words),
            walking_speed: 1.4,
        }
    }
}

impl fmt::Debug for Loading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut loading = formatter.debug_struct("Loading");
        loading.field("cache", &self.cache).field("textures", &self.textures).finish_non_exhaustive()
    }
}

impl Loading {
    /// Keeps what is baked in a cache.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// Sets whether textures are read, as they must be for drawing.
    #[must_use]
    pub fn with_textures(self, textures: bool) -> Self {
        Self { textures, ..self }
    }

    /// Uses a level that you have read and baked, in place of the scene's. People are the size that it was baked for.
    #[must_use]
    pub fn with_level(self, level: Level, navmesh: NavMesh) -> Self {
        Self { level: Some((level, navmesh)), ..self }
    }

    /// Has some characters share every part, in place of the scene's.
    #[must_use]
    pub fn with_cast(self, cast: Vec<Member>) -> Self {
        Self { cast: Some(cast).filter(|cast| !cast.is_empty()), ..self }
    }

    /// Adds your own leaves to the words that the scene's behaviours may use.
    #[must_use]
    pub fn with_words(
        self,
        words: impl for<'a> Fn(Words<'a>, &'a Glossary) -> Words<'a> + Send + Sync + 'static,
    ) -> Self {
        Self { words: Arc::new(words), ..self }
    }

    /// Sets the speed of the groups that give none, in metres a second. The default is 1.4.
    #[must_use]
    pub fn with_walking_speed(self, walking_speed: f32) -> Self {
        Self { walking_speed, ..self }
    }

    pub(super) fn level(
        &mut self,
        scene: &Scene,
        log: &mut Log,
        jobs: &Jobs,
    ) -> Result<(Level, NavMesh, Visibility), SceneError> {
        let blame = |error: &dyn ToString| scene.error(scene.tables.level.file.span(), error.to_string());
        let (level, navmesh) = match self.level.take() {
            Some(given) => given,
            None => {
                let (level, agent) = self.read_level(scene, log, jobs).map_err(|error| blame(&error))?;
                let navmesh =
                    self.cache.navmesh(&level, &agent, jobs, &Progress::new()).map_err(|error| blame(&error))?;
                log.warnings.extend(navmesh.warnings.iter().map(ToString::to_string));
                (level, navmesh.value)
            }
        };
        let rooms = self.cache.rooms(&level, jobs).map_err(|error| blame(&error))?;
        log.warnings.extend(rooms.warnings.iter().map(ToString::to_string));
        Ok((level, navmesh, rooms.value))
    }

    fn read_level(&mut self, scene: &Scene, log: &mut Log, jobs: &Jobs) -> Result<(Level, Agent), String> {
        let _span = tracing::info_span!("import level").entered();
        if let Ok(Asset::File(path)) = scene.asset(&scene.tables.level.file)
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(LevelFile::EXTENSION))
        {
            let named = |error: &dyn ToString| format!("{}: {}", path.display(), error.to_string());
            let bytes = throng_store::read_file(&path, limits::LEVEL_BYTES).map_err(|error| named(&error))?;
            let LevelFile { level, agent, parts, .. } = LevelFile::from_bytes(&bytes).map_err(|error| named(&error))?;
            self.cache = self.cache.clone().with_parts(parts);
            log.files.push(path);
            return Ok((level, agent));
        }
        let settings = scene.level_settings().with_textures(self.textures);
        let imported =
            throng_import::level(&scene.level_source(), &settings, jobs).map_err(|error| error.to_string())?;
        Ok((log.take(imported), Agent::default()))
    }
}

impl Log {
    pub(super) fn take<T>(&mut self, imported: Imported<T>) -> T {
        self.warnings.extend(imported.warnings.iter().map(ToString::to_string));
        self.files.extend(
            imported
                .files
                .into_iter()
                .chain(imported.missing_files)
                .filter(|file| !file.to_string_lossy().starts_with("builtin:")),
        );
        imported.value
    }
}

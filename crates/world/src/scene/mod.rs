//! Scene files: a game, written as TOML. The manual's scene reference lists every table and key.
//!
//! A [`Scene`] has been read, and its numbers checked. The files and places that it names are found by
//! [`Setup::load`](crate::game::Setup::load).

mod asset;
mod error;
pub(crate) mod limits;
pub(crate) mod tables;
mod template;
pub(crate) mod values;

use std::ops::Range;
use std::path::{Path, PathBuf};

use throng_import::{LevelSettings, Source, UpAxis};
use toml::Spanned;

pub(crate) use self::asset::Asset;
pub use self::error::SceneError;
use self::tables::{Tables, Up};
pub use self::template::TEMPLATE;

/// A scene file that has been read.
#[derive(Clone, Debug)]
pub struct Scene {
    path: PathBuf,
    pub(crate) text: String,
    pub(crate) tables: Tables,
    level: Asset,
}

impl Scene {
    /// The built-in game, in which the crown is stolen from the castle.
    pub fn castle() -> Self {
        Self::parse("the built-in castle", include_str!("../../scenes/castle.toml"))
            .expect("the built-in scene is sound")
    }

    /// Reads a file, in UTF-8 or UTF-16. What it names is looked for from its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let path = path.as_ref();
        let text =
            asset::read_text(path).map_err(|cause| SceneError::of_file(path, format!("can't be read: {cause}")))?;
        Self::parse(path, &text)
    }

    /// Reads some text as if it were the file at a path.
    pub fn parse(path: impl Into<PathBuf>, text: &str) -> Result<Self, SceneError> {
        let (path, text) = (path.into(), text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
        let tables: Tables = toml::from_str(&text).map_err(|error| SceneError::of_toml(&path, &text, &error))?;
        let mut scene = Self { path, text, tables, level: Asset::File(PathBuf::new()) };
        limits::check_lists(&scene)?;
        scene.level = scene.asset(&scene.tables.level.file)?;
        scene.references().try_for_each(|reference| scene.asset(reference).map(drop))?;
        Ok(scene)
    }

    /// Its file, or the name that it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the game is called.
    pub fn title(&self) -> &str {
        &self.tables.title
    }

    /// What the player is told at the start.
    pub fn brief(&self) -> &str {
        &self.tables.brief
    }

    /// The file of its level.
    pub fn level_source(&self) -> Source<'_> {
        self.level.source()
    }

    /// How that is read.
    pub fn level_settings(&self) -> LevelSettings {
        let up = if self.tables.level.up == Up::Z { UpAxis::Z } else { UpAxis::Y };
        LevelSettings::default().with_scale(self.tables.level.scale.map_or(1.0, f32::from)).with_up(up)
    }

    /// The files on disk that it names, to watch for changes along with its own.
    pub fn files(&self) -> Vec<PathBuf> {
        let assets = self.references().filter_map(|reference| self.asset(reference).ok());
        assets.filter_map(|asset| if let Asset::File(path) = asset { Some(path) } else { None }).collect()
    }

    fn references(&self) -> impl Iterator<Item = &Spanned<String>> {
        let Tables { level, behaviors, characters, prop, flock, pickup, .. } = &self.tables;
        let cast = characters.values().flat_map(|character| [&character.file].into_iter().chain(&character.clips));
        let models = prop.iter().map(|it| &it.model).chain(flock.iter().map(|it| &it.model));
        [&level.file].into_iter().chain(behaviors).chain(cast).chain(models).chain(pickup.iter().map(|it| &it.model))
    }

    pub(crate) fn asset(&self, reference: &Spanned<String>) -> Result<Asset, SceneError> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        Asset::find(reference.get_ref(), folder).map_err(|problem| self.error(reference.span(), problem))
    }

    /// A mistake in some part of its text.
    pub(crate) fn error(&self, span: Range<usize>, problem: impl ToString) -> SceneError {
        SceneError::at(&self.path, &self.text, span.start, problem.to_string())
    }

    /// Finds a name that is written in some part of its text among those of some sort of thing.
    pub(crate) fn find<'a>(
        &self,
        (name, span): (&str, Range<usize>),
        sort: &str,
        names: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
    ) -> Result<usize, SceneError> {
        let names = names.into_iter();
        names.clone().position(|other| other == name).ok_or_else(|| {
            let start = span.start + self.text.get(span).and_then(|written| written.find(name)).unwrap_or(0);
            let advice = throng_behavior::suggest(name, names);
            self.error(start..start, format!("there is no {sort} `{name}`{advice}"))
        })
    }
}

/// A name and where it is written, for [`Scene::find`].
pub(crate) fn written(name: &Spanned<String>) -> (&str, Range<usize>) {
    (name.get_ref(), name.span())
}

//! From a scene to all that a game is made of.

mod cast;
mod liquids;
mod loading;
mod plan;
mod reader;
mod staging;

use std::path::PathBuf;
use std::sync::Arc;

use throng_jobs::Jobs;
use throng_model::Level;
use throng_visibility::Visibility;

pub(super) use self::cast::{ARROW, STONE};
pub use self::cast::{Member, Model};
pub use self::loading::Loading;
pub(super) use self::plan::Plan;
pub(super) use self::reader::{Reader, nearest_to};
use super::{Group, Provenance};
use crate::scene::{Scene, SceneError};

/// A scene with its files loaded, its level baked and its names found. It never changes, and clones share it.
#[derive(Clone, Debug)]
pub struct Setup(Arc<Plan>);

impl Setup {
    /// Loads all that a scene names. The error is the first mistake that was found.
    pub fn load(scene: &Scene, loading: Loading, jobs: &Jobs) -> Result<Self, SceneError> {
        let _span = tracing::info_span!("load scene").entered();
        Ok(Self(Arc::new(Plan::load(scene, loading, jobs)?)))
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.0
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.0.scene
    }

    /// Its name and a hash of its content, which saves and replays hold.
    pub fn provenance(&self) -> &Provenance {
        &self.0.provenance
    }

    /// Its level, with the scene's lights added.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// The level's cells and portals, through which agents hear.
    pub fn rooms(&self) -> &Arc<Visibility> {
        &self.0.rooms
    }

    /// The characters, as [`World::kinds`](crate::World::kinds) numbers them.
    pub fn cast(&self) -> &[Member] {
        &self.0.cast
    }

    /// What [things](super::Game::things) look like.
    pub fn models(&self) -> &[Model] {
        &self.0.models
    }

    /// The groups, in the order that their agents have in the crowd.
    pub fn groups(&self) -> &[Group] {
        &self.0.groups
    }

    /// The names of the kinds of thing that agents notice.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.0.scene.tables.kinds.iter().map(|kind| &**kind.get_ref())
    }

    /// How light it is where no lamp shines, from 0 to 1.
    pub fn daylight(&self) -> f32 {
        self.0.daylight
    }

    /// What had to be worked round in its files.
    pub fn warnings(&self) -> &[String] {
        &self.0.log.warnings
    }

    /// The files on disk that it was loaded from or looked for, apart from the scene's own.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.log.files
    }
}

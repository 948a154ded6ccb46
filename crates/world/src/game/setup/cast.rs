//! The characters and the models that a scene names.

use throng_import::CharacterSettings;
use throng_jobs::Jobs;
use throng_model::{Character, Fit, ModelError, Role};

use super::loading::Log;
use crate::scene::{Asset, Scene, SceneError, tables};

/// The indices of the two models that every setup has.
pub(in crate::game) const ARROW: usize = 0;
pub(in crate::game) const STONE: usize = 1;

/// A kind of character, ready to walk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Member {
    /// What it is called in messages.
    pub name: String,
    /// Its meshes, skeleton and clips.
    pub character: Character,
    /// Its locomotion, and its placement at the agents' height.
    pub fit: Fit,
}

impl Member {
    /// A character under a name, with what [`Character::fit`] gave for it.
    pub fn new(name: impl Into<String>, character: Character, fit: Fit) -> Self {
        Self { name: name.into(), character, fit }
    }
}

/// What a prop, a pickup, a missile or an animal looks like.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Its file.
    pub name: String,
    /// Its meshes, and any clips.
    pub character: Character,
}

/// Reads the files of characters and models.
pub(super) struct Wardrobe<'a> {
    pub(super) scene: &'a Scene,
    pub(super) settings: CharacterSettings,
    pub(super) log: &'a mut Log,
    pub(super) jobs: &'a Jobs,
}

impl Wardrobe<'_> {
    pub(super) fn read(&mut self, asset: &Asset) -> Result<Character, throng_import::ImportError> {
        let _span = tracing::info_span!("import character").entered();
        Ok(self.log.take(throng_import::character(&asset.source(), &self.settings, self.jobs)?))
    }

    pub(super) fn missiles(&mut self) -> Vec<Model> {
        let model = |asset: Asset| Model { name: asset.name(), character: self.read(&asset).expect("it is built in") };
        [Asset::ARROW, Asset::STONE].map(model).to_vec()
    }

    /// The scene's characters, in the order of their names. With none, the built-in one.
    pub(super) fn cast(&mut self, height: f32) -> Result<Vec<Member>, SceneError> {
        let (scene, lender) = (self.scene, self.read(&Asset::TOWNSPERSON).expect("it is built in"));
        if scene.tables.characters.is_empty() {
            let fit = lender.fit(height).map_err(|error| SceneError::of_file(scene.path(), error))?;
            return Ok(vec![Member { name: Asset::TOWNSPERSON.name(), character: lender, fit }]);
        }
        scene.tables.characters.values().map(|table| self.member(table, &lender, height)).collect()
    }

    fn member(&mut self, table: &tables::Character, lender: &Character, height: f32) -> Result<Member, SceneError> {
        let (scene, asset) = (self.scene, self.scene.asset(&table.file)?);
        let blame = |name: &tables::Name| {
            let (span, file) = (name.span(), asset.name());
            move |error: ModelError| scene.error(span, format!("{file}: {error}"))
        };
        let mut character = self.read(&asset).map_err(|error| scene.error(table.file.span(), error))?;
        for file in &table.clips {
            let clips = throng_import::clips(&scene.asset(file)?.source(), self.jobs)
                .map_err(|error| scene.error(file.span(), error))?;
            character.add_clips(&self.log.take(clips), None).map_err(blame(file))?;
        }
        table.hide.iter().try_for_each(|node| character.hide(node.get_ref()).map_err(blame(node)))?;
        for (role, clip) in Role::ALL.iter().copied().zip([&table.idle, &table.walk, &table.run]) {
            clip.iter().try_for_each(|clip| character.assign(role, clip.get_ref()).map_err(blame(clip)))?;
        }
        if Role::ALL.iter().copied().any(|role| character.clip_for(role).is_none()) {
            character.borrow_roles(lender).map_err(blame(&table.file))?;
        }
        let fit = character.fit(height).map_err(blame(&table.file))?;
        Ok(Member { name: asset.name(), character, fit })
    }
}

//! How much a scene may ask for. A line of text can name a file to load or a thousand places to fill.

use std::ops::Range;

use super::tables::{Name, Tables};
use super::{Scene, SceneError};

/// The most of something that one scene may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    most: usize,
    what: &'static str,
}

/// The most bytes of a scene or a behaviour file, and of a baked level.
pub(crate) const TEXT_BYTES: u64 = 1 << 22;
pub(crate) const LEVEL_BYTES: u64 = 4_000_000_000;

const BEHAVIOR_FILES: Limit = Limit { most: 256, what: "behaviour files" };
const CHARACTERS: Limit = Limit { most: 256, what: "characters" };
const CLIP_FILES: Limit = Limit { most: 4_096, what: "files of clips" };
const GROUPS: Limit = Limit { most: 4_096, what: "groups" };
const KINDS: Limit = Limit { most: 256, what: "kinds" };
pub(crate) const PLACES: Limit = Limit { most: 100_000, what: "uses of places" };
pub(crate) const PROPS: Limit = Limit { most: 10_000, what: "props" };
/// Each of a pile collides with all the others.
pub(crate) const PILED_PROPS: Limit = Limit { most: 64, what: "props in one cubic metre" };
pub(crate) const ANIMALS: Limit = Limit { most: 100_000, what: "animals" };

impl Limit {
    /// Refuses a total that the text at `span` has taken past the limit.
    pub(crate) fn check(self, total: usize, scene: &Scene, span: Range<usize>) -> Result<(), SceneError> {
        if total > self.most {
            return Err(
                scene.error(span, format!("this takes the scene past the limit of {} {}", self.most, self.what))
            );
        }
        Ok(())
    }

    fn check_list<'a>(self, scene: &Scene, names: impl IntoIterator<Item = &'a Name>) -> Result<(), SceneError> {
        names.into_iter().zip(1..).try_for_each(|(name, total)| self.check(total, scene, name.span()))
    }
}

/// Checks what can be counted without the level.
pub(super) fn check_lists(scene: &Scene) -> Result<(), SceneError> {
    let Tables { behaviors, characters, group, kinds, .. } = &scene.tables;
    BEHAVIOR_FILES.check_list(scene, behaviors)?;
    CHARACTERS.check_list(scene, characters.values().map(|character| &character.file))?;
    CLIP_FILES.check_list(scene, characters.values().flat_map(|character| &character.clips))?;
    GROUPS.check_list(scene, group.iter().map(|group| &group.name))?;
    KINDS.check_list(scene, kinds)
}

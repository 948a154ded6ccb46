//! A game's logical state, which can be taken up again with the same scene or with one that has been edited since.

mod capture;
mod record;
mod resume;

use throng_jobs::Jobs;
use throng_store::{Reader, Section, StoreError, Writer};

use self::record::Record;
pub(super) use self::record::SettingsRecord;
use super::{Game, Provenance, Setup};
use crate::WorldError;

const SECTION: Section = Section::new(*b"GAME", 1);

/// A game as it stood between two ticks.
///
/// It holds who is where, what each believes and has got to in its behaviour, the doors, props, pickups and flocks,
/// and what the town and the garrison remember. Paths are found again, those who were at objects look for others, the
/// fallen fall again where they lay, and what was in the air is gone. So two games that are loaded from one save go on
/// alike, but not just as the saved one did.
#[derive(Clone, Debug)]
pub struct Save(Record);

/// Why a save or a replay could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It is damaged, of another sort, or from a later release.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// It is whole, but no game wrote it.
    #[error("the file is not sound: {0}")]
    Invalid(&'static str),
}

impl Save {
    /// What it was saved with.
    pub fn provenance(&self) -> Provenance {
        Provenance::new(&self.0.name, self.0.fingerprint)
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Writer::new().add(SECTION, &self.0).expect("the record is plain data").finish()
    }

    /// Reads a file of any release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let record: Record = Reader::new(bytes)?.read(SECTION)?;
        record.check()?;
        Ok(Self(record))
    }
}

impl Game {
    /// Its logical state.
    pub fn save(&self) -> Save {
        Save(self.capture())
    }

    /// Takes up a saved game.
    ///
    /// The setup may have changed, which is how a scene is reloaded. Groups, doors and pickups are then matched by
    /// name and triggers by place. Whatever is new, or no longer fits the level, is as at the start, and so are props
    /// and flocks. A player whose ground has gone is put on the nearest.
    pub fn load(setup: &Setup, Save(record): &Save) -> Result<Self, WorldError> {
        let is_unchanged = setup.provenance().fingerprint == record.fingerprint;
        let mut settings = record.settings.read().expect("the record was checked");
        // The scene's own count holds again if it is that which was edited.
        settings.crowd = settings.crowd.filter(|_| setup.plan().crowd_count() == record.crowd_count);
        let mut game = Self::new(setup, settings)?;
        game.rules(&Jobs::serial()).resume(record, is_unchanged)?;
        game.events.clear();
        Ok(game)
    }
}

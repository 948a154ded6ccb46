//! The stored form of a search: the moves that it remembers.

use serde::{Deserialize, Serialize};
use throng_store::Section;

use super::hints::Hint;
use super::{GameSearch, MAX_DEPTH};
use crate::error::check_count;
use crate::{LearnError, record};

const SECTION: Section = Section::new(*b"LSEA", 1);

#[derive(Serialize, Deserialize)]
struct Record {
    /// A key, a move's place and a depth. Empty slots are stored too, so a small file can't ask for a large table.
    slots: Vec<Option<(u64, u32, u8)>>,
}

impl GameSearch {
    /// What it remembers, as a versioned, checksummed file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let slots = self.hints.0.iter().map(|hint| (hint.depth > 0).then_some((hint.key, hint.place, hint.depth)));
        record::write(SECTION, &Record { slots: slots.collect() })
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, and checks all of it. A remembered move that a position doesn't
    /// have is ignored, so it does no harm if the game's rules have changed since.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LearnError> {
        let Record { slots } = record::read(SECTION, bytes)?;
        let mut search = Self::new(slots.len())?;
        for (key, place, depth) in slots.into_iter().flatten() {
            check_count("a stored depth", depth.into(), 1..=MAX_DEPTH)?;
            search.hints.insert(Hint { key, place, depth });
        }
        Ok(search)
    }
}

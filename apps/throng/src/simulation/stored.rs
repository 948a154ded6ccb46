//! The files of saves and replays.

use std::path::Path;

use anyhow::{Context, Result};
use throng_store::AtomicFile;
use throng_world::game::{Provenance, StoredError};

use crate::console;

pub(super) fn bytes(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("can't read {}", path.display()))
}

/// `sort` says what the file should be.
pub(super) fn read<T>(path: &Path, sort: &str, decode: fn(&[u8]) -> Result<T, StoredError>) -> Result<T> {
    decode(&bytes(path)?).with_context(|| format!("{}: it can't be read as {sort}", path.display()))
}

/// Writes a whole file, or leaves what was there.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    throng_store::write_atomic(path, bytes).with_context(|| format!("can't write {}", path.display()))
}

/// Fails now if [`write`] would fail after a long run.
pub(super) fn check_writable(path: &Path) -> Result<()> {
    AtomicFile::create(path).map(drop).with_context(|| format!("can't write {}", path.display()))
}

pub(super) fn warn_of_other_content(path: &Path, then: &Provenance, now: &Provenance, outlook: &str) {
    if then.fingerprint != now.fingerprint {
        let (file, name) = (path.display(), then.name.escape_debug());
        console::warn_of([format!(
            "{file}: it was made with other content than this ({name}, as it was then); {outlook}"
        )]);
    }
}

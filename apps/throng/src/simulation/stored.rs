//! The files of saves and replays.

use std::path::Path;

use anyhow::{Context, Result};
use throng_world::game::{LoadError, Provenance};

use crate::{console, files};

/// `sort` says what the file should be.
pub(super) fn read<T>(path: &Path, sort: &str, decode: fn(&[u8]) -> Result<T, LoadError>) -> Result<T> {
    decode(&files::read(path)?).with_context(|| format!("{}: it can't be read as {sort}", path.display()))
}

pub(super) fn warn_of_other_content(path: &Path, then: &Provenance, now: &Provenance, outlook: &str) {
    if then.fingerprint != now.fingerprint {
        let (file, name) = (path.display(), then.name.escape_debug());
        console::warn_of([format!(
            "{file}: it was made with other content than this ({name}, as it was then); {outlook}"
        )]);
    }
}

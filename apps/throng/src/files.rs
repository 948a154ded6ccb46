//! The files that a command reads and writes itself. Every error names its file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use throng_store::AtomicFile;

/// The most bytes of a file that is read, unless it is a level.
const USUAL_LIMIT: u64 = 1_000_000_000;

/// The unfinished files of this process.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Reads a file or a pipe to its end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, USUAL_LIMIT)
}

/// Refuses more than `limit` bytes.
pub(crate) fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let fits = file.metadata()?.len() <= limit && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is past the limit of {limit} bytes");
        Ok(bytes)
    };
    read().with_context(|| format!("can't read {}", path.display()))
}

/// Writes a whole file, or leaves what was there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = Output::create(path)?;
    blame(path, output.write_all(bytes))?;
    output.commit()
}

/// Whether two paths lead to one file, which need not exist yet.
pub(crate) fn are_same(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    real(one) == real(other)
}

/// Says that a failure was in writing to `path`.
pub(crate) fn blame<T>(path: &Path, outcome: io::Result<T>) -> Result<T> {
    outcome.with_context(|| format!("can't write {}", path.display()))
}

/// Removes every unfinished file and ends the process.
pub(crate) fn abandon(status: i32) -> ! {
    // The lock is kept, so that no thread begins or commits another.
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = fs::remove_file(draft));
    std::process::exit(status)
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that appears only when it is committed, and leaves nothing behind if the run is [abandoned](abandon).
pub(crate) struct Output {
    path: PathBuf,
    file: AtomicFile,
}

impl Output {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        // Opening a named pipe waits for its reader, which Ctrl-C must be able to end. A pipe has no draft.
        let mut drafts = (path.is_file() || !path.exists()).then(drafts);
        let file = blame(path, AtomicFile::create(path))?;
        drafts.iter_mut().for_each(|drafts| drafts.extend(file.draft_path().map(Path::to_owned)));
        Ok(Self { path: path.to_owned(), file })
    }

    pub(crate) fn commit(self) -> Result<()> {
        let _drafts = drafts();
        blame(&self.path, self.file.commit())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

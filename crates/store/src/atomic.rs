use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a whole file, or leaves what was there.
pub fn write_atomic(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A file that appears under its name only when it is [committed](Self::commit), and vanishes if it is dropped first.
///
/// It is written beside its destination and then renamed. A link is followed, and a device or pipe is written directly.
#[derive(Debug)]
pub struct AtomicFile {
    // Declared first so that it is closed before the draft is removed, as Windows demands.
    file: File,
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: PathBuf,
    destination: PathBuf,
}

impl AtomicFile {
    /// Starts a file, in a folder that exists.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file() || names_a_descriptor(path)) {
            return Ok(Self { file: File::options().append(true).open(path)?, draft: None });
        }
        let (file, draft) = Draft::beside(fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()))?;
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, draft: Some(draft) })
    }

    /// Where it is until it is committed, for a program that must tidy up without dropping it, as at Ctrl-C. A device
    /// or a pipe has no such place.
    pub fn draft_path(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.path)
    }

    /// Puts the file in its place, once it is on the disk.
    pub fn commit(self) -> io::Result<()> {
        let Self { file, draft } = self;
        let Some(draft) = draft else { return Ok(()) };
        let synced = file.sync_all();
        drop(file);
        synced.and_then(|()| fs::rename(&draft.path, &draft.destination))
    }
}

/// Whether a path stands for a stream that is already open. Replacing the file behind it would cut that stream off.
fn names_a_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Draft {
    /// Creates a file whose name no other writer has.
    fn beside(destination: PathBuf) -> io::Result<(File, Self)> {
        let mut attempt = 0_u64;
        loop {
            let mut name = destination.clone().into_os_string();
            name.push(format!(".{}-{attempt}.partial", std::process::id()));
            match File::create_new(&name) {
                Ok(file) => return Ok((file, Self { path: name.into(), destination })),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a commit there is nothing left to remove.
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_new_one_is_committed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.throng");
        write_atomic(&path, b"old").unwrap();

        let [mut abandoned, mut finished] = [(); 2].map(|()| AtomicFile::create(&path).unwrap());
        abandoned.write_all(b"half of").unwrap();
        finished.write_all(b"new").unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        finished.commit().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_or_a_folder_in_the_way_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        assert!(write_atomic(folder.path().join("gone/file"), b"").is_err());
        assert!(write_atomic(folder.path(), b"").is_err());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, b"old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_atomic(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
    }
}

//! A folder of files that are named by their keys, and kept within a size.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::{fs, io};

const EXTENSION: &str = "part";
const KEY_DIGITS: usize = 32;

/// Something wrong with a cache. It cost a bake and did no other harm.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CacheWarning {
    /// An entry could not be used.
    #[error("{}: {cause}. This cache entry was baked again", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The entry.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A result could not be kept.
    #[error("can't write to the cache in {}: {cause}. The level will be baked again next time", folder.display())]
    #[non_exhaustive]
    Unwritable {
        /// The cache's folder.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Shelf {
    pub(crate) folder: PathBuf,
    /// Bytes.
    pub(crate) capacity: u64,
}

impl Shelf {
    /// Decodes an entry, if there is one.
    pub(crate) fn get<T, E: ToString>(
        &self,
        key: u128,
        decode: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<Option<T>, CacheWarning> {
        let path = self.path(key);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = fs::read(&path).map_err(|cause| cause.to_string());
        let decoded = bytes.and_then(|bytes| decode(&bytes).map_err(|cause| cause.to_string()));
        decoded.map(Some).map_err(|cause| CacheWarning::Unreadable { path, cause })
    }

    /// Stores an entry whole or not at all, so that other processes can share the folder.
    pub(crate) fn put(&self, key: u128, bytes: &[u8]) -> Result<(), CacheWarning> {
        let stored = fs::create_dir_all(&self.folder).and_then(|()| {
            self.shrink_to(self.capacity.saturating_sub(bytes.len() as u64))?;
            throng_store::write_atomic(self.path(key), bytes)
        });
        stored.map_err(|cause| CacheWarning::Unwritable { folder: self.folder.clone(), cause })
    }

    fn path(&self, key: u128) -> PathBuf {
        self.folder.join(format!("{key:0KEY_DIGITS$x}.{EXTENSION}"))
    }

    /// Removes the oldest entries. Files with other names are not ours, and stay.
    fn shrink_to(&self, bytes: u64) -> io::Result<()> {
        let files = fs::read_dir(&self.folder)?.flatten();
        let ours = files.filter(|file| file.file_name().to_str().is_some_and(is_entry_name));
        let mut entries: Vec<_> = ours.filter_map(|file| Some((file.path(), file.metadata().ok()?))).collect();
        entries.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (path, metadata) in entries {
            total += metadata.len();
            if total > bytes {
                // Another process may have got there first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// The draft of an entry counts too, since a process that is killed leaves it behind.
fn is_entry_name(name: &str) -> bool {
    name.split_once('.').is_some_and(|(key, extension)| {
        extension.split('.').next() == Some(EXTENSION)
            && key.len() == KEY_DIGITS
            && key.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn a_full_shelf_drops_its_oldest_entries_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let shelf = Shelf { folder: folder.path().to_owned(), capacity: 30 };
        let strangers = folder.path().join("keep.part");
        fs::write(&strangers, [0; 100]).unwrap();
        let draft = shelf.path(9).with_added_extension("77-0.partial");
        fs::File::create(&draft).and_then(|it| it.set_len(1).and(it.set_modified(UNIX_EPOCH))).unwrap();
        for (age, key) in [3, 1, 4, 2].into_iter().enumerate() {
            shelf.put(key, &[0; 10]).unwrap();
            let file = fs::File::options().write(true).open(shelf.path(key)).unwrap();
            file.set_modified(UNIX_EPOCH + Duration::from_secs(1000 * age as u64)).unwrap();
        }
        assert_eq!([1, 2, 3, 4].map(|key| shelf.path(key).exists()), [true, true, false, true]);
        assert!(strangers.exists() && !draft.exists());
    }
}

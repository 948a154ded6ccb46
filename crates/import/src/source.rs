use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::limits;

type Resolver<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + Sync + 'a;

/// Where a model and the files that it refers to come from.
///
/// ```
/// use std::io;
/// use std::path::Path;
/// use throng_import::Source;
///
/// let on_disk = Source::file("levels/keep.obj");
///
/// let from_archive = |path: &Path| match path.to_str() {
///     Some("keep.mtl") => Ok(b"newmtl stone".to_vec()),
///     _ => Err(io::ErrorKind::NotFound.into()),
/// };
/// let in_memory = Source::bytes("keep.obj", b"mtllib keep.mtl").with_resolver(&from_archive);
/// ```
#[derive(Clone)]
pub struct Source<'a> {
    name: PathBuf,
    bytes: Option<&'a [u8]>,
    others: Others<'a>,
}

#[derive(Clone, Copy)]
enum Others<'a> {
    Nowhere,
    Disk,
    Resolver(&'a Resolver<'a>),
}

impl<'a> Source<'a> {
    /// A file on disk. What it refers to is looked for from its folder.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self { name: path.as_ref().to_owned(), bytes: None, others: Others::Disk }
    }

    /// A file in memory; the disk is never touched. The name is for messages and for resolving references.
    pub fn bytes(name: impl AsRef<Path>, bytes: &'a [u8]) -> Self {
        Self { name: name.as_ref().to_owned(), bytes: Some(bytes), others: Others::Nowhere }
    }

    /// Asks a function, and never the disk, for every file that is needed.
    ///
    /// It is given each reference joined to the folder of the file that makes it. Those come from the model and may
    /// be absolute or climb with `..`, so a resolver that serves models from strangers decides what they may read.
    #[must_use]
    pub fn with_resolver(self, resolver: &'a Resolver<'a>) -> Self {
        Self { others: Others::Resolver(resolver), ..self }
    }

    /// The path or name that it was given.
    pub fn name(&self) -> &Path {
        &self.name
    }

    pub(crate) fn read_main(&self) -> io::Result<Cow<'a, [u8]>> {
        match self.bytes {
            Some(bytes) => Ok(Cow::Borrowed(bytes)),
            None => self.read(&self.name).map(Cow::Owned),
        }
    }

    pub(crate) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.others {
            Others::Nowhere => Err(io::ErrorKind::NotFound.into()),
            Others::Disk => read_ordinary_file(path),
            Others::Resolver(resolver) => resolver(path),
        }
    }

    /// The file on disk whose path differs from this one only in case, which is the same file to an author on
    /// Windows or macOS.
    pub(crate) fn respelled(&self, path: &Path) -> Option<PathBuf> {
        if !matches!(self.others, Others::Disk) {
            return None;
        }
        path.components().try_fold(PathBuf::new(), |folder, part| {
            let exact = folder.join(part);
            if exact.exists() {
                return Some(exact);
            }
            let names = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| entry.file_name());
            names.filter(|name| name.eq_ignore_ascii_case(part)).min().map(|name| folder.join(name))
        })
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Reads a file, but not a pipe or a device, which might never end.
fn read_ordinary_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    limits::FILE_BYTES.check([length]).map_err(|fault| io::Error::other(fault.cause))?;
    fs::read(path)
}

//! The files that a scene names: on disk, or built in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use throng_import::Source;

use super::limits::TEXT_BYTES;

const BUILT_IN: [(&str, &[u8]); 9] = [
    ("builtin:castle.glb", throng_assets::CASTLE),
    ("builtin:townsperson.glb", throng_assets::CHARACTER),
    ("builtin:sheep.glb", throng_assets::SHEEP),
    ("builtin:bird.glb", throng_assets::BIRD),
    ("builtin:crown.glb", throng_assets::CROWN),
    ("builtin:crate.glb", throng_assets::CRATE),
    ("builtin:arrow.glb", throng_assets::ARROW),
    ("builtin:stone.glb", throng_assets::STONE),
    ("builtin:castle.behavior", include_bytes!("../../scenes/castle.behavior")),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Asset {
    /// By its place in [`BUILT_IN`].
    BuiltIn(usize),
    File(PathBuf),
}

impl Asset {
    pub(crate) const TOWNSPERSON: Self = Self::BuiltIn(1);
    pub(crate) const ARROW: Self = Self::BuiltIn(6);
    pub(crate) const STONE: Self = Self::BuiltIn(7);

    /// A path may have been written on Windows.
    pub(super) fn find(reference: &str, folder: &Path) -> Result<Self, String> {
        if !reference.starts_with("builtin:") {
            return Ok(Self::File(folder.join(reference.replace('\\', "/"))));
        }
        let names = BUILT_IN.map(|(name, _)| name);
        let unknown = || format!("nothing is built in as `{reference}`{}", throng_behavior::suggest(reference, names));
        names.iter().position(|&name| name == reference).map(Self::BuiltIn).ok_or_else(unknown)
    }

    pub(crate) fn source(&self) -> Source<'static> {
        match self {
            Self::BuiltIn(index) => Source::bytes(BUILT_IN[*index].0, BUILT_IN[*index].1),
            Self::File(path) => Source::file(path),
        }
    }

    pub(crate) fn name(&self) -> String {
        self.source().name().display().to_string()
    }

    pub(crate) fn text(&self) -> io::Result<String> {
        match self {
            Self::BuiltIn(index) => Ok(throng_import::decode_text(BUILT_IN[*index].1).into_owned()),
            Self::File(path) => read_text(path),
        }
    }
}

pub(super) fn read_text(path: &Path) -> io::Result<String> {
    Ok(throng_import::decode_text(&read_file(path, TEXT_BYTES)?).into_owned())
}

/// Reads a file, but not a pipe or a device, which might never end.
pub(crate) fn read_file(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not an ordinary file" }));
    }
    if metadata.len() > most_bytes {
        return Err(io::Error::other(format!("{} bytes is past the limit of {most_bytes}", metadata.len())));
    }
    fs::read(path)
}

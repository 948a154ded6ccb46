//! The files that a scene names: on disk, or built in.

use std::io;
use std::path::{Path, PathBuf};

use throng_import::Source;
use throng_store::read_file;

use super::error::PATH_ADVICE;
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
        // Between double quotes, the `\n` of `maps\new.map` is a line break.
        if reference.contains(char::is_control) {
            return Err(format!("{reference:?} has a control character in it; {PATH_ADVICE}"));
        }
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

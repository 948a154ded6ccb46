use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use throng_jobs::Jobs;

use crate::error::{Fault, Result, fault};
use crate::{Imported, Source, Warning, format, limits};

/// Folders, beside a model, where packs keep the pictures that their files name by some other path.
const USUAL_FOLDERS: [&str; 2] = ["", "textures"];

/// One import in progress: where its files come from, and what it has to report.
pub(crate) struct Context<'a> {
    pub(crate) jobs: &'a Jobs,
    pub(crate) wants_textures: bool,
    /// Whether a picture that may let sight through is read even if textures are not wanted.
    pub(crate) wants_opacity: bool,
    source: &'a Source<'a>,
    warnings: Vec<Warning>,
    files: BTreeSet<PathBuf>,
    missing_files: BTreeSet<PathBuf>,
    bytes_read: usize,
}

impl<'a> Context<'a> {
    pub(crate) fn new(source: &'a Source<'a>, wants_textures: bool, jobs: &'a Jobs) -> Self {
        let (files, missing_files) = Default::default();
        Self {
            jobs,
            wants_textures,
            wants_opacity: false,
            source,
            warnings: Vec::new(),
            files,
            missing_files,
            bytes_read: 0,
        }
    }

    pub(crate) fn main_file(&self) -> &'a Path {
        self.source.name()
    }

    pub(crate) fn warn(&mut self, fault: Fault) {
        self.warn_about(self.main_file(), fault);
    }

    pub(crate) fn warn_about(&mut self, file: &Path, fault: Fault) {
        self.warnings.push(Warning { file: file.to_owned(), line: fault.line, cause: fault.cause });
    }

    /// Finds and reads a file that `referrer` names. Authors leave their own machine's paths in files, so one that
    /// isn't where it is said to be is looked for beside the referrer.
    pub(crate) fn read_reference(&mut self, referrer: &Path, reference: &str) -> Result<(PathBuf, Vec<u8>)> {
        limits::FILE_BYTES.check([self.bytes_read])?;
        let folder = referrer.parent().unwrap_or(Path::new(""));
        let written = reference.replace('\\', "/");
        let file_name = written.rsplit('/').next().unwrap_or_default();
        let is_remote = written.starts_with("//") || written.contains("://");

        let as_written = (!is_remote).then(|| folder.join(&written));
        let nearby = USUAL_FOLDERS.map(|usual| folder.join(usual).join(file_name));
        for path in as_written.into_iter().chain(nearby).filter(|_| !file_name.is_empty()) {
            let path = self.source.respelled(&path).unwrap_or(path);
            match self.source.read(&path) {
                Ok(bytes) => return self.accept(path, bytes),
                Err(error) => {
                    self.missing_files.insert(path);
                    if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
                        return Err(fault!("can't read {reference}: {error}"));
                    }
                }
            }
        }
        if is_remote {
            return Err(fault!("{reference} is on a network, which is never used; save it beside this file"));
        }
        Err(fault!("can't find {reference}"))
    }

    /// Reads a file that may or may not be at a path from the main file's folder.
    pub(crate) fn read_beside(&mut self, relative: &str) -> Option<Vec<u8>> {
        limits::FILE_BYTES.check([self.bytes_read]).ok()?;
        let path = self.main_file().parent().unwrap_or(Path::new("")).join(relative);
        let path = self.source.respelled(&path).unwrap_or(path);
        let Ok(bytes) = self.source.read(&path) else {
            self.missing_files.insert(path);
            return None;
        };
        self.accept(path, bytes).map_err(|fault| self.warn(fault)).ok().map(|(_, bytes)| bytes)
    }

    fn accept(&mut self, path: PathBuf, bytes: Vec<u8>) -> Result<(PathBuf, Vec<u8>)> {
        self.bytes_read += bytes.len();
        self.files.insert(path.clone());
        if bytes.starts_with(format::LFS_POINTER) {
            return Err(fault!("{} is {}", path.display(), format::LFS_ADVICE));
        }
        Ok((path, bytes))
    }

    pub(crate) fn finish<T>(self, value: T) -> Imported<T> {
        Imported {
            value,
            files: [self.main_file().to_owned()].into_iter().chain(self.files).collect(),
            missing_files: self.missing_files.into_iter().collect(),
            warnings: self.warnings,
        }
    }
}

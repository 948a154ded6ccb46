//! Loads a scene anew, on a thread of its own, whenever one of its files is saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use throng_jobs::Jobs;
use throng_world::game::Setup;

use crate::level::{self, Purpose};
use crate::simulation::{self, load_setup};

/// How often the files are looked at. One has settled when two looks in a row find it the same.
const POLLING: Duration = Duration::from_millis(250);

/// When each file was last written and how long it is, if it is there.
type Stamps = BTreeMap<PathBuf, Option<(SystemTime, u64)>>;

/// A scene as it now is on disk, with the level's flags that go with it.
pub(super) type Edition = (Setup, level::Options);

pub(super) struct Reloader {
    editions: Receiver<Result<Edition>>,
    /// The thread ends when this is dropped.
    _leash: Sender<()>,
}

impl Reloader {
    /// `None` for a scene that is built in.
    pub(super) fn start(options: &simulation::Options, setup: &Setup, threads: usize) -> Option<Self> {
        let mut known = stamps(setup.files().iter().chain([options.level.level.as_ref()?]));
        let (options, (sender, editions), (leash, held)) = (options.clone(), mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            let mut last = known.clone();
            while held.recv_timeout(POLLING) == Err(RecvTimeoutError::Timeout) {
                let before = std::mem::replace(&mut last, stamps(known.keys()));
                if last != known && last == before {
                    known.clone_from(&last);
                    // The window may have closed.
                    _ = sender.send(load(&options, threads, &mut known));
                }
            }
        });
        Some(Self { editions, _leash: leash })
    }

    /// The latest that has been loaded since the last time, or its mistake.
    pub(super) fn poll(&self) -> Option<Result<Edition>> {
        self.editions.try_iter().last()
    }
}

/// Adds to `known` the files that it names, even if it fails: the mistake may be in one of them.
fn load(options: &simulation::Options, threads: usize, known: &mut Stamps) -> Result<Edition> {
    let mut watch =
        |files: &[PathBuf]| files.iter().for_each(|file| _ = known.entry(file.clone()).or_insert(stamp(file)));
    let level_options = options.level.opened()?;
    let scene = options.scene(&level_options).context("it is no longer a scene")?;
    watch(&scene.files());
    let setup = load_setup(&scene, options, &level_options, Purpose::Drawing, &Jobs::new(threads)?)?;
    watch(setup.files());
    Ok((setup, level_options))
}

fn stamps<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Stamps {
    files.map(|file| (file.clone(), stamp(file))).collect()
}

fn stamp(file: &Path) -> Option<(SystemTime, u64)> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

//! `--record` and `--replay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use throng_world::game::{Divergence, GameSettings, Input, Provenance, Replay, SIMULATION_REVISION};

use super::stored;
use crate::{console, files};

const OUTLOOK: &str = "it is played all the same, and may turn out otherwise";

/// What is being replayed, and what is being recorded. A run may have neither, or both.
#[derive(Default)]
pub(crate) struct Tape {
    playing: Option<(PathBuf, Replay)>,
    /// The first, if the run has had one.
    divergence: Option<Divergence>,
    destination: Option<PathBuf>,
    recording: Option<Replay>,
}

impl Tape {
    pub(super) fn open(replay: Option<&Path>, record: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| stored::read(path, "a replay", Replay::from_bytes).map(|it| (path.to_owned(), it));
        Ok(Self { playing: replay.map(read).transpose()?, destination: record.map(Path::to_owned), ..Self::default() })
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.playing.is_some() || self.destination.is_some()
    }

    /// Those that the replay was recorded with.
    pub(super) fn settings(&self) -> Option<GameSettings> {
        self.playing.as_ref().map(|(_, replay)| replay.settings())
    }

    /// How many ticks the replay has.
    pub(crate) fn length(&self) -> Option<u64> {
        self.playing.as_ref().map(|(_, replay)| replay.ticks())
    }

    /// Call it before the first tick.
    pub(super) fn begin(&mut self, provenance: &Provenance, settings: GameSettings) {
        if let Some((path, replay)) = &self.playing {
            stored::warn_of_other_content(path, replay.provenance(), provenance, OUTLOOK);
            if replay.revision() != SIMULATION_REVISION {
                let revisions = format!("revision {} of the simulation, not {SIMULATION_REVISION}", replay.revision());
                console::warn_of([format!("{}: it was made with {revisions}; {OUTLOOK}", path.display())]);
            }
        }
        self.recording = self.destination.is_some().then(|| Replay::new(provenance.clone(), settings));
    }

    /// The replay's inputs for a tick, counted from 0; `None` once it has run out.
    pub(super) fn inputs(&self, tick: u64) -> Option<&[Input]> {
        self.playing.as_ref().filter(|(_, replay)| tick < replay.ticks()).map(|(_, replay)| replay.inputs(tick))
    }

    pub(super) fn after_tick(&mut self, tick: u64, inputs: &[Input], state_hash: impl Fn() -> u64) {
        if let Some(recording) = &mut self.recording {
            recording.record(inputs, &state_hash);
        }
        if let Some((_, replay)) = self.playing.as_ref().filter(|_| self.divergence.is_none()) {
            self.divergence = replay.check(tick + 1, &state_hash).err();
        }
    }

    /// Fails if the run has stopped being what was recorded.
    pub(crate) fn check(&self) -> Result<()> {
        let Some((divergence, (path, _))) = self.divergence.zip(self.playing.as_ref()) else { return Ok(()) };
        Err(divergence).context(path.display().to_string())
    }

    pub(super) fn end_recording(&mut self, state_hash: impl FnOnce() -> u64) -> Result<Option<PathBuf>> {
        let Some((path, mut recording)) = self.destination.take().zip(self.recording.take()) else { return Ok(None) };
        recording.finish(state_hash());
        files::write(&path, &recording.to_bytes())?;
        Ok(Some(path))
    }
}

//! The level's visibility, which may be baked while the game runs.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::{Context, Result};
use throng_jobs::{Jobs, Progress};
use throng_model::Level;
use throng_render::LevelChunk;
use throng_visibility::{Cells, Visibility};

use crate::{console, level};

pub(super) struct Rooms {
    pub(super) visibility: Visibility,
    /// The cells that each chunk of the level touches.
    pub(super) chunk_cells: Vec<Cells>,
}

impl Rooms {
    fn new(visibility: Visibility, chunks: &[LevelChunk], jobs: &Jobs) -> Self {
        let chunk_cells = jobs.map(chunks, |chunk| visibility.cells_touching(chunk.triangles.iter().copied()));
        Self { visibility, chunk_cells }
    }
}

/// The best rooms so far: none, then cells and portals, and then those with their PVS. A failure costs only culling.
#[derive(Default)]
pub(super) struct Survey {
    rooms: Option<Rooms>,
    baking: Option<Baking>,
}

struct Baking {
    results: Receiver<Result<Rooms>>,
    progress: Arc<Progress>,
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Survey {
    /// Waits for the PVS.
    pub(super) fn now(options: &level::Options, level: &Level, chunks: &[LevelChunk], jobs: &Jobs) -> Self {
        let mut survey = Self::default();
        survey.take(options.visibility(level, jobs).map(|baked| Rooms::new(baked.value, chunks, jobs)));
        survey
    }

    /// Returns at once. The bake gets threads of its own, half as many as the game's, so that no frame waits for it.
    pub(super) fn start(options: &level::Options, level: &Level, chunks: Vec<LevelChunk>, jobs: &Jobs) -> Self {
        let (cache, name, threads) = (options.cache(), options.name(), jobs.threads().div_ceil(2));
        let ((sender, results), progress) = (mpsc::channel(), Arc::new(Progress::new()));
        let (level, shared) = (level.clone(), Arc::clone(&progress));
        std::thread::spawn(move || {
            let bake = || -> Result<Rooms> {
                let jobs = Jobs::new(threads)?;
                let on_cells = |cells: &Visibility| _ = sender.send(Ok(Rooms::new(cells.clone(), &chunks, &jobs)));
                let baked = cache.visibility_in_steps(&level, &jobs, &shared, on_cells)?;
                console::warn_of(&baked.warnings);
                Ok(Rooms::new(baked.value, &chunks, &jobs))
            };
            // The window may have closed.
            _ = sender.send(bake().context(name));
        });
        Self { rooms: None, baking: Some(Baking { results, progress }) }
    }

    /// Takes whatever has been baked since the last time.
    pub(super) fn catch_up(&mut self) {
        while let Some(baking) = &self.baking {
            match baking.results.try_recv() {
                Ok(rooms) => self.take(rooms),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => self.baking = None,
            }
        }
    }

    fn take(&mut self, rooms: Result<Rooms>) {
        match rooms {
            Ok(rooms) => self.rooms = Some(rooms),
            Err(error) => console::tell("warning", format_args!("{error:#}. Less will be culled")),
        }
    }

    pub(super) fn rooms(&self) -> Option<&Rooms> {
        self.rooms.as_ref()
    }

    pub(super) fn progress(&self) -> Option<f32> {
        self.baking.as_ref().map(|baking| baking.progress.fraction())
    }
}

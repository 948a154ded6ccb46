//! New ground, which is baked in the background and swapped in on a tick that was fixed when it was asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use throng_jobs::{Background, Jobs};
use throng_math::{Aabb, Point3};
use throng_nav::{BakeError, NavMesh, NewTiles};
use throng_store::StateHasher;

/// A bake that has been started. A clone, in a snapshot, shares the job and its outcome.
#[derive(Clone, Debug)]
pub(crate) struct PendingBake {
    /// The tick and the index of the command that asked for it.
    pub(crate) tick: u64,
    pub(crate) command: usize,
    /// A hash of what it was given.
    pub(crate) input: u64,
    job: Arc<SharedJob>,
}

type Outcome = Result<NewTiles, BakeError>;

#[derive(Debug)]
struct SharedJob {
    running: Mutex<Option<Background<Outcome>>>,
    outcome: OnceLock<Outcome>,
}

impl PendingBake {
    pub(crate) fn start(
        navmesh: &NavMesh,
        changed: &Aabb,
        triangles: &Arc<[[Point3<f32>; 3]]>,
        (tick, command): (u64, usize),
        jobs: &Jobs,
    ) -> Result<Self, BakeError> {
        let rebake = navmesh.rebake(changed)?;
        let mut hasher = StateHasher::new();
        hasher.write(&[changed.min, changed.max]);
        hasher.write_slice(triangles);

        let triangles = Arc::clone(triangles);
        // One thread is left to it, so that the ticks meanwhile keep the rest.
        let running = Mutex::new(Some(jobs.spawn(move || rebake.run(&triangles, &Jobs::serial()))));
        Ok(Self {
            tick,
            command,
            input: hasher.finish(),
            job: Arc::new(SharedJob { running, outcome: OnceLock::new() }),
        })
    }

    /// Waits for the job, if it isn't done.
    pub(crate) fn outcome(&self) -> Outcome {
        let wait = || {
            let running = self.job.running.lock().unwrap_or_else(PoisonError::into_inner).take();
            running.expect("a job is waited for once").wait()
        };
        self.job.outcome.get_or_init(wait).clone()
    }
}

//! New ground, which is baked in the background and swapped in on a tick that was fixed when it was asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use throng_jobs::{Background, Jobs};
use throng_math::{Aabb, Point3};
use throng_nav::links::{Abilities, Ladder, LinkFinder};
use throng_nav::{BakeError, Link, NavMesh, NewTiles};
use throng_store::StateHasher;

use crate::WorldError;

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

type Outcome = Result<(NewTiles, Vec<Link>), WorldError>;

/// What the links of new ground are found from.
pub(crate) type LinkRecipe = Arc<(Abilities, Vec<Ladder>)>;

#[derive(Debug)]
struct SharedJob {
    running: Mutex<Option<Background<Outcome>>>,
    outcome: OnceLock<Outcome>,
}

impl PendingBake {
    pub(crate) fn start(
        navmesh: &NavMesh,
        links: Option<&LinkRecipe>,
        changed: &Aabb,
        triangles: &Arc<[[Point3<f32>; 3]]>,
        (tick, command): (u64, usize),
        jobs: &Jobs,
    ) -> Result<Self, BakeError> {
        let rebake = navmesh.rebake(changed)?;
        let mut hasher = StateHasher::new();
        hasher.write(&[changed.min, changed.max]);
        hasher.write_slice(triangles);

        let (triangles, changed) = (Arc::clone(triangles), *changed);
        let linking = links.map(|recipe| (Arc::clone(recipe), navmesh.clone()));
        // One thread is left to it, so that the ticks meanwhile keep the rest.
        let bake = move || -> Outcome {
            let tiles = rebake.run(&triangles, &Jobs::serial())?;
            let Some((recipe, mut preview)) = linking else { return Ok((tiles, Vec::new())) };
            preview.swap_in(tiles.clone())?;
            let finder = LinkFinder::new(&preview, &triangles).with_ladders(&recipe.1).around(&changed);
            Ok((tiles, finder.find(&recipe.0, &Jobs::serial())?.links))
        };
        let running = Mutex::new(Some(jobs.spawn(bake)));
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

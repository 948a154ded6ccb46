use std::sync::Arc;
use std::{fmt, io, mem};

use crate::batch::Body;
use crate::pool::{BackgroundJob, Pool};
use crate::sync::{Mutex, lock};

const MAX_THREADS: usize = 1024;

/// The threads that work may use. Clones share them.
#[derive(Clone)]
pub struct Jobs(Backend);

#[derive(Clone)]
enum Backend {
    Serial,
    Workers(Arc<Pool>),
    Foreign(Arc<dyn Executor>),
}

/// A thread pool that you already have, such as rayon's or Bevy's, for [`Jobs::from_executor`].
pub trait Executor: Send + Sync + 'static {
    /// How many tasks can run at once.
    fn threads(&self) -> usize;

    /// Calls `task` with each index in `0..count`, in parallel where it can, and returns when all have returned. A task
    /// may call this again. A panic in a task should reach the caller.
    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync));

    /// Starts a job that may take long, without waiting for it.
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);
}

/// Why worker threads could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The number of threads asked for is out of range.
    #[error("the number of threads must be from 1 to {MAX_THREADS}, not {0}")]
    ThreadCount(usize),
    /// The system refused a thread.
    #[error("can't start a worker thread ({0}); ask for fewer")]
    Refused(io::Error),
}

impl Jobs {
    /// Starts workers, so that with the calling thread there are `threads`, from 1 to 1024.
    ///
    /// They sleep when idle. When the last clone is dropped they finish any background jobs, and end.
    pub fn new(threads: usize) -> Result<Self, StartError> {
        match threads {
            1 => Ok(Self::serial()),
            2..=MAX_THREADS => {
                Ok(Self(Backend::Workers(Arc::new(Pool::new(threads - 1).map_err(StartError::Refused)?))))
            }
            _ => Err(StartError::ThreadCount(threads)),
        }
    }

    /// Starts workers, so that there is a thread for each core.
    pub fn all_cores() -> Result<Self, StartError> {
        Self::new(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MAX_THREADS)))
    }

    /// Does everything on the calling thread.
    pub const fn serial() -> Self {
        Self(Backend::Serial)
    }

    /// Does everything on a pool of yours, and starts no thread.
    pub fn from_executor(executor: impl Executor) -> Self {
        Self(Backend::Foreign(Arc::new(executor)))
    }

    /// How many threads can work at once, the caller's included.
    pub fn threads(&self) -> usize {
        match &self.0 {
            Backend::Serial => 1,
            Backend::Workers(pool) => pool.threads(),
            Backend::Foreign(executor) => executor.threads().max(1),
        }
    }

    /// Runs `task` once for each index below `count`, which should be about the number of threads.
    pub(crate) fn fork(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        match &self.0 {
            Backend::Workers(pool) if pool.try_run(&mut (0..count), &|index, _| task(index)) => {}
            Backend::Foreign(executor) => executor.run(count, task),
            _ => (0..count).for_each(task),
        }
    }

    /// Runs some tasks, and the tasks that those start, until there are none.
    pub(crate) fn cascade(&self, mut tasks: Vec<usize>, body: &Body<'_>) {
        if let Backend::Workers(pool) = &self.0
            && pool.try_run(&mut tasks.iter().copied(), body)
        {
            return;
        }
        // Other executors can't be handed a task in the middle of a call, so those that are started wait for the next.
        let started = Mutex::new(Vec::new());
        while !tasks.is_empty() {
            self.for_each(tasks.len(), |task| body(tasks[task], &|next| lock(&started).push(next)));
            tasks = mem::take(&mut lock(&started));
        }
    }

    pub(crate) fn detach(&self, job: BackgroundJob) {
        match &self.0 {
            Backend::Serial => job(),
            Backend::Workers(pool) => pool.spawn(job),
            Backend::Foreign(executor) => executor.spawn(job),
        }
    }
}

impl fmt::Debug for Jobs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Jobs").field("threads", &self.threads()).finish_non_exhaustive()
    }
}

use std::fmt;

use crate::Jobs;
use crate::sync::atomic::{AtomicUsize, Ordering};
use crate::sync::{Mutex, lock};

/// Tasks that each start as soon as those that they depend on have finished.
///
/// A task can depend only on tasks added before it, so there is no way to make a cycle. Tasks may borrow from the
/// caller, and a graph can be run again and again.
///
/// ```
/// use std::sync::OnceLock;
/// use throng_jobs::{Jobs, TaskGraph};
///
/// let (width, depth, mut area) = (OnceLock::new(), OnceLock::new(), 0);
/// let mut graph = TaskGraph::new();
/// let first = graph.add(&[], || _ = width.set(6));
/// let second = graph.add(&[], || _ = depth.set(7));
/// graph.add(&[first, second], || area = width.wait() * depth.wait());
/// graph.run(&Jobs::new(2)?);
/// drop(graph);
/// assert_eq!(area, 42);
/// # Ok::<(), throng_jobs::StartError>(())
/// ```
#[derive(Default)]
pub struct TaskGraph<'a> {
    tasks: Vec<Task<'a>>,
}

/// A task of the [`TaskGraph`] that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TaskId(usize);

struct Task<'a> {
    /// Only the thread that runs the task locks this.
    body: Mutex<Box<dyn FnMut() + Send + 'a>>,
    dependents: Vec<usize>,
    dependencies: usize,
    /// The dependencies that have not finished in this run.
    unfinished: AtomicUsize,
}

impl<'a> TaskGraph<'a> {
    /// A graph with no tasks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a task that runs after some others.
    ///
    /// # Panics
    /// If one of `after` is from a larger graph, and so names no task of this one.
    pub fn add(&mut self, after: &[TaskId], body: impl FnMut() + Send + 'a) -> TaskId {
        let index = self.tasks.len();
        assert!(after.iter().all(|dependency| dependency.0 < index), "a task depends on one from another graph");
        for dependency in after {
            self.tasks[dependency.0].dependents.push(index);
        }
        self.tasks.push(Task {
            body: Mutex::new(Box::new(body)),
            dependents: Vec::new(),
            dependencies: after.len(),
            unfinished: AtomicUsize::new(0),
        });
        TaskId(index)
    }

    /// Runs every task once.
    ///
    /// # Panics
    /// If a task does. Those that depend on it don't run.
    pub fn run(&mut self, jobs: &Jobs) {
        let tasks = &self.tasks;
        for task in tasks {
            task.unfinished.store(task.dependencies, Ordering::Relaxed);
        }
        let roots = (0..tasks.len()).filter(|&index| tasks[index].dependencies == 0).collect();
        jobs.cascade(roots, &|index, start| {
            lock(&tasks[index].body)();
            for &dependent in &tasks[index].dependents {
                if tasks[dependent].unfinished.fetch_sub(1, Ordering::AcqRel) == 1 {
                    start(dependent);
                }
            }
        });
    }
}

impl fmt::Debug for TaskGraph<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TaskGraph").field("tasks", &self.tasks.len()).finish_non_exhaustive()
    }
}

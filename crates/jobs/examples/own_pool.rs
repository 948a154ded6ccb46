//! A graph of tasks, run on the crate's workers and then on threads of your own.

#![expect(clippy::print_stdout, reason = "an example reports to its reader")]

use std::error::Error;
use std::sync::OnceLock;
use std::thread;

use throng_jobs::{Executor, Jobs, TaskGraph};

/// Stands in for a pool that a game already has, such as rayon's or Bevy's.
struct PlainThreads;

impl Executor for PlainThreads {
    fn threads(&self) -> usize {
        2
    }

    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        thread::scope(|scope| (0..count).for_each(|index| _ = scope.spawn(move || task(index))));
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        thread::spawn(job);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, jobs) in [("its workers", Jobs::new(2)?), ("your threads", Jobs::from_executor(PlainThreads))] {
        let (guards, townspeople, mut heads) = (OnceLock::new(), OnceLock::new(), 0);
        let mut graph = TaskGraph::new();
        let counts = [graph.add(&[], || _ = guards.set(40)), graph.add(&[], || _ = townspeople.set(2000))];
        graph.add(&counts, || heads = guards.wait() + townspeople.wait());
        graph.run(&jobs);
        drop(graph);
        println!("On {name}, the census counts {heads}.");
    }
    Ok(())
}

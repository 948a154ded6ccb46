//! The job system on real threads.

mod background;
mod graphs;
mod loops;

use std::panic::{self, AssertUnwindSafe};

use throng_jobs::{Executor, Jobs};

/// A user's pool, in its plainest form.
struct ThreadPerTask;

impl Executor for ThreadPerTask {
    fn threads(&self) -> usize {
        2
    }

    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..count).map(|index| scope.spawn(move || task(index))).collect();
            for thread in threads {
                thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
            }
        });
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        std::thread::spawn(job);
    }
}

fn every_kind() -> [Jobs; 4] {
    [Jobs::serial(), Jobs::new(2).unwrap(), Jobs::new(5).unwrap(), Jobs::from_executor(ThreadPerTask)]
}

/// Panics without the hook's message, which would clutter the test output.
fn fail() -> ! {
    panic::resume_unwind(Box::new("on purpose"))
}

fn assert_fails(body: impl FnOnce()) {
    let payload = panic::catch_unwind(AssertUnwindSafe(body)).expect_err("the panic was lost");
    assert_eq!(payload.downcast_ref::<&str>(), Some(&"on purpose"));
}

#[test]
fn a_thread_count_out_of_range_is_refused() {
    assert!(Jobs::new(0).unwrap_err().to_string().contains("from 1 to 1024"));
    assert!(Jobs::new(1_000_000).is_err());
    assert_eq!(Jobs::new(3).unwrap().threads(), 3);
}

//! The crate's synchronisation under loom, which runs each scenario in every interleaving up to a number of
//! pre-emptions. It fails on a deadlock (a lost wake-up) and on a read that is not ordered after its write.

use std::collections::VecDeque;
use std::sync::Arc;

use crossbeam_deque::Steal;
use loom::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use loom::sync::{Condvar, Mutex, mpsc};

use crate::gate::Gate;
use crate::{Jobs, TaskGraph};

/// Stands in for crossbeam's deques, which loom can't see into. Like theirs, its `is_empty` orders nothing.
pub(crate) struct Deque<T>(Arc<(Mutex<VecDeque<T>>, AtomicUsize)>);

impl<T> Deque<T> {
    pub(crate) fn new() -> Self {
        Self(Arc::default())
    }

    pub(crate) fn new_lifo() -> Self {
        Self::new()
    }

    pub(crate) fn stealer(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.1.load(Relaxed) == 0
    }

    pub(crate) fn push(&self, item: T) {
        self.edit(|items| items.push_back(item));
    }

    pub(crate) fn pop(&self) -> Option<T> {
        self.edit(VecDeque::pop_back)
    }

    pub(crate) fn steal(&self) -> Steal<T> {
        self.edit(VecDeque::pop_front).map_or(Steal::Empty, Steal::Success)
    }

    fn edit<R>(&self, change: impl FnOnce(&mut VecDeque<T>) -> R) -> R {
        let (items, length) = &*self.0;
        let mut items = items.lock().unwrap();
        let result = change(&mut items);
        length.store(items.len(), Relaxed);
        result
    }
}

fn check(preemptions: usize, scenario: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.max_branches = 10_000;
    model.check(scenario);
}

/// Relaxed, so that loom offers a stale value to any read that the job system has not ordered after the write.
fn counters<const N: usize>() -> [AtomicUsize; N] {
    std::array::from_fn(|_| AtomicUsize::new(0))
}

#[test]
fn a_gate_never_loses_a_wake_up() {
    check(4, || {
        let shared = Arc::new((Gate::default(), AtomicBool::new(false)));
        let opener = Arc::clone(&shared);
        loom::thread::spawn(move || {
            opener.1.store(true, Relaxed);
            opener.0.notify();
        });
        shared.0.wait_until(|| shared.1.load(Relaxed));
        assert!(shared.1.load(Relaxed));
    });
}

#[test]
fn a_loop_runs_each_index_once_and_publishes_its_writes() {
    check(2, || {
        let (jobs, visits) = (Jobs::new(2).unwrap(), counters::<3>());
        jobs.for_each(3, |index| _ = visits[index].fetch_add(1, Relaxed));
        assert_eq!(visits.map(|count| count.load(Relaxed)), [1; 3]);
    });
}

#[test]
fn nested_loops_finish() {
    check(1, || {
        let (jobs, visits) = (Jobs::new(2).unwrap(), counters::<4>());
        jobs.for_each(2, |outer| jobs.for_each(2, |inner| visits[2 * outer + inner].store(1, Relaxed)));
        assert_eq!(visits.map(|count| count.load(Relaxed)), [1; 4]);
    });
}

#[test]
fn a_task_sees_what_its_dependencies_wrote() {
    check(2, || {
        let (jobs, [left, right, sum]) = (Jobs::new(2).unwrap(), counters());
        let mut graph = TaskGraph::new();
        let both = [graph.add(&[], || left.store(1, Relaxed)), graph.add(&[], || right.store(2, Relaxed))];
        graph.add(&both, || sum.store(left.load(Relaxed) + right.load(Relaxed), Relaxed));
        graph.run(&jobs);
        assert_eq!(sum.load(Relaxed), 3);
    });
}

#[test]
fn a_background_job_runs_once_whoever_gets_to_it() {
    check(3, || {
        let (jobs, runs) = (Jobs::new(2).unwrap(), Arc::new(AtomicUsize::new(0)));
        let counted = Arc::clone(&runs);
        assert_eq!(jobs.spawn(move || counted.fetch_add(1, Relaxed)).wait(), 0);
        drop(jobs);
        assert_eq!(runs.load(Relaxed), 1);
    });
}

#[test]
fn closing_the_pool_loses_no_background_job() {
    check(3, || {
        let jobs = Jobs::new(2).unwrap();
        let job = jobs.spawn(|| ());
        drop(jobs);
        assert!(job.is_finished());
    });
}

#[test]
fn a_sleeping_worker_wakes_for_a_background_job() {
    check(3, || {
        let (jobs, (ran, has_run)) = (Jobs::new(2).unwrap(), mpsc::channel());
        jobs.spawn(move || ran.send(1).unwrap());
        assert_eq!(has_run.recv(), Ok(1));
    });
}

/// Two tasks that can finish only if they run at the same time.
fn meet(jobs: &Jobs) {
    let (arrived, both_here) = (Mutex::new(0), Condvar::new());
    jobs.for_each(2, |_| {
        let mut count = arrived.lock().unwrap();
        *count += 1;
        both_here.notify_all();
        while *count < 2 {
            count = both_here.wait(count).unwrap();
        }
    });
    assert_eq!(*arrived.lock().unwrap(), 2);
}

#[test]
fn a_sleeping_worker_wakes_for_a_loop() {
    check(2, || meet(&Jobs::new(2).unwrap()));
}

#[test]
fn a_waiting_caller_wakes_for_a_nested_loop() {
    check(2, || {
        let jobs = Jobs::new(2).unwrap();
        jobs.join(|| (), || meet(&jobs));
    });
}

#[test]
fn two_callers_share_one_seat() {
    check(1, || {
        let (jobs, visits) = (Jobs::new(2).unwrap(), Arc::new(AtomicUsize::new(0)));
        let (other_jobs, other_visits) = (jobs.clone(), Arc::clone(&visits));
        let other = loom::thread::spawn(move || other_jobs.for_each(2, |_| _ = other_visits.fetch_add(1, Relaxed)));
        jobs.for_each(2, |_| _ = visits.fetch_add(1, Relaxed));
        other.join().unwrap();
        assert_eq!(visits.load(Relaxed), 4);
    });
}

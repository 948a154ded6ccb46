use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use throng_jobs::{Jobs, TaskGraph};

use crate::{assert_fails, every_kind, fail};

#[test]
fn a_lattice_of_tasks_counts_its_own_paths() {
    const SIDE: usize = 11;
    for jobs in every_kind() {
        let paths: Vec<_> = (0..SIDE * SIDE).map(|_| AtomicUsize::new(0)).collect();
        let (mut graph, mut ids) = (TaskGraph::new(), Vec::new());
        for cell in 0..SIDE * SIDE {
            let left = (cell % SIDE > 0).then(|| cell - 1);
            let before: Vec<usize> = left.into_iter().chain(cell.checked_sub(SIDE)).collect();
            let after: Vec<_> = before.iter().map(|&cell| ids[cell]).collect();
            let paths = &paths;
            let count = move || before.iter().map(|&cell| paths[cell].load(Relaxed)).sum::<usize>().max(1);
            ids.push(graph.add(&after, move || paths[cell].store(count(), Relaxed)));
        }
        for _ in 0..2 {
            paths.iter().for_each(|count| count.store(0, Relaxed));
            graph.run(&jobs);
            assert_eq!(paths[SIDE * SIDE - 1].load(Relaxed), 184_756, "20 choose 10");
        }
    }
}

#[test]
fn a_task_does_not_wait_for_tasks_that_it_does_not_depend_on() {
    let (meeting, met) = (Barrier::new(2), AtomicUsize::new(0));
    let meet = || _ = met.fetch_add(usize::from(meeting.wait().is_leader()), Relaxed);
    let mut graph = TaskGraph::new();
    graph.add(&[], meet);
    let quick = graph.add(&[], || ());
    graph.add(&[quick], meet);
    graph.run(&Jobs::new(2).unwrap());
    assert_eq!(met.load(Relaxed), 1);
}

#[test]
fn a_long_chain_does_not_overflow_the_stack() {
    let count = AtomicUsize::new(0);
    let (mut graph, mut last) = (TaskGraph::new(), None);
    for _ in 0..50_000 {
        last = Some(graph.add(last.as_slice(), || _ = count.fetch_add(1, Relaxed)));
    }
    graph.run(&Jobs::new(2).unwrap());
    graph.run(&Jobs::serial());
    assert_eq!(count.load(Relaxed), 100_000);
}

#[test]
fn a_panic_stops_the_dependents_and_reaches_the_caller() {
    for jobs in every_kind() {
        let mut ran = false;
        let mut graph = TaskGraph::new();
        let both = [graph.add(&[], || fail()), graph.add(&[], || ())];
        graph.add(&both, || ran = true);
        assert_fails(move || graph.run(&jobs));
        assert!(!ran);
    }
}

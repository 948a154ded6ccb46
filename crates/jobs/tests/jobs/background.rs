use std::sync::{Arc, mpsc};

use throng_jobs::{Jobs, Progress};

use crate::{assert_fails, every_kind, fail};

#[test]
fn a_job_can_run_loops_and_hands_back_its_result_or_its_panic() {
    for jobs in every_kind() {
        let inner = jobs.clone();
        assert_eq!(jobs.spawn(move || inner.map(&[1, 2, 3], |n| n + 1)).wait(), [2, 3, 4]);
        assert_fails(|| jobs.spawn(|| fail()).wait());
    }
}

#[test]
fn loops_go_on_while_the_only_worker_is_held_up() {
    let jobs = Jobs::new(2).unwrap();
    let (release, released) = mpsc::channel();
    let job = jobs.spawn(move || released.recv().unwrap());
    for _ in 0..100 {
        assert_eq!(jobs.map(&[1, 2, 3], |n| n * 2), [2, 4, 6]);
    }
    assert!(!job.is_finished());
    release.send(9).unwrap();
    assert_eq!(job.wait(), 9);
}

#[test]
fn a_job_may_hold_the_last_handle_to_its_own_workers() {
    let jobs = Jobs::new(3).unwrap();
    let (inner, (release, released), (report, reported)) = (jobs.clone(), mpsc::channel(), mpsc::channel());
    jobs.spawn(move || {
        released.recv().unwrap();
        drop(inner);
        report.send("dropped").unwrap();
    });
    drop(jobs);
    release.send(()).unwrap();
    assert_eq!(reported.recv(), Ok("dropped"));
}

#[test]
fn long_work_reports_progress_and_can_be_cancelled() {
    let (jobs, progress) = (Jobs::new(2).unwrap(), Arc::new(Progress::new()));
    assert_eq!(progress.fraction(), 0.0);
    let watched = Arc::clone(&progress);
    let job = jobs.spawn(move || {
        watched.add_work(4);
        watched.advance(1);
        while !watched.is_cancelled() {
            std::thread::yield_now();
        }
    });
    progress.cancel();
    job.wait();
    assert_eq!(progress.fraction(), 0.25);
}

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, Mutex};

use throng_jobs::{Jobs, Scratch};

use crate::{assert_fails, every_kind, fail};

#[test]
fn chunks_depend_on_the_lengths_alone() {
    for jobs in every_kind() {
        for (length, chunk_len) in [(0, 4), (1, 4), (64, 8), (1000, 7), (5, usize::MAX)] {
            let seen = Mutex::new(Vec::new());
            jobs.for_chunks(0..length, chunk_len, |start, chunk| seen.lock().unwrap().push((start, chunk.end)));
            let mut seen = seen.into_inner().unwrap();
            seen.sort_unstable();
            let starts = (0..length).step_by(chunk_len);
            assert_eq!(seen, starts.map(|start| (start, length.min(start + chunk_len))).collect::<Vec<_>>());
        }
    }
}

#[test]
fn the_slices_of_a_tuple_stay_in_step() {
    for jobs in every_kind() {
        let inputs: Vec<usize> = (0..1000).collect();
        let mut sums = vec![0; 1000];
        jobs.for_chunks((&mut sums[..], &inputs[..]), 9, |start, (sums, inputs)| {
            for (offset, (sum, input)) in sums.iter_mut().zip(inputs).enumerate() {
                *sum += input + start + offset;
            }
        });
        assert_eq!(sums, jobs.map(&inputs, |input| 2 * input));
        assert_eq!(sums[999], 1998);
    }
}

#[test]
#[should_panic(expected = "differ in length")]
fn slices_of_different_lengths_are_refused() {
    Jobs::serial().for_chunks((&[0; 3][..], &[0; 4][..]), 1, |_, _| ());
}

#[test]
fn every_thread_takes_part_even_after_sleeping() {
    let (jobs, all_here) = (Jobs::new(4).unwrap(), Barrier::new(4));
    for _ in 0..3 {
        let mut threads = jobs.map(&[(); 4], |()| {
            all_here.wait();
            std::thread::current().id()
        });
        assert!(threads.contains(&std::thread::current().id()), "the caller works too");
        threads.dedup();
        assert_eq!(threads.len(), 4);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

#[test]
fn jobs_nest() {
    fn fibonacci(jobs: &Jobs, n: u32) -> u32 {
        if n < 2 {
            return n;
        }
        let (a, b) = jobs.join(|| fibonacci(jobs, n - 1), || fibonacci(jobs, n - 2));
        a + b
    }
    assert_eq!(fibonacci(&Jobs::new(4).unwrap(), 20), 6765);
    assert!(every_kind().iter().all(|jobs| fibonacci(jobs, 8) == 21));
}

#[test]
fn two_pools_nest_in_each_other() {
    let (first, second, count) = (Jobs::new(3).unwrap(), Jobs::new(2).unwrap(), AtomicUsize::new(0));
    first.for_each(8, |_| second.for_each(8, |_| first.for_each(8, |_| _ = count.fetch_add(1, Relaxed))));
    assert_eq!(count.into_inner(), 512);
}

#[test]
fn many_threads_can_share_one_pool() {
    let (jobs, count) = (Jobs::new(3).unwrap(), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| (0..100).for_each(|_| jobs.for_each(10, |_| _ = count.fetch_add(1, Relaxed))));
        }
    });
    assert_eq!(count.into_inner(), 8000);
}

#[test]
fn a_panic_reaches_the_caller_and_the_workers_go_on() {
    for jobs in every_kind() {
        for culprit in [0, 7, 15] {
            let inner = |index| {
                jobs.for_each(2, |_| {
                    if index == culprit {
                        fail()
                    }
                });
            };
            assert_fails(|| jobs.for_each(16, inner));
        }
        assert_eq!(jobs.map(&[1, 2, 3], |n| n * n), [1, 4, 9]);
    }
}

#[test]
fn scratch_space_is_reused_and_never_shared() {
    let (jobs, scratch, made) = (Jobs::new(3).unwrap(), Scratch::<Vec<usize>>::new(), AtomicUsize::new(0));
    jobs.for_each(1000, |index| {
        scratch.with(|space| {
            made.fetch_add(usize::from(space.is_empty()), Relaxed);
            space.clear();
            space.push(index);
            std::thread::yield_now();
            assert_eq!(space, &[index]);
        });
    });
    assert!((1..=3).contains(&made.into_inner()));
}

#[test]
fn starting_a_loop_allocates_nothing() {
    let (jobs, mut items) = (Jobs::new(3).unwrap(), [0; 64]);
    let mut add_one = || jobs.for_chunks(&mut items[..], 8, |_, chunk| chunk.iter_mut().for_each(|item| *item += 1));
    add_one();
    assert_eq!(allocation_counter::measure(|| (0..999).for_each(|_| add_one())).count_total, 0);
    assert_eq!(items, [1000; 64]);
}

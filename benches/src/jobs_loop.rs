//! `jobs.loop`: parallel loops in quick succession, as in a tick, on two threads.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use throng_benches::{Bench, Outcome, median, seconds};
use throng_jobs::Jobs;

const THREADS: usize = 2;
const CHUNK_LEN: usize = 64;
const REPEATS: usize = 31;
/// The serial work in one sample, in seconds.
const SAMPLE: f64 = 0.02;
/// Long enough for the other side's workers to stop spinning.
const REST: Duration = Duration::from_millis(2);

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let jobs = Jobs::new(THREADS)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build()?;
    let item_seconds = serial_seconds_per_item();

    for (input, loop_seconds) in [("50 us of work", 50e-6), ("5 ms of work", 5e-3)] {
        let loops = (SAMPLE / loop_seconds) as usize;
        let mut our_items: Vec<f32> = (0..(loop_seconds / item_seconds) as usize).map(|item| item as f32).collect();
        let mut their_items = our_items.clone();
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..REPEATS {
            std::thread::sleep(REST);
            ours.push(seconds(|| {
                (0..loops).for_each(|_| jobs.for_chunks(&mut our_items[..], CHUNK_LEN, |_, chunk| work(chunk)));
            }));
            std::thread::sleep(REST);
            // Rayon is fastest when its loops are started from inside its pool, so the way in isn't timed.
            theirs.push(
                pool.install(|| {
                    seconds(|| (0..loops).for_each(|_| their_items.par_chunks_mut(CHUNK_LEN).for_each(work)))
                }),
            );
            ensure!(our_items == their_items, "the two sides' results differ");
        }
        let [ours, theirs] = [ours, theirs].map(|samples| median(samples) / loops as f64 * 1e6);
        bench.report(&Outcome { name: "jobs.loop", input, unit: "us", ours, peer: "rayon 1", theirs })?;
    }
    Ok(())
}

fn serial_seconds_per_item() -> f64 {
    let mut items = vec![1.0; 10_000];
    median((0..REPEATS).map(|_| seconds(|| work(&mut items))).collect()) / items.len() as f64
}

/// Some tens of nanoseconds an item, like a stage of a tick.
#[inline(never)]
fn work(items: &mut [f32]) {
    for item in items {
        *item += (0..8).fold(black_box(*item), |value, _| (value + 1.0).sqrt()) + item.fract();
    }
}

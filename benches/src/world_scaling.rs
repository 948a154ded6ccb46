//! `world.threads` and `world.growth`: the scene of `world.tick` beside itself, on more threads or with more agents.

use std::panic::resume_unwind;
use std::thread;

use anyhow::{Result, ensure};
use throng_benches::{Bench, Outcome, try_seconds};
use throng_jobs::Jobs;

use crate::city::{City, Day};
use crate::trips::{TICKS_A_SECOND, Trip, level, progress, random_trips, side_by_side};

const SECONDS: usize = 20;

/// The larger crowd must make this share of the smaller's progress, or it has saved time by waiting.
const LEAST_PROGRESS: f32 = 0.97;

pub(crate) fn threads(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let city = City::bake(&triangles)?;
    let trips = random_trips(city.navmesh(), 10_000, |_| true)?;
    let (mut two, mut one) = (city.begin(&trips)?, city.begin(&trips)?);
    let [ours, theirs] = in_turns([(&mut two, &Jobs::new(2)?), (&mut one, &Jobs::serial())])?;
    ensure!(two.world.state_hash() == one.world.state_hash(), "the threads have changed the result");
    bench.report(&Outcome { name: "world.threads", input, unit: "us", ours, peer: "on one thread", theirs })
}

/// The larger crowd has ten copies of the level, with the same trips in each.
pub(crate) fn growth(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let small = City::bake(&triangles)?;
    let few = random_trips(small.navmesh(), 5_000, |_| true)?;
    let (large, many) = (City::bake(&side_by_side(&triangles, &triangles))?, side_by_side(&few, &triangles));
    let (mut in_large, mut in_small) = (large.begin(&many)?, small.begin(&few)?);
    let [ours, theirs] = in_turns([(&mut in_large, &Jobs::serial()), (&mut in_small, &Jobs::serial())])?;

    let got = |day: &Day, trips: &[Trip]| progress(day.world.navmesh(), trips, day.world.crowd().positions());
    let (far, usual) = (got(&in_large, &many), got(&in_small, &few));
    ensure!(far >= LEAST_PROGRESS * usual, "the larger crowd got {far} m, and the smaller {usual} m");
    bench.report(&Outcome { name: "world.growth", input, unit: "us", ours, peer: "with 5,000", theirs })
}

/// Each side's microseconds for an agent in a tick. They take turns a simulated second at a time.
///
/// The cores of a shared machine are seldom equally fast. So every other turn is led by a new thread, which starts on
/// the idle core, and a side that has one thread meets both.
fn in_turns(mut sides: [(&mut Day, &Jobs); 2]) -> Result<[f64; 2]> {
    let mut costs = [0.0; 2];
    for second in 0..SECONDS {
        for ((day, jobs), cost) in sides.iter_mut().zip(&mut costs) {
            let work = day.world.crowd().len() * SECONDS * TICKS_A_SECOND;
            let mut live = || try_seconds(|| day.live_a_second(jobs));
            let taken = match second % 2 {
                0 => live(),
                _ => thread::scope(|scope| scope.spawn(live).join().unwrap_or_else(|panic| resume_unwind(panic))),
            };
            *cost += taken? * 1e6 / work as f64;
        }
    }
    sides.iter().try_for_each(|(day, _)| day.ensure_wakeful())?;
    Ok(costs)
}

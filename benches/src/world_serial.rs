//! `world.serial`: the part of a tick that is outside every parallel loop, and the speed-up that this predicts.
//!
//! The tick runs on one thread, for a pool that claims sixteen and times each loop that it is handed. By Amdahl's law,
//! a loop's time is then divided by the cores, or by its chunks if those are fewer. That is a prediction and an
//! upper bound: unequal chunks, the waits between loops and memory's bandwidth are left out.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use throng_benches::{Bench, Outcome, seconds, try_seconds};
use throng_jobs::{Executor, Jobs};
use throng_world::game::{Game, GameSettings, Loading, Setup};
use throng_world::scene::Scene;

use crate::city::City;
use crate::trips::{TICKS_A_SECOND, level, random_trips};

const AGENTS: usize = 10_000;
const SECONDS: usize = 10;
const MOST_CORES: usize = 16;

/// The seconds spent in loops, by how many threads each could use. No loop of a tick is inside another.
#[derive(Clone, Default)]
struct Meter(Arc<Mutex<[f64; MOST_CORES + 1]>>);

impl Executor for Meter {
    fn threads(&self) -> usize {
        MOST_CORES
    }

    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        // The first task does all of the work, since it finds nobody to share it with.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)[count] += seconds(|| (0..count).for_each(task));
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let city = City::bake(&triangles)?;
    let mut day = city.begin(&random_trips(city.navmesh(), AGENTS, |_| true)?)?;
    report(bench, input, |jobs| (0..SECONDS).try_for_each(|_| day.live_a_second(jobs)))?;

    let setup = Setup::load(&Scene::castle(), Loading::default(), &Jobs::all_cores()?)?;
    let mut game = Game::new(&setup, GameSettings::default().with_crowd(AGENTS as u32))?;
    report(bench, "the game", |jobs| {
        (0..SECONDS * TICKS_A_SECOND).for_each(|_| _ = game.tick(&[], jobs));
        Ok(())
    })
}

fn report(bench: &Bench, scene: &str, live: impl FnOnce(&Jobs) -> Result<()>) -> Result<()> {
    let meter = Meter::default();
    let whole = try_seconds(|| live(&Jobs::from_executor(meter.clone())))?;
    let loops = *meter.0.lock().unwrap_or_else(PoisonError::into_inner);
    let serial = whole - loops.iter().sum::<f64>();
    let on = |cores: usize| serial + (1..=MOST_CORES).map(|width| loops[width] / width.min(cores) as f64).sum::<f64>();
    for (part, seconds) in [("serial part", serial), ("8 cores at best", on(8)), ("16 cores at best", on(16))] {
        let [ours, theirs] = [seconds, whole].map(|seconds| seconds * 1e3 / (SECONDS * TICKS_A_SECOND) as f64);
        let input = &format!("{scene}, {part}");
        bench.report(&Outcome { name: "world.serial", input, unit: "ms", ours, peer: "on one thread", theirs })?;
    }
    Ok(())
}

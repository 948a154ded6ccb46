//! `crowd.step` and `world.tick`: Throng beside DetourCrowd, with the same agents on the same trips, planning included.
//!
//! One run takes DetourCrowd about a minute, so there is only one. The sides take turns a simulated second at a time,
//! and no time is reported unless our agents got at least as far and overlapped no more.

use anyhow::{Result, ensure};
use throng_benches::{Bench, Outcome, seconds, try_seconds};
use throng_crowd::{AgentSettings, Crowd, CrowdScratch, CrowdSettings};
use throng_jobs::Jobs;
use throng_math::Point3;
use throng_nav::{BakeSettings, NavMesh};
use throng_spatial::HashGrid;

use crate::city::City;
use crate::detour_crowd::{DETOUR_CROWD, DetourCrowd};
use crate::recast::{DetourMesh, DetourQuery, IndexedSoup};
use crate::trips::{TICKS_A_SECOND, Trip, level, progress, random_trips};

const AGENTS: usize = 10_000;
const SECONDS: usize = 10;
const DT: f32 = 1.0 / TICKS_A_SECOND as f32;
/// Centres nearer than this share of two radii are inside each other.
const DEEP: f32 = 0.8;

/// A level for both sides, and trips that both can walk.
pub(crate) struct Course {
    pub(crate) navmesh: NavMesh,
    pub(crate) detour_mesh: DetourMesh,
    pub(crate) trips: Vec<Trip>,
}

/// What one side cost, and how well it did.
#[derive(Debug, Default)]
struct Tally {
    seconds: f64,
    /// The agents that were inside another, summed over the end of each second.
    overlaps: usize,
    progress: f32,
}

/// Our side only moves its agents, as Detour does.
pub(crate) fn crowd_step(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let course = Course::new(&triangles)?;
    let (mut crowd, mut scratch) = (Crowd::new(CrowdSettings::default())?, CrowdScratch::new());
    for &[start, goal] in &course.trips {
        let id = crowd.add(&course.navmesh, start, AgentSettings::default())?;
        crowd.set_goal(&course.navmesh, id, goal)?;
    }
    let [ours, theirs] = course.race(|| {
        let step = |_| crowd.step(&course.navmesh, DT, &Jobs::serial(), &mut scratch);
        Ok((try_seconds(|| (0..TICKS_A_SECOND).try_for_each(step))?, crowd.positions().to_vec()))
    })?;
    bench.report(&Outcome { name: "crowd.step", input, unit: "us", ours, peer: DETOUR_CROWD, theirs })
}

/// Our agents also sense, think, stride and are posed.
pub(crate) fn world_tick(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let course = Course::new(&triangles)?;
    let mut day = City::bake(&triangles)?.begin(&course.trips)?;
    let [ours, theirs] = course
        .race(|| Ok((try_seconds(|| day.live_a_second(&Jobs::serial()))?, day.world.crowd().positions().to_vec())))?;
    day.ensure_wakeful()?;
    bench.report(&Outcome { name: "world.tick", input, unit: "us", ours, peer: DETOUR_CROWD, theirs })
}

impl Course {
    pub(crate) fn new(triangles: &[[Point3<f32>; 3]]) -> Result<Self> {
        let navmesh = NavMesh::bake(triangles, &BakeSettings::default(), &Jobs::serial())?;
        let detour_mesh = DetourMesh::bake(&IndexedSoup::new(triangles), &BakeSettings::default())?;
        let mut query = DetourQuery::new(&detour_mesh)?;
        let trips = random_trips(&navmesh, AGENTS, |&[start, goal]| !query.find(start, goal).is_empty())?;
        drop(query);
        Ok(Self { navmesh, detour_mesh, trips })
    }

    pub(crate) fn detour_crowd(&self) -> Result<DetourCrowd<'_>> {
        DetourCrowd::new(&self.detour_mesh, &self.trips, AgentSettings::default(), BakeSettings::default().agent_height)
    }

    /// Both sides' microseconds for an agent in a tick. `our_second` says how long it took, and where it left everyone.
    fn race(&self, mut our_second: impl FnMut() -> Result<(f64, Vec<Point3<f32>>)>) -> Result<[f64; 2]> {
        let (mut detour, mut ours, mut theirs) = (self.detour_crowd()?, Tally::default(), Tally::default());
        for _ in 0..SECONDS {
            ours.add(self, our_second()?)?;
            theirs.add(self, (seconds(|| (0..TICKS_A_SECOND).for_each(|_| detour.step(DT))), detour.positions()))?;
        }
        let is_as_good = ours.progress >= theirs.progress && ours.overlaps <= theirs.overlaps;
        ensure!(is_as_good, "ours {ours:?}, theirs {theirs:?}");
        Ok([ours, theirs].map(|side| side.seconds * 1e6 / (AGENTS * SECONDS * TICKS_A_SECOND) as f64))
    }
}

impl Tally {
    fn add(&mut self, course: &Course, (seconds, positions): (f64, Vec<Point3<f32>>)) -> Result<()> {
        self.seconds += seconds;
        self.overlaps += overlaps(&positions, AgentSettings::default().radius)?;
        self.progress = progress(&course.navmesh, &course.trips, &positions);
        Ok(())
    }
}

fn overlaps(positions: &[Point3<f32>], radius: f32) -> Result<usize> {
    let mut grid = HashGrid::new(2.0 * radius)?;
    grid.rebuild(positions.iter().copied())?;
    let is_inside_another = |position: &&Point3<f32>| {
        let mut found = 0;
        grid.for_each_in_radius(**position, DEEP * 2.0 * radius, |_| found += 1);
        found > 1
    };
    Ok(positions.iter().filter(is_inside_another).count())
}

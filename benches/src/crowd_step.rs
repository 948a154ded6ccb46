//! `crowd.step`: Throng beside DetourCrowd, with the same agents on the same trips, planning included.
//!
//! One run takes DetourCrowd about a minute, so there is only one. The sides take turns a simulated second at a time,
//! and no time is reported unless our agents got at least as far and overlapped no more.

use anyhow::{Context, Result, ensure};
use throng_benches::{Bench, Outcome, seconds};
use throng_crowd::{AgentSettings, Crowd, CrowdScratch, CrowdSettings, scatter};
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng};
use throng_nav::{BakeSettings, NavMesh, Path, PathSearch};
use throng_spatial::HashGrid;

use crate::detour_crowd::{DETOUR_CROWD, DetourCrowd};
use crate::recast::{DetourMesh, DetourQuery, IndexedSoup};

const AGENTS: usize = 10_000;
const SECONDS: usize = 10;
const TICKS_A_SECOND: usize = 60;
const DT: f32 = 1.0 / TICKS_A_SECOND as f32;
/// Centres nearer than this share of two radii are inside each other.
const DEEP: f32 = 0.8;

/// A start and a goal.
type Trip = [Point3<f32>; 2];

/// What one side cost, and how well it did.
#[derive(Debug, Default)]
struct Tally {
    seconds: f64,
    /// The agents that were inside another, summed over the end of each second.
    overlaps: usize,
    /// The mean metres by which the agents' shortest paths shrank.
    progress: f32,
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (input, triangles) = level(bench)?;
    let (agent, baking, jobs) = (AgentSettings::default(), BakeSettings::default(), Jobs::serial());
    let navmesh = NavMesh::bake(&triangles, &baking, &jobs)?;
    let detour_mesh = DetourMesh::bake(&IndexedSoup::new(&triangles), &baking)?;
    let trips = trips(&navmesh, &detour_mesh, agent.radius)?;

    let (mut crowd, mut scratch) = (Crowd::new(CrowdSettings::default())?, CrowdScratch::new());
    for &[start, goal] in &trips {
        let id = crowd.add(&navmesh, start, agent)?;
        crowd.set_goal(&navmesh, id, goal)?;
    }
    let mut detour = DetourCrowd::new(&detour_mesh, &trips, agent, baking.agent_height)?;

    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    for _ in 0..SECONDS {
        let mut stepped = Ok(());
        ours.seconds += seconds(|| {
            stepped = (0..TICKS_A_SECOND).try_for_each(|_| crowd.step(&navmesh, DT, &jobs, &mut scratch));
        });
        stepped?;
        theirs.seconds += seconds(|| (0..TICKS_A_SECOND).for_each(|_| detour.step(DT)));
        ours.overlaps += overlaps(crowd.positions(), agent.radius)?;
        theirs.overlaps += overlaps(&detour.positions(), agent.radius)?;
    }
    ours.progress = progress(&navmesh, &trips, crowd.positions());
    theirs.progress = progress(&navmesh, &trips, &detour.positions());
    ensure!(ours.progress >= theirs.progress && ours.overlaps <= theirs.overlaps, "ours {ours:?}, theirs {theirs:?}");

    let [ours, theirs] = [ours, theirs].map(|side| side.seconds * 1e6 / (AGENTS * SECONDS * TICKS_A_SECOND) as f64);
    bench.report(&Outcome { name: "crowd.step", input, unit: "us", ours, peer: DETOUR_CROWD, theirs })
}

fn level(bench: &Bench) -> Result<(&'static str, Vec<[Point3<f32>; 3]>)> {
    let file = bench.data().map(|data| data.join("nav/levels/berlin_streets.obj"));
    let (name, source) = match &file {
        Some(file) => ("berlin_streets", Source::file(file)),
        None => ("castle", Source::bytes("castle.glb", throng_assets::CASTLE)),
    };
    Ok((name, throng_import::level(&source, &LevelSettings::default(), &Jobs::serial())?.value.solid_triangles()))
}

/// Random trips that can be walked on both navmeshes, from starts that don't overlap.
pub(crate) fn trips(navmesh: &NavMesh, detour_mesh: &DetourMesh, radius: f32) -> Result<Vec<Trip>> {
    let (region, mut rng, mut query) = (navmesh.largest_region(), Rng::new(1), DetourQuery::new(detour_mesh)?);
    let starts = scatter(navmesh, region, AGENTS + AGENTS / 2, radius, &mut rng)?;
    let trips =
        starts.iter().filter_map(|start| Some([start.position(), navmesh.random_point(region, &mut rng)?.position()]));
    let trips: Vec<Trip> = trips.filter(|&[start, goal]| !query.find(start, goal).is_empty()).take(AGENTS).collect();
    (trips.len() == AGENTS).then_some(trips).context("Detour can walk too few of the trips")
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

/// An agent that ends where our navmesh has no way on is credited with its straight distance from the start.
fn progress(navmesh: &NavMesh, trips: &[Trip], positions: &[Point3<f32>]) -> f32 {
    let (mut search, mut path) = (PathSearch::new(), Path::new());
    let mut to_go =
        |from, goal| (search.find(navmesh, from, goal, &mut path).is_ok() && !path.is_partial()).then(|| path.length());
    let gains =
        trips.iter().zip(positions).map(|(&[start, goal], &end)| match (to_go(start, goal), to_go(end, goal)) {
            (Some(before), Some(after)) => before - after,
            _ => (end - start).norm(),
        });
    gains.sum::<f32>() / trips.len() as f32
}

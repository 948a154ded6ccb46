//! Random trips through a level, and how well a crowd has got on with them.

use anyhow::{Context, Result};
use throng_benches::Bench;
use throng_crowd::{AgentSettings, scatter};
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Rng, Vector3};
use throng_nav::{NavMesh, Path, PathSearch};

pub(crate) const TICKS_A_SECOND: usize = 60;

/// A start and a goal.
pub(crate) type Trip = [Point3<f32>; 2];

/// The name and the solid triangles of the level.
pub(crate) fn level(bench: &Bench) -> Result<(&'static str, Vec<[Point3<f32>; 3]>)> {
    let file = bench.data().map(|data| data.join("nav/levels/berlin_streets.obj"));
    let (name, source) = match &file {
        Some(file) => ("berlin_streets", Source::file(file)),
        None => ("castle", Source::bytes("castle.glb", throng_assets::CASTLE)),
    };
    Ok((name, throng_import::level(&source, &LevelSettings::default(), &Jobs::serial())?.value.solid_triangles()))
}

/// Trips in the largest region that pass a test, from starts that don't overlap.
pub(crate) fn random_trips(navmesh: &NavMesh, count: usize, suits: impl FnMut(&Trip) -> bool) -> Result<Vec<Trip>> {
    let (region, mut rng) = (navmesh.largest_region(), Rng::new(1));
    let starts = scatter(navmesh, region, count + count / 2, AgentSettings::default().radius, &mut rng)?;
    let trips =
        starts.iter().filter_map(|start| Some([start.position(), navmesh.random_point(region, &mut rng)?.position()]));
    let trips: Vec<Trip> = trips.filter(suits).take(count).collect();
    (trips.len() == count).then_some(trips).context("too few of the trips can be walked")
}

/// The mean metres by which the agents' shortest paths have shrunk. One that ends where our navmesh has no way on is
/// credited with its straight distance from the start.
pub(crate) fn progress(navmesh: &NavMesh, trips: &[Trip], positions: &[Point3<f32>]) -> f32 {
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

/// Ten copies of some triangles or trips, in two rows, each moved clear of the others' copies of a `level`. An item's
/// copies come together, so neighbours in the list are far apart, as in one large level.
pub(crate) fn side_by_side<const N: usize>(
    items: &[[Point3<f32>; N]],
    level: &[[Point3<f32>; 3]],
) -> Vec<[Point3<f32>; N]> {
    /// Metres. A multiple of it is whole cells and tiles, so the copies bake alike.
    const PITCH: f32 = 96.0;
    let size = Aabb::around(level.iter().flatten().copied()).size().map(|side| (side / PITCH + 0.1).ceil() * PITCH);
    let offsets = (0..10).map(|copy| Vector3::new((copy / 2) as f32 * size.x, 0.0, (copy % 2) as f32 * size.z));
    items.iter().flat_map(|points| offsets.clone().map(|offset| points.map(|point| point + offset))).collect()
}

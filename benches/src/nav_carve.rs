//! `nav.carve`: adding an obstacle, until the mesh has answered a query there, beside Detour's tile cache.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use throng_benches::{Bench, Outcome, median, seconds};
use throng_jobs::Jobs;
use throng_math::{Aabb, Point3, Vector3};
use throng_nav::NavMesh;

use crate::nav::inputs;
use crate::recast::IndexedSoup;
use crate::tile_cache::TileCache;

const PEER: &str = "Detour 1.5.1 tile cache";
const REPEATS: usize = 15;
/// The width and the height of the box, in metres.
const OBSTACLE_SIZE: f32 = 2.0;
/// How near to the middle of its foot no ground may be left, in metres.
const CLEARED: f32 = 0.9;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    for input in inputs(bench)? {
        let mut ours = NavMesh::bake(&input.triangles, &input.settings, &Jobs::serial())?;
        let mut theirs = TileCache::bake(&IndexedSoup::new(&input.triangles), &input.settings)?;
        let mut places: Vec<_> = input.queries.iter().filter_map(|&[start, _]| ours.nearest(start)).collect();
        places.retain(|place| theirs.is_near(place.position(), CLEARED));
        let radius = input.settings.agent_radius;
        // Only where both sides clear the ground are they doing the same work.
        let count = places.len();
        places.retain(|place| rebuild(&mut theirs, place.position(), radius).is_ok());
        ensure!(2 * places.len() > count, "{}: the tile cache cleared {} of {count}", input.name, places.len());

        // Each place has its own median, and the figure is their mean.
        let mut times = [(); 2].map(|()| vec![Vec::new(); places.len()]);
        for _ in 0..REPEATS {
            for (place, times) in places.iter().zip(&mut times[0]) {
                times.push(carve(&mut ours, place.position())?);
            }
            for (place, times) in places.iter().zip(&mut times[1]) {
                times.push(rebuild(&mut theirs, place.position(), radius)?);
            }
        }
        let [ours, theirs] = times.map(|times| times.into_iter().map(median).sum::<f64>() * 1e6 / places.len() as f64);
        bench.report(&Outcome { name: "nav.carve", input: &input.name, unit: "us", ours, peer: PEER, theirs })?;
    }
    Ok(())
}

fn obstacle_at(place: Point3<f32>) -> Aabb {
    let half = OBSTACLE_SIZE / 2.0;
    Aabb::new(place - Vector3::new(half, 0.0, half), place + Vector3::new(half, OBSTACLE_SIZE, half))
}

/// The seconds that it takes to add an obstacle and find that the ground is gone. Removing it is not timed.
fn carve(navmesh: &mut NavMesh, place: Point3<f32>) -> Result<f64> {
    let mut outcome = None;
    let time = seconds(|| {
        let added = navmesh.add_obstacle(&obstacle_at(black_box(place)).corners());
        outcome = Some((added, navmesh.nearest_within(place, CLEARED)));
    });
    let (added, left) = outcome.context("the work was not run")?;
    ensure!(left.is_none(), "ground is left under the obstacle at {place}");
    navmesh.remove_volume(added?)?;
    Ok(time)
}

/// The same. The tile cache leaves it to the caller to grow a box by the agent's radius.
fn rebuild(cache: &mut TileCache, place: Point3<f32>, radius: f32) -> Result<f64> {
    let mut outcome = None;
    let time = seconds(|| {
        let added = cache.add(&obstacle_at(black_box(place)).grown(radius));
        outcome = Some((added, cache.is_near(place, CLEARED)));
    });
    let (added, is_left) = outcome.context("the work was not run")?;
    cache.remove(added?)?;
    ensure!(!is_left, "the tile cache has ground left under the obstacle at {place}");
    Ok(time)
}

//! `spatial.neighbors`: a rebuild, then a radius query round each of many moving points, beside kiddo's k-d tree.
//!
//! Each side takes the points in the order that it stores them, so that one query warms the caches for the next.

use std::hint::black_box;

use anyhow::{Result, anyhow, ensure};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use throng_benches::{Bench, Outcome, in_turns};
use throng_math::{Point3, Rng};
use throng_spatial::{HashGrid, SpatialQuery};

const POINTS: usize = 10_000;
/// In metres.
const RADIUS: f32 = 2.0;
/// In metres. A cell is a whole column, so in the cube one a little under the radius spares many points a test.
const CELL_SIZE: f32 = 0.7 * RADIUS;
/// The sides of the two spaces in metres. In either, about a dozen points are within the radius of each.
const SQUARE_SIDE: f32 = 100.0;
const CUBE_SIDE: f32 = 30.0;
/// The most that a point moves along an axis from one frame to the next, in metres.
const STEP: f32 = 0.1;
const FRAMES: usize = 8;
const REPEATS: usize = 15;

pub(crate) fn run(bench: &Bench) -> Result<()> {
    // On flat ground kiddo gets a 2D tree, since a 3D one would waste every third split.
    race(bench, "on the ground", SQUARE_SIDE, |[x, z]| Point3::new(x, 0.0, z))?;
    race(bench, "in a cube", CUBE_SIDE, Point3::from)
}

fn race<const K: usize>(bench: &Bench, input: &str, side: f32, place: impl Fn([f32; K]) -> Point3<f32>) -> Result<()> {
    let their_frames = frames(side);
    let our_frames: Vec<Vec<_>> = their_frames.iter().map(|frame| frame.iter().map(|&p| place(p)).collect()).collect();
    let mut grid = HashGrid::new(CELL_SIZE)?;
    for (our_frame, their_frame) in our_frames.iter().zip(&their_frames) {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        with_grid(&mut grid, our_frame, |a, b| ours.push((a, b)))?;
        with_kiddo(their_frame, |a, b| theirs.push((a, b)))?;
        ours.sort_unstable();
        theirs.sort_unstable();
        ensure!(ours == theirs, "{input}: our {} neighbours differ from kiddo's {}", ours.len(), theirs.len());
    }
    let (ours, theirs) = in_turns(
        REPEATS,
        || our_frames.iter().for_each(|frame| consume(|sum| with_grid(&mut grid, frame, |a, b| *sum += a ^ b))),
        || their_frames.iter().for_each(|frame| consume(|sum| with_kiddo(frame, |a, b| *sum += a ^ b))),
    );
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e3 / FRAMES as f64);
    bench.report(&Outcome { name: "spatial.neighbors", input, unit: "ms", ours, peer: "kiddo 6.3", theirs })
}

fn frames<const K: usize>(side: f32) -> Vec<Vec<[f32; K]>> {
    let mut rng = Rng::new(1);
    let courses: Vec<_> =
        (0..POINTS).map(|_| [(); K].map(|()| (rng.range(0.0..side), rng.range(-STEP..STEP)))).collect();
    let frame = |time: f32| courses.iter().map(|course| course.map(|(start, step)| start + step * time)).collect();
    (0..FRAMES).map(|index| frame(index as f32)).collect()
}

/// Gives some work a sum to add to, which the optimiser must then compute.
fn consume(work: impl FnOnce(&mut usize) -> Result<()>) {
    let mut sum = 0;
    black_box((work(&mut sum).is_ok(), sum));
}

fn with_grid(grid: &mut HashGrid, frame: &[Point3<f32>], mut visit: impl FnMut(usize, usize)) -> Result<()> {
    grid.rebuild(frame.iter().copied())?;
    grid.for_each(|index, point| grid.for_each_in_radius(point.min, RADIUS, |other| visit(index, other)));
    Ok(())
}

/// The tree that kiddo advises for points that are all known, asked in the way that neither sorts nor collects.
fn with_kiddo<const K: usize>(frame: &[[f32; K]], mut visit: impl FnMut(usize, usize)) -> Result<()> {
    let tree = ImmutableKdTree::<f32, K>::new_from_slice(frame).map_err(|error| anyhow!("kiddo: {error:?}"))?;
    let mut scratch = tree.create_scratch::<SquaredEuclidean<f32>>();
    for (index, point) in tree.iter() {
        let query = tree.query(&point).within::<SquaredEuclidean<f32>>(RADIUS * RADIUS).unsorted();
        query.with_scratch(&mut scratch).visit(|other| visit(index as usize, other.item as usize));
    }
    Ok(())
}

//! `nav.any-angle`: shortest paths on one mesh, from points to corners, beside polyanya.

use std::fs;
use std::hint::black_box;
use std::path::Path as FilePath;

use anyhow::{Context, Result, bail, ensure};
use polyanya::{Coords, Mesh, PolyanyaFile, Triangulation};
use throng_benches::{Bench, Outcome, in_turns};
use throng_math::{Point3, Rng};
use throng_nav::any_angle::AnyAngleSearch;
use throng_nav::{BakeSettings, NavMesh, Path};

const REPEATS: usize = 3;
/// How much longer or shorter than a published optimum a path may be, and how much longer than polyanya's.
const TOLERANCE: f32 = 0.01;
/// The built-in input: a square hall with this many pillars along a side, each in a bay of this width.
const PILLARS: u8 = 40;
const BAY: f32 = 10.0;
const HALL_QUERIES: usize = 100;

struct Query {
    ends: [[f32; 2]; 2],
    optimum: Option<f32>,
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let (input, (peer, queries)) = match bench.data() {
        Some(data) => ("aurora-merged", read(&data.join("nav/meshes/aurora-merged.mesh"))?),
        None => ("pillared hall", hall()),
    };
    let navmesh = navmesh_of(&peer)?;
    let (mut search, mut path) = (AnyAngleSearch::new(&navmesh), Path::new());
    let mut ours = |query: &Query| {
        let [start, goal] = query.ends.map(|[x, z]| Point3::new(x, 0.0, z));
        (search.find(start, goal, &mut path).is_ok() && !path.is_partial()).then(|| path.length())
    };
    let theirs = |query: &Query| {
        let [start, goal] = query.ends.map(|end| Coords::on_mesh(end.into()));
        peer.path(start, goal).map(|path| path.length)
    };

    for query in &queries {
        let length = ours(query).with_context(|| format!("no path for {:?}", query.ends))?;
        let is_shortest = match query.optimum {
            Some(optimum) => (length - optimum).abs() <= TOLERANCE,
            None => theirs(query).is_none_or(|theirs| length <= theirs + TOLERANCE),
        };
        ensure!(is_shortest, "the path for {:?} is {length} long, and polyanya's {:?}", query.ends, theirs(query));
    }
    let seconds = in_turns(
        REPEATS,
        || queries.iter().for_each(|query| _ = black_box(ours(query))),
        || queries.iter().for_each(|query| _ = black_box(theirs(query))),
    );
    let [ours, theirs] = [seconds.0, seconds.1].map(|seconds| seconds * 1e6 / queries.len() as f64);
    bench.report(&Outcome { name: "nav.any-angle", input, unit: "us", ours, peer: "polyanya 0.18", theirs })
}

/// The very polygons that polyanya searches.
fn navmesh_of(peer: &Mesh) -> Result<NavMesh> {
    let layer = &peer.layers[0];
    let vertices: Vec<_> =
        layer.vertices.iter().map(|vertex| Point3::new(vertex.coords.x, 0.0, vertex.coords.y)).collect();
    let polygons: Vec<_> = layer.polygons.iter().map(|polygon| &polygon.vertices).collect();
    Ok(NavMesh::from_polygons(&vertices, &polygons, &BakeSettings::default())?)
}

fn read(file: &FilePath) -> Result<(Mesh, Vec<Query>)> {
    let text = |file: &FilePath| fs::read_to_string(file).with_context(|| file.display().to_string());
    let mesh = Mesh::try_from(PolyanyaFile::from_bytes(text(file)?.as_bytes()))?;
    let query = |line: &str| {
        let numbers = line.split_whitespace().skip(4).map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        let [sx, sy, gx, gy, optimum] = numbers[..] else { bail!("{line:?} is no scenario") };
        Ok(Query { ends: [[sx, sy], [gx, gy]], optimum: Some(optimum) })
    };
    Ok((mesh, text(&file.with_extension("mesh.scen"))?.lines().skip(1).map(query).collect::<Result<_>>()?))
}

fn hall() -> (Mesh, Vec<Query>) {
    let rectangle = |[west, north, east, south]: [f32; 4]| {
        [[west, north], [east, north], [east, south], [west, south]].map(Into::into)
    };
    let (mut rng, side) = (Rng::new(1), f32::from(PILLARS) * BAY);
    let mut triangulation = Triangulation::from_outer_edges(&rectangle([-1.0, -1.0, side + 1.0, side + 1.0]));
    for (x, z) in (0..PILLARS).flat_map(|x| (0..PILLARS).map(move |z| (f32::from(x), f32::from(z)))) {
        let [west, north, east, south] = [(); 4].map(|()| rng.range(0.05..0.45));
        let extent = [x + west, z + north, x + 1.0 - east, z + 1.0 - south];
        triangulation.add_obstacle(rectangle(extent.map(|bays| bays * BAY)).to_vec());
    }
    let mut between_pillars = || [(); 2].map(|()| rng.range(0.0..f32::from(PILLARS)).floor() * BAY);
    let queries = (0..HALL_QUERIES).map(|_| Query { ends: [between_pillars(), between_pillars()], optimum: None });
    (triangulation.as_navmesh(), queries.collect())
}

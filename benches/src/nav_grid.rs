//! `nav.grid`: shortest paths on grids, beside grid_pathfinding's jump point search.
//!
//! Both sides prepare beforehand and give a path's corners. The peer cuts corners, so its paths may be shorter; ours
//! are checked against the scenarios' published lengths, or against Dijkstra's search on the built-in grid.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use grid_pathfinding::PathingGrid;
use grid_util::ValueGrid;
use grid_util::point::Point;
use throng_benches::{Bench, Outcome, in_turns, seconds};
use throng_import::{LevelSettings, Source};
use throng_jobs::Jobs;
use throng_math::{Point3, Rng};
use throng_nav::BakeSettings;
use throng_nav::grid::{Cell, Grid, GridFlowField, GridPath, GridSearch, PreparedGrid};

const MAPS: [&str; 2] = ["brc202d", "Berlin_0_512"];
const REPEATS: usize = 5;
/// In seconds.
const MOST_PREPARATION: f64 = 1.0;
/// In cells. Scenario files round their lengths.
const TOLERANCE: f32 = 0.01;

/// The built-in queries go from this many starts to each of this many goals.
const CASTLE_ENDS: usize = 20;
const CASTLE_MARKET: Point3<f32> = Point3::new(0.0, 0.1, 46.0);

/// A start, a goal and the shortest length between them.
type Query = (Cell, Cell, f32);

pub(crate) fn run(bench: &Bench) -> Result<()> {
    match bench.data() {
        Some(data) => MAPS.into_iter().try_for_each(|name| race(bench, name, read(&data.join("nav/grids"), name)?)),
        None => race(bench, "castle", castle()?),
    }
}

fn race(bench: &Bench, input: &str, (grid, queries): (Grid, Vec<Query>)) -> Result<()> {
    let peer = peer_grid(&grid);
    let mut prepared = None;
    let preparation = seconds(|| prepared = Some(PreparedGrid::new(grid)));
    let prepared = prepared.context("the grid was not prepared")?;
    ensure!(preparation <= MOST_PREPARATION, "{input}: preparing took {preparation:.2} s");

    let (mut search, mut path) = (GridSearch::new(), GridPath::new());
    let point = |cell: Cell| Point::new(cell.column, cell.row);
    let ask_peer = |&(start, goal, _): &Query| peer.get_waypoints_single_goal(point(start), point(goal), false);
    for query @ &(start, goal, shortest) in &queries {
        search.find(&prepared, start, goal, &mut path)?;
        let is_right = !path.is_partial() && (path.length() - shortest).abs() < TOLERANCE;
        ensure!(is_right && ask_peer(query).is_some(), "{input}: {query:?} gave a length of {}", path.length());
    }
    let (ours, theirs) = in_turns(
        REPEATS,
        || {
            for &(start, goal, _) in &queries {
                black_box((search.find(&prepared, start, goal, &mut path).is_ok(), path.corners()));
            }
        },
        || queries.iter().for_each(|query| drop(black_box(ask_peer(query)))),
    );
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e6 / queries.len() as f64);
    bench.report(&Outcome { name: "nav.grid", input, unit: "us", ours, peer: "grid_pathfinding 0.3", theirs })
}

fn peer_grid(grid: &Grid) -> PathingGrid {
    let mut peer = PathingGrid::new(grid.width(), grid.height(), true);
    grid.cells().for_each(|cell| peer.grid.set(cell.column, cell.row, !grid.is_open(cell)));
    peer.initialize();
    peer.generate_components();
    peer
}

fn read(folder: &Path, name: &str) -> Result<(Grid, Vec<Query>)> {
    let [map, scenarios] =
        ["map", "map.scen"].map(|extension| Source::file(folder.join(format!("{name}.{extension}"))));
    let map = throng_import::grid(&map)?.with_context(|| format!("{name}.map is not a grid"))?;
    let grid = Grid::from_fn(map.width(), map.height(), |cell| map.is_open(cell.column, cell.row))?;
    let cell = |[column, row]: [u32; 2]| Cell::new(column as i32, row as i32);
    let scenarios = throng_import::scenarios(&scenarios)?.unwrap_or_default();
    Ok((grid, scenarios.iter().map(|it| (cell(it.start), cell(it.goal), it.length as f32)).collect()))
}

fn castle() -> Result<(Grid, Vec<Query>)> {
    let settings = LevelSettings::default().with_textures(false);
    let level = throng_import::level(&Source::bytes("castle", throng_assets::CASTLE), &settings, &Jobs::serial())?;
    let grid = Grid::from_level(&level.value.solid_triangles(), CASTLE_MARKET, &BakeSettings::default())?;

    let open: Vec<Cell> = grid.cells().filter(|&cell| grid.is_open(cell)).collect();
    let (mut rng, mut field, mut queries) = (Rng::new(1), GridFlowField::new(), Vec::new());
    for _ in 0..CASTLE_ENDS {
        let [goal, starts @ ..] = [(); CASTLE_ENDS + 1].map(|()| open[rng.below(open.len() as u32) as usize]);
        field.fill(&grid, [goal]);
        queries.extend(starts.into_iter().filter_map(|start| Some((start, goal, field.cost(&grid, start)?))));
    }
    Ok((grid, queries))
}

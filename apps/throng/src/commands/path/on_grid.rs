use std::path::Path;

use anyhow::{Context, Result, ensure};
use throng_import::{GridMap, Scenario};
use throng_jobs::{Jobs, Scratch};
use throng_math::{Aabb, Point3};
use throng_nav::grid::{Grid, GridError, GridPath, GridSearch, PreparedGrid};
use throng_nav::terrain::{Terrain, TerrainSettings};

use super::answer::Answer;
use super::plan_view::Canvas;
use super::{Args, Query};
use crate::console;

/// The answers, and the grid's picture if one is wanted.
pub(super) fn answer(
    args: &Args,
    map: &GridMap,
    queries: &[Query],
    jobs: &Jobs,
) -> Result<(Vec<Answer>, Option<Canvas>)> {
    let grid = open_cells(args, map).with_context(|| args.level.name())?;
    // An odd number of cells, so that the agent's middle is a cell's.
    let cells_to_a_side = (args.level.agent_radius / grid.cell_size() - 0.5).ceil() as usize;
    let prepared = PreparedGrid::new(grid.for_agent(2 * cells_to_a_side + 1));
    let scratch = Scratch::new();
    let answers = jobs.map(queries, |&query| scratch.with(|space| find(&prepared, query, space)));

    let mut picture = args.image.is_some().then(|| Canvas::of_grid(&grid));
    if let Some(picture) = picture.as_mut().filter(|_| args.chokes) {
        picture.add_terrain(&Terrain::of_grid(&grid, &TerrainSettings::default())?);
    }
    Ok((answers.into_iter().collect::<Result<_, _>>()?, picture))
}

fn open_cells(args: &Args, map: &GridMap) -> Result<Grid, GridError> {
    let (size, height) = (args.level.scale, args.level.agent_height);
    Grid::from_fn(map.width(), map.height(), |cell| {
        let center = Point3::new(cell.column as f32, 0.0, cell.row as f32) * size;
        let is_in_the_way = |it: &Aabb| {
            let overlaps =
                |axis: usize| it.min[axis] < center[axis] + size * 0.5 && it.max[axis] > center[axis] - size * 0.5;
            overlaps(0) && overlaps(2) && it.min.y < height && it.max.y >= 0.0
        };
        map.is_open(cell.column, cell.row) && !args.obstacles.iter().any(is_in_the_way)
    })?
    .with_placement(Point3::origin(), size)
}

fn find(
    prepared: &PreparedGrid,
    query: Query,
    (search, path): &mut (GridSearch, GridPath),
) -> Result<Answer, GridError> {
    let grid = prepared.grid();
    let [start, goal] = query.map(|point| grid.cell_at(point));
    match search.find(prepared, start, goal, path) {
        Ok(()) => {
            let points = path.corners().iter().map(|&cell| grid.center(cell));
            Ok(Answer::new(points, path.length() * grid.cell_size(), path.is_partial()))
        }
        Err(GridError::StartBlocked) => Ok(Answer::NONE),
        Err(error) => Err(error),
    }
}

/// Refuses scenarios that lie outside a grid, and warns of those that were made for one of another size.
pub(super) fn check_fit(file: &Path, scenarios: &[Scenario], map: &GridMap) -> Result<()> {
    let (file, [width, height]) = (file.display(), [map.width(), map.height()].map(|side| side as u32));
    for scenario in scenarios {
        for [column, row] in [scenario.start, scenario.goal] {
            ensure!(
                column < width && row < height,
                "{file}:{}: column {column}, row {row} is outside the grid of {width} by {height} cells; are these \
                 the queries of another map?",
                scenario.line
            );
        }
    }
    if let Some(Scenario { line, size: [across, down], .. }) = scenarios.iter().find(|it| it.size != [width, height]) {
        let cause = format!("this query is for a grid of {across} by {down} cells, not {width} by {height}");
        console::tell("warning", format_args!("{file}:{line}: {cause}"));
    }
    Ok(())
}

//! `throng path`

mod answer;
mod on_grid;
mod on_navmesh;
mod plan_view;
pub(crate) mod shades;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use throng_import::{GridMap, Source};
use throng_math::{Aabb, Point3};

use crate::cli::Global;
use crate::numbers::point;
use crate::{console, files, level, png, trips};

/// Find the way from one point to another
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng path keep.obj --from -3,0,2 --to 40,6,-12 --image way.png\n  \
                        throng path arena.map --queries arena.map.scen --json")]
pub(crate) struct Args {
    /// Where to start, in metres after scaling
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    #[arg(requires = "to", required_unless_present = "queries")]
    from: Option<Point3<f32>>,

    /// Where to go
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point, requires = "from")]
    to: Option<Point3<f32>>,

    /// One query a line, `sx sy sz gx gy gz`; `#` starts a comment, and further columns are ignored. For a grid,
    /// also a Moving AI .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    /// A box that is put in the way after the bake, given by two opposite corners; may be repeated
    #[arg(long = "obstacle", value_name = "MIN:MAX", allow_hyphen_values = true, value_parser = obstacle)]
    obstacles: Vec<Aabb>,

    /// Find the very shortest paths, which takes longer. On a grid, these leave the cells and keep the agent's radius
    #[arg(long)]
    any_angle: bool,

    /// Draw the level from above, with the ground that can be walked on and the paths
    #[arg(long, value_name = "FILE.png", value_parser = png::file_name)]
    image: Option<PathBuf>,

    /// In the picture, colour the level's regions and mark the chokes between them
    #[arg(long, requires = "image")]
    chokes: bool,

    #[command(flatten)]
    pub(crate) level: level::Options,
}

/// A start and a goal.
type Query = [Point3<f32>; 2];

fn obstacle(text: &str) -> Result<Aabb, String> {
    let corners = text.split_once(':').and_then(|(min, max)| Some([point(min).ok()?, point(max).ok()?]));
    corners.map(Aabb::around).ok_or_else(|| "expected two corners, such as -1,0,-1:1,2,1".to_owned())
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let may_be_a_grid = args.level.level.is_some() && !args.level.is_baked();
    let map = may_be_a_grid.then(|| throng_import::grid(&args.level.source())).transpose()?.flatten();
    let (queries, jobs) = (args.read_queries(map.as_ref())?, global.jobs()?);
    let (answers, picture) = match &map {
        Some(map) if !args.any_angle => on_grid::answer(args, map, &queries, &jobs)?,
        _ => on_navmesh::answer(args, &queries, &jobs)?,
    };

    if let Some((path, picture)) = args.image.as_ref().zip(picture) {
        let picture = picture.with_paths(&answers);
        png::write(path, picture.dimensions().into(), &picture)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for answer in &answers {
        writeln!(out, "{}", if global.json { serde_json::to_string(answer)? } else { answer.to_string() })?;
    }
    Ok(out.flush()?)
}

impl Args {
    fn read_queries(&self, map: Option<&GridMap>) -> Result<Vec<Query>> {
        let Some(path) = &self.queries else {
            return Ok(self.from.zip(self.to).map(Query::from).into_iter().collect());
        };
        // It may be a pipe, which can be read only once.
        let bytes = files::read(path)?;
        let Some(scenarios) = throng_import::scenarios(&Source::bytes(path, &bytes))? else {
            return Ok(trips::from_bytes(path, &bytes)?.iter().map(|trip| [trip.start, trip.goal]).collect());
        };
        if scenarios.is_empty() {
            console::tell("warning", format_args!("{}: there are no queries in it", path.display()));
        }
        if let Some(map) = map {
            on_grid::check_fit(path, &scenarios, map)?;
        }
        let place = |[column, row]: [u32; 2]| Point3::new(column as f32, 0.0, row as f32) * self.level.scale;
        Ok(scenarios.iter().map(|scenario| [scenario.start, scenario.goal].map(place)).collect())
    }
}

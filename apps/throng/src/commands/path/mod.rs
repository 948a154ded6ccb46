//! `throng path`

mod plan_view;

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use throng_jobs::Scratch;
use throng_math::Point3;
use throng_nav::{NavMesh, Path, PathError, PathSearch};

use crate::cli::Global;
use crate::level::{self, Purpose};
use crate::numbers::point;
use crate::{png, trips};

/// Find the way from one point to another
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng path keep.obj --from -3,0,2 --to 40,6,-12 --image way.png")]
pub(crate) struct Args {
    /// Where to start, in metres after scaling
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    #[arg(requires = "to", required_unless_present = "queries")]
    from: Option<Point3<f32>>,

    /// Where to go
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point, requires = "from")]
    to: Option<Point3<f32>>,

    /// One query a line, `sx sy sz gx gy gz`; `#` starts a comment, and further columns are ignored
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    /// Draw the level from above, with its navmesh and the paths
    #[arg(long, value_name = "FILE.png", value_parser = png::file_name)]
    image: Option<PathBuf>,

    #[command(flatten)]
    level: level::Options,
}

#[derive(Serialize)]
struct Answer {
    status: Status,
    length: f32,
    points: Vec<[f32; 3]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Complete,
    Partial,
    None,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let queries: Vec<_> = match &args.queries {
        Some(path) => trips::read(path)?.iter().map(|trip| (trip.start, trip.goal)).collect(),
        None => args.from.zip(args.to).into_iter().collect(),
    };
    let jobs = global.jobs()?;
    let (level, navmesh) = args.level.load(Purpose::Headless, &jobs)?;

    let scratch = Scratch::new();
    let answers = jobs.map(&queries, |&(start, goal)| scratch.with(|space| Answer::find(&navmesh, start, goal, space)));
    let answers = answers.into_iter().collect::<Result<Vec<_>, _>>()?;

    if let Some(path) = &args.image {
        let picture = plan_view::draw(&level, &navmesh, &answers);
        png::write(path, picture.dimensions().into(), &picture)?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for answer in &answers {
        writeln!(out, "{}", if global.json { serde_json::to_string(answer)? } else { answer.to_string() })?;
    }
    Ok(out.flush()?)
}

impl Answer {
    fn find(
        navmesh: &NavMesh,
        start: Point3<f32>,
        goal: Point3<f32>,
        (search, path): &mut (PathSearch, Path),
    ) -> Result<Self, PathError> {
        match search.find(navmesh, start, goal, path) {
            Ok(()) => Ok(Self {
                status: if path.is_partial() { Status::Partial } else { Status::Complete },
                length: path.length(),
                points: path.points().iter().map(|&point| point.into()).collect(),
            }),
            Err(PathError::StartOffMesh) => Ok(Self { status: Status::None, length: 0.0, points: Vec::new() }),
            Err(error) => Err(error),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Status::Complete => write!(formatter, "complete, {:.2} m:", self.length),
            Status::Partial => write!(formatter, "partial, {:.2} m to the nearest place within reach:", self.length),
            Status::None => write!(formatter, "none: the start is on no walkable surface"),
        }?;
        self.points.iter().try_for_each(|[x, y, z]| write!(formatter, " {x:.2},{y:.2},{z:.2}"))
    }
}

//! `throng visible`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use throng_math::Point3;

use crate::cli::Global;
use crate::level::{self, Purpose};
use crate::numbers::point;
use crate::trips;

/// Ask the baked visibility whether one point may be seen from another. It casts no ray; "hidden" is a promise
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng visible keep.map --queries pairs.txt --json")]
pub(crate) struct Args {
    /// Where the eye is, in metres after scaling
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    #[arg(requires = "to", required_unless_present = "queries")]
    from: Option<Point3<f32>>,

    /// What it looks for
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point, requires = "from")]
    to: Option<Point3<f32>>,

    /// One query a line, `ax ay az bx by bz`; `#` starts a comment, and further columns are ignored
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    pub(crate) level: level::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let lines = args.queries.as_deref().map(trips::read).transpose()?.unwrap_or_default();
    let queries = lines.iter().map(|line| (line.start, line.goal)).chain(args.from.zip(args.to));
    let jobs = global.jobs()?;
    let visibility = args.level.visibility(&args.level.read(Purpose::Headless, &jobs)?, &jobs)?.value;

    let mut out = BufWriter::new(io::stdout().lock());
    for visible in queries.map(|(eye, target)| visibility.may_see(eye, target)) {
        if global.json {
            writeln!(out, "{}", json!({ "visible": visible }))?;
        } else {
            writeln!(out, "{}", if visible { "may be visible" } else { "hidden" })?;
        }
    }
    Ok(out.flush()?)
}

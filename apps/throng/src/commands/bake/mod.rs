//! `throng bake`

mod folder;
mod obj;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use throng_bake::LevelFile;
use throng_jobs::Jobs;
use throng_model::Level;

pub(crate) use self::report::Counts;
use self::report::Report;
use crate::cli::Global;
use crate::level::{self, Purpose};
use crate::{console, files};

/// Bake a level's navigation, collision and visibility into one file, and say what is wrong with it
#[derive(Clone, Debug, clap::Args)]
#[command(after_help = "Examples:\n  throng bake keep.map -o keep.throng\n  \
                        throng bake keep.glb --export-navmesh ground.obj\n  \
                        throng bake levels/ -o baked/ --if-changed")]
pub(crate) struct Args {
    /// The file to write; or when LEVEL is a folder, a folder [default: beside the level, unless there is an export]
    #[arg(short, long, value_name = "FILE.throng")]
    output: Option<PathBuf>,

    /// Write the navmesh, in metres, for a modelling tool
    #[arg(long, value_name = "FILE.obj")]
    export_navmesh: Option<PathBuf>,

    /// Write every static face that blocks sight, in metres
    #[arg(long, value_name = "FILE.obj")]
    export_geometry: Option<PathBuf>,

    /// Leave the file alone if it is up to date
    #[arg(long)]
    if_changed: bool,

    #[command(flatten)]
    pub(crate) level: level::Options,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let jobs = global.jobs()?;
    let print = |report: Report| {
        let text = if global.json { serde_json::to_string(&report)? + "\n" } else { console::printable(report) };
        match io::stdout().write_all(text.as_bytes()) {
            // The rest of a folder is still wanted.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            printed => Ok(printed?),
        }
    };
    match args.level.level.as_deref().filter(|path| path.is_dir()) {
        Some(path) => folder::bake(path, args, &jobs, print),
        None => print(bake(args, &jobs)?),
    }
}

/// Bakes only what the outputs need.
fn bake(args: &Args, jobs: &Jobs) -> Result<Report> {
    let output = args.baked_file()?;
    args.check_outputs(output.as_deref())?;
    let (options, mut report) = (&args.level, Report::new(args.level.name()));
    let purpose = if output.is_some() { Purpose::Drawing } else { Purpose::Headless };
    let level = report.time("read", || options.read(purpose, jobs))?;
    report.describe(&level);
    report.is_up_to_date = output.as_deref().is_some_and(|path| args.can_skip(path, &level));
    let output = output.filter(|_| !report.is_up_to_date);

    let navmesh = (output.is_some() || args.export_navmesh.is_some())
        .then(|| report.time("navmesh", || options.navmesh(&level, jobs).map(|baked| baked.value)))
        .transpose()?;
    let visibility = (output.is_some())
        .then(|| report.time("visibility", || options.visibility(&level, jobs).map(|baked| baked.value)))
        .transpose()?;
    report.counts = Counts::of(navmesh.as_ref(), visibility.as_ref());
    navmesh.iter().for_each(|navmesh| report.add_findings(&throng_bake::findings(&level, navmesh)));

    if let Some(path) = &args.export_geometry {
        report.write(path, obj::text("geometry", &level.occluding_triangles()).as_bytes())?;
    }
    if let Some((path, navmesh)) = args.export_navmesh.as_ref().zip(navmesh.as_ref()) {
        report.write(path, obj::text("navmesh", &navmesh.triangles()).as_bytes())?;
    }
    if let (Some(path), Some(navmesh), Some(visibility)) = (&output, &navmesh, &visibility) {
        report.write(path, &LevelFile::new(level, options.agent(), navmesh, visibility).to_bytes())?;
    }
    Ok(report)
}

impl Args {
    fn exports(&self) -> impl Iterator<Item = &Path> {
        [&self.export_navmesh, &self.export_geometry].into_iter().flatten().map(PathBuf::as_path)
    }

    fn baked_file(&self) -> Result<Option<PathBuf>> {
        if self.output.is_some() || self.exports().next().is_some() {
            return Ok(self.output.clone());
        }
        let source = self.level.level.as_ref().context("name a LEVEL, or give -o FILE.throng for the built-in one")?;
        Ok(Some(source.with_extension(LevelFile::EXTENSION)))
    }

    /// Refuses, before the long work, what would fail or lose a file after it.
    fn check_outputs(&self, baked_file: Option<&Path>) -> Result<()> {
        const ADVICE: &str = "choose another name to write to";
        let mut taken = Vec::new();
        for path in self.exports().chain(baked_file) {
            let (name, is) = (path.display(), |other: &Path| files::are_same(path, other));
            let is_rebake = self.level.is_baked() && Some(path) == baked_file;
            ensure!(is_rebake || !is(self.level.source().name()), "{name} is the level itself; {ADVICE}");
            ensure!(!self.level.scene().is_some_and(|scene| is(scene.path())), "{name} is the scene itself; {ADVICE}");
            ensure!(!taken.iter().copied().any(is), "{name} is given for two outputs");
            ensure!(!path.is_dir(), "can't write {name}: it is a folder");
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            ensure!(folder.is_none_or(Path::is_dir), "can't write {name}: there is no such folder");
            taken.push(path);
        }
        Ok(())
    }

    fn can_skip(&self, path: &Path, level: &Level) -> bool {
        let is_current = |file: LevelFile| file.is_bake_of(level, &self.level.agent());
        self.if_changed && level::read_if_baked(path).is_ok_and(|file| file.is_some_and(is_current))
    }
}

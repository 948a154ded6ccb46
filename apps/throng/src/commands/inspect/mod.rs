//! `throng inspect`

mod scene;

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use throng_bake::{Cache, LevelFile, Origin};
use throng_import::{Imported, Model, Source, Warning};
use throng_jobs::Jobs;
use throng_model::{Character, Level, Mark, MarkKind, Mesh, ModelError, Role};

use self::scene::SceneReport;
use super::bake::Counts;
use crate::cli::Global;
use crate::{console, level};

/// Say what a character, a level or a scene holds, and what is wrong with it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng inspect knight.glb")]
pub(crate) struct Args {
    /// A character, a level, a baked .throng or a scene .toml. A glTF file with a skin or a clip is taken for a
    /// character
    #[arg(value_name = "FILE")]
    file: PathBuf,
}

/// What any file holds. A level has no joints and no clips.
#[derive(Default, Serialize)]
struct Report {
    kind: &'static str,
    triangles: usize,
    vertices: usize,
    materials: usize,
    textures: usize,
    /// The nodes that its skins list.
    joints: usize,
    clips: Vec<ClipReport>,
    /// Along x, y and z, in the file's units.
    size: [f32; 3],
    /// Of a character, without its props.
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<f32>,
    /// The names that `--hide` takes.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    parts: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<MarkReport>,
    /// Of a baked file.
    #[serde(flatten)]
    baked: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<SceneReport>,
    findings: Vec<String>,
}

#[derive(Serialize)]
struct MarkReport {
    name: String,
    kind: String,
    /// The middle of the box around it.
    position: [f32; 3],
}

impl MarkReport {
    fn of(mark: &Mark) -> Self {
        let kind = match &mark.kind {
            MarkKind::Door { is_open: true } => "open door".to_owned(),
            MarkKind::Door { is_open: false } => "shut door".to_owned(),
            MarkKind::Ladder => "ladder".to_owned(),
            MarkKind::Area { ground } => format!("{ground} area"),
            _ => "point".to_owned(),
        };
        Self { name: mark.name.clone(), kind, position: mark.bounds().center().into() }
    }
}

#[derive(Serialize)]
struct ClipReport {
    name: String,
    duration: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let jobs = global.jobs()?;
    let report = match level::read_if_baked(&args.file)? {
        Some(file) => Report::of_baked(file, &jobs).with_context(|| args.file.display().to_string())?,
        None if level::is_scene(&args.file) => Report::of_scene(&args.file, &jobs)?,
        None => Report::of_source(&args.file, &jobs)?,
    };
    let text = if global.json { serde_json::to_string(&report)? + "\n" } else { console::printable(report) };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

impl Report {
    fn of_source(path: &Path, jobs: &Jobs) -> Result<Self> {
        let Imported { value, warnings, .. } = throng_import::model(&Source::file(path), jobs)?;
        let mut report = match &value {
            Model::Character(character) => Self::of_character(character).with_context(|| path.display().to_string())?,
            Model::Level(level) => Self::of_level(level),
            _ => bail!("{}: it is neither a character nor a level", path.display()),
        };
        report.findings.extend(warnings.iter().map(Warning::to_string));
        Ok(report)
    }

    fn of_scene(path: &Path, jobs: &Jobs) -> Result<Self> {
        let game = scene::start(path, jobs)?;
        let mut report =
            Self { kind: "scene", scene: Some(SceneReport::of(&game)), ..Self::of_level(game.setup().level()) };
        report.findings.extend_from_slice(game.setup().warnings());
        Ok(report)
    }

    fn of_baked(LevelFile { level, agent, parts, .. }: LevelFile, jobs: &Jobs) -> Result<Self> {
        let cache = Cache::none().with_parts(parts);
        let navmesh = console::with_progress("Baking", |progress| cache.navmesh(&level, &agent, jobs, progress))?;
        let visibility = console::with_progress("Baking", |progress| cache.visibility(&level, jobs, progress))?;
        let baked = Counts::of(Some(&navmesh.value), Some(&visibility.value));
        let mut report = Self { kind: "baked level", baked, ..Self::of_level(&level) };
        if [navmesh.origin, visibility.origin] != [Origin::File; 2] {
            report.findings.push("another release baked it, so it is slow to open; bake it again".to_owned());
        }
        report.findings.extend(throng_bake::findings(&level, &navmesh.value).iter().map(ToString::to_string));
        Ok(report)
    }

    fn of_meshes(meshes: &[Mesh]) -> Self {
        Self {
            triangles: meshes.iter().map(|mesh| mesh.triangles.len()).sum(),
            vertices: meshes.iter().map(|mesh| mesh.positions.len()).sum(),
            ..Self::default()
        }
    }

    fn of_level(level: &Level) -> Self {
        Self {
            kind: "level",
            materials: level.materials.len(),
            textures: level.textures.len(),
            size: level.bounds().size().into(),
            marks: level.marks.iter().map(MarkReport::of).collect(),
            findings: level.findings().iter().map(ToString::to_string).collect(),
            ..Self::of_meshes(&level.meshes)
        }
    }

    fn of_character(character: &Character) -> Result<Self, ModelError> {
        let parts = character.meshes.iter().map(|mesh| mesh.name.clone()).filter(|name| !name.is_empty()).collect();
        let clips = character.clips.iter().map(|clip| {
            let plays = |role: &Role| character.clip_for(*role).is_some_and(|chosen| std::ptr::eq(chosen, clip));
            let role = Role::ALL.iter().copied().find(plays).map(|role| role.to_string());
            ClipReport { name: clip.name().to_owned(), duration: clip.duration(), role }
        });
        Ok(Self {
            kind: "character",
            materials: character.materials.len(),
            textures: character.textures.len(),
            joints: character.source_nodes.iter().filter(|node| node.is_bone).count(),
            clips: clips.collect(),
            size: character.posed(None)?.bounds().size().map(|side| side.max(0.0)).into(),
            height: character.stature().ok().map(|stature| stature.height),
            parts,
            findings: character.findings()?.iter().map(ToString::to_string).collect(),
            ..Self::of_meshes(&character.meshes)
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, triangles, vertices, materials, textures, joints, size: [x, y, z], .. } = self;
        writeln!(out, "kind       {kind}\nsize       {x:.2} x {y:.2} x {z:.2}")?;
        if let Some(height) = self.height {
            writeln!(out, "height     {height:.2} without props")?;
        }
        if *joints > 0 {
            writeln!(out, "joints     {joints}")?;
        }
        writeln!(out, "triangles  {triangles}\nvertices   {vertices}\nmaterials  {materials}\ntextures   {textures}")?;
        write!(out, "{}", self.baked)?;
        self.scene.iter().try_for_each(|scene| write!(out, "{scene}"))?;
        if !self.parts.is_empty() {
            let parts: Vec<&str> = self.parts.iter().map(String::as_str).collect();
            writeln!(out, "parts      {}", parts.join(", ").escape_debug())?;
        }
        for MarkReport { name, kind, position: [x, y, z] } in &self.marks {
            writeln!(out, "mark       {name:?}, {} at {x:.2},{y:.2},{z:.2}", kind.escape_debug())?;
        }
        if !self.clips.is_empty() {
            writeln!(out, "\nclip  seconds  role  name")?;
        }
        for (index, ClipReport { name, duration, role }) in self.clips.iter().enumerate() {
            writeln!(out, "{index:4} {duration:8.2}  {:4}  {}", role.as_deref().unwrap_or(""), name.escape_debug())?;
        }
        writeln!(out, "\n{}", if self.findings.is_empty() { "Nothing looks wrong." } else { "What may look wrong:" })?;
        self.findings.iter().try_for_each(|finding| writeln!(out, "- {finding}"))
    }
}

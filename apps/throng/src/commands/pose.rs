//! `throng pose`

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use throng_import::{CharacterSettings, Source};
use throng_model::{Character, ModelError, Posed};

use crate::cli::Global;
use crate::console;
use crate::numbers::within;

/// Print where a model's nodes are, at rest or at a moment of a clip, in the file's own units and axes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng pose knight.glb --clip Walk --time 0.4 --json")]
pub(crate) struct Args {
    /// A .gltf or .glb file
    #[arg(value_name = "MODEL")]
    model: PathBuf,

    /// The clip to play, with its root motion left in [default: none, for the rest pose]
    #[arg(long, value_name = "NAME|INDEX")]
    clip: Option<String>,

    /// Seconds on the clip's own key times; outside its keys it holds the first or the last
    #[arg(long, value_name = "T", default_value_t = 0.0, requires = "clip")]
    #[arg(allow_negative_numbers = true, value_parser = within(-1e9..=1e9))]
    time: f32,
}

#[derive(Serialize)]
struct Report {
    /// By glTF node index.
    nodes: BTreeMap<usize, [f32; 3]>,
    /// Absent if there is no mesh.
    bounds: Option<[[f32; 3]; 2]>,
}

pub(crate) fn run(args: &Args, global: &Global) -> Result<()> {
    let settings = CharacterSettings::default().with_textures(false);
    let imported = throng_import::character(&Source::file(&args.model), &settings, &global.jobs()?)?;
    console::warn_of(&imported.warnings);
    let character = &imported.value;
    let report = Report::of(&args.pose(character).with_context(|| args.model.display().to_string())?);

    let mut out = BufWriter::new(io::stdout().lock());
    if global.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        report.write_table(character, &mut out)?;
    }
    Ok(out.flush()?)
}

impl Args {
    fn pose<'a>(&self, character: &'a Character) -> Result<Posed<'a>, ModelError> {
        let clip = self.clip.as_ref().map(|clip| character.find_clip(clip)).transpose()?;
        character.posed(clip.map(|index| (&character.clips[index], self.time)))
    }
}

impl Report {
    fn of(posed: &Posed<'_>) -> Self {
        let bounds = posed.bounds();
        Self {
            nodes: posed.node_positions().map(|(node, position)| (node, position.into())).collect(),
            bounds: (!bounds.is_empty()).then(|| [bounds.min.into(), bounds.max.into()]),
        }
    }

    fn write_table(&self, character: &Character, out: &mut impl Write) -> io::Result<()> {
        let columns = |[x, y, z]: [f32; 3]| format!("{x:11.4} {y:11.4} {z:11.4}");
        writeln!(out, "{:>5} {:>11} {:>11} {:>11}  name", "node", "x", "y", "z")?;
        for (node, joint) in character.source_nodes.iter().zip(character.skeleton.joints()) {
            writeln!(out, "{:5} {}  {}", node.index, columns(self.nodes[&node.index]), joint.name.escape_debug())?;
        }
        match self.bounds {
            Some([min, max]) => writeln!(out, "\n  min {}\n  max {}", columns(min), columns(max)),
            None => writeln!(out, "\nIt has no mesh, and so no bounds."),
        }
    }
}

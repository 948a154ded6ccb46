//! `throng new`

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use throng_world::scene::TEMPLATE;

use crate::cli::Global;
use crate::files;

/// Write a small game to start your own from: a scene, a level and some behaviours
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng new my-game && throng play my-game/scene.toml")]
pub(crate) struct Args {
    /// The folder to write them in, which is made if need be. Nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub(crate) fn run(Args { folder }: &Args, global: &Global) -> Result<()> {
    let paths: Vec<_> = TEMPLATE.iter().map(|(name, _)| folder.join(name)).collect();
    for path in &paths {
        ensure!(path.symlink_metadata().is_err(), "{} is there already; choose another folder", path.display());
    }
    fs::create_dir_all(folder).with_context(|| format!("can't make the folder {}", folder.display()))?;
    for (written, (path, (_, text))) in paths.iter().zip(TEMPLATE).enumerate() {
        if let Err(error) = files::write(path, text.as_bytes()) {
            // Half a game would be in the way of the next try.
            paths[..written].iter().for_each(|path| _ = fs::remove_file(path));
            return Err(error);
        }
    }

    let files: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    let text = if global.json {
        json!({ "scene": files[0], "files": files }).to_string()
    } else {
        let scene = if files[0].contains(' ') { format!("\"{}\"", files[0]) } else { files[0].clone() };
        let advice =
            "Leave it running as you edit them: it takes up each change that you save, and Enter starts afresh.";
        format!("Wrote {}. Play it with\n\n  throng play {scene}\n\n{advice}", files.join(", "))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

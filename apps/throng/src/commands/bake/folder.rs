//! Baking every level in a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use throng_bake::LevelFile;
use throng_jobs::Jobs;

use super::{Args, Report};
use crate::{console, files};

const MODELS: [&str; 4] = ["glb", "gltf", "map", "obj"];
/// Where a PNG file has its colour type, and the type of plain grey.
const COLOR_TYPE_AT: usize = 25;
const GREY: u8 = 0;

/// One level's fault doesn't stop the others.
pub(super) fn bake(folder: &Path, args: &Args, jobs: &Jobs, print: impl Fn(Report) -> Result<()>) -> Result<()> {
    ensure!(args.exports().next().is_none(), "{} is a folder, but an export is of one level", folder.display());
    let mut sources = Vec::new();
    find_levels(folder, false, &mut sources)?;
    ensure!(!sources.is_empty(), "{}: there are no levels in it", folder.display());

    let (mut claimed, mut failures) = (BTreeMap::new(), 0);
    for source in &sources {
        let place = args.output.as_deref().unwrap_or(folder).join(source.strip_prefix(folder)?);
        let output = place.with_extension(LevelFile::EXTENSION);
        let first = *claimed.entry(output.clone()).or_insert(source);
        let bake = || {
            let [name, other, file] = [source, first, &output].map(|path| path.display());
            ensure!(first == source, "{name}: {other} is baked to {file} too; rename one of them");
            files::blame(&output, output.parent().map_or(Ok(()), fs::create_dir_all))?;
            let mut args = Args { output: Some(output.clone()), ..args.clone() };
            args.level.level = Some(source.clone());
            super::bake(&args, jobs)
        };
        match bake() {
            Ok(report) => print(report)?,
            Err(error) => {
                console::tell("error", format_args!("{error:#}"));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{}: {failures} of {} levels could not be baked", folder.display(), sources.len());
    Ok(())
}

/// A grey picture is a heightmap, unless it lies beside or below a model, whose texture it then is.
fn find_levels(folder: &Path, is_below_a_model: bool, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("can't read {}", folder.display()))?;
    paths.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    paths.sort();

    let is_model = |path: &Path| MODELS.iter().any(|extension| has_extension(path, extension));
    let has_textures = is_below_a_model || paths.iter().any(|path| is_model(path));
    for path in paths {
        if path.is_dir() && !path.is_symlink() {
            find_levels(&path, has_textures, found)?;
        } else if is_model(&path) || !has_textures && is_grey_picture(&path) {
            found.push(path);
        }
    }
    Ok(())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.is_file() && path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_grey_picture(path: &Path) -> bool {
    let mut header = [0; COLOR_TYPE_AT + 1];
    has_extension(path, "png")
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[COLOR_TYPE_AT] == GREY
}

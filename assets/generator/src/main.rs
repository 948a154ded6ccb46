//! Generates Throng's built-in character, castle and props as glTF files, with the same bytes on every platform.
//!
//! `cargo xtask assets` writes them into `assets/`; with `--check` it fails if the files there differ.
//!
//! | Module | Job |
//! |---|---|
//! | [`character`] | the townsperson: rig, body and clips |
//! | [`castle`] | the level: land, buildings, textures and baked light |
//! | [`props`] | animals and small things |
//! | [`solid`] | the closed shapes that all are made of |
//! | [`gltf`] | writing GLB files |

#![forbid(unsafe_code)]

mod castle;
mod character;
mod color;
mod curve;
mod gltf;
mod props;
mod solid;

use std::io::{Write, stdout};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

type Point = throng_math::Point3<f32>;
type Vector = throng_math::Vector3<f32>;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let action = match arguments.as_slice() {
        [] => write,
        [flag] if flag == "--check" => check,
        _ => bail!("usage: cargo xtask assets [--check]"),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the generator has no parent folder")?;
    action(&folder.join("character.glb"), &character::generate()?)?;
    action(&folder.join("castle.glb"), &castle::generate()?)?;
    props::generate()?.iter().try_for_each(|(name, bytes)| action(&folder.join(name), bytes))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).with_context(|| format!("can't write {}", path.display()))?;
    Ok(writeln!(stdout(), "wrote {} ({} kB)", path.display(), bytes.len() / 1000)?)
}

fn check(path: &Path, bytes: &[u8]) -> Result<()> {
    let stored = fs::read(path).with_context(|| format!("can't read {}; run `cargo xtask assets`", path.display()))?;
    ensure!(stored == bytes, "{} is not what the generator makes; run `cargo xtask assets`", path.display());
    Ok(writeln!(stdout(), "{} is up to date", path.display())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn check_accepts_only_the_bytes_that_were_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("model.glb");
        assert!(check(&path, b"glTF").unwrap_err().to_string().contains("can't read"));
        write(&path, b"glTF").unwrap();
        check(&path, b"glTF").unwrap();
        assert!(check(&path, b"glTf").unwrap_err().to_string().contains("run `cargo xtask assets`"));
    }
}

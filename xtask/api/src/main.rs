//! Writes the listings under `api/`, or checks that the committed ones are current.
//!
//! They come from rustdoc's JSON, which a stable rustdoc writes only with `RUSTC_BOOTSTRAP` set. Build scripts watch
//! that variable, so setting it for cargo would rebuild everything. Cargo is given this program as its rustdoc
//! instead, and it sets the variable for the real one alone.

mod listing;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

/// Names the real rustdoc while this program stands in for it.
const REAL_RUSTDOC: &str = "THRONG_REAL_RUSTDOC";

/// With the program's own, these turn on every supported item. Those for glam and mint would rebuild everything.
const FACADE_FEATURES: &str = "throng/audio-device,throng/game,throng/wgpu-30";

fn main() -> Result<()> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    if let Some(rustdoc) = env::var_os(REAL_RUSTDOC) {
        return succeed(Command::new(rustdoc).args(arguments).env("RUSTC_BOOTSTRAP", "1"));
    }
    match &arguments[..] {
        [] => listings()?.iter().try_for_each(|(path, listing)| Ok(fs::write(path, listing)?)),
        [flag] if flag == "--check" => check(&listings()?),
        _ => bail!("usage: cargo xtask api [--check]"),
    }
}

/// Where the listing of each published library belongs, and what it should hold.
fn listings() -> Result<Vec<(PathBuf, String)>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("the workspace has moved")?;
    let this_program = env::current_exe()?;
    succeed(
        Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
            .args(["doc", "--quiet", "--workspace", "--no-deps", "--locked", "--features", FACADE_FEATURES])
            .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
            .env(REAL_RUSTDOC, env::var_os("RUSTDOC").unwrap_or_else(|| "rustdoc".into()))
            .env("RUSTDOC", &this_program)
            .env_remove("CARGO_MANIFEST_DIR")
            .current_dir(root),
    )?;
    let docs = this_program.ancestors().nth(2).context("this program is not in a target folder")?.join("doc");

    let mut folders = vec![root.join("assets")];
    for entry in fs::read_dir(root.join("crates"))? {
        folders.extend(Some(entry?.path()).filter(|path| path.is_dir()));
    }
    let list = |folder: PathBuf| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let features = listing::features(&fs::read_to_string(folder.join("Cargo.toml"))?);
        let library = if name == "throng" { name.clone() } else { format!("throng_{name}") };
        let json = docs.join(&library).with_extension("json");
        let listing = listing::of(&json, &library).with_context(|| {
            format!("can't read {}; the listings need Rust {}", json.display(), env!("CARGO_PKG_RUST_VERSION"))
        })?;
        Ok((root.join("api").join(name).with_extension("txt"), features + &listing))
    };
    folders.into_iter().map(list).collect()
}

fn check(listings: &[(PathBuf, String)]) -> Result<()> {
    let mut report = String::new();
    for (path, listing) in listings {
        let committed = fs::read_to_string(path).unwrap_or_default();
        if committed != *listing {
            report += &format!("\n{}\n{}", path.display(), listing::changes(&committed, listing));
        }
    }
    ensure!(
        report.is_empty(),
        "the public API has changed. A line that goes may break a user's program. \
         If the change is meant, run `cargo xtask api` and commit the listings.\n{report}"
    );
    Ok(())
}

fn succeed(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    ensure!(command.status().with_context(|| format!("can't start {program}"))?.success(), "{program} failed");
    Ok(())
}

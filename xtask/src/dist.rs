//! The release archive: the program, its manual, its shell completions and every licence that it is under.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::Cargo;

/// Each shell, and the name under which it looks for a script.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "throng.bash"),
    ("elvish", "throng.elv"),
    ("fish", "throng.fish"),
    ("powershell", "_throng.ps1"),
    ("zsh", "_throng"),
];

pub(crate) fn run() -> Result<()> {
    Cargo::new("build --release --locked --package throng-app").run()?;
    let metadata: Value = serde_json::from_slice(&Cargo::new("metadata --locked --format-version 1").output()?)?;
    let [root, target] = ["workspace_root", "target_directory"].map(|key| Path::new(text(&metadata[key])));
    let name = format!("throng-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = target.join("dist").join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("can't clear {}", folder.display()))?;
    }
    fs::create_dir_all(folder.join("completions")).with_context(|| format!("can't make {}", folder.display()))?;

    let program = format!("throng{EXE_SUFFIX}");
    copy(&target.join("release").join(&program), &folder.join(&program))?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT", "docs"] {
        copy(&root.join(file), &folder.join(file))?;
    }
    for (shell, file) in COMPLETIONS {
        let script = output(Command::new(folder.join(&program)).args(["completions", shell]))?;
        fs::write(folder.join("completions").join(file), script)?;
    }
    fs::write(folder.join("THIRD-PARTY.txt"), notices(&metadata)?)?;

    // The `tar` of Windows writes zip files too, and each chooses by the name.
    let archive = name.clone() + if cfg!(windows) { ".zip" } else { ".tar.gz" };
    output(Command::new("tar").args(["-caf", &archive, &name]).current_dir(target.join("dist")))?;
    eprintln!("Wrote {}", folder.with_file_name(archive).display());
    Ok(())
}

/// The crates that are linked into the program with their licences, then each distinct text once.
fn notices(metadata: &Value) -> Result<String> {
    let tree = Cargo::new("tree --locked --package throng-app --edges normal --prefix none --format {p}").output()?;
    let tree = String::from_utf8(tree)?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();

    let (mut notices, mut holders) = (String::from("Throng is built from these crates.\n\n"), BTreeMap::new());
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let name = format!("{} v{}", text(&package["name"]), text(&package["version"]));
        if linked.contains(&*name) {
            notices += &format!("{name}: {}\n", text(&package["license"]));
            for licence in licences_in(Path::new(text(&package["manifest_path"])).with_file_name("").as_path())? {
                holders.entry(licence).or_insert_with(BTreeSet::new).insert(name.clone());
            }
        }
    }
    for (licence, names) in holders {
        notices += &format!("\n{}\n{}\n\n{licence}\n", "=".repeat(80), Vec::from_iter(names).join(", "));
    }
    Ok(notices)
}

/// The licence files of a crate, and those of the fonts that it embeds.
fn licences_in(folder: &Path) -> Result<Vec<String>> {
    let mut licences = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_licence = ["licen", "copying", "notice", "unlicense"].iter().any(|start| name.starts_with(start));
        if path.is_dir() && (is_licence || name == "fonts") {
            licences.extend(licences_in(&path)?);
        } else if is_licence || (folder.ends_with("fonts") && name.ends_with(".txt")) {
            licences.push(String::from_utf8_lossy(&fs::read(path)?).trim().to_owned());
        }
    }
    Ok(licences)
}

/// Copies a file, or a folder with all that is in it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop).with_context(|| format!("can't copy {}", from.display()));
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("can't start {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

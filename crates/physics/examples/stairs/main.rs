//! Throws characters down a flight of stairs, and reports how their ragdolls held up.
//!
//! `cargo run -p throng-physics --example stairs -- [FILE_OR_FOLDER...]`; with none, it throws the built-in character.

#![allow(clippy::print_stdout, reason = "the report is what it is for")]

mod trial;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use throng_import::{Model, Source};
use throng_jobs::Jobs;
use throng_physics::ragdoll::{RagdollPlan, Ragdolls};

const THROWS: u64 = 10;
/// Metres.
const HEIGHT: f32 = 1.8;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = Vec::new();
    std::env::args_os().skip(1).try_for_each(|path| gather(Path::new(&path), &mut files))?;
    let mut sources: Vec<_> = files.iter().map(Source::file).collect();
    if std::env::args_os().len() < 2 {
        sources.push(Source::bytes("built-in", throng_assets::CHARACTER));
    } else if sources.is_empty() {
        return Err("those folders hold no glTF files".into());
    }
    println!("The worst of {THROWS} throws: at any step, and (at rest).");
    println!("parts    kg    gap, mm  overturn, °  depth, mm  asleep, s  passed");
    let mut all_pass = true;
    for source in sources {
        all_pass &= try_file(&source).unwrap_or_else(|error| {
            println!("{}: {error}", source.name().display());
            false
        });
    }
    Ok(if all_pass { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn gather(path: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut inside = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    inside.retain(|path| path.is_dir() || path.extension().is_some_and(|ending| ending == "glb" || ending == "gltf"));
    inside.sort();
    inside.iter().try_for_each(|path| gather(path, files))
}

/// Whether every throw passed. A file with no character in it is passed over.
fn try_file(source: &Source<'_>) -> Result<bool, Box<dyn Error>> {
    let Model::Character(character) = throng_import::model(source, &Jobs::serial())?.value else {
        return Ok(true);
    };
    let fit = character.fit(HEIGHT)?;
    let plan = RagdollPlan::new(&character, &fit)?;
    let (mut outcomes, mut parts) = (Vec::new(), 0);
    for seed in 0..THROWS {
        let (mut physics, mut ragdolls) = (trial::stairs()?, Ragdolls::default());
        trial::throw((&mut physics, &mut ragdolls), (&character, &fit, &plan), seed)?;
        outcomes.push(trial::watch(&mut physics, &mut ragdolls));
        parts = ragdolls.parts(0).count();
    }
    let worst = |measure: &dyn Fn(&trial::Outcome) -> f32| outcomes.iter().map(measure).fold(0.0, f32::max);
    let column = |measure: fn(&trial::Outcome) -> [f32; 2], scale: f32| {
        let [ever, at_rest] = [0, 1].map(|when| worst(&|outcome| measure(outcome)[when] * scale));
        format!("{ever:4.0} ({at_rest:4.1})")
    };
    let passed = outcomes.iter().filter(|outcome| outcome.passes()).count();
    println!(
        "{parts:5} {:5.0} {} {} {} {:9.1} {passed:7}  {}{}",
        plan.mass(),
        column(|outcome| outcome.gap, 1e3),
        column(|outcome| outcome.overturn, 1.0),
        column(|outcome| outcome.depth, 1e3),
        worst(&|outcome| outcome.seconds),
        source.name().file_name().unwrap_or_default().display(),
        if fit.humanoid.is_some() { "" } else { ", not a humanoid" },
    );
    Ok(passed == outcomes.len())
}

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::{self, Cargo};
use crate::layering;

/// Every check, the quickest first.
pub(crate) fn run() -> Result<()> {
    Cargo::new("fmt --all --check").run()?;
    layering::check(&cargo::packages()?)?;
    Cargo::new("clippy --workspace --all-targets --features throng/wgpu-30 --locked -- --deny warnings").run()?;
    Cargo::new("doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "--deny warnings --deny missing_docs")
        .run()?;
    crate::api(&["--check".to_owned()])?;
    crate::test(&[])?;

    let programs = programs()?;
    let generator = programs.iter().find(|program| program["target"]["name"] == "throng-asset-generator");
    start(generator.context("the asset generator was not built")?, &["--check"])?;
    programs
        .iter()
        .filter(|program| program["target"]["kind"][0] == "example")
        .try_for_each(|example| start(example, &[]))
}

/// Builds every binary and example, and returns what cargo says of each.
///
/// `cargo run` would choose features for one package alone, and so build its dependencies a second time.
fn programs() -> Result<Vec<Value>> {
    let build =
        Cargo::new("build --workspace --exclude xtask --all-targets --locked --message-format json-render-diagnostics");
    let messages: Vec<Value> =
        serde_json::Deserializer::from_slice(&build.output()?).into_iter().collect::<Result<_, _>>()?;
    Ok(messages
        .into_iter()
        .filter(|message| message["executable"].is_string() && message["profile"]["test"] == false)
        .collect())
}

fn start(program: &Value, arguments: &[&str]) -> Result<()> {
    let path = program["executable"].as_str().unwrap_or_default();
    let status = Command::new(path).args(arguments).status().with_context(|| format!("can't start {path}"))?;
    ensure!(status.success(), "{path} failed");
    Ok(())
}

//! The workspace's chores: `cargo xtask <task>`.
//!
//! This stays light, so that it is ready at once: it starts the app, the generator and the benchmarks, and links none.

#![expect(clippy::print_stderr, reason = "a command-line tool")]

mod bench;
mod cargo;
mod chart;
mod ci;
mod dist;
mod layering;

use std::process::ExitCode;

use anyhow::Result;

use crate::cargo::Cargo;

const USAGE: &str = "\
Usage: cargo xtask <TASK>

Tasks:
  test [FILTER...]                         Run every test
  ci                                       Check format, lints, docs, layering, API and assets; run tests and examples
  api [--check]                            List the public API under api/, or check that the listings are current
  wasm                                     Check that the crates that need no GPU compile for WebAssembly
  dist                                     Write a release archive under target/dist/
  assets [--check]                         Generate the built-in content, or check that the committed files are current
  bake LEVEL|FOLDER [FLAG...]              Run `throng bake`, skipping what is up to date
  bench [PREFIX...] [--data DIR] [--json]  Time Throng beside its peers
  chart RESULTS.jsonl CHART.svg            Draw what `bench --json` printed";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", rest)) => test(rest),
        Some(("ci", [])) => ci::run(),
        Some(("api", rest)) => api(rest),
        Some(("wasm", [])) => wasm(),
        Some(("dist", [])) => dist::run(),
        Some(("assets", rest)) => assets(rest),
        Some(("bake", rest)) => bake(rest),
        Some(("bench", rest)) => bench::run(rest),
        Some(("chart", [results, chart])) => chart::run(results, chart),
        Some(("help" | "--help" | "-h", _)) => {
            eprintln!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn test(arguments: &[String]) -> Result<()> {
    Cargo::new("test --workspace --locked --no-fail-fast").args(arguments).run()
}

fn api(arguments: &[String]) -> Result<()> {
    Cargo::new("run --quiet --locked --package xtask-api --").args(arguments).run()
}

fn wasm() -> Result<()> {
    Cargo::new("check --locked --package throng --features audio,game --target wasm32-unknown-unknown").run()
}

fn assets(arguments: &[String]) -> Result<()> {
    Cargo::new("run --locked --package throng-asset-generator --").args(arguments).run()
}

fn bake(arguments: &[String]) -> Result<()> {
    Cargo::new("run --locked --release --package throng-app -- bake --if-changed").args(arguments).run()
}

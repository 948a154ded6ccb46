use anyhow::Result;
use serde_json::Value;

use crate::cargo::{self, Cargo};
use crate::layering;

/// Every check, the quickest first.
pub(crate) fn run() -> Result<()> {
    let packages = cargo::packages()?;
    Cargo::new("fmt --all --check").run()?;
    layering::check(&packages)?;
    Cargo::new("clippy --workspace --all-targets --features throng/wgpu-30 --locked -- --deny warnings").run()?;
    Cargo::new("doc --workspace --no-deps --locked")
        .env("RUSTDOCFLAGS", "--deny warnings --deny missing_docs")
        .run()?;
    crate::test(&[])?;
    crate::assets(&["--check".to_owned()])?;
    examples(&packages).try_for_each(|(package, example)| {
        Cargo::new("run --locked").args(["--package", package, "--example", example]).run()
    })
}

/// The names of each example's package and of the example.
fn examples(packages: &[Value]) -> impl Iterator<Item = (&str, &str)> {
    packages.iter().flat_map(|package| {
        let targets = package["targets"].as_array().into_iter().flatten();
        let examples = targets.filter(|target| target["kind"][0] == "example");
        examples.filter_map(|example| package["name"].as_str().zip(example["name"].as_str()))
    })
}

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A call of the cargo that started this program.
pub(crate) struct Cargo {
    command: Command,
    words: &'static str,
}

impl Cargo {
    /// `words` are the first arguments, split at spaces.
    pub(crate) fn new(words: &'static str) -> Self {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        command.args(words.split(' '));
        // `cargo run` describes this package in variables that some build scripts watch. Passing them on would
        // rebuild those crates whenever a direct call of cargo follows one made from here.
        for (name, _) in std::env::vars_os() {
            if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
                command.env_remove(name);
            }
        }
        Self { command, words }
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub(crate) fn env(mut self, name: &str, value: &str) -> Self {
        self.command.env(name, value);
        self
    }

    pub(crate) fn run(mut self) -> Result<()> {
        self.command.stdout(Stdio::inherit());
        self.output().map(drop)
    }

    /// What it prints on stdout.
    pub(crate) fn output(mut self) -> Result<Vec<u8>> {
        let output = self.command.stderr(Stdio::inherit()).output().context("can't start cargo")?;
        ensure!(output.status.success(), "`cargo {}` failed", self.words);
        Ok(output.stdout)
    }
}

/// The description of each of the workspace's packages, from `cargo metadata`.
pub(crate) fn packages() -> Result<Vec<serde_json::Value>> {
    let output = Cargo::new("metadata --no-deps --format-version 1").output()?;
    let mut metadata: serde_json::Value = serde_json::from_slice(&output)?;
    Ok(serde_json::from_value(metadata["packages"].take())?)
}

//! `throng completions`

use std::io::{self, Write};

use anyhow::Result;
use clap_complete::Shell;
use serde_json::json;

use crate::cli::{self, Global};

/// Print the script with which a shell completes subcommands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  throng completions bash > ~/.local/share/bash-completion/completions/throng")]
pub(crate) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(crate) fn run(&Args { shell }: &Args, global: &Global) -> Result<()> {
    // The generator panics if it can't write, so it is not given stdout.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli::grammar(), "throng", &mut script);
    let script = String::from_utf8(script)?;
    let text =
        if global.json { format!("{}\n", json!({ "shell": shell.to_string(), "script": script })) } else { script };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

//! The subcommands, and the flags that they all take.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use throng_jobs::Jobs;

use crate::commands::{bake, completions, inspect, new, path, pose, simulate, visible};
use crate::{console, demo, level, play, profile, view, window};

/// Thousands of characters who find their own way through a level. With no subcommand, it plays the built-in game.
#[derive(Debug, Parser)]
#[command(
    name = "throng",
    version,
    after_help = "Example:\n  throng play keep.glb --character knight.glb --agents 1000"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Debug, Subcommand)]
enum Command {
    Play(play::Args),
    Simulate(simulate::Args),
    Bake(bake::Args),
    Path(path::Args),
    Visible(visible::Args),
    View(view::Args),
    Inspect(inspect::Args),
    Pose(pose::Args),
    Demo(demo::Args),
    New(new::Args),
    Completions(completions::Args),
}

impl Command {
    fn level(&mut self) -> Option<&mut level::Options> {
        match self {
            Self::Play(args) => Some(&mut args.simulation.level),
            Self::Simulate(args) => Some(&mut args.simulation.level),
            Self::Bake(args) => Some(&mut args.level),
            Self::Path(args) => Some(&mut args.level),
            Self::Visible(args) => Some(&mut args.level),
            Self::View(_) | Self::Inspect(_) | Self::Pose(_) | Self::Demo(_) | Self::New(_) | Self::Completions(_) => {
                None
            }
        }
    }
}

/// The flags of every subcommand.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "General")]
pub(crate) struct Global {
    /// Print JSON on stdout, and nothing else there
    #[arg(long, global = true)]
    pub(crate) json: bool,

    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Fixes all randomness
    #[arg(long, global = true, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub(crate) seed: u64,

    /// Write the time of every stage on every thread, to open at ui.perfetto.dev
    #[arg(long, global = true, value_name = "FILE.json")]
    profile: Option<PathBuf>,
}

impl Global {
    /// Starts the workers.
    pub(crate) fn jobs(&self) -> Result<Jobs> {
        Ok(self.threads.map_or_else(Jobs::all_cores, |threads| Jobs::new(threads.into()))?)
    }
}

/// Every subcommand and flag.
pub(crate) fn grammar() -> clap::Command {
    // So that `--scale -1` is told what is wrong with it, and not taken for two flags.
    Cli::command().mut_subcommands(|command| {
        command.mut_args(|arg| if arg.get_action().takes_values() { arg.allow_negative_numbers(true) } else { arg })
    })
}

/// Does what a command line says. Bad usage ends the process here, with status 2.
pub(crate) fn run(mut arguments: Vec<OsString>) -> Result<()> {
    let bare = is_bare(arguments.get(1..).unwrap_or_default());
    if bare {
        arguments.insert(arguments.len().min(1), "play".into());
    }
    let matches = grammar().get_matches_from(arguments);
    let Cli { mut command, global } = Cli::from_arg_matches(&matches)?;
    if let Some((level, (_, typed))) = command.level().zip(matches.subcommand()) {
        level.note_typed(typed);
    }
    match &global.profile {
        Some(path) => profile::record(path, || carry_out(command, &global, bare)),
        None => carry_out(command, &global, bare),
    }
}

fn carry_out(mut command: Command, global: &Global, bare: bool) -> Result<()> {
    // A game opens its level itself, and again whenever that is edited.
    if !matches!(command, Command::Play(_) | Command::Simulate(_))
        && let Some(level) = command.level()
    {
        *level = level.opened()?;
    }
    match command {
        Command::Play(args) => match play::run(&args, global) {
            Err(error) if bare && args.window.screenshot.is_none() && window::is_unavailable(&error) => {
                console::tell("note", format_args!("{error:#}. Simulating without graphics instead."));
                simulate::run(&simulate::Args::of(args.simulation), global)
            }
            outcome => outcome,
        },
        Command::Simulate(args) => simulate::run(&args, global),
        Command::Bake(args) => bake::run(&args, global),
        Command::Path(args) => path::run(&args, global),
        Command::Visible(args) => visible::run(&args, global),
        Command::View(args) => view::run(&args, global),
        Command::Inspect(args) => inspect::run(&args, global),
        Command::Demo(args) => demo::run(&args, global),
        Command::New(args) => new::run(&args, global),
        Command::Completions(args) => completions::run(&args, global),
        Command::Pose(args) => pose::run(&args, global),
    }
}

/// Whether the arguments name no subcommand, and so are for the game. A word that comes first is taken for one, so
/// that a misspelling gets a suggestion.
fn is_bare(arguments: &[OsString]) -> bool {
    let mut words = arguments.iter().map(|argument| argument.to_string_lossy()).peekable();
    words.peek().is_none_or(|first| first.starts_with('-'))
        && !words.any(|word| Command::has_subcommand(&word) || ["-h", "--help", "-V", "--version"].contains(&&*word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_is_consistent_and_shows_an_example() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands_mut() {
            let example = format!("\n  throng {}", command.get_name());
            assert!(command.render_help().to_string().contains(&example), "{example}");
        }
    }

    #[test]
    fn flags_alone_are_for_the_game() {
        let is_bare = |line: &str| is_bare(&line.split_whitespace().map(OsString::from).collect::<Vec<_>>());
        assert!(["", "--agents 50", "--json"].into_iter().all(is_bare));
        assert!(!["simulate", "simulat", "--json simulate", "--help"].into_iter().any(is_bare));
    }
}

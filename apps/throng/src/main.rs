//! The `throng` command: the game, and the tools around it.

#![forbid(unsafe_code)]

mod cast;
mod cli;
mod commands;
mod console;
mod demo;
mod files;
mod interrupt;
mod level;
mod minds;
mod numbers;
mod play;
mod png;
mod profile;
mod simulation;
mod speaker;
mod studio;
mod trips;
mod view;
mod window;

use std::process::ExitCode;

fn main() -> ExitCode {
    interrupt::listen();
    match cli::run(std::env::args_os().collect()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has what they wanted, as with `| head`.
        Err(error) if console::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let culprit = console::stdout_fault(&error).map_or("", |_| "can't write to stdout: ");
            console::tell("error", format_args!("{culprit}{error:#}"));
            ExitCode::FAILURE
        }
    }
}

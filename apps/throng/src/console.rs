//! What goes to stderr: warnings, errors and progress. Stdout is for results alone.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use throng_jobs::Progress;

/// Work that ends within one of these never shows a bar.
const REDRAW_AFTER: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;
const WARNINGS_SHOWN: usize = 8;

/// Prints `label: message`. With stderr closed there is nobody to tell.
pub(crate) fn tell(label: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// Prints the first few, and counts the rest. A level without its textures has one for each.
pub(crate) fn warn_of(warnings: impl IntoIterator<Item = impl Display>) {
    let mut warnings = warnings.into_iter();
    warnings.by_ref().take(WARNINGS_SHOWN).for_each(|warning| tell("warning", warning));
    if let more @ 1.. = warnings.count() {
        tell("warning", format_args!("and {more} more; `throng inspect FILE --json` lists them all"));
    }
}

/// What went wrong with stdout, if that is what failed. An error about any other file has its name as context.
pub(crate) fn stdout_fault(error: &anyhow::Error) -> Option<io::ErrorKind> {
    error.downcast_ref::<io::Error>().filter(|_| error.source().is_none()).map(io::Error::kind)
}

/// Whether stdout's reader has gone.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    stdout_fault(error) == Some(io::ErrorKind::BrokenPipe)
}

/// Text that quotes a file, with what a terminal would obey spelled out.
pub(crate) fn printable(text: impl Display) -> String {
    let mut printable = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() && letter != '\n' {
            printable.extend(letter.escape_debug());
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// Does long work, with a progress bar if stderr is a terminal.
pub(crate) fn with_progress<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%").expect("the template is valid");
            let bar = ProgressBar::new(BAR_STEPS).with_style(style).with_message(doing.to_owned());
            while done.recv_timeout(REDRAW_AFTER) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * BAR_STEPS as f32) as u64);
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
